"""Reading text as editors save it, and writing a file so that a failure loses nothing."""

import codecs
import os
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.limits import LARGEST_FILE, MB

_MARKS = {  # UTF-32's begins as UTF-16's does, so it comes first.
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a word processor's document",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
}
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # Seconds between attempts at a rename.


class WriteError(SnapfireError):
    """A file could not be written. What was there before is untouched."""


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    """A pipe or a device is refused unread, because it may never end."""
    too_large = InvalidInputError(f"{path}: is larger than the limit of {most // MB} MB")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InvalidInputError(f"{path}: is {_what_is(status.st_mode)}")
        if status.st_size > most:
            raise too_large
        with path.open("rb") as file:
            # The system's own endless files call themselves empty.
            data = file.read(most + 1) if status.st_size else b""
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"{path}: cannot be read: {_cause(error)}") from None
    if len(data) > most:
        raise too_large
    return data


def holds(path: Path, data: bytes) -> bool:
    """Whether there is such a file, with just these bytes."""
    try:
        return read_bytes(path, len(data)) == data
    except InvalidInputError:
        return False


def read_text(path: Path, most: int = LARGEST_FILE) -> str:
    data = read_bytes(path, most)
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise InvalidInputError(f"{path}: is {what}, not plain text")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InvalidInputError(
            f"{path}, line {line}: is not {encoding} text; save it as UTF-8"
        ) from None
    # Joining files leaves marks at the start of a line, and DOS ended a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n")


def _encoding_of(data: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding
    # Every format begins with an ASCII character, half of which is zero in UTF-16.
    if len(data) > 1 and (not data[0]) != (not data[1]):
        return "UTF-16LE" if data[0] else "UTF-16BE"
    return "UTF-8"


def path_from(folder: Path, name: str) -> Path:
    """The file that another names, perhaps as Windows does: in any case, and with backslashes."""
    path = Path(name.strip().replace("\\", "/"))
    # Windows would give the user's credentials to a machine that a stranger names.
    if path.as_posix().startswith("//") and path.anchor != folder.absolute().anchor:
        raise InvalidInputError(f"{name} is on another machine; put a copy in {folder.absolute()}")
    with suppress(OSError, ValueError):
        if not (folder / path).exists():
            found = folder
            for part in path.parts:
                found = _child(found, part)
            return found
    return folder / path


def _child(folder: Path, name: str) -> Path:
    if (folder / name).exists():
        return folder / name
    alike = [each for each in folder.iterdir() if _folded(each.name) == _folded(name)]
    return alike[0] if len(alike) == 1 else folder / name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def write_atomically(path: Path, data: bytes) -> None:
    """The file is either wholly the old one or wholly the new one, whenever this is cut off.

    A symbolic link stays one, and its target is written. The file keeps its permissions.
    """
    with _drafted(path, data) as (draft, target):
        _rename(draft, target)


def create(path: Path, data: bytes) -> bool:
    """As `write_atomically`, but only if the name is free, even of a rival in another process."""
    if os.path.lexists(path):
        return False
    with _drafted(path, data) as (draft, target):
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            return False
        try:
            _rename(draft, target)
        except OSError:
            target.unlink()
            raise
    return True


def write_new(path: Path, data: bytes) -> Path:
    """Write it under that name or, if that is taken, with a number added."""
    return next(each for each in numbered(path) if create(each, data))


def new_folder(path: Path) -> Path:
    """Make it under that name or, if that is taken, with a number added."""
    with _failing_as(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (folder := unused(path)).mkdir()
                return folder


def set_aside(path: Path) -> None:
    """Keep a copy of a file that cannot be understood and is about to be started afresh."""
    if path.is_file():
        write_new(path.with_suffix(".unread"), read_bytes(path))


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the same with each number from 2."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    """The path, with a number added if a file has it."""
    return next(each for each in numbered(path) if not os.path.lexists(each))


def check_writable(path: Path) -> None:
    """Raise the `WriteError` that writing would, as far as can be told without trying."""
    with _failing_as(path):
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            nearest = next(each for each in path.resolve().parents if each.exists())
        else:
            if not stat.S_ISREG(mode):
                raise WriteError(f"{path}: could not be written: it is {_what_is(mode)}")
            nearest = path
        if not os.access(nearest, os.W_OK):
            raise WriteError(f"{path}: could not be written: {nearest} is read-only")


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[tuple[Path, Path]]:
    """A finished copy in the right folder, and the file whose place it is to take."""
    check_writable(path)
    target = path.resolve()
    draft = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}.part"
    try:
        with _failing_as(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                _copy_permissions(target, draft)  # First, so that what is private never shows.
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            yield draft, target
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the user may set them and the disk can hold them."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.stat().st_mode))


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open, as it briefly is to a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise WriteError(f"{path}: could not be written: {_cause(error)}") from None


def _what_is(mode: int) -> str:
    return f"{'a folder' if stat.S_ISDIR(mode) else 'a pipe or a device'}, not a file"


def _cause(error: OSError | ValueError) -> str:
    return str(error.strerror) if isinstance(error, OSError) else "no file can have such a name"
