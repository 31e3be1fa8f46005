"""Processes that play games. Each is a fresh Python, so a script needs no `__main__` guard."""

import os
import pickle
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import Self

from game.engine.errors import SnapfireError
from game.lab.batch import Batch
from game.lab.outcome import Outcome

_GRACE = 10.0  # Seconds past its time limit after which a game's process is killed.


class WorkerDiedError(Exception):
    """A process ended while it had this game, though perhaps not because of it."""


class WorkersLostError(SnapfireError):
    """No more games can be played."""


class Workers(ABC):
    @abstractmethod
    def capacity(self) -> int:
        """How many games to have in hand at once."""

    @abstractmethod
    def submit(self, batch: Batch, seed: int) -> Future[Outcome]: ...

    def result(self, future: Future[Outcome]) -> Outcome:
        """May raise `WorkerDiedError` or `WorkersLostError`."""
        return future.result()

    @abstractmethod
    def close(self) -> None:
        """Abandon the games in hand."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class LocalWorkers(Workers):
    """Unlike the standard pool, it outlives a process that dies, and can kill one that hangs."""

    def __init__(self, jobs: int | None = None) -> None:
        self._processes = [_Process() for _ in range(jobs or cores())]
        self._threads = ThreadPoolExecutor(len(self._processes))
        self._idle = LifoQueue[_Process]()
        for process in self._processes:
            self._idle.put(process)

    def capacity(self) -> int:
        return 2 * len(self._processes)

    def submit(self, batch: Batch, seed: int) -> Future[Outcome]:
        return self._threads.submit(self._play, batch, seed)

    def close(self) -> None:
        for process in self._processes:
            process.retire()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.clear_away()

    def _play(self, batch: Batch, seed: int) -> Outcome:
        process = self._idle.get()
        try:
            return process.play(batch, seed)
        finally:
            self._idle.put(process)


class _Process:
    """Started when it is first needed, and again after it has died."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._is_retired = False
        self._lock = threading.Lock()

    def play(self, batch: Batch, seed: int) -> Outcome:
        with self._lock:
            if self._is_retired:
                raise WorkerDiedError
            child = self._child = self._child or _start()
        assert child.stdin
        assert child.stdout
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            child.kill()

        watchdog = threading.Timer(batch.timeout + _GRACE, give_up)
        watchdog.start()
        try:
            pickle.dump((batch, seed), child.stdin)
            child.stdin.flush()
            outcome: Outcome = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.clear_away()
            if overdue.is_set():
                return batch.out_of_time(seed)
            raise WorkerDiedError from None
        finally:
            watchdog.cancel()
        return outcome

    def retire(self) -> None:
        with self._lock:
            self._is_retired = True
            if self._child:
                self._child.kill()

    def clear_away(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()
            child.wait()


def _start() -> "subprocess.Popen[bytes]":
    """In a group of its own, so that Ctrl+C reaches only the process that has the results."""
    path = os.pathsep.join(each or os.curdir for each in sys.path)
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "game.lab.execution.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise WorkersLostError(
            f"a worker process could not be started: {error.strerror}; try fewer --jobs"
        ) from None
