"""Examples as tensors, grouped by length so that little is padding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from morpholens.systems.lens.pointer import trace
from morpholens.systems.lens.vocabulary import END, PAD, Example, Vocabulary, rounded

TRACED_TOGETHER = 256


class Batch(NamedTuple):
    source: Tensor  # [B, S]
    features: Tensor  # [B, F]
    target: Tensor  # [B, T]
    previous: Tensor  # [B, T]
    position: Tensor  # [B, T]
    runs: Tensor  # [B, T, S]


def batches(examples: Sequence[Example], vocabulary: Vocabulary, size: int, device: str) -> Iterator[Batch]:
    """The examples in the order given, which should keep like lengths together."""
    step = size * max(1, TRACED_TOGETHER // size)
    for start in range(0, len(examples), step):
        sources, bundles, targets = zip(*examples[start : start + step], strict=True)
        source, target = vocabulary.encode(sources), vocabulary.encode(targets)
        features = vocabulary.encode_features(bundles)
        previous = np.pad(target[:, :-1], ((0, 0), (1, 0)), constant_values=END)
        position, runs = trace(source, target)
        for first in range(0, len(source), size):
            rows = slice(first, first + size)
            in_source, in_target = (slice(rounded((ids[rows] != PAD).sum(axis=1).max())) for ids in (source, target))
            steps = (array[rows, in_target] for array in (target, previous, position))
            arrays = (source[rows, in_source], features[rows], *steps, runs[rows, in_target, in_source])
            yield Batch(*(torch.from_numpy(array.astype(np.int64)).to(device) for array in arrays))
