"""The `clauses` commands."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from morpholens.clauses import sampling
from morpholens.clauses.frames import COLUMNS
from morpholens.clauses.grammars import grammars as all_grammars
from morpholens.clauses.population import Population, generated_population, stored_population
from morpholens.clauses.recipe import Recipe
from morpholens.cli.common import FILE, Command, db_option, effort_option, encoding_option, format_option, note
from morpholens.cli.output import print_result, print_rows, write_values
from morpholens.errors import MorphoLensError
from morpholens.experiment.tasks import TASKS
from morpholens.lexicon.names import loaded_dataset
from morpholens.store.connection import connect

MOST_ALIGNED = 100_000
OUTPUT = click.Path(path_type=Path, dir_okay=False)
POSITIVE = click.IntRange(1)
RECIPE_OPTIONS = {
    "frames_file": click.option("--frames", "frames_file", type=FILE, help="A file of frames. Default: the bundled."),
    "frames_from": click.option("--frames-from", metavar="DATASET", help="Read the frames off a dataset's clauses."),
    "words_from": click.option("--words", "words_from", metavar="DATASET|FILE", help="The word-level tables."),
    "verbs": click.option("--verb", "verbs", multiple=True, help="Only this verb. May be repeated."),
    "frequency_list": click.option("--frequency-list", type=FILE, help="Only the verbs in it, commonest first."),
    "top": click.option("--top", type=POSITIVE, help="Only the first so many verbs."),
    "mrl_spelling": click.option(
        "--mrl-spelling/--standard-spelling",
        default=None,
        help="Repeat the systematic slips of the MRL 2022 data. Default: only with frames from that data.",
    ),
    "encoding": encoding_option,
    "sheet": click.option("--sheet", help="The sheet of frames, in a workbook with several."),
}
Callback = Callable[..., None]


def with_recipe(*names: str, language_required: bool = True) -> Callable[[Callback], Callback]:
    """Give a command LANGUAGE, --db and the named options (by default all), gathered into one Recipe."""

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def run(**options: Any) -> None:
            own = {field.name: options.pop(field.name) for field in fields(Recipe) if field.name in options}
            command(Recipe(**own), **options)

        decorated = db_option(run)
        for name in reversed(names or tuple(RECIPE_OPTIONS)):
            decorated = RECIPE_OPTIONS[name](decorated)
        return click.argument("language", required=language_required)(decorated)

    return decorate


def design_options(command: Callback) -> Callback:
    usual = sampling.Design()
    for option in (
        click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=usual.seed, help="Seeds the sampling."),
        click.option("--task", type=click.Choice(TASKS), default=usual.task, help="Default: inflection."),
        click.option("--per-table", type=POSITIVE, default=usual.per_table, help="Examples a table. Default: 20."),
        click.option("--lexemes", type=POSITIVE, default=usual.lexemes, help="The most tables used. Default: 500."),
        click.option("--dataset", help="Sample a loaded dataset instead of LANGUAGE. ron:V takes its verbs."),
    ):
        command = option(command)
    return command


@click.group()
def clauses() -> None:
    """Generate, search and sample clause-level tables. LANGUAGE is a grammar's name, or a .py file with one."""


clauses.command_class = Command


@clauses.command()
@format_option
def grammars(style: str) -> None:
    """List the grammars, with the cases and choices that their frames can have."""
    listed = [
        {
            "grammar": grammar.name,
            "language_name": grammar.title,
            "tams": len(grammar.tams),
            "words": list(grammar.word_datasets),
            "cases": list(grammar.cases),
            "choices": [f"{name}={'|'.join(values)}" for name, values in grammar.choices.items()],
        }
        for grammar in all_grammars().values()
    ]
    print_rows(listed, style)


