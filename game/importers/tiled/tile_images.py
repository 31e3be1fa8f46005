"""Loading the images that a Tiled map names, and cropping each tile from its sheet."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from game.engine.errors import InvalidInputError
from game.formats.limits import MOST_PIXELS
from game.formats.pictures import decoded
from game.importers.linked_files import read_linked_picture
from game.importers.result import ImportResult
from game.importers.tiled.colours import with_transparent_colour
from game.importers.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile, Tilesets

EMBEDDED = "a picture that is inside the file, and not beside it"

_FLIPS = {
    FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
    FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
    FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
}


class TileImages:
    """A cache with a limit on its pixels. An image that cannot be read is reported, and is None."""

    def __init__(self, tilesets: Tilesets, result: ImportResult) -> None:
        self._tilesets, self._result = tilesets, result
        self._pixels_left = MOST_PIXELS
        self.image, self.tile = cache(self._read), cache(self._crop)

    def _crop(self, gid: int) -> Image.Image | None:
        tile, left_out = self._tilesets.tile(gid), self._result.left_out
        if tile.entry.has_embedded_image or tile.tileset.has_embedded_image:
            left_out[EMBEDDED] = 1
        name, clear = tile.entry.image or tile.tileset.image, tile.tileset.transparentcolor
        if not (name and (sheet := self.image(tile.tileset_file, name, clear))):
            return None
        left, top, width, height = _rect_on(sheet, tile)
        right, bottom = left + width, top + height
        if not (0 <= left < right <= sheet.width and 0 <= top < bottom <= sheet.height):
            left_out[f"the look of a tile that lies outside {name[:200]}"] += 1
            return None
        self._pixels_left -= width * height
        if self._pixels_left < -MOST_PIXELS:  # The tiles may take as much again as their sheets.
            left_out[f"the look of a tile, as the tiles pass {MOST_PIXELS} pixels"] += 1
            return None
        image = sheet.crop((left, top, right, bottom))
        for flip in (way for bit, way in _FLIPS.items() if gid & bit):
            image = image.transpose(flip)
        return image

    def _read(self, beside: Path, name: str, clear_colour: str) -> Image.Image | None:
        try:
            picture = read_linked_picture(beside, name)
            if (area := int(picture.size[0] * picture.size[1])) > self._pixels_left:
                raise InvalidInputError(f"{name}, as the pictures pass {MOST_PIXELS} pixels in all")
            self._pixels_left -= area
            return with_transparent_colour(decoded(BytesIO(picture.data), name), clear_colour)
        except InvalidInputError as error:
            self._result.note_unreadable(f"the picture {error}")
            return None


def _rect_on(sheet: Image.Image, tile: Tile) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    entry, tileset = tile.entry, tile.tileset
    if entry.image:
        return entry.x, entry.y, entry.width or sheet.width, entry.height or sheet.height
    width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
    columns = tileset.columns or (sheet.width - tileset.margin + gap) // max(width + gap, 1)
    row, column = divmod(tile.local_id, max(columns, 1))
    left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
    return left, top, width, height
