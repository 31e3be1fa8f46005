"""What a command may write over: only what Snapfire could make again, unless it is forced.

That is an empty file, one that holds the very bytes to be written, or one of the same kind that
Snapfire made. A file is judged by what it holds, never by its name.
"""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import InvalidInputError
from game.formats import checksums
from game.formats.reading import holds, read_bytes
from game.formats.writing import WriteError, check_writable, ensure, write_atomically

_LARGEST_COMPARED = 2**30  # Bytes. A larger file is never taken for one of ours.
_JUNIT = re.compile(rb'<\?xml [^>]*>\s*<testsuites>\s*<testsuite name="snapfire" ')
_TABLE = re.compile(
    rb"\xef\xbb\xbfvariant,scenario,ruleset,seed,[a-z_,]+,paused_moves"
    rb"(,ending,decided_by)?"
    rb'(,first_attack_turn|,"?(reactions|tactics|units|goals|events|tasks|doctrines)\.[^,\r\n]*)*'
    rb"\r?\n"
)


class OverwriteError(WriteError):
    """Writing would have destroyed something, so nothing was written."""


class FileKind(NamedTuple):
    """A kind of file that Snapfire makes. A new one may replace an old one of the same kind."""

    name: str
    matches: Callable[[bytes], bool]


def _is_picture(data: bytes) -> bool:
    return data.startswith((checksums.PNG, checksums.JPEG)) and checksums.is_intact(data)


def _is_page(data: bytes) -> bool:
    """Pages of the first release have no checksum."""
    is_ours = b"<footer>Made by Snapfire " in data and data.lstrip().startswith(b"<!doctype html>")
    return is_ours and (checksums.is_intact(data) or not checksums.has_checksum(data))


def _is_save(data: bytes) -> bool:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return False
    return isinstance(found, dict) and {"snapfire", "format", "state"} <= found.keys()


PICTURE = FileKind("a picture as Snapfire drew it", _is_picture)
PAGE = FileKind("a report as Snapfire wrote it", _is_page)
JUNIT = FileKind("a report of Snapfire's tests", lambda data: bool(_JUNIT.match(data)))
TABLE = FileKind("a table of games as Snapfire wrote it", lambda data: bool(_TABLE.match(data)))
SAVE = FileKind("a save", _is_save)


@dataclass(frozen=True)
class Output:
    """A file that the user has asked for. With no kind, only the same bytes are replaced."""

    path: Path
    kind: FileKind | None = None
    force: bool = False
    remedy: str = "choose another name, or add --force to replace it"

    def check(self, data: bytes | None = None, inputs: Iterable[Path] = ()) -> None:
        """Refuse now what `write` would refuse. `inputs` are the files that it is made from."""
        check_writable(self.path)
        if self.force or not self.is_taken or (data is not None and holds(self.path, data)):
            return
        if any(each.exists() and self.path.samefile(each) for each in inputs):
            raise self._refusal("is one of the files that this is made from")
        if not self.kind:
            raise self._refusal("already exists, and holds something else")
        with suppress(InvalidInputError):
            if self.kind.matches(read_bytes(self.path, _LARGEST_COMPARED)):
                return
        raise self._refusal(f"already exists, and is not {self.kind.name}")

    def write(self, data: bytes) -> None:
        if not ensure(self.path, data):
            self.check(data)
            write_atomically(self.path, data)

    @property
    def is_taken(self) -> bool:
        """Whether there is anything to lose."""
        return self.path.exists() and self.path.stat().st_size > 0

    def _refusal(self, cause: str) -> OverwriteError:
        return OverwriteError(f"{self.path}: {cause}; {self.remedy}")
