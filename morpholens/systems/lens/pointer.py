"""Where in the source the output has got to.

The pointer is the end of the best local alignment between the source and the output so far. It depends on the two
strings alone, so training needs no gold alignment, and a whole output can be scored in one pass.
"""

from typing import NamedTuple

import numpy as np

from morpholens.systems.lens.vocabulary import END

MATCH, GAP = 10, 3
LONGEST_RUN = 4


class Pointer(NamedTuple):
    """One row per output. Column j stands for the place just before source character j."""

    scores: np.ndarray  # [rows, source] of the best alignment that ends here
    runs: np.ndarray  # [rows, source] how many characters before this place are also the last ones written
    best: np.ndarray  # [rows] the highest score so far
    position: np.ndarray  # [rows] where it was reached

    @classmethod
    def start(cls, source: np.ndarray) -> "Pointer":
        rows, length = source.shape
        scores = np.tile(-GAP * np.arange(length, dtype=np.int32), (rows, 1))
        return cls(scores, np.zeros_like(scores), np.zeros(rows, np.int32), np.zeros(rows, np.int64))

    def advance(self, source: np.ndarray, written: np.ndarray) -> "Pointer":
        matches = (source[:, :-1] == written[:, None]) & (written[:, None] > END)
        runs, scores = np.zeros_like(self.runs), np.zeros_like(self.scores)  # a prefix costs nothing
        runs[:, 1:] = matches * np.minimum(self.runs[:, :-1] + 1, LONGEST_RUN)
        scores[:, 1:] = np.where(matches, self.scores[:, :-1] + MATCH, self.scores[:, 1:] - GAP)
        skipping = GAP * np.arange(source.shape[1], dtype=np.int32)
        scores = np.maximum.accumulate(scores + skipping, axis=1) - skipping
        top = scores.max(axis=1)
        position = np.where(top > self.best, scores.argmax(axis=1), self.position)
        return Pointer(scores, runs, np.maximum(top, self.best), position)

    def take(self, rows: np.ndarray) -> "Pointer":
        return Pointer(*(field[rows] for field in self))


def trace(source: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position [rows, target] and the runs [rows, target, source] before each target character is written."""
    steps = [Pointer.start(source)]
    for written in target.T[:-1]:
        steps.append(steps[-1].advance(source, written))
    return np.stack([step.position for step in steps], axis=1), np.stack([step.runs for step in steps], axis=1)
