"""MorphoLens: inflection data in one DuckDB file."""

from pathlib import Path
from typing import TYPE_CHECKING

from morpholens.errors import MorphoLensError
from morpholens.resources import VERSION as __version__

if TYPE_CHECKING:
    from morpholens.lexicon.lexicon import Lexicon
    from morpholens.store.connection import Connection

__all__ = ["MorphoLensError", "__version__", "connect", "open"]


def connect(db: str | Path | None = None) -> "Connection":
    """A read-only DuckDB connection with the UDFs registered."""
    from morpholens.store import connection, functions

    opened = connection.connect(db)
    functions.register_functions(opened)
    return opened


def open(dataset: str, db: str | Path | None = None) -> "Lexicon":
    """One dataset, with `search`, `paradigm`, `analyze` and `inflect`."""
    from morpholens.lexicon.lexicon import Lexicon
    from morpholens.store import connection

    return Lexicon(connection.connect(db), dataset)
