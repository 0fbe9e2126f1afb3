"""Fit the weights that lens shares between languages, and write them to its weights.json.

    python benchmarks/lens_weights.py DATABASE CACHE_FOLDER

The answers come from the SIGMORPHON 2022 development sets, and from the paper's protocol at seeds that are not
reported. DATABASE must hold the protocol's datasets. Candidates are kept in CACHE_FOLDER for the next fit.
"""

import json
import pickle
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from morpholens.experiment.given import benchmark_splits
from morpholens.experiment.plan import load_plan
from morpholens.experiment.protocol import sampled_splits
from morpholens.systems.base import Context, Item
from morpholens.systems.lens import Lens
from morpholens.systems.lens.ranking import CUES, DOUBTS, SHARED_WEIGHTS, SITUATIONS, Choice, Ranker

PROTOCOL = [
    ("lemma-disjoint", 50, 100),
    ("lemma-disjoint", 100, 101),
    ("random", 250, 102),
    ("lemma-disjoint", 500, 103),
]
STIFFNESS = 30.0
# Shared tasks never ask for a training item again, so the weight of a stored form rests on its prior.
PRIOR = {"mean_log_probability": 0.7, "is_stored": 3.0, "log_share": 1.0}


def report(message: str) -> None:
    print(message, file=sys.stderr)


def tuning_sets(database: Path) -> Iterator[tuple[str, int, Sequence[Item], Sequence[Item]]]:
    """Each set's name, seed, training items and held-out items."""
    for name, size, seed in PROTOCOL:
        plan = load_plan("morpholens", {"splits": [name], "sizes": [size], "seeds": [seed]})
        for split in sampled_splits(database, plan, report, optional=True):
            yield f"{split.dataset}-{seed}", seed, split.train, split.test
    for benchmark in ("sigmorphon2022-small", "sigmorphon2022-large"):
        for split in benchmark_splits(load_plan(benchmark, {}), report):
            yield f"{benchmark}-{split.dataset}", split.seed, split.train, split.dev


def cases(file: Path, seed: int, train: Sequence[Item], held_out: Sequence[Item]) -> list[tuple[Choice, str]]:
    if not file.exists():
        report(f"Training for {file.stem}")
        lens = Lens(Context(seed))
        lens.fit(train)
        examples = list(map(lens.example, held_out))
        file.write_bytes(pickle.dumps(list(zip(lens.choices(examples), (e.target for e in examples), strict=True))))
    # Members' own scores are left out: member 2 of one language has nothing in common with member 2 of another.
    return [
        (choice._replace(cues=choice.cues[:, : len(CUES)]), answer)
        for choice, answer in pickle.loads(file.read_bytes())
    ]


def prior(names: Sequence[str]) -> np.ndarray:
    return np.tile([PRIOR.get(name, 0.0) for name in names], (len(SITUATIONS), 1))


def write_weights(found: Sequence[tuple[Choice, str]]) -> None:
    choices, answers = zip(*found, strict=True)
    ranker = Ranker(prior(CUES), prior(DOUBTS)).adapted(choices, answers, STIFFNESS)

    def block(title: str, names: Sequence[str], weights: np.ndarray) -> str:
        rows = (
            f'    "{name}": {json.dumps(row)}' for name, row in zip(names, weights.T.round(3).tolist(), strict=True)
        )
        return f'  "{title}": {{\n' + ",\n".join(rows) + "\n  }"

    parts = [
        f'  "columns": {json.dumps(SITUATIONS)}',
        block("ranking", CUES, ranker.ranking),
        block("confidence", DOUBTS, ranker.confidence),
    ]
    SHARED_WEIGHTS.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
    report(f"Fitted on {len(found):,} items.")


def main() -> None:
    database, cache = map(Path, sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    write_weights([case for name, *rest in tuning_sets(database) for case in cases(cache / f"{name}.pickle", *rest)])


if __name__ == "__main__":
    main()
