"""A picture that a foreign map names."""

from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.disk import path_from, read_bytes
from game.formats.pictures import measure, suffix_of
from game.importers.findings import Artwork


def companion(path: Path, name: str) -> Path:
    """A file that another names. If it is not where it was on its author's machine, beside it."""
    named = Path(name.replace("\\", "/"))
    try:
        names = (str(named),) * (not named.anchor) + (named.name,)
        places = (path_from(path.parent, each) for each in names)
        return next(each for each in places if each.is_file())
    except (StopIteration, OSError, ValueError):
        raise InvalidInputError(f"{name}, which is not beside the map") from None


def artwork_beside(path: Path, name: str) -> Artwork:
    """Its size is in pixels."""
    file = companion(path, name)
    size, data = measure(file), read_bytes(file)
    return Artwork(data, suffix_of(data, str(file)), (0, 0), size)
