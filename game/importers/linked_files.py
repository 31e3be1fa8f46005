"""Finding the files that a foreign map names: its pictures, tilesets and templates."""

from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.paths import path_from
from game.formats.pictures import measure, suffix_of
from game.formats.reading import read_bytes
from game.importers.result import ImportedPicture


def find_linked_file(path: Path, name: str) -> Path:
    """Look where the map at `path` says that it is, and then beside the map."""
    named = Path(name.replace("\\", "/"))
    try:
        names = [named.name] if named.anchor else [str(named), named.name]
        places = (path_from(path.parent, each) for each in names)
        return next(each for each in places if each.is_file())
    except (StopIteration, OSError, ValueError):
        raise InvalidInputError(f"{name}, which is not beside the map") from None


def read_linked_picture(path: Path, name: str) -> ImportedPicture:
    """The size of the picture that is returned is in pixels."""
    file = find_linked_file(path, name)
    size, data = measure(file), read_bytes(file)
    return ImportedPicture(data, suffix_of(data, str(file)), (0, 0), size)
