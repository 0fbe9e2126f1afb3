"""How fast clause tables stream to a file and into the database, and in how much memory. Needs no data."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = [sys.executable, "-c", "from morpholens.cli.main import main; main()", "clauses", "generate"]


def measure(label: str, *arguments: str | Path) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(
        f"{label}: {seconds:.1f} s, {cpu_seconds:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB at the peak", flush=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "morpholens.duckdb"
        measure("English, 3 verbs, to a file", "eng", "--top", "3", "--output", os.devnull)
        measure("English, all verbs, to a file", "eng", "--output", os.devnull)
        measure("Turkish, all verbs, to a file", "tur", "--output", os.devnull)
        measure("English, all verbs, to the database", "eng", "--name", "generated", "--db", database)
