"""Applying sql/ and metadata.yml to a database that is being written."""

import re
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

import yaml

from morpholens.errors import MorphoLensError
from morpholens.resources import METADATA, SQL, VERSION
from morpholens.store.connection import CATALOG, SCHEMA_VERSION, Connection, literal


@cache
def metadata() -> dict[str, Any]:
    return yaml.load(METADATA.read_text(encoding="utf-8"), yaml.CSafeLoader)


def apply_schema(connection: Connection) -> None:
    for statements in _queries("tables").values():
        connection.execute(statements)
    views = _queries("views")
    needs = {name: set(re.findall(r"(?:from|join)\s+(\w+)", query)) & set(views) for name, query in views.items()}
    for name in TopologicalSorter({name: sorted(needs[name] - {name}) for name in views}).static_order():
        connection.execute(f"create or replace view {name} as\n{views[name]}")
    connection.execute("delete from morpholens_schema")
    connection.execute("insert into morpholens_schema values (?, ?)", [SCHEMA_VERSION, VERSION])
    for name, table in metadata()["databases"][CATALOG]["tables"].items():
        comments = [f"comment on {'view' if name in views else 'table'} {name} is {literal(table['description'])}"]
        comments += [
            f'comment on column {name}."{column}" is {literal(text)}' for column, text in table["columns"].items()
        ]
        connection.execute(";".join(comments))


def run_checks(connection: Connection) -> None:
    for name, query in _queries("checks").items():
        if failure := connection.execute(query).fetchone():
            raise MorphoLensError(f"The check {name} failed for {failure}, so the database was left as it was.")


def _queries(folder: str) -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((SQL / folder).glob("*.sql"))}
