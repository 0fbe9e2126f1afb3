"""The DuckDB file as Datasette sees it: an empty SQLite twin answers for the schema, the sandbox for the data."""

import asyncio
import re
import sqlite3
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from datasette.app import Datasette
from datasette.database import Database, QueryInterrupted, Results
from datasette.utils import tilde_decode

from morpholens.errors import MorphoLensError
from morpholens.web.adapter.dialect import translate
from morpholens.web.adapter.sandbox import Sandbox
from morpholens.web.adapter.worker import Query
from morpholens.web.snapshot import Relation, Snapshot, Snapshots
from morpholens.web.sqltext import quoted

_INTROSPECTION = re.compile(r"\s*(PRAGMA \w+;?$|select (\*|1|name|sql) from sqlite_master\b)")
request_path: ContextVar[str] = ContextVar("request_path", default="")
# The count that came with this request's page of a view, and the query that it answers.
_counted: ContextVar[tuple[tuple, int] | None] = ContextVar("counted", default=None)


class Row(tuple):
    """Like sqlite3.Row: a tuple that also answers to its columns' names."""

    columns: list[str]

    def keys(self) -> list[str]:
        return self.columns

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and key not in self.columns:
            raise IndexError(key)
        return super().__getitem__(self.columns.index(key) if isinstance(key, str) else key)


class DuckDatabase(Database):
    def __init__(self, datasette: Datasette, snapshots: Snapshots) -> None:
        super().__init__(datasette, str(snapshots.path))
        self.snapshots = snapshots
        self.sandbox = Sandbox(snapshots.path)
        self._twin_of: Snapshot | None = None

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], Any]) -> Any:
        if (snapshot := self.snapshots.current()) is not self._twin_of:
            self._twin_of, self._twin = snapshot, _twin(snapshot.relations)
        return fn(self._twin)

    async def execute(
        self,
        sql: str,
        params: Any = None,
        truncate: bool = False,
        custom_time_limit: int | None = None,
        page_size: int | None = None,
        log_sql_errors: bool = True,
    ) -> Results:
        if not truncate and _INTROSPECTION.match(sql):  # a visitor's own query is always one to truncate
            cursor = await self.execute_fn(lambda twin: twin.execute(sql, params or ()))
            return Results(cursor.fetchall(), False, cursor.description)
        most = None
        if truncate and not request_path.get().endswith(".csv"):  # a query's CSV would be cut short without a word
            most = self.ds.max_returned_rows + (page_size == self.ds.max_returned_rows)
        snapshot = self.snapshots.current()
        browsed = tilde_decode(request_path.get().removeprefix(f"/{self.route}/").partition(".")[0])
        ours = translate(sql, params or {}, snapshot.relations, browsed)
        if not truncate and (counted := _counted.get()) and counted[0] == (ours.sql, ours.parameters):
            return _results(["count(*)"], [(counted[1],)], None)
        seconds = min(self.ds.sql_time_limit_ms, max(custom_time_limit or self.ds.sql_time_limit_ms, 1)) / 1000
        try:
            query = Query(ours.sql, ours.parameters, most and most + 1)
            columns, rows, _ = await asyncio.get_running_loop().run_in_executor(
                self.ds.executor, self.sandbox.run, snapshot.version, query, seconds
            )
        except TimeoutError as error:
            raise QueryInterrupted(error, sql, params) from error
        except MorphoLensError as error:
            raise sqlite3.OperationalError(str(error)) from error
        if ours.counts:
            _counted.set(((ours.counts, ours.parameters), rows[0][-1]) if rows else None)
            columns, rows = columns[:-1], [row[:-1] for row in rows]
        return _results(columns, rows, most)

    async def table_counts(self, limit: int = 10) -> dict[str, int]:
        snapshot = self.snapshots.current()
        count = "select count(*) as n from {}".format
        return {name: snapshot.rows(count(quoted(name)))[0]["n"] for name in await self.table_names()}

    async def get_table_definition(self, table: str, type_: str = "table") -> str | None:
        relation = self.snapshots.current().relations.get(table)
        return relation.definition if relation and relation.has_rowid == (type_ == "table") else None

    def close(self) -> None:
        self.sandbox.close()


def _results(columns: list[str], rows: list[tuple], most: int | None) -> Results:
    row = type("Row", (Row,), {"columns": columns})
    kept = [row(values) for values in rows[:most]]
    return Results(kept, len(rows) > len(kept), [(name,) for name in columns])


def _twin(relations: dict[str, Relation]) -> sqlite3.Connection:
    twin = sqlite3.connect(":memory:", check_same_thread=False)
    twin.row_factory = sqlite3.Row
    for name, relation in relations.items():
        if name.lower().startswith("sqlite_"):  # SQLite keeps these names for itself
            continue
        if relation.has_rowid:
            columns = ", ".join(f"{quoted(column)} {quoted(kind)}" for column, kind in relation.columns.items())
            twin.execute(f"create table {quoted(name)} ({columns})")
        else:
            columns = ", ".join(f"null as {quoted(column)}" for column in relation.columns)
            twin.execute(f"create view {quoted(name)} as select {columns}")
    return twin
