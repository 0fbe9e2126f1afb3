"""The database as it is now. A write renames a new file into place, and the next request sees it."""

from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.lexicon.lexicon import Lexicon
from morpholens.store.connection import CATALOG, Connection, Row, connect, rows

REMEMBERED_QUERIES = 512
REMEMBERED_LEXICONS = 16


class Relation(NamedTuple):
    name: str
    columns: dict[str, str]  # name: type
    definition: str
    has_rowid: bool  # not a view, nor a table whose own column of that name hides it


class Snapshot:
    """One version of the file, for our own queries. It never changes, so its answers can be remembered."""

    def __init__(self, path: Path, version: object) -> None:
        self.version = version
        self.connection = connect(path)
        self.lexicon = lru_cache(REMEMBERED_LEXICONS)(lambda name: Lexicon(self.connection, name))
        self._rows = lru_cache(REMEMBERED_QUERIES)(self._run)

    def cursor(self) -> Connection:
        return self.connection.cursor().execute(f"use {CATALOG}")

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        frozen = tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in parameters.items())
        return [dict(row) for row in self._rows(sql, frozen)]

    @cached_property
    def relations(self) -> dict[str, Relation]:
        found = self.rows("""
            with relations as (
                select table_oid, sql, true as is_table from duckdb_tables()
                union all
                select view_oid, sql, false from duckdb_views()
            )
            select table_name, sql, is_table,
                list(column_name order by column_index) as names, list(data_type order by column_index) as types
            from duckdb_columns() join relations using (table_oid)
            where database_name = current_database() and schema_name = 'main'
            group by all order by table_name""")
        return {
            row["table_name"]: Relation(
                row["table_name"],
                dict(zip(row["names"], row["types"], strict=True)),
                row["sql"],
                row["is_table"] and "rowid" not in map(str.lower, row["names"]),
            )
            for row in found
        }

    def _run(self, sql: str, parameters: tuple[tuple[str, Any], ...]) -> list[Row]:
        bound = {name: list(value) if isinstance(value, tuple) else value for name, value in parameters}
        with self.cursor() as cursor:
            return rows(cursor, sql, bound)


class Snapshots:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = Lock()
        self._latest = Snapshot(path, self._version())

    def current(self) -> Snapshot:
        """While the file is away or held by a writer, the last version that opened."""
        with self._lock, suppress(MorphoLensError):
            if (version := self._version()) != self._latest.version:
                self._latest = Snapshot(self.path, version)
        return self._latest

    def _version(self) -> object:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None
