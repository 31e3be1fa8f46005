"""Taking in the photo of a miniature (A13), so that its file has a small copy beside it."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from game.editor.forces.typed_data import stat_tables
from game.engine.errors import InvalidInputError
from game.formats.key_paths import Data, get, put
from game.formats.paths import numbered, path_from
from game.formats.pictures import decoded
from game.formats.reading import holds
from game.formats.text import slug
from game.formats.writing import create

FOLDER = "pictures"
LONGEST_SIDE = 768  # Pixels: more than a model covers at the closest zoom.
_LONGEST_STEM = 50


def imported(photo: Path, folder: Path, name: str) -> str:
    """Copy it under `folder`, with a name that is free, and return its path from there."""
    if photo.resolve().parent == (folder / FOLDER).resolve() and _is_tidy(photo):
        return f"{FOLDER}/{photo.name}"
    data, suffix = _tidied(photo)
    places = numbered(folder / FOLDER / f"{slug(name)[:_LONGEST_STEM] or 'model'}{suffix}")
    kept = next(each for each in places if holds(each, data) or create(each, data))
    return f"{FOLDER}/{kept.name}"


def with_photos_beside(data: Data, home: Path, folder: Path) -> Data:
    """The data of a file in the folder `home`, as it must be for one in `folder`."""
    for where in ((*each, "picture") for each in stat_tables(data)):
        name = get(data, where)
        if isinstance(name, str) and name and (home != folder or Path(name).is_absolute()):
            with suppress(InvalidInputError):  # One that is missing or broken keeps its name.
                photo = path_from(home, name)
                data = put(data, where, imported(photo, folder, photo.stem))
    return data


def _is_tidy(photo: Path) -> bool:
    picture = decoded(photo, str(photo), 2 * LONGEST_SIDE)
    return max(picture.size) <= LONGEST_SIDE and not {"exif", "xmp"} & picture.info.keys()


def _tidied(photo: Path) -> tuple[bytes, str]:
    """Small, upright and with only its pixels: a camera also writes down where it stood."""
    picture, file = decoded(photo, str(photo), LONGEST_SIDE), BytesIO()
    picture.info = {}
    if picture.getchannel("A").getextrema() != (255, 255):
        picture.save(file, "PNG")
        return file.getvalue(), ".png"
    picture.convert("RGB").save(file, "JPEG", quality=90)
    return file.getvalue(), ".jpg"
