"""The saves folder: naming saves, listing them, and keeping the autosaves few."""

from contextlib import suppress
from pathlib import Path

from game.files.folders import saves_folder
from game.files.forces import slug
from game.files.saves import SUFFIX, Match, save

AUTOSAVES_KEPT = 20
_AUTOSAVE = "autosave-"


def saved_games() -> list[Path]:
    """The newest first, and then the examples."""
    found: list[Path] = []
    for folder in (saves_folder(), saves_folder() / "examples"):
        with suppress(OSError):
            paths = folder.glob(f"*{SUFFIX}")
            found += sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
    return found


def autosave(match: Match) -> None:
    """Each game has its own, so that starting another loses nothing."""
    save(match, saves_folder() / f"{_AUTOSAVE}{_name(match)}-{match.game.cup.seed}{SUFFIX}")
    for old in [path for path in saved_games() if path.name.startswith(_AUTOSAVE)][AUTOSAVES_KEPT:]:
        old.unlink(missing_ok=True)


def save_as_new(match: Match) -> Path:
    """Save under a name that no file has yet."""
    stem, taken = f"{_name(match)}-turn-{match.game.state.turn}", {*saved_games()}
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    path = next(path for name in names if (path := saves_folder() / (name + SUFFIX)) not in taken)
    save(match, path)
    return path


def _name(match: Match) -> str:
    # The name may come from a stranger's save, so it is never trusted as a path.
    return slug(match.game.state.mission.name)[:50].removeprefix(_AUTOSAVE) or "battle"
