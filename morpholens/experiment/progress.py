"""Telling how far a grid has come, and how long the rest will take."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from statistics import fmean

from morpholens.errors import Report
from morpholens.experiment.jobs import Job, Outcome

SECONDS_BETWEEN_NOTES = 10


class Progress:
    def __init__(self, jobs: Iterable[Job], report: Report) -> None:
        self._waiting = Counter(job.system for job in jobs)
        self._total = self._waiting.total()
        self._seconds: dict[str, list[float]] = defaultdict(list)
        self._report = report
        self._started = time.monotonic()
        self._next_note = self._started + 2

    def finished(self, job: Job, outcome: Outcome) -> None:
        self._waiting[job.system] -= 1
        self._seconds[job.system].append(outcome.seconds or 1e-6)
        now = time.monotonic()
        if now >= self._next_note and (left := self._waiting.total()):
            self._next_note = now + SECONDS_BETWEEN_NOTES
            eta = timedelta(seconds=round((now - self._started) * self._work_left_over_work_done()))
            self._report(f"{self._total - left:,} of {self._total:,} runs done, about {eta} left")

    def _work_left_over_work_done(self) -> float:
        """Systems differ a thousandfold in cost, so each run left counts as its own system's mean so far."""
        means = {system: fmean(seconds) for system, seconds in self._seconds.items()}
        left = sum(count * means.get(system, max(means.values())) for system, count in self._waiting.items())
        return left / sum(map(sum, self._seconds.values()))
