"""How fast the explorer answers with over 650,000 records, over HTTP, and whether it errs during a write.

    python benchmarks/web.py [DATABASE]      # kept between runs, if named

Beside the default datasets it loads one of the size and shape of UniMorph's Turkish, made by giving stems from
tur-2021 the commonest ending of every cell. Its forms are no good as Turkish.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np
from serving import first_visit, served
from timing import BIN, command

import morpholens

LARGE = "large"
SYNTHETIC = """
    with aligned as (
        select pos, bundle, split_part(segments, '+', 1) as stem, split_part(segments, '+', 2) as ending
        from records where dataset = 'tur-2021' and alignment_confidence = 'high' and pos in ('N', 'V')
    ),
    endings as (
        select pos, bundle, first(ending order by n desc, ending) as ending
        from (select pos, bundle, ending, count(*) as n from aligned group by all) group by all
    )
    select stem || if(pos = 'V', 'mek', ''), stem || ending, bundle
    from (select distinct stem from aligned order by hash(stem) limit 1000), endings order by all"""
PAGES = (
    *("/", "/about", "/explore", "/datasets", f"/datasets?dataset={LARGE}", "/datasets?dataset=ron"),
    *(f"/compare?feature={topic}" for topic in ("PL", "Case", "Possession", "PST", "NEG")),
    *("/experiments", "/experiments?scoring=variant-aware&size=100", "/errors", "/errors?dataset=ron"),
    *("/experiments?download=curve-1.svg", "/datasets?dataset=urd&download=syncretism.svg"),
    *("/complexity", "/clauses", "/morpholens"),
)


def prepare(database: Path) -> None:
    command("morpholens", "build")
    command("morpholens", "add", "tur-2021")
    with tempfile.TemporaryDirectory() as folder, morpholens.connect(database) as connection:
        file = Path(folder) / "large.tsv"
        file.write_text("".join("\t".join(row) + "\n" for row in connection.execute(SYNTHETIC).fetchall()), "utf-8")
        command("morpholens", "add", file, "--name", LARGE, "--language", "tur")
    command("morpholens-run")


def requests(database: Path, count: int) -> dict[str, list[str]]:
    """Half in the large dataset, and half in the others."""
    with morpholens.connect(database) as connection:
        print(f"{connection.sql('select count(*) from records').fetchall()[0][0]:,} records")
        query = "select dataset, lemma, form from records where (dataset = ?) = ? order by hash(lemma, form) limit ?"
        sample = [
            row for large in (True, False) for row in connection.execute(query, [LARGE, large, count // 2]).fetchall()
        ]
        relations = [name for (name,) in connection.sql("show tables").fetchall()]
    random.Random(0).shuffle(sample)
    return {
        "search, found": [str(httpx.URL("/explore", params={"dataset": d, "q": form})) for d, _, form in sample],
        "search, missed": [str(httpx.URL("/explore", params={"dataset": d, "q": f"{form}q"})) for d, _, form in sample],
        "paradigm": [str(httpx.URL("/paradigm", params={"dataset": d, "lemma": lemma})) for d, lemma, _ in sample],
        "other pages": list(PAGES),
        "tables and views": [f"/morpholens/{name}" for name in relations],
    }


def under_a_write(client: httpx.Client, urls: list[str]) -> None:
    run = [BIN / "morpholens-run", "--name", "benchmark", "--dataset", "urd", "--size", "100", "--workers", "1"]
    with subprocess.Popen(run, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as writer:

        def visit(seed: int) -> list[int]:
            choices = random.Random(seed)
            statuses = []
            while writer.poll() is None:
                statuses.append(client.get(choices.choice(urls)).status_code)
            return [*statuses, client.get("/experiments?experiment=benchmark").status_code]

        with ThreadPoolExecutor(8) as clients:
            statuses = Counter(status for found in clients.map(visit, range(8)) for status in found)
    print(f"eight clients during a write (exit status {writer.returncode}): responses by status {dict(statuses)}")


def main(database: Path) -> None:
    os.environ["MORPHOLENS_DB"] = str(database)
    if not database.exists():
        prepare(database)
    groups = requests(database, 100)
    with served() as client:
        for name, urls in groups.items():
            times = {url: 1000 * first_visit(client, url) for url in dict.fromkeys(urls)}
            median, high = np.percentile(list(times.values()), [50, 95])
            slowest = ", ".join(f"{url} {times[url]:.0f}" for url in sorted(times, key=times.get)[:-5:-1])
            print(f"{name} ({len(times)}): median {median:.0f} ms, 95% {high:.0f} ms; slowest {slowest}")
        under_a_write(client, [url for urls in groups.values() for url in urls])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else f"{scratch}/morpholens.duckdb").resolve())
