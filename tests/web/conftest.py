import asyncio
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from morpholens.cli.main import main
from morpholens.cli.run import main as run
from morpholens.experiment.tables import RESULT_TABLES
from morpholens.resources import DATA
from morpholens.store.writing import write
from morpholens.web.app import Explorer

MARKUP = "<X-X>\"'&%_"


class Client:
    """Requests to a Datasette instance in this process."""

    def __init__(self, datasette):
        self.datasette = datasette

    def get(self, path, **arguments):
        return asyncio.run(self.datasette.client.get(path, params=arguments or None))

    def page(self, path, **arguments):
        response = self.get(path, **arguments)
        assert response.status_code == 200, response.text[-1500:]
        return response.text

    def sql(self, sql, **arguments):
        return self.get("/morpholens.json", sql=sql, **arguments).json()


@pytest.fixture(scope="module")
def explorer():
    """`explorer(path)` serves that database in this process, until the module's tests are over."""
    with ExitStack() as stack:
        yield lambda path: Client(stack.enter_context(closing(Explorer(path))))


@pytest.fixture(scope="session")
def server():
    """`with server(path) as address` runs the real command."""

    @contextmanager
    def serving(path):
        command = [sys.executable, "-c", "from morpholens.cli.main import main; main()", "serve", "--port", "0"]
        with subprocess.Popen([*command, "--db", path], stderr=subprocess.PIPE, text=True) as process:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            finally:
                process.terminate()

    return serving


@pytest.fixture(scope="session")
def client_of():
    return Client


@pytest.fixture(scope="session")
def toy_db(reference_db, tmp_path_factory):
    """A fieldworker's Turkish, with faults planted in it, an experiment on it, and markup wherever text can go."""
    folder = tmp_path_factory.mktemp("toy")
    path = Path(shutil.copy(reference_db, folder / "morpholens.duckdb"))
    lines = (DATA / "reference" / "tur.tsv").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if not line.startswith("ev\t") and "NEG" not in line and "\tkitaptan\t" not in line]
    lines += ["kitap\tkitaba'\tN;DAT;SG", "kitap\tkitapça\tN;NOM;SG;ZZZ", f"{MARKUP}\t={MARKUP}\tN;{MARKUP}", "broken"]
    (folder / "field.tsv").write_text("\n".join(lines), encoding="utf-8")
    grid = ["--dataset", "field", "--dataset", "tur-reference", "--size", "50", "--size", "100", "--seed", "1"]
    for command, arguments in (
        (main, ["add", str(folder / "field.tsv"), "--name", "field", "--language", "tur"]),
        (run, [*grid, "--name", "toy", "--workers", "1"]),
    ):
        result = CliRunner().invoke(command, [*arguments, "--db", str(path)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
    with write(path) as connection:
        for table in RESULT_TABLES:
            copy = f"select * replace ($name as experiment) from {table}"
            connection.execute(f"insert into {table} {copy}", {"name": MARKUP})
            if connection.execute(f"select 1 from (describe {table}) where column_name = 'system'").fetchone():
                rename = f"update {table} set system = $name || '$x^$' where experiment = $name"
                connection.execute(f"{rename} and system = 'feature-rules'", {"name": MARKUP})
    return path


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def toy(toy_db):
    with closing(Explorer(toy_db)) as datasette:
        yield Client(datasette)


@pytest.fixture(scope="session")
def real(real_db):
    with closing(Explorer(real_db)) as datasette:
        yield Client(datasette)
