"""How fast clause tables stream to a file and into the database, and in how much memory. Needs no data."""

import os
import tempfile
from pathlib import Path

from timing import command


def measure(label: str, *arguments: str | Path) -> None:
    print(f"{label}:", command("morpholens", "clauses", "generate", *arguments))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "morpholens.duckdb"
        measure("English, 3 verbs, to a file", "eng", "--top", "3", "--output", os.devnull)
        measure("English, all verbs, to a file", "eng", "--output", os.devnull)
        measure("Turkish, all verbs, to a file", "tur", "--output", os.devnull)
        measure("English, all verbs, to the database", "eng", "--name", "generated", "--db", database)
