"""A checksum inside a picture or a web page, which shows that it is just as Snapfire made it."""

import re
import struct
import zlib
from hashlib import sha256

PNG, JPEG = b"\x89PNG", b"\xff\xd8\xff"

_LABEL = re.compile(rb"Snapfire sha256:[0-9a-f]{64}")


def sealed(data: bytes) -> bytes:
    """The data with its checksum in a comment, which no viewer shows.

    >>> page = sealed(b"<body>Red wins</body>")
    >>> is_intact(page), is_intact(page.replace(b"Red", b"Ada")), is_intact(b"<body></body>")
    (True, False, False)
    """
    at, comment = _comment(data, b"Snapfire sha256:" + sha256(data).hexdigest().encode())
    return data[:at] + comment + data[at:]


def has_checksum(data: bytes) -> bool:
    return _LABEL.search(data) is not None


def is_intact(data: bytes) -> bool:
    label = _LABEL.search(data)
    return label is not None and sealed(data.replace(_comment(data, label[0])[1], b"")) == data


def _comment(data: bytes, text: bytes) -> tuple[int, bytes]:
    """Where that format takes a comment, and the comment."""
    if data.startswith(PNG):
        chunk = b"tEXtSoftware\0" + text
        size, check = struct.pack(">I", len(chunk) - 4), struct.pack(">I", zlib.crc32(chunk))
        return 33, size + chunk + check  # After the header chunk, whose size is fixed.
    if data.startswith(JPEG):
        after_first_segment = 4 + int.from_bytes(data[4:6])
        return after_first_segment, b"\xff\xfe" + struct.pack(">H", len(text) + 2) + text
    return data.rfind(b"</body>"), b"<!-- " + text + b" -->\n"
