"""The pictures that a Tiled map names, and each tile's part of one."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from game.engine.errors import InvalidInputError
from game.formats.limits import MOST_PIXELS
from game.formats.pictures import decoded
from game.importers.artwork import artwork_beside
from game.importers.findings import Findings
from game.importers.tiled.colours import without
from game.importers.tiled.tilesets import ACROSS, DIAGONAL, DOWN, Tile, Tilesets

EMBEDDED = "a picture that is inside the file, and not beside it"

_FLIPS = {
    DIAGONAL: Image.Transpose.TRANSPOSE,
    ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}


class Sheets:
    """One that cannot be had is reported."""

    def __init__(self, tilesets: Tilesets, found: Findings) -> None:
        self._tilesets, self._found = tilesets, found
        self._pixels_left = MOST_PIXELS
        self.sheet, self.face = cache(self._read), cache(self._cut)

    def _cut(self, gid: int) -> Image.Image | None:
        tile = self._tilesets.tile(gid)
        if tile.entry.has_embedded_image or tile.tileset.has_embedded_image:
            self._found.left_out[EMBEDDED] = 1
        name = tile.entry.image or tile.tileset.image
        if not (name and (sheet := self.sheet(tile.home, name, tile.tileset.transparentcolor))):
            return None
        left, top, width, height = _place_on(sheet, tile)
        if not (
            0 <= left < left + width <= sheet.width and 0 <= top < top + height <= sheet.height
        ):
            self._found.left_out[f"the look of a tile that lies outside {name[:200]}"] += 1
            return None
        self._pixels_left -= width * height
        if self._pixels_left < -MOST_PIXELS:  # The tiles may take as much again as their sheets.
            self._found.left_out[f"the look of a tile, as the tiles pass {MOST_PIXELS} pixels"] += 1
            return None
        face = sheet.crop((left, top, left + width, top + height))
        for flip in (way for bit, way in _FLIPS.items() if gid & bit):
            face = face.transpose(flip)
        return face

    def _read(self, home: Path, name: str, clear_colour: str) -> Image.Image | None:
        try:
            art = artwork_beside(home, name)
            if (area := int(art.size[0] * art.size[1])) > self._pixels_left:
                raise InvalidInputError(f"{name}, as the pictures pass {MOST_PIXELS} pixels in all")
            self._pixels_left -= area
            return without(decoded(BytesIO(art.data), name), clear_colour)
        except InvalidInputError as error:
            self._found.left_out[f"the picture {error}"[:300]] += 1
            return None


def _place_on(sheet: Image.Image, tile: Tile) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    entry, tileset = tile.entry, tile.tileset
    if entry.image:
        return entry.x, entry.y, entry.width or sheet.width, entry.height or sheet.height
    width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
    columns = tileset.columns or (sheet.width - tileset.margin + gap) // max(width + gap, 1)
    row, column = divmod(tile.number, max(columns, 1))
    left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
    return left, top, width, height
