"""A pool of worker processes, so that a greedy query costs one worker and never the server."""

import multiprocessing
from pathlib import Path
from queue import LifoQueue

from morpholens.errors import MorphoLensError
from morpholens.web.adapter.worker import OUT_OF_MEMORY, Answer, Query, serve

WORKERS = 3
STARTING_SECONDS = 60


class Worker:
    """Starts when first needed, and again after it was stopped."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._process: multiprocessing.process.BaseProcess | None = None

    def ask(self, version: object, query: Query, seconds: float) -> Answer:
        if self._process is None or not self._process.is_alive():
            self._start()
        try:
            self._pipe.send((version, query))
            answer = self._receive(STARTING_SECONDS) or self._receive(seconds)
        except TimeoutError:
            self.stop()  # DuckDB does not notice an interrupt inside one long function call
            raise
        except (EOFError, OSError) as error:
            self.stop()
            raise MorphoLensError("The query ended the process that ran it, probably for lack of memory.") from error
        if answer.error == OUT_OF_MEMORY:
            self.stop()  # gives the memory back
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, self._path), daemon=True)
        self._process.start()
        theirs.close()

    def _receive(self, seconds: float) -> Answer:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


class Sandbox:
    def __init__(self, path: Path) -> None:
        self._workers = [Worker(path) for _ in range(WORKERS)]
        self._idle: LifoQueue[Worker] = LifoQueue()  # the last one used is the warmest
        for worker in self._workers:
            self._idle.put(worker)

    def run(self, version: object, query: Query, seconds: float) -> Answer:
        """Raises TimeoutError past the limit, and MorphoLensError for any other failure."""
        worker = self._idle.get()
        try:
            answer = worker.ask(version, query, seconds)
        finally:
            self._idle.put(worker)
        if answer.error:
            raise MorphoLensError(answer.error)
        return answer

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
