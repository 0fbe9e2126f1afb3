"""The cells of a small table of the user's: frames, or a frequency list."""

import csv

from morpholens.text.strings import normal


def split_cells(lines: list[str]) -> list[list[str]]:
    """One row a line, split at whichever separator most lines have."""
    separator = max("\t;,|", key=lambda mark: sum(mark in line.strip() for line in lines))
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return [[normal(text) for text in row] for row in rows]