@clauses.command()
@with_recipe()
@click.option("--features", default="", help="Only cells with these features, such as 'PST;NEG;DAT(1)'.")
@click.option("--name", help="Store the rows as a dataset of this name.")
@click.option("--output", type=OUTPUT, help="Write the rows to this file.")
@click.option(
    "--format", "style", type=click.Choice(["table", "json", "csv", "tsv"]), default="tsv", help="Default: tsv."
)
def generate(recipe: Recipe, features: str, name: str | None, output: Path | None, style: str) -> None:
    """Build the verbs' full clause-level tables, and stream them to standard output, a file or the database."""
    from morpholens.clauses.storing import KIND, store_generated, too_many
    from morpholens.lexicon.manage import describe

    if name and output:
        raise click.UsageError("Give either --name or --output.")
    tables = recipe.tables(note)
    if not any(True for table in tables for _ in table.cells(features)):
        raise MorphoLensError(f"No cell of these tables has the features {features}.")
    note(f"Verbs: {len(tables):,}, with {sum(map(len, tables)):,} cells in all; {recipe.provenance}.")
    if gaps := [f"{table.verb.lemma} ({' '.join(forms)})" for table in tables if (forms := table.missing_forms())]:
        note(f"Cells stay empty where the word-level table lacks a form. Verbs affected: {len(gaps):,}, as {gaps[0]}.")
    if name:
        note(describe(store_generated(recipe.db, name, recipe, tables, features)))
        return
    if style == "table" and too_many(tables, features, MOST_ALIGNED):
        raise MorphoLensError(f"--format table has a limit of {MOST_ALIGNED:,} rows. The other formats stream.")
    if output and output.exists() and any(output.samefile(path) for path in recipe.files):
        raise MorphoLensError(f"{output} is one of this command's inputs. Choose another --output.")
    values = ((item.lemma, item.form, item.bundle, KIND) for table in tables for item in table.rows(features))
    with output.open("w", encoding="utf-8") if output else nullcontext(sys.stdout) as stream:
        write_values(("lemma", "form", "bundle", "origin"), values, style, stream)


@clauses.command()
@with_recipe()
@format_option
def frames(recipe: Recipe, style: str) -> None:
    """Print frames: the bundled ones, a file's, or those read off a dataset. As TSV, they can go to --frames."""
    picked = list(recipe.frames().items())[: recipe.top]
    print_rows((frame.row(lemma) for lemma, own in picked for frame in own), style, COLUMNS)


@clauses.command()
@with_recipe("words_from", "verbs", "frequency_list", "top")
@click.argument("file", type=OUTPUT)
def annotate(recipe: Recipe, file: Path) -> None:
    """Enter frames at a prompt that shows sample clauses. They are added to FILE, and a later run resumes."""
    from morpholens.clauses import annotation

    recipe.frames_file = file
    done = annotation.annotated(recipe.grammar, file)
    waiting = [recipe.words.verb(lemma) for lemma in recipe.candidates(note) if lemma not in done]
    saved = annotation.annotate(recipe.grammar, waiting, file) if waiting else 0
    note(f"Verbs added to {file}: {saved:,}. Left to do: {len(waiting) - saved:,}.")


@clauses.command()
@with_recipe("words_from", "mrl_spelling")
@click.argument("dataset", required=False)
@click.option("--misses", is_flag=True, help="List the clauses that were not regenerated.")
@format_option
def check(recipe: Recipe, dataset: str | None, misses: bool, style: str) -> None:
    """Count how many of DATASET's clauses the grammar regenerates. Default: the language's MRL 2022 set."""
    from morpholens.clauses import regeneration
    from morpholens.clauses.stored import stored_clauses

    name = dataset or f"mrl2022-{replace(recipe).grammar.name}"
    recipe.frames_from = name
    with connect(recipe.db) as connection:
        stored = stored_clauses(connection, recipe.grammar, name)
    spelling = "MRL" if recipe.grammar.mrl_spelling else "standard"
    note(
        f"Each file's frames are read off that file's own clauses. Words: {recipe.words.source}. Spelling: {spelling}."
    )
    print_rows(
        (regeneration.misses if misses else regeneration.regeneration)(recipe.grammar, stored, recipe.words), style
    )


