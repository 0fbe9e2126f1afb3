"""Loading, the rule grid and lookups, beside their peers.

python benchmarks/core.py [PATH_TO_unimorph]      # PyPI's unimorph, installed in an environment of its own
"""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from timing import call, command

import morpholens
from morpholens.sources.catalogue import find
from morpholens.sources.download import fetch

WORDS = 100_000


def loading(folder: Path) -> None:
    for label, arguments in (("add --all", ("add", "--all", "--db", folder / "all.duckdb")), ("build", ("build",))):
        cost = command("morpholens", *arguments)
        database = arguments[-1] if "--db" in arguments else None
        lines, datasets = (
            morpholens.connect(database).execute("select sum(lines), count(lines) from datasets").fetchone()
        )
        print(f"{label}: {lines:,} lines of {datasets} datasets, {lines / cost.seconds:,.0f} a second; {cost}")


def cold_search(folder: Path, peer: str | None) -> None:
    print("cold search:", command("morpholens", "search", "ron", "caselor", repeat=9))
    print("cold search, a miss:", command("morpholens", "search", "ron", "caselorr", repeat=9))
    if peer:
        (folder / "ron").mkdir()
        shutil.copy(fetch(find("ron").pins[0]), folder / "ron" / "ron")
        os.environ["UNIMORPH"] = str(folder)
        print("unimorph analyze:", command(Path(peer).resolve(), "analyze", "-l", "ron", "caselor", repeat=9))


def bulk_lookup(folder: Path, dataset: str) -> None:
    """The peer is a plain loop of exact lookups over an indexed file: it folds no case and tries no loose match."""
    lexicon = morpholens.open(dataset)
    triples = (
        lexicon.cursor().execute("select lemma, form, bundle from records where dataset = ?", [dataset]).fetchall()
    )
    peer = sqlite3.connect(folder / f"{dataset}.sqlite")
    peer.execute("create table records (lemma, form, bundle)")
    peer.executemany("insert into records values (?, ?, ?)", triples)
    peer.execute("create index by_form on records (form)")
    peer.commit()
    generator = random.Random(0)
    forms = sorted({form for _, form, _ in triples})
    generator.shuffle(forms)
    forms = [form + "q" if index % 10 == 9 else form for index, form in enumerate(forms)]  # a tenth are misses
    samples = {"Zipfian text": [1 / rank for rank in range(1, len(forms) + 1)], "uniform list": None}
    for label, weights in samples.items():
        words = generator.choices(forms, weights, k=WORDS)
        query = "select lemma, form, bundle from records where form = ?"
        ours = call(lambda words=words: lexicon.analyze(words))
        theirs = call(lambda words=words, query=query: [peer.execute(query, [word]).fetchall() for word in words])
        print(f"analyze {dataset}, {label}: {ours:.3f} s, SQLite {theirs:.3f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["MORPHOLENS_DB"] = f"{name}/morpholens.duckdb"
        loading(Path(name))
        print("the rule grid:", command("morpholens-run"))
        cold_search(Path(name), sys.argv[1] if sys.argv[1:] else None)
        bulk_lookup(Path(name), "ron")
        bulk_lookup(Path(name), "urd")
