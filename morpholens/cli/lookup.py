"""search, paradigm, analyze and sql."""

import sys
from pathlib import Path

import click

import morpholens
from morpholens.cli.common import FILE, Command, db_option, encoding_option, format_option, note
from morpholens.cli.output import print_json, print_result, print_rows
from morpholens.errors import MorphoLensError
from morpholens.lexicon.lexicon import Lexicon

SHOWN = ("lemma", "form", "bundle", "pos", "segments", "confidence", "alternation", "line")
MATCHES = {
    "exact": "Exact match.",
    "lemma": "No such form, but it is a lemma. Its paradigm:",
    "loose": "Loose match, ignoring diacritics and transcription details: this may be a different word.",
}


def open_lexicon(dataset: str, db: Path) -> Lexicon:
    lexicon = morpholens.open(dataset, db)
    if lexicon.name.lower() != dataset.lower():
        note(f"Using {lexicon.name} for {dataset}.")
    if lexicon.info["kind"] in ("reference", "generated"):
        note(f"{lexicon.name}: {lexicon.info['upstream']}.")
    return lexicon


@click.command(cls=Command)
@click.argument("dataset")
@click.argument("word")
@format_option
@db_option
def search(dataset: str, word: str, style: str, db: Path) -> None:
    """Find a word's analyses: as a form, then as a lemma, then loosely."""
    result = open_lexicon(dataset, db).search(word)
    if style == "json":
        print_json(result)
        return
    if result["analyses"]:
        note(MATCHES[result["match"]])
    else:
        note(f"Not attested among {result['searched']:,} triples. That does not show that the word does not exist.")
    if result["analyses"] or style != "table":
        print_rows((row | {"match": result["match"]} for row in result["analyses"]), style, ("match", *SHOWN))
    if result["nearest"]:
        note("Nearest forms: " + ", ".join(f"{near['form']} ({near['distance']})" for near in result["nearest"]))
    for pattern in result["reference"]:
        note(f"{pattern['form']}  {pattern['lemma']}  {pattern['bundle']}  ({pattern['label']})")


@click.command(cls=Command)
@click.argument("dataset")
@click.argument("lemma")
@click.option("--features", default="", help="Only cells with these features, such as 'PL;PST'.")
@format_option
@db_option
def paradigm(dataset: str, lemma: str, features: str, style: str, db: Path) -> None:
    """Print every stored form of a lemma."""
    lexicon = open_lexicon(dataset, db)
    found = lexicon.paradigm(lemma, features)
    if not found and not lexicon.paradigm(lemma):
        result = lexicon.search(lemma)
        lemmas = ", ".join(dict.fromkeys(row["lemma"] for row in result["analyses"]))
        advice = f" Did you mean {lemmas}?" if lemmas else ""
        if result["reference"]:
            advice += " tur-reference has a reference pattern for it."
        raise MorphoLensError(f"{lemma!r} is not a lemma of {lexicon.name}.{advice}")
    print_rows(found, style, SHOWN)


@click.command(cls=Command)
@click.argument("dataset")
@click.argument("file", type=FILE, required=False)
@click.option("--lines", is_flag=True, help="Take each line as one form, even if it has several words.")
@encoding_option
@format_option
@db_option
def analyze(dataset: str, file: Path | None, lines: bool, encoding: str | None, style: str, db: Path) -> None:
    """Look up every word of a list or a text, from FILE or standard input."""
    from morpholens.sources.files import decode, read_text

    lexicon = open_lexicon(dataset, db)
    text = read_text(file, encoding) if file else decode(sys.stdin.buffer.read(), "standard input", encoding)
    analyses = lexicon.analyze([line.strip() for line in text.split("\n") if line.strip()] if lines else text)
    print_result(lexicon.cursor().register("analyses", analyses.table).execute("from analyses"), style)


@click.command(cls=Command)
@click.argument("query")
@format_option
@db_option
def sql(query: str, style: str, db: Path) -> None:
    """Run a read-only query. Besides DuckDB's own functions it has has_features, exact_key and others."""
    if not query.strip(" ;\n"):
        raise click.UsageError("The query is empty.")
    print_result(morpholens.connect(db).execute(query), style)
