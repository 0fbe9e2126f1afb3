import asyncio
import re
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from morpholens.web.app import Explorer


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
