"""Taking in the photo of a miniature (A13), so that its file has a small copy beside it."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game.editor.forces.framing import Framing
from game.editor.forces.typed_data import stat_tables
from game.engine.errors import InvalidInputError
from game.formats.key_paths import Data, get, put
from game.formats.paths import numbered, path_from
from game.formats.pictures import SUFFIXES, decoded
from game.formats.reading import holds
from game.formats.text import slug
from game.formats.writing import create

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

FOLDER = "pictures"
LONGEST_SIDE = 768  # Pixels: more than a model covers at the closest zoom.
_LONGEST_STEM = 50

OnMade = Callable[[Path], object] | None
"""Is told of each file that is new."""


def imported(photo: Path, folder: Path, name: str, on_made: OnMade = None) -> str:
    """Copy it under `folder`, with a name that is free, and return its path from there."""
    if photo.resolve().parent == (folder / FOLDER).resolve() and _is_tidy(photo):
        return f"{FOLDER}/{photo.name}"
    picture = decoded(photo, str(photo), LONGEST_SIDE)
    suffix = ".jpg" if picture.getchannel("A").getextrema() == (255, 255) else ".png"
    place = folder / FOLDER / f"{slug(name)[:_LONGEST_STEM] or 'model'}{suffix}"
    return _stored(picture, place, on_made)


def framed(photo: Path, folder: Path, framing: Framing, on_made: OnMade = None) -> str:
    """As `imported`, but framed. It is cut from the original, so losses never add up."""
    source = Framing.of(photo)[0]
    file = imported(source, folder, source.stem, on_made)
    if framing == Framing():
        return file
    picture = framing.applied(decoded(folder / file, file))
    return _stored(picture, framing.path_for(folder / file), on_made)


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


def _stored(picture: "Picture", place: Path, on_made: OnMade) -> str:
    data = _encoded(picture, place.suffix.lower())
    for each in numbered(place):
        if holds(each, data):
            break
        if create(each, data):
            if on_made:
                on_made(each)
            break
    return f"{FOLDER}/{each.name}"


def _encoded(picture: "Picture", suffix: str) -> bytes:
    """With only its pixels: a camera also writes down where it stood."""
    file, picture.info = BytesIO(), {}
    if suffix in (".jpg", ".jpeg"):
        picture.convert("RGB").save(file, "JPEG", quality=90)
    else:
        kinds = {known: kind for kind, known in SUFFIXES.items()}
        picture.save(file, kinds.get(suffix, "PNG"))
    return file.getvalue()
