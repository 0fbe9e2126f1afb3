"""The one way to write: take the lock, copy, change, check, rename."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from filelock import FileLock, Timeout

from morpholens.errors import MorphoLensError
from morpholens.resources import database_path
from morpholens.store.connection import Connection, attach, connect
from morpholens.store.schema import apply_schema, run_checks


@contextmanager
def write(path: str | Path | None = None) -> Iterator[Connection]:
    """A connection to a copy of the database. The copy replaces it if the block and the checks succeed."""
    file = database_path(path)
    draft = file.with_name(f"{file.name}.draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(_writers_lock(file))
            _discard(draft)
            stack.callback(_discard, draft)
            if file.exists():
                _copy_and_hold(file, draft, stack)
            with attach(draft, read_only=False) as connection:
                connection.execute("begin")
                apply_schema(connection)
                connection.execute("commit")
                yield connection
                run_checks(connection)
                connection.execute("checkpoint")
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            _log(file).unlink(missing_ok=True)  # only a deleted database can have left one, and it fits no other
            draft.replace(file)
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise MorphoLensError(f"Could not write {file}, which is left as it was. {error}") from error


def insert(connection: Connection, table: str, rows: Sequence[dict[str, Any]] | pa.Table, **constants: Any) -> None:
    """Append rows, matching columns by name. The first row names the columns; `constants` are the same in all."""
    if len(rows):
        connection.register("new_rows", rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows))
        shared = "".join(f", ${name} as {name}" for name in constants)
        connection.execute(f"insert into {table} by name select *{shared} from new_rows", constants)
        connection.unregister("new_rows")


@contextmanager
def _writers_lock(file: Path) -> Iterator[None]:
    lock = FileLock(file.with_name(f"{file.name}.lock"))
    try:
        lock.acquire(timeout=2)
    except Timeout:
        print(f"Waiting for another MorphoLens command to finish writing {file}.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _copy_and_hold(file: Path, draft: Path, stack: ExitStack) -> None:
    if _log(file).exists():
        # A copy would miss the commits that a crashed client left in its log.
        with attach(file, read_only=False) as recovering:
            recovering.execute("checkpoint")
    # While we read, no client can open the file read-write and commit something that the rename would drop.
    stack.enter_context(connect(file))
    # Closing any descriptor of a file releases the process's lock on it, so this one stays open too.
    original = stack.enter_context(file.open("rb"))
    if _log(file).exists():
        raise MorphoLensError(f"Another program changed {file} just now. Try again.")
    with draft.open("wb") as copy:
        shutil.copyfileobj(original, copy, 1 << 22)
    shutil.copymode(file, draft)


def _log(file: Path) -> Path:
    return file.with_name(f"{file.name}.wal")


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    _log(draft).unlink(missing_ok=True)
