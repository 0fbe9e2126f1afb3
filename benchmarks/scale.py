"""Every feature through each interface, on the default database and on one of 16 million records.

    python benchmarks/scale.py [FOLDER]      # the two databases are kept there between runs, if it is named

The large one holds every obtainable language ten times over: once by its own name, and nine times with other lemmas.
The lookups use Hindi and Irish, which nothing was tuned to.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from serving import first_visit, served
from timing import call, command

import morpholens
from morpholens.cli.output import print_rows
from morpholens.lexicon.loading import DATASET_TABLES
from morpholens.store.writing import write

COPIES = 9
WORD, LEMMA, MISS = "cait", "cat", "caitx"
VIEWS = ("syncretism", "ambiguity", "variant_forms", "tag_validity", "difficulty", "flags")
PAGES = (
    *("/", f"/explore?dataset=gle&q={WORD}", f"/explore?dataset=gle&q={MISS}", "/datasets", "/datasets?dataset=gle"),
    *("/compare", "/experiments", "/complexity", "/clauses", "/morpholens", "/morpholens/records?dataset=gle"),
    *("/morpholens/records", "/morpholens/syncretism?dataset=gle"),
)


def prepare(small: Path, large: Path) -> None:
    command("morpholens", "build", "--db", small)
    command("morpholens", "add", "gle", "hin", "--db", small)
    command("morpholens", "add", "--all", "--db", large)
    with write(large) as connection:
        for (name,) in connection.execute("select dataset from datasets where status = 'loaded'").fetchall():
            for copy in range(COPIES):
                for table in DATASET_TABLES:
                    words = ("lemma", "form", "lemma_key", "form_key", "lemma_loose_key", "form_loose_key", "text")
                    changed = "".join(f", '{copy}' || {word} as {word}" for word in words if table == "records")
                    renamed = (
                        f"select * replace ('{copy}' || dataset as dataset{changed}) from {table} where dataset = ?"
                    )
                    connection.execute(f"insert into {table} {renamed}", [name])


def through_the_commands(folder: Path) -> Iterator[tuple[str, float, float | None]]:
    table, split = folder / "hin.tsv", folder / "split"
    run = ("--name", "scale", "--dataset", "hin", "--split", "lemma-disjoint", "--size", 1000)
    for program, *arguments in (
        ("morpholens", "datasets"),
        ("morpholens", "search", "gle", WORD),
        ("morpholens", "search", "gle", MISS),
        ("morpholens", "paradigm", "gle", LEMMA),
        ("morpholens", "inflect", "gle", LEMMA, "N;GEN;SG"),
        ("morpholens", "sql", "select count(*) from records where dataset = 'gle' and has_features(bundle, 'PL')"),
        ("morpholens", "export", "dataset", "hin", "-o", table),
        ("morpholens", "analyze", "hin", table, "--format", "tsv"),
        ("morpholens", "add", table, "--name", "mine"),
        ("morpholens", "audit", "mine"),
        ("morpholens", "remove", "mine"),
        ("morpholens-run", *run),
        ("morpholens", "export", "split", "scale", "--seed", 1, "-o", split),
        ("morpholens", "score", "--gold", table, "--predictions", table),
    ):
        cost = command(program, *arguments)
        shown = (part.name if isinstance(part, Path) else str(part)[:16] for part in (program, *arguments[:3]))
        yield " ".join(shown), cost.seconds, cost.megabytes


def through_python_and_sql() -> Iterator[tuple[str, float, None]]:
    lexicon, connection = morpholens.open("gle"), morpholens.connect()
    words = [row[0] for row in connection.execute("select form from records where dataset = 'gle'").fetchall()]
    yield "Python open", call(lambda: morpholens.open("gle")), None
    yield "Python search", call(lambda: lexicon.search(WORD)), None
    yield "Python search, a miss", call(lambda: lexicon.search(MISS)), None
    yield "Python paradigm", call(lambda: lexicon.paradigm(LEMMA)), None
    yield "Python analyze, all of gle", call(lambda: lexicon.analyze(words)), None
    for view in VIEWS:
        query = f"select count(*) from {view} where dataset = 'gle'"
        yield f"SQL {view} of gle", call(lambda query=query: connection.execute(query).fetchall(), 3), None


def through_the_web() -> Iterator[tuple[str, float, None]]:
    with served() as client:
        for page in PAGES:
            yield f"Web {page}", first_visit(client, page), None


def main(folder: Path) -> None:
    databases = {size: folder / f"{size}.duckdb" for size in ("small", "large")}
    if not databases["large"].exists():
        prepare(*databases.values())
    table: dict[str, dict] = {}
    for size, database in databases.items():
        os.environ["MORPHOLENS_DB"] = str(database)
        (records,) = morpholens.connect().execute("select count(*) from records").fetchone()
        print(f"{size}: {records:,} records, {database.stat().st_size >> 20:,} MB")
        for label, seconds, megabytes in (*through_the_commands(folder), *through_python_and_sql(), *through_the_web()):
            table.setdefault(label, {"what": label}).update(
                {f"{size} s": seconds, f"{size} MB": megabytes and round(megabytes)}
            )
    print_rows(table.values(), "table")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
