"""File names: following one that a file gives, and choosing one that is free."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.folders import pack_root

USE_FORWARD_SLASHES = "write a path with / and not with \\"


def path_from(folder: Path, name: str) -> Path:
    """The file that another names, perhaps as Windows does: in any case, and with backslashes.

    A file that came in a pack can name only what is in that pack (M12).
    """
    path = Path(name.strip().replace("\\", "/"))
    if (root := pack_root(folder)) and pack_root(folder / path) != root:
        raise InvalidInputError(outside_the_pack(name))
    # Windows would give the user's credentials to a machine that a stranger names.
    if path.as_posix().startswith("//") and path.anchor != folder.absolute().anchor:
        raise InvalidInputError(f"{name} is on another machine; put a copy in {folder.absolute()}")
    with suppress(OSError, ValueError):
        if not (folder / path).exists():
            found = folder
            for part in path.parts:
                found = _child_in_any_case(found, part)
            return found
    return folder / path


def outside_the_pack(name: str) -> str:
    return f"{name!r} is a path outside the pack; a pack may name only its own and bundled files"


def folded_name(name: str) -> str:
    """The same for any two names that some file system takes for one."""
    return unicodedata.normalize("NFC", name).casefold()


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the same with each number from 2."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    """The path, with a number added if a file has it."""
    return next(each for each in numbered(path) if not os.path.lexists(each))


def not_a_file(path: Path) -> str:
    """The words for something that exists, but is not a regular file."""
    return f"{'a folder' if path.is_dir() else 'a pipe or a device'}, not a file"


def failure_reason(error: OSError | ValueError) -> str:
    """Why the system refused a path. It raises `ValueError` for one with a null character."""
    return str(error.strerror) if isinstance(error, OSError) else "no file can have such a name"


def _child_in_any_case(folder: Path, name: str) -> Path:
    if (folder / name).exists():
        return folder / name
    alike = [each for each in folder.iterdir() if folded_name(each.name) == folded_name(name)]
    return alike[0] if len(alike) == 1 else folder / name
