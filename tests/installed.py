"""Build, run and serve with whichever MorphoLens this Python has installed, in an empty folder. .ci/run calls it."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import httpx

BIN = Path(sys.executable).parent


def run(program, *arguments, check=True):
    return subprocess.run([BIN / program, *arguments], check=check, capture_output=True, text=True)


def wait_for(url):
    for _ in range(120):
        try:
            return httpx.get(url, trust_env=False, timeout=30)
        except httpx.ConnectError:
            time.sleep(0.5)
    raise TimeoutError(url)


def check_installation():
    run("morpholens", "build")
    results = json.loads(run("morpholens-run", "--format", "json").stdout)
    assert {row["dataset"] for row in results} == {"tur-reference"}
    neural = run("morpholens-run", "--system", "lens", "--effort", "low", "--size", "50", "--seed", "1", check=False)
    if find_spec("torch"):
        assert neural.returncode == 0, neural.stderr
    else:
        assert neural.stderr.count("\n") == 1 and "pip install" in neural.stderr, neural.stderr
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([BIN / "morpholens", "serve", "--port", str(port)], stdout=subprocess.DEVNULL) as server:
        try:
            assert "kitab" in wait_for(f"http://127.0.0.1:{port}/paradigm?dataset=tur-reference&lemma=kitap").text
            for page in ("", "experiments", "datasets", "compare", "complexity", "clauses", "morpholens/records"):
                wait_for(f"http://127.0.0.1:{port}/{page}").raise_for_status()
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(MORPHOLENS_MIRROR=folder, MORPHOLENS_CACHE=folder, MORPHOLENS_DB="installed.duckdb")
        check_installation()
    print("The installed package builds, runs and serves.")
