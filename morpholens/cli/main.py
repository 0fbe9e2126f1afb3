"""The `morpholens` command. A subcommand's module is imported only when it runs."""

import atexit
import gc
import importlib
from typing import Any

import click

from morpholens.resources import VERSION

MODULES = {
    "build": "datasets",
    "add": "datasets",
    "remove": "datasets",
    "datasets": "datasets",
    "search": "lookup",
    "paradigm": "lookup",
    "analyze": "lookup",
    "sql": "lookup",
    "inflect": "inflect",
    "audit": "audit",
    "export": "export",
    "score": "score",
    "complexity": "complexity",
    "clauses": "clauses",
    "serve": "serve",
}


class Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Collecting garbage during the imports and at exit would take a quarter of a search's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        return getattr(importlib.import_module(f"morpholens.cli.{MODULES[cmd_name]}"), cmd_name)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--db", metavar="FILE", help="The database. Every command also takes this option itself.")
@click.version_option(VERSION, prog_name="morpholens")
@click.pass_context
def main(context: click.Context, db: str | None) -> None:
    """Load, search, audit and model inflection data. Experiments run with morpholens-run."""
    context.meta["db"] = db
