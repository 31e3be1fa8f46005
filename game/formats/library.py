"""Finding a map, a scenario, an army or a doctrine by name, among the bundled files and the user's.

Each function takes the bundled folders of the kinds that are wanted, such as `folders.BOARDS`.
The files that come with a game from another package count as bundled. A pack stands for the
file in it.
"""

import warnings
from pathlib import Path

from game.engine.errors import InvalidInputError, suggest
from game.formats.documents import Document
from game.formats.folders import (
    ARMIES,
    BOARDS,
    DOCTRINES,
    SCENARIOS,
    folder_name,
    own_folder,
    pack_root,
)
from game.formats.game_packages import game_packages, package_folder
from game.formats.packs.unpacking import is_pack, unpack
from game.formats.paths import USE_FORWARD_SLASHES, not_a_file, path_from
from game.formats.text import slug

KINDS = {BOARDS: "map", SCENARIOS: "scenario", ARMIES: "army", DOCTRINES: "doctrine"}


class NameClashWarning(UserWarning):
    """A name was used that both Snapfire and a file of the user's have."""


def bundled(*folders: Path) -> dict[str, Path]:
    """The bundled files by name; where two folders have the same name, the first folder's."""
    searched = [each for folder in folders for each in bundled_folders(folder)]
    files = {name: path for folder in searched[::-1] for name, path in toml_files(folder).items()}
    return dict(sorted(files.items(), key=lambda each: each[1].name))


def bundled_folders(folder: Path) -> list[Path]:
    """The folder itself, and then those in which games from other packages keep such files."""
    games = game_packages().rulesets.values() if folder in KINDS else ()
    return [folder, *(package_folder(game) / folder_name(folder) for game in games)]


def bundled_kind(path: Path) -> str:
    """What a bundled file is, such as "map"; empty for any other file."""
    kinds = {each.resolve(): KINDS[folder] for folder in KINDS for each in bundled_folders(folder)}
    return kinds.get(path.resolve().parent, "")


def own_files(folder: Path) -> dict[str, Path]:
    """The user's files by name."""
    return toml_files(own_folder(folder))


def named(*folders: Path) -> dict[str, Path]:
    """The bundled files and the user's. A bundled name always means the bundled file."""
    own = {name: path for folder in folders[::-1] for name, path in own_files(folder).items()}
    return own | bundled(*folders)


def known_to(beside: Path | None, *folders: Path) -> dict[str, Path]:
    """The names that a file in that folder may use. A pack's never mean the user's own (M12)."""
    return bundled(*folders) if beside and pack_root(beside) else named(*folders)


def opened(path: Path) -> Path:
    """The file itself or, if it is a pack, the file in it."""
    return unpack(path, _is_bundled) if is_pack(path) else path


def _is_bundled(name: str, folder: Path) -> bool:
    """An army may also go by its title."""
    files = bundled(folder)
    if name.lower() in files or folder != ARMIES:
        return name.lower() in files
    titles = (str(Document.read(each).data.get("name", "")) for each in files.values())
    return slug(name) in (*files, *map(slug, titles))


def find(name: str | Path, what: str, *folders: Path, beside: Path | None = None) -> Path:
    """The file with that path or name. A path that a file gives is from `beside`, its folder."""
    try:
        for given in (str(name), f"{name}.toml"):
            if (path := path_from(beside, given) if beside else Path(given)).is_file():
                return opened(path)
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"{name!r} cannot be a file's name: {error}") from None
    files = known_to(beside, *folders)
    if (key := str(name).strip().lower()) in files:
        if kind := bundled_kind(files[key]):
            warn_of_clash(key, f"a bundled {kind}", *folders)
        return files[key]
    if not Path(name).suffix and len(Path(name).parts) <= 1:
        unknown = f"there is no {what} {str(name)!r}; {suggest(str(name), files)}"
        # It may be a file of a game that could not be loaded.
        raise InvalidInputError("\n".join((unknown, *game_packages().problems.values())))
    path = (beside or Path()) / name
    cause = f"is {not_a_file(path)}" if path.exists() else "does not exist"
    if any(mark in str(name) for mark in "\t\n"):  # TOML has read "\t" or "\n" as an escape.
        cause += f"; {USE_FORWARD_SLASHES}"
    raise InvalidInputError(f"{path}: this {what} {cause}")


def warn_of_clash(name: str, taken_by: str, *folders: Path) -> None:
    """Warn if a file of the user's has a name that is about to mean something else."""
    for path in filter(None, (own_files(folder).get(name) for folder in folders)):
        warnings.warn(clash_message(path, taken_by), NameClashWarning, stacklevel=1)


def clash_message(path: Path, taken_by: str) -> str:
    return f"{path}: its name is taken by {taken_by}; rename it"


def toml_files(folder: Path) -> dict[str, Path]:
    """A folder's TOML files by name."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return {}
    files = (path for path in paths if path.suffix.lower() == ".toml")
    return {path.stem.lower(): path for path in files if not path.name.startswith(".")}
