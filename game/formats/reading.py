"""Reading a file as bytes or as text, up to a limit on its size."""

import json
import stat
from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.limits import LARGEST_FILE, MB
from game.formats.paths import failure_reason, not_a_file
from game.formats.problems import file_error

_SIGNATURES = {  # Of files that are easily given in place of a text file.
    b"PK\x03\x04": "a zip archive or a word processor's document",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
}


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """A pipe or a device is refused unread, because it may never end."""
    too_large = file_error(path, f"is larger than the limit of {limit // MB} MB")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise file_error(path, f"is {not_a_file(path)}")
        if status.st_size > limit:
            raise too_large
        with path.open("rb") as file:
            # The system's own endless files report a size of 0.
            data = file.read(limit + 1) if status.st_size else b""
    except (OSError, ValueError) as error:
        raise file_error(path, f"cannot be read: {failure_reason(error)}") from None
    if len(data) > limit:
        raise too_large
    return data


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    return decoded_text(read_bytes(path, limit), path)


def decoded_text(data: bytes, path: str | Path) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark. Line ends become newlines."""
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise file_error(path, f"is {what}, not plain text")
    try:
        # It suits any text that begins with an ASCII character, as TOML and XML also do.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise file_error(path, "is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None
    # Joining files leaves byte-order marks at the start of a line. DOS ended a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n")


def holds(path: Path, data: bytes) -> bool:
    """Whether there is such a file, with just these bytes."""
    try:
        return read_bytes(path, len(data)) == data
    except InvalidInputError:
        return False
