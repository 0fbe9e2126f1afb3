"""The process in which a visitor's SQL runs. It cannot write or read a file, and it may be killed at any time."""

import json
import math
import os
import pickle
import re
import signal
import sys
from decimal import Decimal
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from morpholens.errors import MorphoLensError
from morpholens.store.connection import CATALOG, Connection, connect

SECONDS = 10
MEMORY_MB = 2048
RESULT_MB = 64
THREADS = 4
# Some other table functions change the instance from inside a SELECT, and the next visitor would inherit that.
TABLE_FUNCTIONS = re.compile(r"range|generate_series|unnest|repeat|json_each|json_tree|(duckdb|pragma)_\w+")
OUT_OF_MEMORY = f"The query needs more than {MEMORY_MB:,} MB of memory. `morpholens sql` has no such limit."
TOO_LARGE = f"The result is larger than {RESULT_MB} MB. `morpholens export` has no such limit."


class Query(NamedTuple):
    sql: str
    parameters: dict[str, Any]
    most_rows: int | None


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple]
    error: str | None = None


def serve(pipe: Pipe, path: Path) -> None:
    """Answer each (version, query) twice: once when the file is open and the clock may start, then with the rows."""
    _restrain()
    opened, connection = None, None
    try:
        while True:
            version, query = pipe.recv()
            try:
                if connection is None or version != opened:
                    opened, connection = version, _open(path)
            except MorphoLensError as error:
                connection = None
                pipe.send(Answer([], [], str(error)))
                continue
            pipe.send(None)
            _die_in(2 * SECONDS)  # in case the server is no longer there to do it
            reply = _answer(connection, query)
            _die_in(0)
            pipe.send_bytes(reply)
    except (EOFError, BrokenPipeError):  # the server has gone
        return


def _restrain() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its workers
    # Each thread of these libraries would reserve memory that counts towards the limit.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    if sys.platform == "linux":
        import resource

        # DuckDB's own memory_limit leaves out lists and strings under construction.
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling == resource.RLIM_INFINITY or ceiling > MEMORY_MB << 20:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB << 20, MEMORY_MB << 20))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _die_in(seconds: int) -> None:
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)


def _open(path: Path) -> Connection:
    from morpholens.store.functions import register_functions

    connection = connect(path, {"threads": min(os.cpu_count() or 1, THREADS), "memory_limit": f"{MEMORY_MB // 2}MB"})
    register_functions(connection)
    connection.execute(f"""
        set default_null_order = 'nulls_first_on_asc_last_on_desc';  -- as Datasette's paging assumes
        set enable_progress_bar = false;
        set temp_directory = '';
        set python_enable_replacements = false;
        set autoinstall_known_extensions = false;
        set autoload_known_extensions = false;
        set enable_external_access = false;
        use {CATALOG};
        set lock_configuration = true""")
    return connection


def _answer(connection: Connection, query: Query) -> bytes:
    try:
        reply = pickle.dumps(_run(connection, query))
        if len(reply) > RESULT_MB << 20:
            raise MorphoLensError(TOO_LARGE)
        return reply
    except (MemoryError, duckdb.OutOfMemoryException):
        return pickle.dumps(Answer([], [], OUT_OF_MEMORY))
    except (duckdb.FatalException, duckdb.InternalException):
        raise  # the instance is unusable, and the server will start another
    except (duckdb.Error, MorphoLensError, ValueError, OverflowError, RecursionError) as error:
        return pickle.dumps(Answer([], [], str(error)[:2000]))


def _run(connection: Connection, query: Query) -> Answer:
    statements = connection.extract_statements(query.sql)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        raise MorphoLensError("Only one SELECT statement can run here: the database is served read-only.")
    _check_table_functions(connection, statements[0].query)
    parameters = {name: query.parameters.get(name, "") for name in statements[0].named_parameters}
    result = connection.sql(query.sql, params=parameters)
    if query.most_rows is not None:
        result = result.limit(query.most_rows)
    names = result.columns
    # Python gets a time with a zone only through pytz, and cannot hold every date.
    as_text = ("date", "time", "interval")
    shown = [
        f"#{position}::varchar" if str(kind.id).startswith(as_text) else f"#{position}"
        for position, kind in enumerate(result.types, 1)
    ]
    return Answer(names, [tuple(map(_plain, row)) for row in result.project(", ".join(shown)).fetchall()])


def _check_table_functions(connection: Connection, sql: str) -> None:
    def check(node: dict[str, Any]) -> dict[str, Any]:
        if node.get("error") is True:
            raise MorphoLensError("Only a plain SELECT statement can run here.")
        if node.get("type") == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "")
            if not TABLE_FUNCTIONS.fullmatch(name.lower()):
                raise MorphoLensError(f"{name}() cannot run here, where no file can be read. `morpholens sql` has it.")
        return node

    json.loads(connection.execute("select json_serialize_sql(?)", [sql]).fetchall()[0][0], object_hook=check)


def _plain(value: Any) -> Any:
    """The value as one of SQLite's kinds, or a boolean."""
    if value is None or isinstance(value, str | int | bytes):
        return value
    if isinstance(value, float | Decimal):
        return "nan" if math.isnan(value) else float(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    return str(value)
