"""A battle's autosave, which grows with the battle and never writes over other play."""

import os
import secrets
import zlib
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import NamedTuple

from game.engine.answers import Faces, Pass
from game.engine.history import History, shared_length
from game.formats.folders import saves_folder
from game.formats.locking import locked
from game.formats.reading import holds
from game.formats.writing import write_atomically, write_new
from game.match.match import Match
from game.match.save_folder import AUTOSAVE, file_stem
from game.match.saves import SUFFIX, dumps


class _Snapshot(NamedTuple):
    data: bytes
    history: History


class Autosave:
    """It goes on in one file for as long as that file holds just what it last wrote there.

    Otherwise it moves to a new file: when another window has written to the old one, when the
    players or the rules were changed on opening it, and when a practice game is rewound.
    """

    def __init__(self, match: Match) -> None:
        source = match.source
        self._path = source if source and is_autosave(source) else None
        self._opened = match.copy()
        self._written = b""
        self._furthest = _Snapshot(b"", match.game.history)
        """Where the game stood before any undo that has not been followed by other play."""
        self._left: History = ()
        """The history in the file that the last rewind left behind."""

    def write(self, match: Match) -> None:
        now, furthest = _Snapshot(dumps(match), match.game.history), self._furthest
        shared = shared_length(furthest.history, now.history)
        if _is_play(furthest.history[max(shared, shared_length(furthest.history, self._left)) :]):
            self._writes_in_place(furthest.data or dumps(self._opened))
            self._path, self._left = None, furthest.history
        if not self._writes_in_place(now.data):
            self._path = write_new(saves_folder() / _new_name(match), now.data)
        self._written = now.data
        if not shared == len(now.history) < len(furthest.history):
            self._furthest = now

    def _writes_in_place(self, data: bytes) -> bool:
        if not self._path:
            return False
        expected = self._written or dumps(self._opened)
        with locked():
            if is_ours := holds(self._path, expected) and os.access(self._path, os.W_OK):
                write_atomically(self._path, data)
        return is_ours


class BackgroundAutosave:
    """Writes an autosave on another thread, one write at a time, whenever it `is_due`."""

    def __init__(
        self, match: Match, threads: Executor, on_failure: Callable[[BaseException], object]
    ) -> None:
        """`on_failure` is told of a write that fails, unless the one before failed too."""
        self.is_due = self.has_failed = False
        self._match, self._threads, self._on_failure = match, threads, on_failure
        self._autosave = Autosave(match)
        self._writing: Future[None] | None = None

    def poll(self, wait: bool = False) -> bool:
        """Returns whether a write is under way."""
        if self._writing and (wait or self._writing.done()):
            error, self._writing = self._writing.exception(), None
            if error and not self.has_failed:
                self._on_failure(error)
            self.has_failed = error is not None
        if self.is_due and not self._writing:
            self._writing = self._threads.submit(self._autosave.write, self._match.copy())
            self.is_due = False
        return self._writing is not None


def is_autosave(path: Path) -> bool:
    """Whether Snapfire named it and put it there. A copy that the user has named is a save."""
    is_in_folder = path.resolve().parent == saves_folder().resolve() and not path.is_symlink()
    return (
        is_in_folder
        and path.name.startswith(AUTOSAVE)
        and path.name == _with_check_digits(path.stem[:-4])
    )


def _new_name(match: Match) -> str:
    return _with_check_digits(f"{AUTOSAVE}{file_stem(match)}-{secrets.token_hex(4)}")


def _with_check_digits(stem: str) -> str:
    """Four check digits end the name, so no change to it gives another autosave's name."""
    return f"{stem}{zlib.crc32(os.fsencode(stem)) % 2**16:04x}{SUFFIX}"


def _is_play(undone: History) -> bool:
    """Whether there is more to it than one side's own choices, which a plain undo takes back."""
    answered = [
        each for each in undone if each.answer and not (each.reason and each.answer == Pass())
    ]
    has_dice = any(isinstance(each.answer, Faces) for each in answered)
    return has_dice or len({each.side for each in answered}) > 1
