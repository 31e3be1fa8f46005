"""Reading text as editors save it, and writing a file so that a failure loses nothing."""

import codecs
import os
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from game.engine.errors import InvalidInputError, SnapfireError
from game.files.limits import LARGEST_FILE, MB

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


class WriteError(SnapfireError):
    """A file could not be written. What was there before is untouched."""


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    """A pipe or a device is refused unread, because it may never end."""
    too_large = InvalidInputError(f"{path}: is larger than the limit of {most // MB} MB")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise InvalidInputError(f"{path}: is {what}, not a file")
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
    """The file is either wholly the old one or wholly the new one, whenever this is cut off."""
    draft = path.parent / f".{path.name[:50]}.{os.urandom(4).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            draft.unlink()
        raise WriteError(f"{path}: could not be written: {_cause(error)}") from None


def _cause(error: OSError | ValueError) -> str:
    return str(error.strerror) if isinstance(error, OSError) else "no file can have such a name"
