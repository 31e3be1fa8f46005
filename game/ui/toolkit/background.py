"""Work that is done off the window's thread, so that frames keep coming."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")

PAINTER = ThreadPoolExecutor(1)
"""For pictures of the table, which take too long to share a queue with errands."""
SURVEYOR = ThreadPoolExecutor(1)
"""For what a player is waiting on before planning a move."""

_RUNNER = ThreadPoolExecutor(1)
_FINISHED = pygame.event.custom_type()
_PATIENCE = 0.002  # Quick work is shown in the same frame.


class Errand(Generic[P, T]):
    """Call it every frame: it gives None until the result for those arguments is ready."""

    def __init__(self, work: Callable[P, T]) -> None:
        self._work = work
        self._asked: object = None
        self._future: Future[T] | None = None

    def __call__(self, *arguments: P.args, **keys: P.kwargs) -> T | None:
        if self._future is None or self._asked != (arguments, keys):
            if self._future:
                self._future.cancel()
            self._asked = arguments, keys
            self._future = _RUNNER.submit(self._work, *arguments, **keys)
            self._future.add_done_callback(wake_window)
            wait([self._future], _PATIENCE)
        return self._future.result() if self._future.done() else None


def finish_errands() -> None:
    """Wait for all that has been asked for, as a still picture must."""
    wait([each.submit(lambda: None) for each in (_RUNNER, PAINTER, SURVEYOR)])


def wake_window(_: object = None) -> None:
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(_FINISHED))
