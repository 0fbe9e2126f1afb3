"""build, add, remove and datasets."""

from pathlib import Path

import click

from morpholens.cli.common import FILE, Command, db_option, format_option, note, reading_options
from morpholens.cli.output import print_result, print_rows
from morpholens.sources import catalogue
from morpholens.sources.files import read_text
from morpholens.sources.reader import ReadOptions
from morpholens.store.connection import connect


@click.command(cls=Command)
@db_option
def build(db: Path) -> None:
    """Load the default datasets. Your own datasets, experiments and tables stay."""
    from morpholens.lexicon import manage

    manage.build(db, note)
    note(f"Built {db}")


@click.command(cls=Command)
@click.argument("names", nargs=-1, metavar="CODE... | FILE")
@click.option("--all", "everything", is_flag=True, help="Every pinned language that can be had.")
@click.option("--name", help="The name of the dataset made from FILE.")
@click.option("--language", metavar="ISO", help="FILE's ISO 639-3 code, which picks our settings for that language.")
@click.option("--settings", type=FILE, help="A TOML file of folds and citation endings, used instead of ours.")
@click.option("--licence", help="FILE's licence, which exports repeat.")
@click.option("--source", help="Who made FILE, which exports repeat.")
@click.option("--replace", is_flag=True, help="Overwrite a dataset of this name that came from another file.")
@reading_options
@db_option
def add(
    names: tuple[str, ...],
    everything: bool,
    name: str | None,
    language: str | None,
    settings: Path | None,
    licence: str | None,
    source: str | None,
    replace: bool,
    db: Path,
    **reading: str | None,
) -> None:
    """Add pinned datasets by code or language name, a file of your own, or a treebank's triples."""
    from morpholens.complexity.triples import add_treebank, is_treebank
    from morpholens.lexicon import manage

    own_settings = read_text(settings) if settings else None
    if everything == bool(names) or (name and len(names) != 1):
        raise click.UsageError("Give language codes, or one FILE with --name, or --all.")
    code = catalogue.language_code(language) if language else None
    if everything:
        manage.add_all(db, note)
    elif len(names) == 1 and names[0] not in catalogue.catalogue() and is_treebank(names[0]):
        given = {"licence": licence, "upstream": source, "settings": own_settings, "encoding": reading["encoding"]}
        note(manage.describe(add_treebank(db, names[0], name, code, replace=replace, **given)))
    elif name:
        own = catalogue.Source(name, "user", code, licence or catalogue.NO_LICENCE, source)
        added = manage.add_file(db, Path(names[0]), own, ReadOptions(**reading), own_settings, replace=replace)
        note(manage.describe(added))
    elif files := [each for each in names if Path(each).is_file() and each not in catalogue.catalogue()]:
        raise click.UsageError(f"{files[0]} is a file: give its dataset a name with --name.")
    else:
        manage.add_pinned(db, list(dict.fromkeys(map(catalogue.find, names))), note, own_settings)


@click.command(cls=Command)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@db_option
def remove(names: tuple[str, ...], db: Path) -> None:
    """Remove datasets. Experiments that used them keep their own copy of the items."""
    from morpholens.lexicon import manage

    manage.remove(db, names)
    note(f"Removed {', '.join(names)}")


@click.command(cls=Command)
@click.option("--available", is_flag=True, help="List what `add` can load, rather than what is loaded.")
@format_option
@db_option
def datasets(available: bool, style: str, db: Path) -> None:
    """List the datasets, with their size and provenance."""
    if available:
        names = catalogue.language_names()
        listed = [
            {
                "dataset": entry.name,
                "language_name": names.get(entry.language or ""),
                "kind": entry.kind,
                "licence": entry.licence,
            }
            for entry in catalogue.catalogue().values()
        ]
        print_rows(listed, style)
        return
    brief = (
        "dataset, language_name, status, records, lemmas, cells, rejected, licence, coalesce(problem, upstream) as note"
    )
    columns = brief if style == "table" else "* exclude (settings)"
    print_result(connect(db).execute(f"select {columns} from datasets order by dataset"), style)
