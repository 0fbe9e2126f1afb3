"""Opening the database to read it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from morpholens.errors import MorphoLensError
from morpholens.resources import VERSION, database_path

SCHEMA_VERSION = 1
CATALOG = "morpholens"

Connection = duckdb.DuckDBPyConnection
Row = dict[str, Any]


def connect(path: str | Path | None = None, config: dict[str, Any] | None = None) -> Connection:
    """A read-only connection to the file as it is now. A cursor made from it needs `use morpholens`."""
    file = database_path(path)
    if not file.exists():
        raise MorphoLensError(f"There is no database at {file}. Run `morpholens build`, or name one with --db.")
    connection = attach(file, read_only=True, config=config)
    try:
        version = connection.execute("select max(schema_version) from morpholens_schema").fetchall()[0][0]
    except duckdb.CatalogException as error:
        connection.close()
        raise MorphoLensError(f"{file} is a DuckDB file, but not one of ours. Name another with --db.") from error
    if version > SCHEMA_VERSION:
        connection.close()
        raise MorphoLensError(
            f"{file} has schema version {version}, and MorphoLens {VERSION} reads up to version {SCHEMA_VERSION}. "
            "Upgrade MorphoLens to open it."
        )
    return connection


def attach(file: Path, *, read_only: bool, config: dict[str, Any] | None = None) -> Connection:
    """Attach the file to a new instance. Connecting by path would reuse an older instance, and see old data."""
    connection = duckdb.connect(config=config or {})
    # The 1.0 storage format is no larger, and every DuckDB client opens it.
    mode = "read_only" if read_only else "storage_version 'v1.0.0'"
    try:
        connection.execute(f"attach {literal(str(file))} as {CATALOG} (type duckdb, {mode}); use {CATALOG}")
    except duckdb.Error as error:
        connection.close()
        if "lock" in str(error).lower().replace("block", ""):
            raise MorphoLensError(f"Another program holds {file}. Close it there and try again. {error}") from error
        raise MorphoLensError(f"{file} cannot be opened as a DuckDB database. {error}") from error
    return connection


def rows(connection: Connection, query: str, parameters: Sequence[Any] | dict[str, Any] = ()) -> list[Row]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]


def literal(text: str) -> str:
    """For the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
