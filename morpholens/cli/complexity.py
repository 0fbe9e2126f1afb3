"""The complexity command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from morpholens.cli.common import Command, ManyValues, db_option, effort_option, encoding_option, format_option, note
from morpholens.cli.output import print_result, print_rows
from morpholens.complexity import treebanks
from morpholens.complexity.settings import DEFAULT_SYSTEM, MEASURES, Request, Sampling
from morpholens.errors import MorphoLensError
from morpholens.store.connection import Row, connect, rows

if TYPE_CHECKING:
    from morpholens.complexity.scoring import Measured

PAPER = Sampling()
SHOWN = {
    "scores": "from complexity order by score_set, corpus",
    "ranks": "from complexity_ranks order by score_set, measure, complexity_rank, mean desc, corpus",
    "correlations": "from complexity_correlations where measure < other_measure order by all",
    "pca": "from complexity_components order by all",
    "loadings": "from complexity_loadings order by all",
    "positions": "from complexity_positions order by score_set, scaling, pc1 desc",
    "wals": "from complexity_wals order by all",
    "datasets": "from paradigm_complexity order by dataset",
    "difficulty": "from paradigm_difficulty order by experiment, system, train_size, dataset",
}


@click.command(cls=Command)
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--all", "everything", is_flag=True, help="Every pinned treebank that can be had.")
@click.option("--measure", "measures", cls=ManyValues, type=click.Choice(list(MEASURES)), help="Default: all.")
@click.option("--sample-size", default=PAPER.sample_size, show_default=True, help="Words in a sample.")
@click.option("--samples", default=PAPER.samples, show_default=True, help="How many samples to average over.")
@click.option("--without-replacement", is_flag=True, help="Draw a sentence at most once in a sample.")
@click.option("--seed", default=PAPER.seed, show_default=True, help="Seeds the sampling.")
@click.option("--system", default=DEFAULT_SYSTEM, show_default=True, help="The inflection system behind ia.")
@effort_option
@click.option("--name", help="The name to store your one corpus under. Default: its file's or folder's.")
@click.option("--language", metavar="ISO", help="Your corpora's ISO 639-3 code, which links them to WALS.")
@encoding_option
@click.option("--show", type=click.Choice([*SHOWN, "treebanks"]), help="Print this stored table instead.")
@click.option("--forget", is_flag=True, help="Remove the stored scores of the corpora named.")
@format_option
@db_option
def complexity(
    sources: tuple[str, ...], everything: bool, show: str | None, forget: bool, style: str, db: Path, **options: Any
) -> None:
    """Measure the morphological complexity of corpora, and store the scores.

    A SOURCE is a pinned UD treebank such as Turkish-IMST, a CoNLL-U or plain text file, or a folder of them.
    """
    if not (sources or everything or show) or (forget and (everything or not sources)):
        raise click.UsageError("Name a treebank, a file or a folder, or give --all or --show.")
    # The matrices are tiny, and on a busy machine BLAS's threads spend seconds waiting for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    failures = []
    if forget:
        from morpholens.complexity import storing

        storing.forget(db, sources)
        note(f"Removed the scores of {', '.join(sources)}")
    elif sources or everything:
        failures = _measure(db, _corpora(sources, everything, options), _request(options), None if show else style)
    if show:
        _show(db, show, style)
    if failures:
        raise MorphoLensError("\n".join(failures))


def _request(options: dict[str, Any]) -> Request:
    sampling = Sampling(options["sample_size"], options["samples"], not options["without_replacement"], options["seed"])
    measures = [measure for measure in MEASURES if measure in (options["measures"] or MEASURES)]
    request = Request(measures, sampling, options["system"], options["effort"] or "normal", options["encoding"])
    request.check()
    return request


def _corpora(sources: tuple[str, ...], everything: bool, options: dict[str, Any]) -> list[treebanks.Treebank]:
    found = treebanks.find_all(list(sources))
    if options["name"] and (len(found) != 1 or found[0].pins):
        raise click.UsageError("--name names one corpus of your own. A folder makes one corpus of several files.")
    if everything:
        found += [treebank for treebank in treebanks.obtainable(note) if treebank not in found]
    return [treebanks.described(treebank, options["name"], options["language"]) for treebank in found]


def _measure(db: Path, corpora: list[treebanks.Treebank], request: Request, style: str | None) -> list[str]:
    """One corpus's failure, or an interruption, does not cost the others their scores. Returns the failures."""
    from morpholens.complexity import storing
    from morpholens.complexity.scoring import measure_corpus

    measured, failures = [], []
    try:
        for number, corpus in enumerate(corpora, 1):
            if len(corpora) > 1:
                note(f"Measuring {corpus.name} ({number} of {len(corpora)})")
            try:
                measured.append(measure_corpus(db, corpus, request, note))
            except MorphoLensError as error:
                failures.append(str(error) if corpus.name in str(error) else f"{corpus.name}: {error}")
    finally:
        if measured:
            try:
                _print(measured, request, style)
            finally:
                storing.store(db, measured, note)
            _note_ranks(db, [each.corpus for each in measured])
    return failures


def _print(measured: list["Measured"], request: Request, style: str | None) -> None:
    wide = [each.as_row() for each in measured]
    if style == "table":
        spreads = [{"corpus": "  sd"} | {name: row[f"{name}_sd"] for name in request.measures} for row in wide]
        lines = [line for pair in zip(wide, spreads, strict=True) for line in pair]
        print_rows(lines, style, ["corpus", *request.measures, "kept_words"])
    elif style:
        print_rows(wide, style)
    for row in wide:
        if row["null_reason"]:
            note(f"{row['corpus']} has no {row['null_reason']}")
        if row["caveat"]:
            note(f"{row['corpus']}: {row['caveat']}")


def _note_ranks(db: Path, corpora: list[Row]) -> None:
    query = "from complexity_ranks where score_set = 'published' and corpus = ? order by list_position(?, measure)"
    for name in (row["corpus"] for row in corpora if row["own_corpus"] and row["score_set"] == "measured"):
        if ranks := rows(connect(db), query, [name, list(MEASURES)]):
            listed = ", ".join("{measure} {complexity_rank}".format(**rank) for rank in ranks)
            note(f"{name} ranks among the {ranks[0]['corpora']} published treebanks (1 is most complex): {listed}")


def _show(db: Path, table: str, style: str) -> None:
    if table == "treebanks":
        listed = treebanks.pinned().values()
        print_rows(
            [{"corpus": each.name, "language": each.language, "licence": each.licence} for each in listed], style
        )
        return
    from morpholens.complexity import storing

    if table in ("datasets", "difficulty"):
        storing.ensure_cell_entropies(db)
    else:
        storing.ensure_references(db, note)
    print_result(connect(db).execute(SHOWN[table]), style)
