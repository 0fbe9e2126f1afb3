"""Choosing among candidates, and saying how likely the choice is to be right.

Both are log-linear models with a few dozen weights that all languages share (weights.json, which
benchmarks/lens_weights.py fits). A development set, if there is one, moves them towards its language.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from morpholens.systems.lens.evidence import Cues
from morpholens.systems.lens.settings import USUAL_SIZE

SHARED_WEIGHTS = Path(__file__).with_name("weights.json")
SITUATIONS = ("seen bundle", "unseen bundle", "unseen feature")
CUES = ("mean_log_probability", "log_mean_probability", *Cues._fields)
DOUBTS = ("log_share", "none", "surprise", "entropy", "examples", "examples_of_cell")
NEWTON_STEPS = 8


class Choice(NamedTuple):
    """One input's candidates."""

    forms: list[str]
    cues: np.ndarray  # [forms, CUES + members]
    situation: int
    examples: int  # in training
    examples_of_cell: int


class Ranker(NamedTuple):
    ranking: np.ndarray  # [situations, cues]
    confidence: np.ndarray  # [situations, doubts]

    @classmethod
    def shared(cls, members: int) -> "Ranker":
        """Each member's own score has a weight too, which only a development set can move from zero."""
        stored = json.loads(SHARED_WEIGHTS.read_text(encoding="utf-8"))
        ranking = np.array([stored["ranking"][name] for name in CUES]).T
        return cls(
            np.pad(ranking, ((0, 0), (0, members))), np.array([stored["confidence"][n] for n in DOUBTS], float).T
        )

    def probabilities(self, choice: Choice) -> np.ndarray:
        """Of each candidate. They sum to less than 1, as all may be wrong."""
        scores = self._doubts(choice) @ self.confidence[choice.situation]
        # A development set could turn the temperature negative; the order is the ranking's whatever it does.
        order = np.argsort(-self.scores(choice), kind="stable")
        return np.sort(np.exp(_log_shares(scores))[:-1])[::-1][np.argsort(order)]

    def scores(self, choice: Choice) -> np.ndarray:
        return choice.cues @ self.ranking[choice.situation]

    def adapted(self, choices: Sequence[Choice], answers: Sequence[str], stiffness: float) -> "Ranker":
        adapted = Ranker(self.ranking.copy(), self.confidence.copy())
        for situation in range(len(SITUATIONS)):
            cases = [
                (choice, [*choice.forms, answer].index(answer))
                for choice, answer in zip(choices, answers, strict=True)
                if choice.situation == situation
            ]
            answerable = [(choice.cues, right) for choice, right in cases if right < len(choice.forms)]
            adapted.ranking[situation] = _fit(answerable, self.ranking[situation], stiffness)
            doubts = [(adapted._doubts(choice), right) for choice, right in cases]
            adapted.confidence[situation] = _fit(doubts, self.confidence[situation], stiffness)
        return adapted

    def _doubts(self, choice: Choice) -> np.ndarray:
        """[forms + 1, DOUBTS]. The last row stands for a form that nothing proposed."""
        log_shares = _log_shares(self.scores(choice))
        surprise = np.log1p(max(-choice.cues[log_shares.argmax(), 0], 0))
        entropy = -np.exp(log_shares) @ log_shares
        rows = np.zeros((len(log_shares) + 1, len(DOUBTS)))
        rows[:-1, 0] = log_shares
        rows[-1, 1:] = 1, surprise, entropy, np.log(choice.examples / USUAL_SIZE), np.log1p(choice.examples_of_cell)
        return rows


def _log_shares(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)


def _fit(cases: Sequence[tuple[np.ndarray, int]], prior: np.ndarray, stiffness: float) -> np.ndarray:
    """The likeliest weights for picking the right row of each case, held near `prior` by a Gaussian."""
    if not cases:
        return prior
    cues, sizes = np.concatenate([rows for rows, _ in cases]), [len(rows) for rows, _ in cases]
    starts, group = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(cases)), sizes)
    right = starts + [row for _, row in cases]

    def evaluate(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = cues @ weights
        log_shares = scores - np.logaddexp.reduceat(scores, starts)[group]
        return (stiffness * (weights - prior) ** 2).sum() / 2 - log_shares[right].sum(), np.exp(log_shares)

    weights = prior
    loss, shares = evaluate(weights)
    for _ in range(NEWTON_STEPS):
        weighted = cues * shares[:, None]
        expected = np.add.reduceat(weighted, starts)
        gradient = expected.sum(axis=0) - cues[right].sum(axis=0) + stiffness * (weights - prior)
        curvature = weighted.T @ cues - expected.T @ expected + stiffness * np.eye(len(prior))
        step = np.linalg.solve(curvature, gradient)
        for scale in 0.5 ** np.arange(10):
            if (tried := evaluate(weights - scale * step))[0] < loss:
                weights, (loss, shares) = weights - scale * step, tried
                break
    return weights
