"""What to measure, and how to sample."""

from collections.abc import Sequence
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.systems.registry import check_usable

MEASURES = {
    "ttr": "Type/token ratio",
    "msp": "Mean size of paradigm",
    "ws": "Information in word structure",
    "wh": "Word entropy",
    "lh": "Lemma entropy",
    "is": "Inflectional synthesis",
    "mfh": "Morphological feature entropy",
    "pos_entropy": "Part-of-speech entropy",
    "ia": "Inflection accuracy",
}
DEFAULT_SYSTEM = "feature-rules"
LARGEST_SAMPLE = 2_000_000
MOST_SAMPLES = 10_000
MOST_WORDS_DRAWN = 200_000_000


class Sampling(NamedTuple):
    """The defaults are the paper's."""

    sample_size: int = 20_000
    samples: int = 100
    with_replacement: bool = True
    seed: int = 1

    @property
    def score_set(self) -> str:
        """Scores can be compared only at one sample size and one way of drawing, so each such choice is kept apart."""
        size = "" if self.sample_size == Sampling().sample_size else f"-{self.sample_size}"
        return f"measured{size}{'' if self.with_replacement else '-without-replacement'}"

    def check(self) -> None:
        if not (0 < self.sample_size <= LARGEST_SAMPLE and 0 < self.samples <= MOST_SAMPLES and 0 <= self.seed < 2**31):
            raise MorphoLensError(
                f"A sample has 1 to {LARGEST_SAMPLE:,} words, there are 1 to {MOST_SAMPLES:,} samples, "
                f"and a seed runs from 0 to {2**31 - 1:,}."
            )
        if self.sample_size * self.samples > MOST_WORDS_DRAWN:
            raise MorphoLensError(f"That is more than the limit of {MOST_WORDS_DRAWN:,} words over all samples.")


class Request(NamedTuple):
    measures: Sequence[str] = tuple(MEASURES)
    sampling: Sampling = Sampling()
    system: str = DEFAULT_SYSTEM
    effort: str = "normal"
    encoding: str | None = None

    def check(self) -> None:
        self.sampling.check()
        if "ia" in self.measures:
            check_usable(self.system)
