"""Keeping the window live on a table whose routes are slow to find."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from time import thread_time
from typing import Any, Generic, TypeVar

import shapely

from game.ui.toolkit.background import PLAN_WORKER, submit

T = TypeVar("T")

_FIRST_WAIT = 0.04  # Seconds. On most tables the reach is then shown in the first frame.
_SLOW_REACH, _SLOW_PLAN = 0.4, 0.04  # Seconds of processor time.


class BackgroundPlanner(Generic[T]):
    """A move's reach, and then the plan under the pointer, worked out one at a time.

    The reach is always left to the background, because it may have to lay out the table's routes.
    Plans go there too once either has proved slow, and they then trail the pointer.
    """

    def __init__(self, reach: Callable[[], shapely.Geometry], plan: Callable[..., T]) -> None:
        self._plan, self._is_slow = plan, False
        self._asked: object = None
        self._latest: T | None = None
        self._job: Future[Any]
        self._reach = self._job = self._begin(reach, _SLOW_REACH)
        wait([self._reach], _FIRST_WAIT)

    @property
    def reach(self) -> shapely.Geometry | None:
        return self._reach.result() if self._reach.done() else None

    def plan(self, *asked: object) -> T | None:
        """The one asked for or, until that is ready, the last that was."""
        if not self._job.done():
            return self._latest
        self._job.result()  # A fault is raised on the window's thread.
        if asked != self._asked:
            self._asked = asked

            def work() -> None:
                self._latest = self._plan(*asked)

            if self._is_slow:
                self._job = self._begin(work, _SLOW_PLAN)
            else:
                self._timed(work, _SLOW_PLAN)
        return self._latest

    def finish(self) -> None:
        wait([self._job])

    def _begin(self, work: Callable[[], Any], slow: float) -> Future[Any]:
        return submit(PLAN_WORKER, self._timed, work, slow)

    def _timed(self, work: Callable[[], Any], slow: float) -> Any:
        began, result = thread_time(), work()
        self._is_slow |= thread_time() - began > slow
        return result
