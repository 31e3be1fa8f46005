"""The saves folder: naming saves, listing them, and keeping the autosaves few."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.files.disk import WriteError, write_atomically
from game.files.folders import saves_folder
from game.files.forces import slug
from game.files.saves import SUFFIX, Match, save

AUTOSAVES_KEPT = 20
_AUTOSAVE = "autosave-"


def own_games() -> list[Path]:
    """The user's, the newest first."""
    return _newest_first(saves_folder())


def saved_games() -> list[Path]:
    """The user's, and then the examples."""
    return own_games() + _newest_first(saves_folder() / "examples")


def is_autosave(path: Path) -> bool:
    return path.name.startswith(_AUTOSAVE)


def autosave(match: Match) -> None:
    """Each line of play has its own, which only a game that was opened from it writes over."""
    stem, source = f"{_AUTOSAVE}{_name(match)}-{match.game.cup.seed}-", match.source
    is_shelved = source and source.resolve().parent == saves_folder().resolve()
    if source and is_shelved and source.name.startswith(stem):
        save(match, source)
    else:
        save(match, saves_folder() / f"{stem}{match.line}{SUFFIX}")
    for old in [path for path in own_games() if is_autosave(path)][AUTOSAVES_KEPT:]:
        old.unlink(missing_ok=True)


def new_save_path(match: Match, folder: Path) -> Path:
    return unused(folder / f"{_name(match)}-turn-{match.game.state.turn}{SUFFIX}")


def save_as_new(match: Match) -> Path:
    path = new_save_path(match, saves_folder())
    save(match, path)
    return path


def export(match: Match, ending: str, data: bytes) -> Path:
    """Write something made from a game, such as its `report.html`, under a new name."""
    path = unused(saves_folder() / "exports" / f"{_name(match)}-{ending}")
    write_atomically(path, data)
    return path.absolute()


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"{path}: could not be deleted: {error.strerror}") from None


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the same with each number from 2."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    """The path, with a number added if a file has it."""
    with suppress(OSError):  # Writing to it will say what is wrong.
        return next(each for each in numbered(path) if not each.exists())
    return path


def _newest_first(folder: Path) -> list[Path]:
    written: dict[Path, int] = {}
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # A broken link, or an autosave that has just been dropped.
                written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def _name(match: Match) -> str:
    # The name may come from a stranger's save, so it is never trusted as a path.
    return slug(match.game.state.mission.name)[:50].removeprefix(_AUTOSAVE) or "battle"
