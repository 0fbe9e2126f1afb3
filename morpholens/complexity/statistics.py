"""Correlation, principal components and ridge regression, on matrices with one row per corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import betainc

RIDGE_PENALTIES = (0.1, 1, 10, 100)


def correlation(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """Pearson's r, and its two-sided p-value by the t distribution."""
    r = float(np.corrcoef(first, second)[0, 1])
    return r, float(betainc(len(first) / 2 - 1, 0.5, 1 - r * r))


def ranks(values: np.ndarray) -> np.ndarray:
    """Ties share the mean of their ranks. Importing scipy.stats for this would take half a second."""
    _, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[position]


class Components(NamedTuple):
    centre: np.ndarray
    scale: np.ndarray
    loadings: np.ndarray  # component × measure
    explained: np.ndarray  # per cent

    def project(self, scores: np.ndarray) -> np.ndarray:
        return (scores - self.centre) / self.scale @ self.loadings.T


def principal_components(scores: np.ndarray, *, standardise: bool) -> Components:
    centre = scores.mean(axis=0)
    scale = scores.std(axis=0) if standardise else np.ones(len(centre))
    _, singular, loadings = np.linalg.svd((scores - centre) / scale, full_matrices=False)
    loadings *= np.where(loadings.sum(axis=1, keepdims=True) < 0, -1, 1)  # so that higher is more complex
    count = min(len(scores) - 1, len(centre))
    return Components(centre, scale, loadings[:count], (100 * singular**2 / (singular**2).sum())[:count])


def estimate_last_column(known: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Complete `others`, which lack the last column of `known`, by least squares."""
    centre = known.mean(axis=0)
    weights = np.linalg.lstsq((known - centre)[:, :-1], (known - centre)[:, -1])[0]
    return np.column_stack([others, (others - centre[:-1]) @ weights + centre[-1]])


def error_reduction(features: np.ndarray, scores: np.ndarray, groups: Sequence[str]) -> np.ndarray:
    """For each column of scores, standardised: 1 - RMSE of ridge regression, holding out one group at a time."""
    targets = (scores - scores.mean(axis=0)) / scores.std(axis=0)
    errors = np.empty_like(targets)
    for group in dict.fromkeys(groups):
        held = np.array(groups) == group
        errors[held] = _ridge(features[~held], targets[~held], features[held]) - targets[held]
    return 1 - np.sqrt((errors**2).mean(axis=0))


def _ridge(train: np.ndarray, targets: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Each target takes the penalty with the least leave-one-out error within the training rows."""
    centre, mean = train.mean(axis=0), targets.mean(axis=0)
    length = np.linalg.norm(train - centre, axis=0)
    train, test = ((rows - centre) / np.where(length > 0, length, 1) for rows in (train, test))
    # There are more columns than rows, so solve in the dual, where one decomposition serves every penalty.
    kernel = train @ train.T
    values, vectors = np.linalg.eigh(kernel)
    predictions, losses = [], []
    for penalty in RIDGE_PENALTIES:
        inverse = vectors / (values + penalty) @ vectors.T
        weights = inverse @ (targets - mean)
        leverage = np.diag(kernel @ inverse) + 1 / len(train)
        losses.append(((penalty * weights / (1 - leverage)[:, None]) ** 2).mean(axis=0))
        predictions.append(test @ train.T @ weights + mean)
    return np.choose(np.argmin(losses, axis=0), predictions)
