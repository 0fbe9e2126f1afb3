"""Writing scores to the database, and keeping what follows from them up to date."""

from collections.abc import Sequence
from pathlib import Path

from morpholens.complexity.analysis import analyse, store_components
from morpholens.complexity.cell_entropy import cell_entropy
from morpholens.complexity.published import PUBLISHED, store_published, store_wals
from morpholens.complexity.scoring import Measured
from morpholens.errors import MorphoLensError, Report
from morpholens.lexicon.manage import editing
from morpholens.sources.download import Unobtainable
from morpholens.store.connection import Connection, Row, connect, rows
from morpholens.store.writing import insert

_ONE_CORPUS = "where score_set = $score_set and corpus = $corpus"


def store(database: Path, measured: Sequence[Measured], report: Report) -> None:
    """Store the scores and analyse them. The published table and WALS come along, if they are not there yet."""
    with editing(database) as connection:
        connection.execute("begin")
        changed = _store_references(connection, report)
        for corpus, scores in measured:
            _store_corpus(connection, corpus, scores, report)
            changed.add(corpus["score_set"])
        _analyse(connection, changed)
        connection.execute("commit")


def forget(database: Path, corpora: Sequence[str]) -> None:
    """Remove the corpora's measured scores, and the experiments behind their ia."""
    connect(database).close()  # a mistyped --db must not create a database
    with editing(database) as connection:
        changed = set()
        for corpus in corpora:
            query = "select score_set, corpus from complexity_corpora where corpus = ? and score_set <> ?"
            if not (keys := rows(connection, query, [corpus, PUBLISHED])):
                raise MorphoLensError(f"No corpus called {corpus!r} has been measured. `--show scores` lists them.")
            for key in keys:
                _delete_corpus(connection, key)
                changed.add(key["score_set"])
        _analyse(connection, changed)


def ensure_references(database: Path, report: Report) -> None:
    """Load and analyse the published table and WALS, unless that is done."""
    if database.exists():
        with connect(database) as connection:
            if _has(connection, "complexity_wals", f"score_set = '{PUBLISHED}'"):
                return
    store(database, [], report)


def ensure_cell_entropies(database: Path) -> None:
    """Work out the entropy of each loaded dataset that has none."""
    waiting = "select dataset from datasets anti join cell_entropies using (dataset) where status = 'loaded'"
    with connect(database) as connection:
        if _has(connection, "cell_entropies") and not connection.execute(waiting).fetchone():
            return
    with editing(database) as connection:
        datasets = [dataset for (dataset,) in connection.execute(waiting).fetchall()]
        insert(connection, "cell_entropies", [cell_entropy(connection, dataset) for dataset in datasets])


def _has(connection: Connection, table: str, condition: str = "true") -> bool:
    exists = connection.execute("from duckdb_tables() where table_name = ?", [table]).fetchone()
    return bool(exists and connection.execute(f"from {table} where {condition} limit 1").fetchone())


def _store_references(connection: Connection, report: Report) -> set[str]:
    """The score sets whose analysis this puts out of date."""
    added = False
    for name, present, store_it in (
        ("The published table", _has(connection, "complexity_corpora", f"score_set = '{PUBLISHED}'"), store_published),
        ("WALS", _has(connection, "wals_values"), store_wals),
    ):
        if not present:
            try:
                store_it(connection)
                added = True
            except Unobtainable as error:
                report(f"{name} cannot be had, so the analysis goes without it: {error}")
    sets = connection.execute("select distinct score_set from complexity_corpora").fetchall()
    return {name for (name,) in sets if added}


def _store_corpus(connection: Connection, corpus: Row, scores: list[Row], report: Report) -> None:
    """Measures that were not asked for this time stay, provided that the files are the same."""
    key = {name: corpus[name] for name in ("score_set", "corpus")}
    for earlier in rows(connection, f"from complexity_corpora {_ONE_CORPUS}", key):
        if earlier["blobs"] != corpus["blobs"] or not corpus["blobs"]:
            report(f"{key['corpus']} replaces the scores of other files of that name. --name keeps two corpora apart.")
            _delete_corpus(connection, key, keep=[score["experiment"] for score in scores])
        elif not corpus["language"]:
            corpus = corpus | {name: earlier[name] for name in ("language", "language_name", "wals_code")}
    connection.execute(f"delete from complexity_corpora {_ONE_CORPUS}", key)
    measures = {"measures": [score["measure"] for score in scores]}
    connection.execute(f"delete from complexity_scores {_ONE_CORPUS} and measure in $measures", key | measures)
    insert(connection, "complexity_corpora", [corpus])
    insert(connection, "complexity_scores", scores, **key)


def _delete_corpus(connection: Connection, key: Row, keep: Sequence[str | None] = ()) -> None:
    from morpholens.experiment.tables import delete_experiment

    for score in rows(connection, f"from complexity_scores {_ONE_CORPUS} and experiment is not null", key):
        if score["experiment"] not in keep:
            delete_experiment(connection, score["experiment"])
    for table in ("complexity_corpora", "complexity_scores"):
        connection.execute(f"delete from {table} {_ONE_CORPUS}", key)


def _analyse(connection: Connection, score_sets: set[str]) -> None:
    # WALS may list several varieties under one ISO code: take the best described.
    connection.execute("""
        update complexity_corpora as corpora set wals_code = (
            select wals_code from wals_values where wals_values.language = corpora.language
            group by wals_code order by count(*) desc, wals_code limit 1
        )
        where own_corpus and wals_code is null and language is not null""")
    for score_set in sorted(score_sets):
        analyse(connection, score_set)
    if PUBLISHED not in score_sets:
        store_components(connection, PUBLISHED)  # the user's corpora are placed there
