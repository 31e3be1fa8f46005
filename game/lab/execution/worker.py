"""A worker process: how it is started, and what it runs.

Pebble's pool starts its processes through loky, because loky does not run the user's script again
in each one, and so the script needs no `__main__` guard. This module imports nothing of the game,
so a worker that is never given one stays small.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from typing import Any

from loky.backend.context import LokyContext
from loky.backend.process import LokyProcess

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_SAFE_PATH = "PYTHONSAFEPATH"


@contextmanager
def _launching() -> Iterator[None]:
    """A Python that is started here imports nothing from the current folder, and ignores Ctrl+C."""
    with ExitStack() as undo:
        if _SAFE_PATH not in os.environ:
            os.environ[_SAFE_PATH] = "1"
            undo.callback(os.environ.pop, _SAFE_PATH, None)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # First, because starting it unblocks the signal.
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        yield


class _Process(LokyProcess):  # type: ignore[misc]
    def start(self) -> None:
        with _launching():
            super().start()

    @property
    def exitcode(self) -> int | None:
        """Never 0, because Pebble would then go on waiting for the game that it was playing."""
        code: int | None = super().exitcode
        return 1 if code == 0 else code


class WorkerContext(LokyContext):  # type: ignore[misc]
    """The multiprocessing context of the pool."""

    Process = _Process

    def __init__(self) -> None:
        # Pebble drops its locks before it stops the workers. One that was still starting would
        # then print a traceback, so they are kept for as long as the pool is.
        self._locks: list[Any] = []

    def RLock(self) -> Any:  # noqa: N802
        with _launching():  # The first lock starts a process, which cleans up after a crash.
            self._locks.append(super().RLock())
        return self._locks[-1]


def collect_seldom() -> None:
    """A game makes many short-lived records and few cycles, so frequent collection is wasted."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def set_up() -> None:
    collect_seldom()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The other cores have workers of their own.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler cannot run during C code.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # What a bot prints must not spoil the output of `--json`.
    sys.stdout = sys.stderr


def play(batch: bytes, seed: int) -> Any:
    """The batch comes pickled, or its imports would be made while Pebble holds the task queue."""
    return pickle.loads(batch).play(seed)
