"""Sparsemax (Martins and Astudillo, 2016): like softmax, but low scores get a probability of exactly zero."""

import torch
from torch import Tensor


def sparsemax(scores: Tensor) -> Tensor:
    """The nearest probability distribution to the scores, along the last dimension."""
    # The scores above the threshold sum to 1 over it, and no other set of top scores gives a higher threshold.
    totals = scores.sort(descending=True).values.cumsum(-1)
    thresholds = (totals - 1) / torch.arange(1, scores.size(-1) + 1, device=scores.device)
    return (scores - thresholds.max(-1, keepdim=True).values).relu()


def sparsemax_loss(scores: Tensor, target: Tensor) -> Tensor:
    """Replaces cross-entropy, which is infinite at zero. Its gradient is sparsemax less the one-hot target."""
    chosen = sparsemax(scores.detach())  # N, V
    margin = (chosen * scores).sum(1) - scores.gather(1, target[:, None]).squeeze(1)
    return (margin + (1 - chosen.square().sum(1)) / 2).mean()
