"""Working out a debrief, or a battle's chances, in the background."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")
Progress = Callable[[float], object]
"""It is told the share of some work that is done, and may raise to stop it."""

_PROGRESS_STEP = 0.01


class _AbandonedError(Exception):
    pass


class Job(Generic[T]):
    """Long work on a thread of its own, which shows its progress and can be given up."""

    def __init__(self, work: Callable[[Progress], T], on_change: Callable[[], object]) -> None:
        """`on_change` is called, on that thread, when there is something new to show."""
        self.progress = 0.0
        self._on_change = on_change
        self._is_abandoned = False
        worker = ThreadPoolExecutor(1)
        self._work = worker.submit(work, self._advance)
        self._work.add_done_callback(lambda _: on_change())
        worker.shutdown(wait=False)

    @property
    def result(self) -> T | None:
        """None until it is done."""
        return self._work.result() if self._work.done() and not self._is_abandoned else None

    def wait(self) -> T:
        return self._work.result()

    def abandon(self) -> None:
        self._is_abandoned = True

    def _advance(self, share: float) -> None:
        if self._is_abandoned:
            raise _AbandonedError
        if share - self.progress >= _PROGRESS_STEP:
            self.progress = share
            self._on_change()
