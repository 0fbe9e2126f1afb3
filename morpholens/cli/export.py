"""export."""

import sys
from pathlib import Path, PurePath
from typing import Any

import click

import morpholens
from morpholens.cli.common import Command, db_option, note
from morpholens.cli.output import print_result
from morpholens.errors import MorphoLensError
from morpholens.experiment.exports import Part, experiment_attribution, experiment_parts, split_parts
from morpholens.lexicon.attribution import attribution
from morpholens.lexicon.names import loaded_dataset
from morpholens.lexicon.paralex import write_paralex
from morpholens.store.connection import Connection

FORMATS = ["tsv", "csv", "json", "parquet"]
PATH = click.Path(path_type=Path)
file_option = click.option("--output", "-o", type=PATH, help="The file to write. Default: standard output.")
folder_option = click.option("--output", "-o", type=PATH, required=True, help="The folder to write.")
FORMAT_HELP = "Default: the output's extension, or tsv."
format_option = click.option("--format", "style", type=click.Choice(FORMATS), help=FORMAT_HELP)


@click.group()
def export() -> None:
    """Write a dataset, a query, a split or an experiment to files, with attribution."""


@export.command(cls=Command)
@click.argument("name")
@file_option
@click.option("--format", "style", type=click.Choice([*FORMATS, "paralex"]), help=FORMAT_HELP)
@db_option
def dataset(name: str, output: Path | None, style: str | None, db: Path) -> None:
    """A dataset. TSV is UniMorph's three columns; the other formats add each record's file, line and text."""
    connection = morpholens.connect(db)
    info = loaded_dataset(connection, name)
    if style == "paralex":
        if output is None:
            raise click.UsageError("A Paralex package is a folder: name it with --output.")
        note(f"Wrote {write_paralex(connection, info, output)}")
        return
    style = _style(style, output)
    columns = "lemma, form, bundle" + ("" if style == "tsv" else ", frequency, file, line, text")
    part = Part(
        PurePath(),
        f"select {columns} from records where dataset = $name order by file, line",
        {"name": info["dataset"]},
    )
    _export_one(connection, part, output, style, attribution(connection, [info["dataset"]]), db, header=False)


@export.command(cls=Command)
@click.argument("sql")
@file_option
@format_option
@db_option
def query(sql: str, output: Path | None, style: str | None, db: Path) -> None:
    """The rows of a query."""
    connection = morpholens.connect(db)
    _export_one(
        connection, Part(PurePath(), sql, {}), output, _style(style, output), attribution(connection), db, header=True
    )


@export.command(cls=Command)
@click.argument("experiment")
@click.option("--dataset", help="Only this dataset.")
@click.option("--split", help="Only this split.")
@click.option("--size", "train_size", type=int, help="Only this training size.")
@click.option("--seed", type=int, help="Only this seed.")
@folder_option
@format_option
@db_option
def split(experiment: str, output: Path, style: str | None, db: Path, **wanted: Any) -> None:
    """An experiment's train, dev and test files, ready for another tool."""
    connection = morpholens.connect(db)
    credit = experiment_attribution(connection, experiment)
    _export_many(connection, split_parts(connection, experiment, wanted), output, style or "tsv", credit, header=False)


@export.command(cls=Command)
@click.argument("name")
@folder_option
@format_option
@db_option
def experiment(name: str, output: Path, style: str | None, db: Path) -> None:
    """An experiment's settings, results, comparisons, predictions and items."""
    connection = morpholens.connect(db)
    credit = experiment_attribution(connection, name)
    _export_many(connection, experiment_parts(name), output, style or "tsv", credit, header=True)


def _style(style: str | None, output: Path | None) -> str:
    extension = output.suffix[1:].lower() if output else ""
    return style or (extension if extension in FORMATS else "tsv")


def _export_one(
    connection: Connection, part: Part, output: Path | None, style: str, credit: str, db: Path, *, header: bool
) -> None:
    if output is None:
        if style == "parquet":
            raise click.UsageError("Parquet is not text: name a file with --output.")
        print_result(connection.execute(part.query, part.parameters), style, sys.stdout, tsv_header=header)
        note(credit)
        return
    if output.resolve() == db:
        raise MorphoLensError(f"{output} is the database itself. Choose another --output.")
    _write(connection, part, output, style, credit, header)
    beside = output.with_name(f"{output.name}.attribution.txt")
    beside.write_text(credit, encoding="utf-8")
    note(f"Wrote {output} and {beside.name}")


def _export_many(
    connection: Connection, parts: list[Part], folder: Path, style: str, credit: str, *, header: bool
) -> None:
    for part in parts:
        _write(connection, part, folder / f"{part.name}.{style}", style, credit, header)
    (folder / "ATTRIBUTION.txt").write_text(credit, encoding="utf-8")
    note(f"Wrote {len(parts)} files and ATTRIBUTION.txt under {folder}")


def _write(connection: Connection, part: Part, file: Path, style: str, credit: str, header: bool) -> None:
    """A query that fails half-way leaves an earlier file of that name as it was."""
    if file.exists() and not file.is_file():  # the rename would put a plain file in place of a device or a pipe
        raise MorphoLensError(f"{file} is not an ordinary file. Leave out --output to write to standard output.")
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.part")
    try:
        if style == "parquet":
            options = "format parquet, kv_metadata {attribution: $credit}"
            copy = f"copy ({part.query.rstrip().rstrip(';')}\n) to $file ({options})"
            connection.execute(copy, part.parameters | {"file": str(partial), "credit": credit})
        else:
            with partial.open("w", encoding="utf-8", newline="") as stream:
                print_result(connection.execute(part.query, part.parameters), style, stream, tsv_header=header)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
