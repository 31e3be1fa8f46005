"""After a fault in the program: a save of each open game, a log, and word of where they are."""

import platform
import tempfile
import traceback
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import pygame

from game import __version__
from game.formats.anonymising import Anonymiser
from game.formats.folders import saves_folder
from game.formats.writing import WriteError, write_new
from game.match import saves
from game.match.match import Match


def rescue(error: BaseException, matches: Iterable[Match]) -> str:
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
        f"Snapfire {__version__}, Python {platform.python_version()}, "
        f"pygame-ce {pygame.version.ver}, {platform.platform()}"
    )
    return Anonymiser()(f"{versions}\n\n{''.join(traceback.format_exception(error))}")


def _keep(name: str, data: bytes) -> Path:
    """In the saves folder or, if that is what failed, in a new temporary one."""
    try:
        return write_new(saves_folder() / name, data).absolute()
    except (WriteError, OSError):
        try:
            return write_new(Path(tempfile.mkdtemp(prefix="snapfire-")) / name, data)
        except OSError as error:
            raise WriteError(f"{name} could not be written: {error.strerror}") from None
