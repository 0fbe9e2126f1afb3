"""Killing a writer at a random moment. benchmarks/kills.py does this many more times."""

import subprocess
import sys
from pathlib import Path


def test_the_database_survives_being_killed():
    script = Path(__file__).parents[2] / "benchmarks" / "kills.py"
    finished = subprocess.run([sys.executable, script, "6", "--offline"], capture_output=True, text=True)
    assert finished.stdout.startswith("6 kills"), finished.stderr
