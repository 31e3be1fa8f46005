"""The photos of a force's miniatures (A13). One that cannot be shown is said, and is no error."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from game.engine.errors import InvalidInputError
from game.engine.profiles import Profile
from game.engine.units import Unit
from game.formats.pictures import decoded
from game.formats.text import printable

_TRIAL_SIZE = 64  # Pixels. A JPEG is decoded faster at a small size.


def profiles_in(units: Iterable[Unit]) -> list[Profile]:
    return [member.profile for unit in units for member, _ in unit.makeup]


def picture_notes(profiles: Iterable[Profile]) -> list[str]:
    """One for each file that is missing or broken."""
    owners = {each.picture: each.name for each in reversed([*profiles]) if each.picture}
    return [
        printable(f"{fault}; {name} will be drawn without it")
        for file, name in reversed(owners.items())
        if (fault := picture_fault(Path(file)))
    ]


def picture_fault(path: Path) -> str:
    """Why a picture cannot be shown, with its path; nothing if it can."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return f"{path}: this picture does not exist"
    return _decoding_fault(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1024)
def _decoding_fault(path: Path, *_version: int) -> str:
    try:
        decoded(path, str(path), _TRIAL_SIZE)
    except InvalidInputError as error:
        return str(error).removesuffix("; shrink it")
    return ""
