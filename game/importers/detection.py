"""Telling another program's map from one of Snapfire's own files.

Every file that is opened is checked here first, so this module must be quick to import.
"""

from contextlib import suppress
from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.limits import LARGEST_IMPORT
from game.importers.parsing import read_file

FOREIGN_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".tmx", ".tmj")

_NOT_MAPS = {
    (".tsx", ".tsj"): "is a Tiled tileset; import a map that uses it",
    (".tx", ".tj"): "is a Tiled template; import a map that uses it",
    (".world", ".tiled-project"): "is a list of Tiled maps; import one of them",
    (".dungeondraft_map", ".dam"): "is a map maker's own file; export it as Universal VTT",
}


def is_foreign(path: Path) -> bool:
    """A `.json` file has to be read, because it may be a Tiled map or a save."""
    if path.suffix.lower() == ".json":
        with suppress(InvalidInputError):
            return bool({"tilewidth", "resolution"} & {*read_file(path, LARGEST_IMPORT)})
    return path.suffix.lower() in FOREIGN_SUFFIXES or bool(why_not_a_map(path))


def refuse_foreign(path: Path) -> None:
    if is_foreign(path):
        raise InvalidInputError(f"{path}: is another program's map; 'snapfire import' reads it")


def why_not_a_map(path: Path) -> str:
    """Advice on a file that is easily mistaken for a map, such as a tileset. Otherwise empty."""
    return next((why for ends, why in _NOT_MAPS.items() if path.suffix.lower() in ends), "")
