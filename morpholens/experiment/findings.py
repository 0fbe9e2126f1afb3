"""Rows of the view `findings` as sentences. Each says what its intervals support, and no more."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from morpholens.store.connection import Row

DATASETS_NAMED = 6
_CLAIMS = {
    "higher": "{system} is more accurate than {baseline} on {where}.",
    "lower": "{system} is less accurate than {baseline} on {where}.",
    "undecided": "No difference between {system} and {baseline} is established on {where}.",
    "equal": "{system} scores the same as {baseline} on {where}.",
    "too few lemmas": "There are too few test lemmas to compare {system} with {baseline} on {where}.",
}


class Finding(NamedTuple):
    split: str
    verdict: str
    sentence: str


def sentences(findings: Sequence[Row], names: Mapping[str, str]) -> list[Finding]:
    """One for each split, pair of systems and verdict. `names` says what to call each dataset."""
    groups = defaultdict(list)
    for row in sorted(findings, key=lambda row: (row["split"], list(_CLAIMS).index(row["verdict"]), row["system"])):
        groups[row["split"], row["verdict"], row["system"], row["baseline"]].append(row)
    found = []
    for (split, verdict, system, baseline), rows in groups.items():
        rows.sort(key=lambda row: (-abs(row["difference"]), row["dataset"]))
        places = [_evidence(row, names.get(row["dataset"], row["dataset"])) for row in rows]
        sentence = _CLAIMS[verdict].format(system=system, baseline=baseline, where=_listed(places))
        if verdict == "undecided" and (doubtful := [row["dataset"] for row in rows if row["significant_by_item"]]):
            where = _listed([names.get(dataset, dataset) for dataset in doubtful])
            sentence += f" Resampling items instead of lemmas would have suggested one on {where}."
        found.append(Finding(split, verdict, sentence))
    return found


def signed(points: float) -> str:
    """A second decimal where one would make a bound look like zero."""
    return (f"{points:+.{2 if abs(points) < 0.05 else 1}f}" if points else "0.0").replace("-", "−")


def _evidence(row: Row, name: str) -> str:
    if row["verdict"] in ("equal", "too few lemmas"):
        return name
    size = "" if row["train_size"] is None else f", n\xa0=\xa0{row['train_size']:,}"
    return f"{name} ({signed(row['difference'])}, 95% CI {signed(row['ci_low'])} to {signed(row['ci_high'])}{size})"


def _listed(places: list[str]) -> str:
    if len(places) > DATASETS_NAMED + 1:
        places = [*places[:DATASETS_NAMED], f"{len(places) - DATASETS_NAMED} more datasets"]
    return places[0] if len(places) == 1 else f"{', '.join(places[:-1])} and {places[-1]}"
