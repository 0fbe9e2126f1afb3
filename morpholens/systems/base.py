"""What a system is given, and what it returns."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Item(NamedTuple):
    """One example, trimmed and in NFC. In a test input, the fields that hold the answer are empty.

    inflection:    lemma, bundle                        -> form
    reinflection:  source_form, source_bundle, bundle   -> form
    analysis:      form                                 -> lemma, bundle (answered as "lemma bundle")
    """

    lemma: str
    form: str
    bundle: str
    source_form: str = ""
    source_bundle: str = ""


class Prediction(NamedTuple):
    answer: str
    confidence: float | None = None
    alternatives: tuple[tuple[str, float], ...] = ()


class Context(NamedTuple):
    """How one run is set up. Systems that have no use for a field ignore it."""

    seed: int = 0
    task: str = "inflection"
    effort: str = "normal"  # low, normal or high
    device: str = "cpu"
    dev: Sequence[Item] = ()


class System(Protocol):
    def fit(self, train: Sequence[Item]) -> None: ...

    def predict(self, inputs: Sequence[Item]) -> Sequence[Prediction | str]: ...
