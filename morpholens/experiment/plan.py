"""An experiment's settings, from a TOML file and the command line."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, get_args

from morpholens.errors import MorphoLensError
from morpholens.experiment.splits import SPLITS
from morpholens.experiment.tasks import TASKS
from morpholens.resources import EXPERIMENTS
from morpholens.sources.files import read_text

FILE_SETTINGS = ("train", "test", "dev")
CHOICES = {"splits": SPLITS, "tasks": TASKS, "effort": ("low", "normal", "high")}


@dataclass(frozen=True)
class Plan:
    """The defaults are the paper's protocol. For files and benchmarks: one seed, and all of the training file."""

    name: str
    description: str = ""
    systems: tuple[str, ...] = ("atomic-rules", "paradigm-memory", "feature-rules")
    tasks: tuple[str, ...] = ("inflection",)
    datasets: tuple[str, ...] = ()
    raw: tuple[str, ...] = ()
    splits: tuple[str, ...] = ("random", "lemma-disjoint")
    sizes: tuple[int, ...] = ()
    seeds: tuple[int, ...] = ()
    universe: int = 3000
    per_lemma: int = 10
    test_size: int = 500
    exclude_flagged: bool = False
    effort: str = "normal"
    benchmark: str = ""
    train: str = ""
    test: str = ""
    dev: str = ""


def named_experiments() -> list[str]:
    return sorted(path.stem for path in EXPERIMENTS.glob("*.toml"))


def load_plan(experiment: str, overrides: dict[str, Any]) -> Plan:
    """`experiment` is a name in experiments/ or a TOML file."""
    path = EXPERIMENTS / f"{experiment}.toml" if experiment in named_experiments() else Path(experiment)
    if not path.is_file():
        raise MorphoLensError(f"{experiment!r} is neither a file nor one of {', '.join(named_experiments())}.")
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MorphoLensError(f"{path} is not valid TOML: {error}") from error
    settings |= {name: str(path.parent / str(settings[name])) for name in FILE_SETTINGS if name in settings}
    if "datasets" in overrides:
        settings.pop("raw", None)
    return make_plan({"name": path.stem} | settings | overrides)


def make_plan(settings: dict[str, Any]) -> Plan:
    types = {field.name: field.type for field in fields(Plan)}
    if unknown := sorted(set(settings) - set(types)):
        raise MorphoLensError(f"An experiment has no setting {unknown[0]!r}. The settings are {', '.join(types)}.")
    plan = Plan(**{name: _checked(name, value, types[name]) for name, value in settings.items()})
    if bool(plan.train) != bool(plan.test) or (plan.dev and not plan.train):
        raise MorphoLensError("An experiment on files needs both --train and --test.")
    if not (plan.name.strip() and plan.systems and plan.tasks and plan.splits):
        raise MorphoLensError("An experiment needs a name, and at least one system, task and split.")
    return plan


def _checked(name: str, value: Any, expected: Any) -> Any:
    repeats = bool(get_args(expected))
    kind = get_args(expected)[0] if repeats else expected
    values = value if repeats and isinstance(value, list | tuple) else [value]
    for each in values:
        if type(each) is not kind:
            raise MorphoLensError(f"The setting {name} takes values of type {kind.__name__}, not {each!r}.")
        if name in CHOICES and each not in CHOICES[name]:
            raise MorphoLensError(f"The setting {name} has {each!r}; choose from {', '.join(CHOICES[name])}.")
        lowest = 0 if name == "seeds" else 1
        if kind is int and not lowest <= each < 2**31:
            raise MorphoLensError(f"The setting {name} takes numbers from {lowest} to {2**31 - 1:,}, not {each}.")
    return tuple(dict.fromkeys(values)) if repeats else value