@clauses.command()
@click.argument("dataset")
@click.argument("features")
@click.option("--verb", help="Only this verb.")
@format_option
@db_option
def find(dataset: str, features: str, verb: str | None, style: str, db: Path) -> None:
    """Print the stored clauses that have FEATURES: 'DAT(1)' is every clause with a first-person dative."""
    from morpholens.clauses.search import Found, find_clauses

    connection = connect(db)
    info = loaded_dataset(connection, dataset)
    if info["kind"] == "generated":
        note(f"{info['dataset']}: {info['upstream']}.")
    write_values(Found._fields, find_clauses(connection, info["dataset"], features, verb), style, sys.stdout)


@clauses.command()
@click.argument("datasets", nargs=-1, metavar="[DATASET]...")
@format_option
@db_option
def compare(datasets: tuple[str, ...], style: str, db: Path) -> None:
    """Compare word level and clause level: table size, features used, features per form and form length."""
    connection = connect(db)
    names = [loaded_dataset(connection, name)["dataset"] for name in datasets]
    query = "from level_comparison where $names = [] or list_contains($names, dataset) order by language, level desc, 1"
    print_result(connection.execute(query, {"names": names}), style)


@clauses.command()
@with_recipe(language_required=False)
@design_options
@click.option("--output", required=True, type=click.Path(path_type=Path, file_okay=False), help="A folder to fill.")
def sample(recipe: Recipe, dataset: str | None, output: Path, **design: Any) -> None:
    """Write train.tsv, dev.tsv and test.tsv: equally many examples a table, with lexemes split 80/10/10."""
    population = _population(recipe, dataset)
    split = sampling.sample(population, sampling.Design(**design), note)
    columns = ["lemma", "form", "bundle", *["source_form", "source_bundle"] * (split.task == "reinflection")]
    output.mkdir(parents=True, exist_ok=True)
    for part, items in (("train", split.train), ("dev", split.dev), ("test", split.test)):
        with (output / f"{part}.tsv").open("w", encoding="utf-8") as stream:
            write_values(
                [*columns, "origin"], ((*item[: len(columns)], population.origin) for item in items), "tsv", stream
            )
        note(f"{output / part}.tsv: {len(items):,} examples of {len({item.lemma for item in items}):,} lexemes")


@clauses.command()
@with_recipe(language_required=False)
@design_options
@click.option("--system", "systems", multiple=True, default=["feature-rules"], help="Repeats. Default: feature-rules.")
@click.option("--name", default="clause-curves", help="The experiment's name. Default: clause-curves.")
@click.option("--workers", type=POSITIVE, help="How many cores to use. Default: all.")
@effort_option
@format_option
def curves(
    recipe: Recipe,
    dataset: str | None,
    systems: tuple[str, ...],
    name: str,
    workers: int | None,
    effort: str | None,
    style: str,
    **design: Any,
) -> None:
    """Run and store the two learning curves: more examples of the same lexemes, against more lexemes."""
    from morpholens.experiment.runner import Resources, run_experiment

    population = _population(recipe, dataset)
    splits = sampling.learning_curves(population, sampling.Design(**design), note)
    description = f"More examples against more lexemes, on {population.description}."
    run_experiment(
        recipe.db,
        name,
        splits,
        list(dict.fromkeys(systems)),
        note,
        description=description,
        settings=design,
        effort=effort or "normal",
        resources=Resources(workers),
    )
    query = "select * exclude (experiment) from clause_curves where experiment = ? order by all"
    print_result(connect(recipe.db).execute(query, [name]), style)


def _population(recipe: Recipe, dataset: str | None) -> Population:
    if bool(recipe.language) == bool(dataset):
        raise click.UsageError("Give either LANGUAGE, to sample generated tables, or --dataset.")
    if dataset and (recipe.frames_file or recipe.frames_from or recipe.words_from):
        raise click.UsageError("A --dataset is sampled as it is stored: leave out the frames and the words.")
    return stored_population(recipe, dataset) if dataset else generated_population(recipe, note)
