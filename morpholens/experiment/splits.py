"""Sampling a universe of triples, and dividing it into training and test items."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from morpholens.experiment.tasks import Key
from morpholens.systems.base import Item
from morpholens.text.bundles import cell

# What a split never puts on both sides. Even the random one keeps a cell's variants together.
UNITS: dict[str, Callable[[Item], Hashable]] = {
    "random": lambda item: (item.lemma, cell(item.bundle)),
    "lemma-disjoint": lambda item: item.lemma,
    "bundle-disjoint": lambda item: cell(item.bundle),
}
SPLITS = (*UNITS, "lemma-bundle-disjoint")


@dataclass(frozen=True)
class Split:
    """One seed's items. The training set of size n is the first n of `train`, so smaller sets nest in larger."""

    dataset: str
    name: str
    seed: int
    train: Sequence[Item]
    test: Sequence[Item]
    task: str = "inflection"
    dev: Sequence[Item] = ()
    sizes: Sequence[int] = ()  # empty: all of `train`
    accepted: Mapping[Key, set[str]] | None = None  # None: the answers found in these items
    source_dataset: str | None = None
    blobs: Sequence[str] = ()
    demonstration: bool = False
    raw: bool = False
    spare: Sequence[Item] = ()  # shown to no system here; exported for tools that insist on a development set


def sample_universe(paradigms: Mapping[str, Sequence[Item]], size: int, per_lemma: int, random: Random) -> list[Item]:
    lemmas = sorted(paradigms)
    random.shuffle(lemmas)
    universe: list[Item] = []
    for lemma in lemmas:
        if len(universe) >= size:
            break
        universe += random.sample(paradigms[lemma], min(per_lemma, len(paradigms[lemma])))
    return universe


def divide(universe: Sequence[Item], split: str, largest_test: int, random: Random) -> tuple[list[Item], list[Item]]:
    """Shuffled training items, and a test set of a quarter of the universe or `largest_test` if that is fewer."""
    wanted = min(len(universe) // 4, largest_test)
    if split in UNITS:
        train, test = _hold_out(universe, UNITS[split], wanted, random)
    else:
        # Items with a held-out lemma and a training bundle, or the reverse, can be on neither side.
        share = len(universe) * 2 // 5
        by_lemma = _hold_out(universe, UNITS["lemma-disjoint"], share, random)
        by_bundle = _hold_out(universe, UNITS["bundle-disjoint"], share, random)
        train, test = (sorted(set(first) & set(second)) for first, second in zip(by_lemma, by_bundle, strict=True))
        random.shuffle(test)
    random.shuffle(train)
    return train, test[:wanted]


def _hold_out(
    items: Sequence[Item], unit: Callable[[Item], Hashable], wanted: int, random: Random
) -> tuple[list[Item], list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[unit(item)].append(item)
    train: list[Item] = []
    test: list[Item] = []
    for group in random.sample(list(groups.values()), len(groups)):
        (test if len(test) < wanted else train).extend(group)
    return train, test
