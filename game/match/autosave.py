"""A battle's autosave, which grows with the battle and never writes over other play."""

import os
import secrets
import zlib
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from game.engine.answers import Faces
from game.engine.history import Entry
from game.formats.disk import holds, write_atomically, write_new
from game.formats.folders import saves_folder
from game.formats.locking import locked
from game.match.save_folder import AUTOSAVE, file_stem
from game.match.saves import SUFFIX, Match, dumps


class _Stage(NamedTuple):
    data: bytes
    history: Sequence[Entry]


class Autosave:
    """It goes on in one file for as long as that file holds just what this window left there.

    Otherwise it moves to a new file: when another window has written to the old one, when the
    players or the rules were changed on opening it, and when a practice game is rewound.
    """

    def __init__(self, match: Match) -> None:
        source = match.source
        self._path = source if source and is_autosave(source) else None
        self._opened = match.copy()
        self._written = b""
        self._furthest = _Stage(b"", match.game.history)
        """Where the game stood before any undo that has not been followed by other play."""
        self._left: Sequence[Entry] = ()
        """The history in the file that the last rewind left behind."""

    def write(self, match: Match) -> None:
        now, furthest = _Stage(dumps(match), match.game.history), self._furthest
        shared = _shared(furthest.history, now.history)
        if _is_play(furthest.history[max(shared, _shared(furthest.history, self._left)) :]):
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


def is_autosave(path: Path) -> bool:
    """Whether Snapfire named it and put it there. A copy that the user has named is a save."""
    is_shelved = path.resolve().parent == saves_folder().resolve() and not path.is_symlink()
    return is_shelved and path.name.startswith(AUTOSAVE) and path.name == _signed(path.stem[:-4])


def _new_name(match: Match) -> str:
    return _signed(f"{AUTOSAVE}{file_stem(match)}-{match.game.cup.seed}-{secrets.token_hex(2)}")


def _signed(stem: str) -> str:
    """Four check digits end the name, so no change to it gives another autosave's name."""
    return f"{stem}{zlib.crc32(os.fsencode(stem)) % 2**16:04x}{SUFFIX}"


def _is_play(undone: Sequence[Entry]) -> bool:
    """Whether there is more to it than one side's own choices, which a plain undo takes back."""
    answered = [each for each in undone if each.answer]
    has_dice = any(isinstance(each.answer, Faces) for each in answered)
    return has_dice or len({each.side for each in answered}) > 1


def _shared(one: Sequence[Entry], other: Sequence[Entry]) -> int:
    """How many entries two histories have in common before they part."""
    alike = (a is b for a, b in zip(one, other, strict=False))
    return sum(takewhile(bool, alike))
