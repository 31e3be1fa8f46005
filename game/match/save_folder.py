"""The saves folder: naming saves and listing them. Only the user deletes one."""

import os
from contextlib import suppress
from pathlib import Path

from game.formats.folders import EXAMPLE_SAVES, saves_folder
from game.formats.paths import unused
from game.formats.text import slug
from game.formats.writing import WriteError, write_new
from game.match.match import Match
from game.match.saves import SUFFIX, dumps

AUTOSAVE = "autosave-"


def own_games() -> list[Path]:
    """The user's, the newest first."""
    return _newest_first(saves_folder())


def newest_game() -> Path | None:
    written = _written(saves_folder())
    return saves_folder() / max(written, key=written.__getitem__) if written else None


def saved_games() -> list[Path]:
    """The user's, and then the examples."""
    return own_games() + _newest_first(EXAMPLE_SAVES)


def find_save(name: str) -> Path | None:
    """A save in the saves folder; or an example, named as in a checkout: `saves/examples/NAME`."""
    paths = [saves_folder() / name]
    if Path(name).parent in (Path("examples"), Path("saves/examples")):
        paths.append(EXAMPLE_SAVES / Path(name).name)
    names = (f"{path}{suffix}" for path in paths for suffix in ("", SUFFIX))
    # Path.is_file would raise on a name that is too long.
    return next((Path(each) for each in names if os.path.isfile(each)), None)  # noqa: PTH113


def new_save_path(match: Match, folder: Path) -> Path:
    return unused(folder / _save_name(match))


def save_as_new(match: Match) -> Path:
    return write_new(saves_folder() / _save_name(match), dumps(match))


def export(match: Match, ending: str, data: bytes) -> Path:
    """Write something made from a game, such as its `report.html`, under a new name."""
    return write_new(saves_folder() / "exports" / f"{file_stem(match)}-{ending}", data).absolute()


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"{path}: could not be deleted: {error.strerror}") from None


def file_stem(match: Match) -> str:
    # The name may come from a stranger's save, so it is never trusted as a path.
    return slug(match.game.state.mission.name)[:50].removeprefix(AUTOSAVE) or "battle"


def _save_name(match: Match) -> str:
    return f"{file_stem(match)}-turn-{match.game.state.turn}{SUFFIX}"


def _newest_first(folder: Path) -> list[Path]:
    written = _written(folder)
    return [folder / name for name in sorted(written, key=written.__getitem__, reverse=True)]


def _written(folder: Path) -> dict[str, int]:
    """When each save was, by its name. The menu asks at every frame."""
    written = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # A broken link, or a save that has just been deleted.
                if entry.name.lower().endswith(SUFFIX):
                    written[entry.name] = entry.stat().st_mtime_ns
    return written
