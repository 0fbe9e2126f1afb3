"""The Python functions that SQL can call. No stored view uses them, so the file works in any client."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, Signature
from typing import Any

import pyarrow as pa
from duckdb.func import FunctionNullHandling, PythonUDFType
from Levenshtein import distance

from morpholens.store.connection import Connection
from morpholens.text import bundles
from morpholens.text.alignment import Alignment, align_paradigm, citation_stem
from morpholens.text.language import Language, bundled_settings, language
from morpholens.text.strings import normal

_ARROW_TYPES = {
    "varchar": pa.string(),
    "boolean": pa.bool_(),
    "integer": pa.int32(),
    "varchar[]": pa.list_(pa.string()),
}


def register_functions(connection: Connection) -> None:
    settings = dict(connection.execute("select dataset, settings from datasets where status = 'loaded'").fetchall())

    @cache
    def of(dataset: str) -> Language:
        return language(settings.get(dataset, bundled_settings(dataset)))

    def align(lemma: str, form: str, pos: str, dataset: str) -> Alignment:
        return align_paradigm(citation_stem(lemma, pos, of(dataset)), [form])[form]

    functions: dict[str, tuple[Callable[..., Any], int, str]] = {
        "exact_key": (lambda text, dataset: of(dataset).exact_key(text), 2, "varchar"),
        "loose_key": (lambda text, dataset: of(dataset).loose_key(text), 2, "varchar"),
        "align": (lambda *arguments: align(*arguments).segments, 4, "varchar"),
        "cell_of": (bundles.cell, 1, "varchar"),
        "features_of": (bundles.features, 1, "varchar[]"),
        "has_features": (bundles.has_features, 2, "boolean"),
        "edit_distance": (lambda first, second: distance(normal(first), normal(second)), 2, "integer"),
    }
    for name, (function, arity, result) in functions.items():
        connection.create_function(
            name,
            _over_columns(function, arity, _ARROW_TYPES[result]),
            [connection.sqltype("varchar")] * arity,
            connection.sqltype(result),
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
        )


def _over_columns(function: Callable[..., Any], arity: int, result: pa.DataType) -> Callable[..., pa.Array]:
    def apply(*columns: pa.ChunkedArray) -> pa.Array:
        arguments = zip(*(column.to_pylist() for column in columns), strict=True)
        return pa.array([None if None in row else function(*row) for row in arguments], result)

    # DuckDB counts a function's parameters, and would take *columns for one.
    parameters = [Parameter(f"column{index}", Parameter.POSITIONAL_ONLY) for index in range(arity)]
    apply.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return apply
