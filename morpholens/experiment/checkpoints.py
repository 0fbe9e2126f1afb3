"""Finished runs, kept beside the database until their experiment is stored, so that a grid can resume."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from morpholens.experiment.jobs import Job, Outcome


class Checkpoints:
    def __init__(self, database: Path, experiment: str) -> None:
        self._folder = database.with_name(f"{database.name}.runs") / _digest(experiment)

    def file_for(self, job: Job) -> Path:
        """Named after everything that the answers depend on, the system's code included."""
        return self._folder / f"{_digest([job, _code(job.system), os.environ.get('MORPHOLENS_PRETRAINED')])}.json"

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        with suppress(OSError):  # another experiment has runs there
            self._folder.parent.rmdir()


def load(file: Path) -> Outcome | None:
    try:
        return Outcome(*json.loads(file.read_bytes()))
    except (OSError, ValueError):  # not run yet, or cut short while being written
        return None


def save(file: Path, outcome: Outcome) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(outcome))


@cache
def _code(system: str) -> str:
    spec = find_spec(system.partition(":")[0] if ":" in system else "morpholens.systems")
    module = Path(spec.origin if spec and spec.origin else "")
    files = sorted(module.parent.rglob("*.py")) if module.name == "__init__.py" else [module]
    return _digest([file.read_bytes().hex() for file in files if file.is_file()])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
