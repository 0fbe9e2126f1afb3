"""Speed and memory of `morpholens complexity`, and with --agreement its scores against the published ones.

Usage: python benchmarks/complexity.py [--agreement]
"""

import sys
import tempfile
from itertools import count
from pathlib import Path

from scipy.stats import spearmanr
from timing import command

from morpholens.complexity.treebanks import pinned
from morpholens.store.connection import connect, rows

SEVEN = ("--measure", "ttr", "msp", "ws", "wh", "lh", "is", "mfh")
LARGE_CORPUS = 1_500_000
DIFFERENCES = """
    select corpus, ours.ttr - theirs.ttr as ttr, ours.msp - theirs.msp as msp, ours.ws - theirs.ws as ws,
        ours.wh - theirs.wh as wh, ours.lh - theirs.lh as lh, ours."is" - theirs."is" as "is",
        (ours.mfh + ours.pos_entropy) / 2 - theirs.mfh as mfh, ours.ia, theirs.ia as published_ia
    from complexity as ours join complexity as theirs using (corpus)
    where ours.score_set = 'measured' and theirs.score_set = 'published' order by corpus"""


def timed(label: str, database: Path, *arguments: str | Path) -> None:
    print(f"{label}:", command("morpholens", "complexity", "--db", database, *arguments))


def write_large_corpus(path: Path) -> None:
    """Turkish-IMST over and over. Each round marks its words, so the vocabulary outgrows any real treebank's."""
    text = "".join(file.read_text(encoding="utf-8") for file in pinned()["Turkish-IMST"].files())
    words = 0
    with path.open("w", encoding="utf-8") as stream:
        for turn in count():
            mark = chr(ord("a") + turn % 26)
            for line in text.split("\n"):
                fields = line.split("\t")
                if fields[0].isdecimal():
                    words += 1
                    fields[1:3] = mark + fields[1], mark + fields[2]
                stream.write("\t".join(fields) + "\n")
                if not line and words >= LARGE_CORPUS:
                    return


def speed(folder: Path) -> None:
    pinned()["Turkish-IMST"].files()  # a download is not part of the time
    database, large = folder / "speed.duckdb", folder / "large.conllu"
    timed("Turkish-IMST, seven measures, new database", database, "Turkish-IMST", *SEVEN)
    timed("Turkish-IMST, seven measures", database, "Turkish-IMST", *SEVEN)
    timed("Turkish-IMST, with ia", database, "Turkish-IMST")
    write_large_corpus(large)
    timed(f"{LARGE_CORPUS:,} words, seven measures", database, large, *SEVEN)
    timed(f"{LARGE_CORPUS:,} words, with ia", database, large)


def agreement(folder: Path) -> None:
    database = folder / "agreement.duckdb"
    timed("Every treebank that can be had", database, "--all")
    found = rows(connect(database), DIFFERENCES)
    for measure in SEVEN[1:]:
        worst = sorted(found, key=lambda row: -abs(row[measure] or 0))[:2]
        print(f"{measure}, largest differences:", ", ".join(f"{row[measure]:+.4f} {row['corpus']}" for row in worst))
    pairs = [(row["ia"], row["published_ia"]) for row in found if row["ia"] is not None]
    rho, p = spearmanr(pairs)
    print(f"ia against the published ia, {len(pairs)} treebanks: Spearman {rho:.3f}, p = {p:.2g}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (agreement if "--agreement" in sys.argv else speed)(Path(scratch))
