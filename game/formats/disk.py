"""TEMPORARY, until its last importers are repointed."""

from game.formats.paths import numbered, path_from, unused
from game.formats.reading import holds, read_bytes, read_text
from game.formats.writing import (
    WriteError,
    check_writable,
    create,
    new_folder,
    write_atomically,
    write_new,
)

__all__ = [
    "WriteError",
    "check_writable",
    "create",
    "holds",
    "new_folder",
    "numbered",
    "path_from",
    "read_bytes",
    "read_text",
    "unused",
    "write_atomically",
    "write_new",
]
