"""Working out a debrief in the background."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor

from game.engine.sides import Side
from game.match.replay import Replay
from game.training.debrief import Mistake, debrief

_PROGRESS_STEP = 0.01


class _AbandonedError(Exception):
    pass


class DebriefJob:
    """A debrief that is being worked out on another thread."""

    def __init__(
        self, replay: Replay, sides: Collection[Side], on_change: Callable[[], object]
    ) -> None:
        """`on_change` is called, on that thread, when there is something new to show."""
        self.progress = 0.0
        self._on_change = on_change
        self._is_abandoned = False
        worker = ThreadPoolExecutor(1)
        self._work: Future[list[Mistake]] = worker.submit(debrief, replay, sides, self._advance)
        self._work.add_done_callback(lambda _: on_change())
        worker.shutdown(wait=False)

    @property
    def mistakes(self) -> list[Mistake] | None:
        """None until it is done."""
        return self._work.result() if self._work.done() and not self._is_abandoned else None

    def abandon(self) -> None:
        self._is_abandoned = True

    def _advance(self, share: float) -> None:
        if self._is_abandoned:
            raise _AbandonedError
        if share - self.progress >= _PROGRESS_STEP:
            self.progress = share
            self._on_change()
