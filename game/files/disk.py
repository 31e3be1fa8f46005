"""Reading text as editors save it, and writing a file so that a failure loses nothing."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from game.engine.errors import InvalidInputError, SnapfireError

LARGEST_FILE = 64 * 2**20


class WriteError(SnapfireError):
    """A file could not be written. What was there before is untouched."""


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InvalidInputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise InvalidInputError(f"{path}: is larger than the limit of {most >> 20} MB")
    return data


def read_text(path: Path, most: int = LARGEST_FILE) -> str:
    data = read_bytes(path, most)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidInputError(
            f"{path}, line {line}: is not UTF-8 text; save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, data: bytes) -> None:
    """The file is either wholly the old one or wholly the new one, whenever this is cut off."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise WriteError(f"{path}: could not be written: {error.strerror}") from None
