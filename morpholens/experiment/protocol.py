"""The paper's protocol: splits sampled from loaded datasets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from morpholens.errors import MorphoLensError, Report
from morpholens.experiment.plan import Plan
from morpholens.experiment.splits import Split, divide, sample_universe
from morpholens.experiment.tasks import accepted_answers, with_sources
from morpholens.lexicon.items import usable_items
from morpholens.lexicon.names import loaded_dataset
from morpholens.sources.catalogue import REFERENCE
from morpholens.store.connection import Connection, Row, connect
from morpholens.systems.base import Item

SIZES = (50, 100, 250, 500, 1000)
SEEDS = (1, 2, 3, 4, 5)
SPARE_ITEMS = 200


def sampled_splits(database: Path, plan: Plan, report: Report, *, optional: bool) -> list[Split]:
    """With `optional`, as for a bundled experiment's own list, a dataset that is not loaded is passed over."""
    with connect(database) as connection:
        chosen = _choose(connection, plan, report, optional)
    if plan.exclude_flagged:
        from morpholens.lexicon.audit import ensure_audited

        ensure_audited(database, sorted({info["dataset"] for info, _, _ in chosen.values()}), report)
    splits: list[Split] = []
    with connect(database) as connection:
        for label, (info, pos, raw) in chosen.items():
            name = info["dataset"]
            items = usable_items(connection, name, pos=pos, exclude_flagged=plan.exclude_flagged)
            anomalous = connection.execute("select sum(records) from anomalous_bundles where dataset = ?", [name])
            if left_out := anomalous.fetchall()[0][0]:
                report(f"{name}: {left_out:,} records with anomalous tags are left out. `tag_validity` lists the tags.")
            blobs = connection.execute("select blob from dataset_files where dataset = ? order by file", [name])
            template = Split(
                label, "", 0, (), (), source_dataset=name, blobs=[row[0] for row in blobs.fetchall() if row[0]]
            )
            splits += _splits_of(items, replace(template, demonstration=name == REFERENCE, raw=raw), plan, report)
    if not splits:
        raise MorphoLensError("No dataset has enough usable records for this experiment.")
    return splits


def _choose(connection: Connection, plan: Plan, report: Report, optional: bool) -> dict[str, tuple[Row, str, bool]]:
    """Label to dataset, part of speech and whether the run is raw. `ron:V` selects the verbs of ron."""
    chosen = {}
    for wanted in (*plan.datasets, *plan.raw):
        name, _, pos = wanted.partition(":")
        try:
            info = loaded_dataset(connection, name, or_reference=False)
        except MorphoLensError:
            if not optional:
                raise
            report(f"{wanted} is not loaded, so it is left out.")
            continue
        if info["dataset"] != name:
            report(f"Using {info['dataset']} for {name}.")
        chosen[info["dataset"] + (f":{pos.upper()}" if pos else "")] = (info, pos.upper(), wanted in plan.raw)
    if chosen:
        return chosen
    loaded = [row[0] for row in connection.execute("select dataset from datasets where status = 'loaded'").fetchall()]
    if loaded != [REFERENCE]:
        raise MorphoLensError("None of this experiment's datasets is loaded. Name one with --dataset.")
    report(f"Only {REFERENCE} is loaded: this run is a demonstration, and yields no finding.")
    return {REFERENCE: (loaded_dataset(connection, REFERENCE), "", False)}


def _splits_of(items: list[Item], template: Split, plan: Plan, report: Report) -> Iterator[Split]:
    paradigms = defaultdict(list)
    for item in items:
        paradigms[item.lemma].append(item)
    sizes, seeds = sorted(plan.sizes or SIZES), plan.seeds or SEEDS
    universe_size = max(plan.universe, sizes[-1] + 2 * plan.test_size)
    universes = {seed: sample_universe(paradigms, universe_size, plan.per_lemma, Random(seed)) for seed in seeds}
    for task, name in product(plan.tasks, plan.splits):
        parts = {}
        for seed, universe in universes.items():
            random = Random(f"{name} {seed}")
            train, test = divide(universe, name, plan.test_size, random)
            if task == "reinflection":
                train, test = with_sources(train, train, random), with_sources(test, train + test, random)
            parts[seed] = train, test
        available = min(len(train) if test else 0 for train, test in parts.values())
        if not available:
            report(f"{template.dataset} has too few usable records for the {name} split, so that is left out.")
            continue
        possible = [size for size in sizes if size <= available] or [available]
        if possible != sizes:
            report(f"{template.dataset}, {name}: {available} training items, so training stops at {possible[-1]}.")
        accepted = accepted_answers((item for _, test in parts.values() for item in test), items, task)
        for seed, (train, test) in parts.items():
            used, spare = train[: possible[-1]], train[possible[-1] :][:SPARE_ITEMS]
            labelled = replace(template, name=name, seed=seed, task=task, sizes=possible)
            yield replace(labelled, train=used, spare=spare, test=test, accepted=accepted)
