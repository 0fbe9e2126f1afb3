"""Splits that someone else made: a user's files, and the pinned shared tasks."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from random import Random

from morpholens.errors import MorphoLensError, Report
from morpholens.experiment.plan import Plan
from morpholens.experiment.splits import Split
from morpholens.experiment.tasks import accepted_answers, with_sources
from morpholens.lexicon.items import read_items
from morpholens.sources.catalogue import pinned_group
from morpholens.sources.download import Pin, Unobtainable, blob_id, fetch
from morpholens.sources.reader import ReadOptions

SPLIT_NAME = "given"
MRL_FOLDERS = {"inflection": "inf", "reinflection": "reinf", "analysis": "analysis"}
MRL_COLUMNS = {
    "inflection": "lemma,bundle,form",
    "reinflection": "source_bundle,source_form,bundle,form",
    "analysis": "form,analysis",
}
BENCHMARKS = ("sigmorphon2022-small", "sigmorphon2022-large", "sigmorphon2023", "mrl2022")


def file_splits(plan: Plan, options: ReadOptions, report: Report) -> list[Split]:
    paths = [Path(name) for name in (plan.train, plan.test, plan.dev) if name]
    return [split for task in plan.tasks for split in _splits(paths[0].stem, task, paths, plan, options, report)]


def benchmark_splits(plan: Plan, report: Report) -> list[Split]:
    """Every set of the benchmark that can be had, or exactly those that the plan names."""
    splits: list[Split] = []
    for task in plan.tasks:
        sets, columns = _pinned_sets(plan.benchmark, task)
        if unknown := [name for name in plan.datasets if name not in sets]:
            raise MorphoLensError(f"{plan.benchmark} has no set {unknown[0]!r}. It has {', '.join(sets)}.")
        for name in plan.datasets or sets:
            try:
                paths = [fetch(pin) for pin in sets[name]]
            except Unobtainable as error:
                if plan.datasets:
                    raise
                report(f"{name} cannot be had, so it is left out: {error}")
                continue
            splits += _splits(name, task, paths, plan, ReadOptions(columns), report)
    if not splits:
        raise MorphoLensError(f"None of the files of {plan.benchmark} could be had.")
    return splits


def _pinned_sets(benchmark: str, task: str) -> tuple[dict[str, list[Pin]], str]:
    """Each set's training, test and development file, and the order of their columns."""
    if benchmark not in BENCHMARKS:
        raise MorphoLensError(f"There is no benchmark {benchmark!r}. Choose from {', '.join(BENCHMARKS)}.")
    group, _, size = benchmark.partition("-")
    folder = MRL_FOLDERS[task] + "/" if group == "mrl2022" else ""
    pins = {PurePosixPath(pin.path).name: pin for pin in pinned_group(group) if pin.path.startswith(folder)}
    endings = (f"_{size}.train", ".gold", ".dev") if size else (".trn", ".tst", ".dev")
    names = sorted(file.removesuffix(endings[0]) for file in pins if file.endswith(endings[0]))
    columns = MRL_COLUMNS[task] if folder else "lemma,form,bundle" if size else "lemma,bundle,form"
    return {name: [pins[name + ending] for ending in endings] for name in names}, columns


def _splits(
    name: str, task: str, paths: list[Path], plan: Plan, options: ReadOptions, report: Report
) -> Iterator[Split]:
    parts = [read_items(path, options, report) for path in paths]
    for path, items in zip(paths, parts, strict=True):
        if task != "reinflection" and not items[0].lemma:
            raise MorphoLensError(f"{path} holds pairs of forms and no lemmas. Add --task reinflection.")
    accepted_from = [item for items in parts for item in items]
    if task == "reinflection":
        parts = [with_sources(items, items, Random(0)) for items in parts]
        if not (parts[0] and parts[1]):
            raise MorphoLensError("Reinflection needs pairs of forms, or lemmas with two cells or more in each file.")
    train, test, *dev = parts
    sizes = [size for size in sorted(plan.sizes) if size <= len(train)]
    if len(sizes) < len(plan.sizes):
        report(f"{name} has only {len(train):,} training items.")
    accepted = accepted_answers(test, accepted_from, task)
    blobs = [blob_id(path.read_bytes()) for path in paths]
    for seed in plan.seeds or (1,):
        ordered = Random(seed).sample(train, sizes[-1]) if sizes else train
        yield Split(name, SPLIT_NAME, seed, ordered, test, task, dev[0] if dev else (), sizes, accepted, blobs=blobs)
