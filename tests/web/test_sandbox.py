"""A visitor's SQL cannot write, read a file or exhaust the machine."""

import shutil
import socket
import sys

import httpx
import pytest

from morpholens.store.writing import write


@pytest.fixture(scope="module")
def folder(reference_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sandbox")
    shutil.copy(reference_db, folder / "morpholens.duckdb")
    (folder / "private.csv").write_text("word\nunpublished\n")
    with write(folder / "morpholens.duckdb") as connection:
        connection.execute(f"create view leak as from read_csv('{folder}/private.csv')")
    return folder


@pytest.fixture(scope="module")
def client(explorer, folder):
    return explorer(folder / "morpholens.duckdb")


@pytest.mark.parametrize(
    "query",
    [
        "delete from records",
        "create temp table t as select 1",
        "with one as (select 1) insert into morpholens_schema select 1, '' from one",
        "select 1; drop table records",
        "copy records to '{folder}/out.csv'",
        "attach '{folder}/new.duckdb'",
        "export database '{folder}/out'",
        "set enable_external_access = true",
        "from read_text('{folder}/private.csv')",
        "from '{folder}/private.csv'",
        "from leak",
        "from glob('{folder}/*')",
        "select (select count(*) from enable_logging())",
        "from query('select 1')",
    ],
)
def test_refused(client, folder, query):
    before = {file: file.stat().st_mtime_ns for file in folder.iterdir()}
    response = client.get("/morpholens.json", sql=query.format(folder=folder))
    assert response.status_code == 400
    assert "unpublished" not in response.text
    assert {file: file.stat().st_mtime_ns for file in folder.iterdir()} == before


def test_a_filter_is_confined_too(client, folder):
    response = client.get("/morpholens/datasets.json", _where=f"exists (from '{folder}/private.csv')")
    assert response.status_code == 400


@pytest.mark.parametrize(
    ("query", "limit", "message"),
    [
        ("select sum(hash(range)) from range(1e13::bigint)", 100, "took too long"),
        pytest.param(
            "select len(range(800000000))",
            5000,
            "memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit"),
        ),
        ("select repeat('x', 70000000)", 5000, "larger than"),
    ],
)
def test_a_greedy_query_costs_only_itself(client, query, limit, message):
    assert message in client.sql(query, _timelimit=limit)["error"]
    assert client.sql("select count(*) > 0 from records")["rows"] == [[True]]


def test_a_write_appears_without_a_restart(client, folder):
    assert client.get("/morpholens/notes.json").status_code == 404
    with write(folder / "morpholens.duckdb") as connection:
        connection.execute("create table notes as select 'new' as note")
    assert client.get("/morpholens/notes.json").json()["rows"] == [[0, "new"]]


def test_the_command_serves_this_machine_only(server, folder):
    with server(folder / "morpholens.duckdb") as address:
        assert httpx.get(f"{address}/morpholens/datasets.json", timeout=60).json()["rows"]
        assert httpx.get(f"{address}/about", headers={"host": "rebound.test"}).status_code == 403


def test_the_command_names_what_is_wrong(cli, folder):
    assert "morpholens build" in cli("serve", "--db", folder / "absent.duckdb", fails=True).output
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--db", folder / "morpholens.duckdb", "--port", taken.getsockname()[1], fails=True)
    assert "--port" in result.output
