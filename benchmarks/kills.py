"""Kill build, add and morpholens-run at random moments. The database must open with all that it had.

python benchmarks/kills.py [KILLS] [--offline]      # --offline uses only the bundled lexicon
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb
from timing import BIN, command

from morpholens.resources import DATA

WRITERS = (
    ("morpholens", "build"),
    ("morpholens", "add", DATA / "reference" / "tur.tsv", "--name", "mine"),
    ("morpholens-run", "--dataset", "mine", "--size", "100", "--seed", "1", "--name", "kept"),
)
TABLES = ("datasets", "records", "rejected_lines", "split_items", "predictions", "comparisons", "notes")


def contents(database: Path) -> list[tuple]:
    with duckdb.connect(database, read_only=True) as connection:
        return [connection.execute(f"select count(*), bit_xor(hash(t)) from {table} t").fetchone() for table in TABLES]


def main(kills: int, database: Path) -> None:
    durations = [command(*writer).seconds for writer in WRITERS]
    with duckdb.connect(database) as connection:
        connection.execute("create table notes as select 'a table of my own' as note")
    # Each writer replaces rows with the same rows, so any difference is damage.
    before, generator, landed, mid_write = contents(database), random.Random(0), 0, 0
    draft = database.with_name(f"{database.name}.draft")
    while landed < kills:
        program, *arguments = WRITERS[landed % len(WRITERS)]
        started = time.time()
        with subprocess.Popen(
            [BIN / program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as writer:
            try:
                if writer.wait(generator.uniform(0.1, 1) * durations[landed % len(WRITERS)]):
                    sys.exit(f"{program} failed after a kill")
            except subprocess.TimeoutExpired:
                writer.kill()
                landed += 1
        mid_write += draft.exists() and draft.stat().st_mtime > started
        if contents(database) != before:
            sys.exit(f"Killing {program} {arguments[0]} changed the database.")
    for repeated in WRITERS:
        command(*repeated)
    if contents(database) != before:
        sys.exit("The commands gave other rows after the kills.")
    print(f"{landed} kills, {mid_write} of them in the middle of a write: nothing lost")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MORPHOLENS_DB"] = f"{folder}/morpholens.duckdb"
        if "--offline" in sys.argv:
            os.environ.update(MORPHOLENS_MIRROR=folder, MORPHOLENS_CACHE=folder)
        main(next((int(word) for word in sys.argv[1:] if word.isdecimal()), 50), Path(folder, "morpholens.duckdb"))
