"""Timing a command or a call."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

BIN = Path(sys.executable).parent


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} CPU s, {self.megabytes:.0f} MB"


def command(program: str | Path, *arguments: object, repeat: int = 1) -> Cost:
    """The median cost of a whole process. A bare name is a program of this environment."""
    costs = []
    for _ in range(repeat):
        # A child's peak memory starts at its parent's, so a fresh, small process does the measuring.
        measuring = [sys.executable, __file__, BIN / program, *map(str, arguments)]
        finished = subprocess.run(measuring, capture_output=True, text=True)
        if finished.returncode:
            sys.exit(f"{program} {arguments} failed:\n{finished.stderr}")
        costs.append(tuple(map(float, finished.stdout.split())))
    return Cost(*map(median, zip(*costs, strict=True)))


def call(function: Callable[[], object], repeat: int = 5) -> float:
    """Median seconds."""
    seconds = []
    for _ in range(repeat):
        started = time.perf_counter()
        function()
        seconds.append(time.perf_counter() - started)
    return median(seconds)


if __name__ == "__main__":
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)
    sys.exit(bool(status))
