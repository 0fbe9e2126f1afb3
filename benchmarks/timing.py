"""Timing a command or a call."""

import os
import subprocess
import sys
import tempfile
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
        with tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            process = subprocess.Popen([BIN / program, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                errors.seek(0)
                sys.exit(f"{program} {arguments} failed:\n{errors.read().decode()}")
        megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        costs.append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes))
    return Cost(*map(median, zip(*costs, strict=True)))


def call(function: Callable[[], object], repeat: int = 5) -> float:
    """Median seconds."""
    seconds = []
    for _ in range(repeat):
        started = time.perf_counter()
        function()
        seconds.append(time.perf_counter() - started)
    return median(seconds)
