"""The places where Datasette 0.65 has no hook for what we need. Tests hold each to the pinned version."""

import csv
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import datasette.handle_exception
import datasette.utils
import datasette.views.base
import datasette.views.database

from morpholens.store.connection import Connection
from morpholens.text.spreadsheet import as_text
from morpholens.web.adapter.dialect import form_fields


def patch_datasette(connection: Connection) -> None:
    keywords = connection.execute("select keyword_name from duckdb_keywords() where keyword_category <> 'unreserved'")
    datasette.utils.reserved_words.update(word for (word,) in keywords.fetchall())
    datasette.views.base.csv = SimpleNamespace(writer=_spreadsheet_writer)
    datasette.views.database.derive_named_parameters = _form_fields
    datasette.handle_exception.rich = None  # or every 404 prints a screenful of local variables
    # The worker asks DuckDB's parser instead, which also lets FROM, DESCRIBE and SUMMARIZE through.
    datasette.views.database.validate_sql_select = lambda sql: None


def _spreadsheet_writer(stream: Any) -> SimpleNamespace:
    writer = csv.writer(stream)

    def writerow(row: Iterable[Any]) -> Any:
        return writer.writerow(map(as_text, row))

    return SimpleNamespace(writerow=writerow)


async def _form_fields(database: object, sql: str) -> list[str]:
    return form_fields(sql)
