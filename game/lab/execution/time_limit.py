"""Interrupting Python code that runs for too long, so that its game can still be saved."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    _ALARM = signal.SIGBREAK
else:
    _ALARM = signal.SIGUSR1  # Not SIGALRM, which a bot may use to limit its own thinking.


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own handlers let it through."""


def _interrupt(*_: object) -> None:
    raise OutOfTime


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` in the block after so long. Python allows that on the main thread only."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(_ALARM, _interrupt)
    timer = threading.Timer(seconds, signal.raise_signal, [_ALARM])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(_ALARM, previous)
