"""What every command shares: its options, and how it fails."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import duckdb

from morpholens.errors import MorphoLensError
from morpholens.resources import database_path

FILE = click.Path(path_type=Path, exists=True, dir_okay=False)


def note(message: str) -> None:
    click.echo(message, err=True)


def _database(context: click.Context, _: click.Parameter, value: str | None) -> Path:
    return database_path(value or context.find_root().meta.get("db"))


db_option = click.option(
    "--db", metavar="FILE", callback=_database, help="The database. Default: $MORPHOLENS_DB or build/morpholens.duckdb."
)
format_option = click.option(
    "--format", "style", type=click.Choice(["table", "json", "csv", "tsv"]), default="table", help="How to print rows."
)
effort_option = click.option(
    "--effort", type=click.Choice(["low", "normal", "high"]), help="How long a neural system trains. Default: normal."
)
device_option = click.option(
    "--device", default="cpu", help="Where networks train: cpu, or a GPU such as cuda or cuda:1."
)
encoding_option = click.option("--encoding", help="The file's encoding, if it is not Unicode: cp1252, say.")


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """--columns, --encoding and --sheet: the fields of ReadOptions."""
    columns = click.option("--columns", help="The file's columns in order, such as form,lemma,-,bundle.")
    sheet = click.option("--sheet", help="The sheet to read, in a workbook with several.")
    return columns(encoding_option(sheet(command)))


class Command(click.Command):
    """Fails with a message rather than a traceback, and lets a repeatable file option take a shell glob."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        greedy = {name for option in self.params if isinstance(option, ManyValues) for name in option.opts}
        spread: list[str] = []
        current = None
        for argument in args:
            if argument.startswith("-"):
                current = argument if argument in greedy else None
            elif current and spread[-1] != current:
                spread.append(current)
            spread.append(argument)
        return super().parse_args(ctx, spread)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale: the data is in every script
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader, `head` say, has all that it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except (MorphoLensError, duckdb.Error, OSError) as error:
            raise click.ClickException(str(error)) from error


class ManyValues(click.Option):
    """An option that takes all the values up to the next option: `--predictions a.tsv b.tsv`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["multiple"] = True
        super().__init__(*args, **kwargs)
