"""Pausing Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes millions of tuples and no cycles, which the collector would only slow down."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
