"""After a fault in the program: a save of each open game, a log, and word of where they are."""

import os
import platform
import sys
import tempfile
import traceback
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import pygame

import game
from game.files import saves
from game.files.disk import WriteError, write_new
from game.files.folders import saves_folder


def rescue(error: BaseException, matches: Iterable[saves.Match]) -> str:
    """Write what can be written. Returns what to tell the user."""
    lines = [f"Snapfire met a fault of its own: {type(error).__name__}: {_brief(error)}"]
    stem, log = f"crash-{datetime.now():%Y-%m-%d-%H%M%S}", _log(error)
    for match in matches:
        try:
            lines.append(f"The game is saved as {_keep(stem + saves.SUFFIX, saves.dumps(match))}")
        except Exception as failure:  # The fault may be in the game itself.
            lines.append(f"The game could not be saved: {_brief(failure)}")
    try:
        path = _keep(f"{stem}.log", log.encode(errors="backslashreplace"))
        lines.append(f"The log, to send with a report of this, is {path}")
    except WriteError as failure:
        lines += [str(failure), log]
    return "\n".join(lines)


def _brief(error: BaseException) -> str:
    return " ".join(str(error).split())[:200]


def _log(error: BaseException) -> str:
    versions = (
        f"Snapfire {game.__version__}, Python {platform.python_version()}, "
        f"pygame-ce {pygame.version.ver}, {platform.platform()}"
    )
    return _without_folders(f"{versions}\n\n{''.join(traceback.format_exception(error))}")


def _without_folders(text: str) -> str:
    """The log is meant to be sent, so it does not say where the user keeps things."""
    names = {
        Path(each).absolute(): "..." for each in (*sys.path, str(Path(game.__file__).parents[1]))
    }
    names |= {saves_folder().absolute().parent: "...", Path(os.path.expanduser("~")): "~"}  # noqa: PTH111
    for folder in sorted(names, key=lambda each: len(each.parts), reverse=True):
        if folder.name:
            for spelling in (str(folder), repr(str(folder))[1:-1], folder.as_posix()):
                text = text.replace(spelling, names[folder])
    return text


def _keep(name: str, data: bytes) -> Path:
    """In the saves folder or, if that is what failed, in a new temporary one."""
    try:
        return write_new(saves_folder() / name, data).absolute()
    except (WriteError, OSError):
        try:
            return write_new(Path(tempfile.mkdtemp(prefix="snapfire-")) / name, data)
        except OSError as error:
            raise WriteError(f"{name} could not be written: {error.strerror}") from None
