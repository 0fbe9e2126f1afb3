"""Systems by name. A module is imported only when its system runs, so torch loads only when needed."""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any, NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.systems.base import Context, System


class Entry(NamedTuple):
    target: str  # module:Class under morpholens.systems; the class takes a Context and the options
    options: dict[str, Any] = {}  # noqa: RUF012
    needs: tuple[str, ...] = ()
    tasks: tuple[str, ...] = ("inflection",)


ALL_TASKS = ("inflection", "reinflection", "analysis")
EXTRAS = {"torch": "neural", "transformers": "pretrained"}

SYSTEMS = {
    "atomic-rules": Entry("rules:AtomicRules"),
    "paradigm-memory": Entry("rules:ParadigmMemory"),
    "feature-rules": Entry("rules:FeatureRules"),
    "neural-atomic": Entry("seq2seq.learners:TransformerLearner", {"atomic": True}, ("torch",)),
    "neural-features": Entry("seq2seq.learners:TransformerLearner", {"atomic": False}, ("torch",)),
    "lstm": Entry("seq2seq.learners:LSTMLearner", {"sparse": False}, ("torch",), ALL_TASKS),
    "lstm-sparse": Entry("seq2seq.learners:LSTMLearner", {"sparse": True}, ("torch",), ALL_TASKS),
    "pretrained": Entry("seq2seq.pretrained:Pretrained", {}, ("transformers", "torch"), ALL_TASKS),
    "transducer": Entry("lens_tasks.transducer:Transducer", {}, ("torch",), ("inflection", "reinflection")),
    "lens": Entry("lens_tasks.dispatch:LensForTask", {}, ("torch",), ALL_TASKS),
    "lens-atomic": Entry("lens:Lens", {"without": ["features"]}, ("torch",)),
    **{
        f"lens-no-{part}": Entry("lens:Lens", {"without": [part]}, ("torch",))
        for part in ("ensemble", "backward", "stems", "rules", "known-cells", "dev")
    },
}


def check_usable(name: str, task: str = "inflection") -> None:
    """Say now, rather than in every run of a grid, why a system cannot run."""
    if ":" in name:
        _user_class(name)
        return
    if name not in SYSTEMS:
        raise MorphoLensError(f"There is no system called {name!r}. Choose from {', '.join(SYSTEMS)}, or module:Class.")
    entry = SYSTEMS[name]
    for library in entry.needs:
        if importlib.util.find_spec(library) is None:
            raise MorphoLensError(f"{name} needs {library}: in the checkout, run pip install '.[{EXTRAS[library]}]'")
    if task not in entry.tasks:
        able = ", ".join(other for other, candidate in SYSTEMS.items() if task in candidate.tasks)
        raise MorphoLensError(f"{name} does not do {task}. These do: {able}.")


def create(name: str, context: Context) -> System:
    check_usable(name, context.task)
    if ":" in name:
        return _user_class(name)()
    entry = SYSTEMS[name]
    module, _, attribute = entry.target.partition(":")
    return getattr(importlib.import_module(f"morpholens.systems.{module}"), attribute)(context, **entry.options)


def _user_class(name: str) -> type[System]:
    module, _, attribute = name.partition(":")
    # A console script, unlike `python -m`, leaves the working folder off the import path.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise MorphoLensError(f"Cannot import the system {name}: {error}") from error
    if not (hasattr(found, "fit") and hasattr(found, "predict")):
        raise MorphoLensError(f"{name} is not a system: it needs the methods fit and predict.")
    return found
