"""The `snapfire` command. This file imports little, so that Ctrl+C is handled from the start."""

import gc
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from typing import Any

from game.engine.errors import SnapfireError

INTERRUPTED = 128 + signal.SIGINT

_WINDOW_COMMANDS = "play", "replay", "edit"


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names may be in any script.
    try:
        with _loading():
            run = _program(sys.argv[1:] if arguments is None else arguments)
        with _plain_warnings():
            run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except SnapfireError as error:
        from game.cli.options import BAD_INPUT, remark

        remark(str(error))
        sys.exit(BAD_INPUT)


def _program(arguments: list[str]) -> Callable[[], object]:
    """Import only what is needed. A window is opened first, since the rest takes a while."""
    if arguments and (arguments[0] not in _WINDOW_COMMANDS or "--help" in arguments):
        return _commands(arguments)

    from game.ui import loading

    loading.show_title()
    launch = loading.run("Starting", partial(import_module, "game.ui.launch"))
    return (
        loading.run("Starting", partial(_commands, arguments)) if arguments else launch.open_window
    )


def _commands(arguments: list[str]) -> Callable[[], object]:
    from game.cli.program import app

    return partial(app, arguments, prog_name="snapfire")


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Print each warning that is meant for the user once, and without a line of source."""
    from game.formats.library import NameClashWarning

    show, say_once = warnings.showwarning, cache(lambda text: print(text, file=sys.stderr))

    def say(message: Warning | str, *where: Any, **more: Any) -> None:
        if isinstance(message, NameClashWarning):
            say_once(str(message))
        else:
            show(message, *where, **more)

    with warnings.catch_warnings(action="always", category=NameClashWarning):
        warnings.showwarning = say
        yield


@contextmanager
def _loading() -> Iterator[None]:
    """While importing, turn garbage collection off for speed, and exit at once on Ctrl+C.

    A compiled library would report a `KeyboardInterrupt` as a broken installation.
    """
    is_ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if is_ours:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
