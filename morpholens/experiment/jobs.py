"""One run of one system. This is all that a worker is sent, and it holds no test answer."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.registry import create

# Systems seed their libraries' global generators, so threads of one cluster worker must take turns.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    system: str
    context: Context
    train: Sequence[Item]
    questions: Sequence[Item]


class Outcome(NamedTuple):
    answers: Sequence[str | None] = ()
    probabilities: Sequence[float | None] = ()
    seconds: float | None = None
    cpu_seconds: float | None = None
    error: str | None = None


def execute(job: Job) -> Outcome:
    with _one_at_a_time, redirect_stdout(sys.stderr):
        started, cpu_started = time.perf_counter(), _cpu_seconds()
        try:
            system = create(job.system, job.context)
            system.fit(list(job.train))
            predictions = [_as_prediction(value) for value in system.predict(list(job.questions))]
            if len(predictions) != len(job.questions):
                raise MorphoLensError(f"predict gave {len(predictions)} answers to {len(job.questions)} inputs")
        except MorphoLensError as error:
            return Outcome(error=str(error))
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return Outcome(error=f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})")
        return Outcome(
            [prediction.answer for prediction in predictions],
            [None if prediction.confidence is None else float(prediction.confidence) for prediction in predictions],
            time.perf_counter() - started,
            _cpu_seconds() - cpu_started,
        )


def _as_prediction(value: object) -> Prediction:
    if isinstance(value, Prediction):
        return value
    if not isinstance(value, str):
        raise MorphoLensError(f"predict must give a string for each input, not {value!r}")
    return Prediction(value)


def _cpu_seconds() -> float:
    return sum(os.times()[:4])
