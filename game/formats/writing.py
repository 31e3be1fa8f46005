"""Writing a file so that a failure, or another process that wants the name, loses nothing."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.engine.errors import SnapfireError
from game.formats.paths import failure_reason, not_a_file, numbered, unused
from game.formats.reading import holds

_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # Seconds between attempts at a rename.


class WriteError(SnapfireError):
    """A file could not be written. What was there before is untouched."""


def write_atomically(path: Path, data: bytes) -> None:
    """The file is either wholly the old one or wholly the new one, whenever this is cut off.

    A symbolic link stays one, and its target is written. The file keeps its permissions.
    """
    with _temporary_copy(path, data) as (temporary, target):
        _rename(temporary, target)


def create(path: Path, data: bytes) -> bool:
    """As `write_atomically`, but only if the name is free. Of two rivals, just one succeeds."""
    if os.path.lexists(path):
        return False
    with _temporary_copy(path, data) as (temporary, target):
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            return False
        try:
            _rename(temporary, target)
        except OSError:
            target.unlink()
            raise
    return True


def ensure(path: Path, data: bytes) -> bool:
    """As `create`, but a file that already holds just these bytes will do."""
    return create(path, data) or holds(path, data)


def write_new(path: Path, data: bytes) -> Path:
    """Write it under that name or, if that is taken, with a number added."""
    return next(each for each in numbered(path) if create(each, data))


def new_folder(path: Path) -> Path:
    """Make it under that name or, if that is taken, with a number added."""
    with _as_write_error(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (folder := unused(path)).mkdir()
                return folder


def check_writable(path: Path) -> None:
    """Raise the `WriteError` that writing would, as far as can be told without trying."""
    with _as_write_error(path):
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            nearest = next(each for each in path.resolve().parents if each.exists())
        else:
            if not stat.S_ISREG(mode):
                raise WriteError(f"{path}: could not be written: it is {not_a_file(path)}")
            nearest = path
        if not os.access(nearest, os.W_OK):
            raise WriteError(f"{path}: could not be written: {nearest} is read-only")


@contextmanager
def _temporary_copy(path: Path, data: bytes) -> Iterator[tuple[Path, Path]]:
    """A finished copy in the right folder, and the file whose place it is to take."""
    check_writable(path)
    target = path.resolve()
    temporary = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}.part"
    try:
        with _as_write_error(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb") as file:
                _copy_permissions(target, temporary)  # First, so that what is private never shows.
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            yield temporary, target
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the user may set them and the disk can hold them."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.stat().st_mode))


def _rename(temporary: Path, target: Path) -> None:
    """Windows refuses while either file is open, as it briefly is to a virus scanner."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)


@contextmanager
def _as_write_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise WriteError(f"{path}: could not be written: {failure_reason(error)}") from None
