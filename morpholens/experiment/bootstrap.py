"""The paired bootstrap. Every system is scored on the same resamples."""

from typing import NamedTuple

import numpy as np

RESAMPLES = 2000


class Difference(NamedTuple):
    difference: float
    ci_low: float
    ci_high: float
    p_value: float


class Bootstrap:
    """Accuracies, from 0 to 100, over resamples of whole clusters. `correct` has a row an item, a column a system."""

    def __init__(self, correct: np.ndarray, clusters: np.ndarray) -> None:
        _, cluster_of = np.unique(clusters, return_inverse=True)
        totals = np.zeros((cluster_of.max() + 1, correct.shape[1] + 1))
        np.add.at(totals, cluster_of, np.column_stack([correct, np.ones(len(correct))]))
        # Clusters with the same totals are interchangeable, so drawing counts of each kind is exact and far quicker.
        kinds, counts = np.unique(totals, axis=0, return_counts=True)
        drawn = np.random.default_rng(0).multinomial(len(totals), counts / len(totals), RESAMPLES) @ kinds
        self._accuracy = 100 * correct.mean(axis=0)
        self._resampled = 100 * drawn[:, :-1] / drawn[:, -1:]

    def interval(self, system: int) -> tuple[float, float]:
        return _middle_95(self._resampled[:, system])

    def compare(self, system: int, baseline: int) -> Difference:
        differences = self._resampled[:, system] - self._resampled[:, baseline]
        # Ties count against a difference on both sides, so a system against itself gives p = 1.
        tail = min(np.count_nonzero(differences <= 0), np.count_nonzero(differences >= 0))
        p_value = min(1.0, 2 * (int(tail) + 1) / (RESAMPLES + 1))
        return Difference(float(self._accuracy[system] - self._accuracy[baseline]), *_middle_95(differences), p_value)


def _middle_95(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
