"""Running jobs on this machine's cores, or on a Dask cluster. Both yield (index, outcome) as jobs finish."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

from morpholens.errors import MorphoLensError
from morpholens.experiment.jobs import Job, Outcome, execute

Finished = Generator[tuple[int, Outcome], None, None]
CONNECT_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_locally(jobs: Mapping[int, Job], workers: int | None) -> Finished:
    """Each worker is a pool of its own, so that one that dies takes only its own job with it."""
    budget = workers or cores()
    count = min(budget, len(jobs))
    waiting = list(jobs)[::-1]
    running: dict[Future[Outcome], tuple[int, ProcessPoolExecutor]] = {}

    def start(pool: ProcessPoolExecutor | None) -> None:
        if waiting:
            pool = pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up, (budget // count,))
            index = waiting.pop()
            running[pool.submit(execute, jobs[index])] = index, pool
        elif pool:
            pool.shutdown(wait=False)

    try:
        for _ in range(count):
            start(None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index, pool = running.pop(future)
                died = isinstance(future.exception(), BrokenProcessPool)
                start(None if died else pool)
                yield (
                    index,
                    Outcome(error="the worker process died, perhaps for lack of memory") if died else future.result(),
                )
    finally:
        if running:
            for child in multiprocessing.active_children():
                child.kill()


def run_on_cluster(jobs: Mapping[int, Job], address: str) -> Finished:
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise MorphoLensError("--scheduler needs Dask: in the checkout, run pip install '.[cluster]'") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise MorphoLensError(f"No Dask scheduler with a worker answers at {address}: {error}") from error
    with client:
        futures = {client.submit(execute, job, pure=False): index for index, job in jobs.items()}
        for future in as_completed(futures, loop=client.loop):
            try:
                outcome = future.result()
            except Exception as error:  # a killed worker, a lost scheduler, or MorphoLens missing there
                outcome = Outcome(error=f"on the cluster: {type(error).__name__}: {error}")
            yield futures[future], outcome


def _set_up(threads: int) -> None:
    os.environ.update(OMP_NUM_THREADS=str(threads), MKL_NUM_THREADS=str(threads), OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
