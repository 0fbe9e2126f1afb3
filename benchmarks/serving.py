"""A client of the real server, on the database that MORPHOLENS_DB names."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from timing import BIN, call


@contextmanager
def served() -> Iterator[httpx.Client]:
    with subprocess.Popen([BIN / "morpholens", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            time.sleep(3)  # a person takes longer than this to open a browser
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def first_visit(client: httpx.Client, url: str) -> float:
    """Seconds. Ask for an address once, as a second answer would come from a cache."""
    return call(lambda: client.get(url).raise_for_status(), repeat=1)
