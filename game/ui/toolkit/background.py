"""Worker threads, so that slow work does not hold up the window's frames."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Generic, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")

PAINT_WORKER = ThreadPoolExecutor(1)
"""Paints pictures of the table, which are too slow to share a queue with other tasks."""
PLAN_WORKER = ThreadPoolExecutor(1)
"""Plans moves, which the player is waiting for."""

_TASK_WORKER = ThreadPoolExecutor(1)
_FINISHED = pygame.event.custom_type()
_WAIT_SECONDS = 0.002  # So that a quick task is shown in the frame that began it.


class BackgroundTask(Generic[P, T]):
    """A function run on a worker. Call it every frame: it returns None until it has finished."""

    def __init__(self, work: Callable[P, T]) -> None:
        self._work = work
        self._arguments: object = None
        self._future: Future[T] | None = None
        self.latest: T | None = None
        """What it last returned, perhaps for earlier arguments."""

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> T | None:
        if self._future is None or self._arguments != (arguments, keywords):
            if self._future:
                self._future.cancel()
            self._arguments = arguments, keywords
            self._future = submit(_TASK_WORKER, self._run, *arguments, **keywords)
            wait([self._future], _WAIT_SECONDS)
        return self._future.result() if self._future.done() else None

    def wait(self, seconds: float | None = None) -> None:
        """For the work that was last asked for, but no longer than any time that is given."""
        if self._future:
            wait([self._future], seconds)

    def _run(self, *arguments: P.args, **keywords: P.kwargs) -> T:
        result = self.latest = self._work(*arguments, **keywords)
        return result


def submit(worker: Executor, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
    """Queue some work, and have a frame drawn when it is done."""
    future = worker.submit(work, *args, **kwargs)
    future.add_done_callback(wake_window)
    return future


def wait_for_workers() -> None:
    """Block until all queued work is done, as is needed before a screenshot."""
    wait([each.submit(lambda: None) for each in (_TASK_WORKER, PAINT_WORKER, PLAN_WORKER)])


def wake_window(_: object = None) -> None:
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(_FINISHED))
