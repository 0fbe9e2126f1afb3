"""Printing rows as a table, JSON, CSV or TSV."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

from morpholens.store.connection import Connection, Row
from morpholens.text.spreadsheet import as_text

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LINE_BREAKING = re.compile(r"[\t\n\r]")


def print_rows(rows: Iterable[Row], style: str, columns: Sequence[str] | None = None) -> None:
    if columns is None:
        rows = list(rows)
        columns = list(rows[0]) if rows else []
    write_values(columns, ([row.get(column) for column in columns] for row in rows), style, sys.stdout)


def print_result(result: Connection, style: str, stream: TextIO | None = None, *, tsv_header: bool = True) -> None:
    """Stream the result of the query that the connection has just executed."""
    columns: list[str] = []
    for name, *_ in result.description:
        while name in columns:  # JSON would keep only one of them
            name += "_"
        columns.append(name)
    values = (row for batch in iter(lambda: result.fetchmany(10_000), []) for row in batch)
    write_values(columns, values, style, stream or sys.stdout, tsv_header=tsv_header)


def print_json(value: Any) -> None:
    print(_json(value))


def write_values(
    columns: Sequence[str], values: Iterable[Sequence[Any]], style: str, stream: TextIO, *, tsv_header: bool = True
) -> None:
    if style == "json":
        stream.write("[")
        for index, row in enumerate(values):
            stream.write((",\n " if index else "") + _json(dict(zip(columns, map(_finite, row), strict=True))))
        stream.write("]\n")
    elif style == "csv":
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(as_text, columns))
        writer.writerows(
            [_json(value) if isinstance(value, list | dict) else as_text(value) for value in row] for row in values
        )
    elif style == "tsv":
        if tsv_header:
            stream.write("\t".join(map(_tsv_cell, columns)) + "\n")
        stream.writelines("\t".join(map(_tsv_cell, row)) + "\n" for row in values)
    else:
        _write_table(columns, list(values), stream)


def _write_table(columns: Sequence[str], values: list[Sequence[Any]], stream: TextIO) -> None:
    from rich.cells import cell_len

    padded = []
    for index, name in enumerate(columns):
        texts = [_table_cell(name), *(_table_cell(row[index]) for row in values)]
        widths = {text: cell_len(text) for text in set(texts)}
        width = min(max(widths.values()), 80)
        numeric = any(type(row[index]) in (int, float, Decimal) for row in values[:100])
        gaps = {text: " " * (width - used) for text, used in widths.items()}
        cells = [gaps[text] + text if numeric else text + gaps[text] for text in texts]
        padded.append([cells[0], "─" * width, *cells[1:]])
    stream.writelines("  ".join(line).rstrip() + "\n" for line in zip(*padded, strict=True))


def _table_cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:.1e}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_table_cell, value))
    return "" if value is None else _CONTROL.sub(_escaped, str(value))


def _tsv_cell(value: Any) -> str:
    text = _json(value) if isinstance(value, list | dict) else "" if value is None else str(value)
    return _LINE_BREAKING.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return repr(match[0])[1:-1]


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


_json = json.JSONEncoder(
    ensure_ascii=False, default=lambda value: float(value) if isinstance(value, Decimal) else str(value)
).encode
