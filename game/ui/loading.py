"""Something to see from the first instant, and a window that stays alive through slow work.

The slow work goes to a worker while the main thread, which alone may touch the window, waits and
animates. Its caller sees an ordinary call. This file imports little, so that it is ready at once.
"""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

import pygame

from game.formats.folders import preferences_file
from game.ui.loading_picture import draw_card, draw_title
from game.ui.toolkit import window

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE = 0.2  # Seconds. Quicker work shows nothing, which would only flicker.
_FRAME = 1 / 20
_WORKER = ThreadPoolExecutor(1)


class _Wait:
    """From one frame of the program's to the next."""

    def __init__(self, is_at_start: bool = False) -> None:
        self._is_at_start = is_at_start
        self._since: float | None = None
        self._covered: tuple[int, int] | None = None
        """The size at which the window was last painted over."""

    def show(self, words: str) -> None:
        now = time.monotonic()
        self._since = self._since or now
        if not self._is_at_start and now - self._since < _PATIENCE:
            return
        pygame.event.pump()  # Or the desktop would say that the program is not responding.
        if surface := window.surface():
            draw = draw_title if self._is_at_start else draw_card
            is_first, self._covered = surface.size != self._covered, surface.size
            changed = draw(surface, words, now - self._since, is_first)
            is_whole = is_first or pygame.event.get(pygame.WINDOWEXPOSED)
            window.flip(None if is_whole else changed)


_wait: _Wait | None = None
"""None while there is no window that anybody sees."""


def show_title() -> None:
    """Open the window now, if there is a display. What is wrong otherwise is told later."""
    global _wait
    if not is_in_use() and window.is_visible():
        pygame.font.init()
        window.set_mode(_wants_full_screen())
        _wait = _Wait(is_at_start=True)
        _wait.show("Starting")


def is_in_use() -> bool:
    return _wait is not None and pygame.display.get_init()


def frame_shown() -> None:
    """The program has drawn the window again."""
    global _wait
    _wait = _wait and _Wait()


def run(words: str, work: Callable[[], T]) -> T:
    """Do some work that does not touch the window, and say what it is if it takes long."""
    if not (_wait and is_in_use() and threading.current_thread() is threading.main_thread()):
        return work()
    future = _WORKER.submit(work)
    while not future.done():
        _wait.show(words)
        wait([future], _FRAME)
    return future.result()


def saying(words: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For a function that may be slow, such as one that opens a screen."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def decorated(*args: P.args, **kwargs: P.kwargs) -> T:
            return run(words, lambda: function(*args, **kwargs))

        return decorated

    return decorate


def _wants_full_screen() -> bool:
    """The other settings wait, because what checks them is slow to import."""
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        return json.loads(preferences_file().read_bytes())["full_screen"] is True
    return False
