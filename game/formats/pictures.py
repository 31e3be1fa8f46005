"""A map's background picture: checking its file, and reading it upright.

Few maps have one, so Pillow is imported only when it is needed.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.errors import InvalidInputError
from game.formats.limits import MOST_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "BMP": ".bmp", "GIF": ".gif"}
_ON_ITS_SIDE = (5, 6, 7, 8)  # The Exif orientations of a photo that was taken with a turned camera.


def measure(path: Path) -> tuple[int, int]:
    """Its width and height in pixels, the right way up."""
    from PIL import ExifTags, Image

    with _opened(path, str(path)) as image:
        is_turned = Image.Image.getexif(image).get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
        return (image.height, image.width) if is_turned else image.size


def suffix_of(data: bytes, name: str) -> str:
    with _opened(BytesIO(data), name) as image:
        image.verify()
        return SUFFIXES.get(image.format or "", ".jpg")  # A phone's JPEG may call itself MPO.


def pixels(path: Path, longest: int) -> tuple[bytes, tuple[int, int]]:
    """RGBA bytes and their size, shrunk until neither side is longer than `longest`."""
    image = decoded(path, str(path), longest)
    return image.tobytes(), image.size


def decoded(source: Path | BytesIO, name: str, longest: int | None = None) -> "Picture":
    """Upright and in RGBA, whatever its file's mode."""
    from PIL import ImageOps

    with _opened(source, name) as opened:
        image = _resizable(opened)
        if longest:
            image.thumbnail((longest, longest))
        return ImageOps.exif_transpose(image).convert("RGBA")


def without_location(data: bytes, name: str) -> bytes:
    """A picture's file as it is, unless a camera wrote in it where it stood."""
    from PIL import ExifTags, ImageOps

    with _opened(BytesIO(data), name) as image:
        if ExifTags.IFD.GPSInfo not in image.getexif():
            return data
        upright, file = ImageOps.exif_transpose(image), BytesIO()
        upright.info = {k: v for k, v in upright.info.items() if k not in ("exif", "xmp")}
        upright.save(file, image.format if image.format in SUFFIXES else "JPEG", quality=95)
        return file.getvalue()


def _resizable(image: "Picture") -> "Picture":
    """Pillow clips 16-bit greys to 8 bits, and shrinks a palette by dropping pixels."""
    import numpy as np
    from PIL import Image

    if image.mode.startswith("I"):
        greys = np.asarray(image)
        narrow = Image.fromarray((greys >> 8).astype(np.uint8))
        narrow.info = dict(image.info)
        if (clear := narrow.info.pop("transparency", None)) is not None:
            narrow.putalpha(Image.fromarray(greys != clear))
        return narrow
    if image.mode == "P" or "transparency" in image.info:
        return image.convert("RGBA")
    return image.convert("L") if image.mode == "1" else image


@contextmanager
def _opened(source: Path | BytesIO, name: str) -> Iterator["Picture"]:
    from PIL import Image

    too_large = InvalidInputError(
        f"{name}: has more than the limit of {MOST_PIXELS // 10**6} million pixels; shrink it"
    )
    try:
        if isinstance(source, Path) and not source.is_file():
            raise InvalidInputError(f"{name}: this picture does not exist")
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source, formats=[*SUFFIXES]) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InvalidInputError(
            f"{name}: is not a whole PNG, JPEG, WebP, BMP or GIF file"
        ) from None
