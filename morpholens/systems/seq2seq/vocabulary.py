"""Numbering tokens, from the training data alone."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from morpholens.systems.seq2seq.encoding import is_tag

PAD, START, END, UNKNOWN_TAG = range(4)


class Vocabulary:
    """Reserved numbers, then tags, then characters.

    A character that training lacks is numbered from `size` up: it has no embedding, but a copy head can write it.
    """

    def __init__(self, sequences: Iterable[Sequence[str]]) -> None:
        seen = sorted({token for sequence in sequences for token in sequence})
        self.tokens = [""] * (UNKNOWN_TAG + 1) + [token for token in seen if is_tag(token)]
        self.first_character = len(self.tokens)
        self.tokens += [token for token in seen if not is_tag(token)]
        self.size = len(self.tokens)
        self._numbers = {token: number for number, token in enumerate(self.tokens)}

    def encode(self, sequence: Sequence[str]) -> list[int]:
        return [*map(self._number, sequence), END]

    def decode(self, numbers: list[int]) -> list[str]:
        return [self.tokens[number] for number in numbers[: [*numbers, END].index(END)]]

    def _number(self, token: str) -> int:
        if token not in self._numbers and not is_tag(token):
            self._numbers[token] = len(self.tokens)
            self.tokens.append(token)
        return self._numbers.get(token, UNKNOWN_TAG)


def padded(rows: Sequence[list[int]], device: str, padding: int = PAD) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [padding] * (width - len(row)) for row in rows], device=device)
