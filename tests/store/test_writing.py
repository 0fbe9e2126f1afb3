import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import duckdb
import pytest

from morpholens.errors import MorphoLensError
from morpholens.resources import SQL
from morpholens.store.connection import connect
from morpholens.store.writing import write

COMMAND = [sys.executable, "-c", "from morpholens.cli.main import main; main()"]


def value(db, query):
    with connect(db) as connection:
        return connection.execute(query).fetchone()[0]


@contextmanager
def client(db):
    """Another program with the file open read-write and a commit in its log. It ends by crashing."""
    script = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); c.sql('create table mine as select 7'); input('\\n')"
    with subprocess.Popen(
        [sys.executable, "-uc", script, db], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_reader_keeps_its_view_while_a_new_one_sees_the_write(db):
    old = connect(db)
    with write(db) as connection:
        connection.execute("create table notes as select 1")
        assert value(db, "select count(*) from duckdb_tables() where table_name = 'notes'") == 0
    assert value(db, "from notes") == 1
    assert old.execute("select count(*) from duckdb_tables() where table_name = 'notes'").fetchone() == (0,)


def test_a_failed_check_changes_nothing(db):
    before = db.read_bytes()
    with pytest.raises(MorphoLensError, match="lines_accounted_for"), write(db) as connection:
        connection.execute("delete from records where line = 1")
    assert db.read_bytes() == before
    assert not list(db.parent.glob("*.draft*"))


def test_a_client_holding_the_file_is_named_and_its_log_is_recovered(db, cli):
    with client(db) as process:
        assert str(process.pid) in cli("remove", "tur", fails=True).stderr
    assert db.with_name(db.name + ".wal").exists()
    cli("remove", "tur")
    assert value(db, "from mine") == 7


def test_no_client_can_commit_between_the_copy_and_the_rename(db):
    with write(db):
        intruder = subprocess.run(
            [sys.executable, "-c", f"import duckdb; duckdb.connect({str(db)!r})"], capture_output=True
        )
    assert b"lock" in intruder.stderr


def test_two_writers_at_once_both_land(db, tmp_path):
    file = tmp_path / "words.tsv"
    file.write_text("a\tab\tN;PL\n")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: subprocess.run([*COMMAND, "add", file, "--name", name], check=True), ["one", "two"]))
    assert value(db, "select count(*) from records where dataset in ('one', 'two')") == 2


def test_a_full_disk_gives_a_message_and_loses_nothing(db):
    before = db.read_bytes()
    for room in (len(before) // 2, len(before) + 1):
        result = subprocess.run(
            [*COMMAND, "build"],
            preexec_fn=lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            capture_output=True,
            text=True,
        )
        assert "left as it was" in result.stderr and "Traceback" not in result.stderr
        assert db.read_bytes() == before


def test_files_that_are_not_ours_are_refused_and_left_alone(tmp_path, db, cli):
    (tmp_path / "notes.txt").write_text("not a database")
    duckdb.connect(tmp_path / "other.duckdb").execute("create table t (n int)").close()
    duckdb.connect(db).execute("update morpholens_schema set schema_version = 99").close()
    for name, message in (
        ("notes.txt", "cannot be opened"),
        ("other.duckdb", "not one of ours"),
        (db.name, "version 99"),
    ):
        before = (tmp_path / name).read_bytes()
        for command in ("build", "datasets"):
            assert message in cli(command, "--db", tmp_path / name, fails=True).stderr
        assert (tmp_path / name).read_bytes() == before


def test_every_view_works_in_a_bare_client_and_the_file_has_the_1_0_format(db):
    with duckdb.connect(db, read_only=True) as bare:
        for view in (SQL / "views").iterdir():
            bare.execute(f"from {view.stem}").fetchall()
            assert " if(" not in view.read_text()  # stored as a call of a function that 1.x clients lack
        assert (
            bare.execute("select tags['storage_version'] from duckdb_databases() where path is not null")
            .fetchone()[0]
            .startswith("v1.0.0")
        )
