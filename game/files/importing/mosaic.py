"""A Tiled map's picture, put together from its tiles and its image layers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import dist
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageColor
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.files.importing.artwork import companion
from game.files.importing.findings import Artwork, Findings
from game.files.importing.tiled_layers import Placed
from game.files.importing.tilesets import ACROSS, DIAGONAL, DOWN, Tile, Tilesets
from game.files.limits import MOST_PIXELS, MOST_TILES
from game.files.pictures import measure, pixels
from game.geometry.plane import Point, shifted

_LONGEST = 3072  # Pixels along the picture.
_SHARPEST = 64  # Pixels along a square. Small tiles are enlarged, so that they do not blur.
_MOST_COATS = 40  # How often the whole picture may be painted over.
_LEAST_COST = 20**2  # Painting a tile takes as long as this many pixels, however small it is.
_FLIPS = {
    DIAGONAL: Image.Transpose.TRANSPOSE,
    ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}

_Stamp = tuple[Image.Image, int, int]
"""A picture, and where its top left corner goes."""


class _TooMuchError(Exception):
    """Painting it would take too long."""


class Mosaic:
    def __init__(
        self, path: Path, tilesets: Tilesets, square: Point, corner: Point, found: Findings
    ) -> None:
        """`square` is in the map's pixels, and `corner` is the table's top left, in squares."""
        self._path, self._tilesets, self._found = path, tilesets, found
        self._square, self._corner = square, corner
        self._step = max(min(_SHARPEST, int(_LONGEST / max(*found.size, 1))), 1)
        self._pixels_left, self._paint_left = MOST_PIXELS, _MOST_COATS * _LONGEST**2
        self._sheet, self._face = cache(self._read_sheet), cache(self._cut)

    def has_tiles(self, placed: Placed) -> bool:
        """Whether it shows any whose picture can be had."""
        gids = np.unique(placed.cells.gids).tolist() if placed.cells else []
        gids += [each.gid for each in placed.things if each.gid and each.visible]
        return placed.is_visible and any(map(self._face, gids))

    def artwork(self, layers: Sequence[Placed]) -> Artwork | None:
        shown = [each for each in layers if each.is_visible]
        try:
            if sum(len(each.cells.gids) for each in shown if each.cells) > MOST_TILES:
                raise _TooMuchError
            whole = self._painted(shown)
        except _TooMuchError:
            self._found.left_out["the picture, which has too many tiles to draw"] += 1
            return None
        whole.save(file := BytesIO(), "PNG", compress_level=3)
        return Artwork(file.getvalue(), ".png", (0, 0), self._found.size)

    def _painted(self, layers: Sequence[Placed]) -> Image.Image:
        width, height = (max(round(side * self._step), 1) for side in self._found.size)
        whole = Image.new("RGBA", (width, height))
        for placed in layers:
            for picture, x, y in self._stamps(placed):
                self._spend(picture.width * picture.height)
                if -picture.width < x < width and -picture.height < y < height:
                    whole.alpha_composite(picture, (x, y))
        return whole

    def _stamps(self, placed: Placed) -> Iterator[_Stamp]:
        if placed.layer.image and (image := self._sheet(self._path, placed.layer.image, "")):
            yield self._fitted(image, shapely.box(0, 0, *image.size), placed)
        fitted: Callable[[int], _Stamp | None] = cache(lambda gid: self._first(gid, placed))
        for column, row, gid in placed.cells.listed() if placed.cells else ():
            if stamp := fitted(gid):
                yield stamp[0], stamp[1] + column * self._step, stamp[2] + row * self._step
        for thing in sorted(placed.things, key=lambda each: each.y):
            if thing.gid and thing.visible and (face := self._face(thing.gid)):
                box = self._tilesets.tile(thing.gid).as_object(thing)
                yield self._fitted(face, box, placed, thing.rotation)

    def _first(self, gid: int, placed: Placed) -> _Stamp | None:
        """A tile as it would be in the layer's first square."""
        face = self._face(gid)
        box = self._tilesets.tile(gid).on_layer(self._square)
        return self._fitted(face, box, placed) if face else None

    def _fitted(
        self, picture: Image.Image, box: BaseGeometry, placed: Placed, degrees: float = 0
    ) -> _Stamp:
        """Stretched over a box that is in the layer's pixels, and turned as that is."""
        across, down = (self._step / side for side in self._square)
        box = affinity.scale(affinity.translate(box, *placed.offset), across, down, origin=(0, 0))
        a, b, c = shapely.get_coordinates(box)[:3]  # From the top right corner, clockwise.
        width, height = max(round(dist(b, c)), 1), max(round(dist(a, b)), 1)
        self._spend(max(width, height) ** 2 * 4)
        is_enlarged = width > picture.width
        way = Image.Resampling.NEAREST if is_enlarged else Image.Resampling.BOX
        picture = picture.resize((width, height), way).rotate(-degrees, expand=True)
        if placed.opacity < 1:
            fading = [round(alpha * max(placed.opacity, 0)) for alpha in range(256)]
            picture.putalpha(picture.getchannel("A").point(fading))
        x, y = shifted((a + c) / 2, self._corner, -self._step)
        return picture, round(x - picture.width / 2), round(y - picture.height / 2)

    def _spend(self, area: int) -> None:
        self._paint_left -= max(area, _LEAST_COST)
        if self._paint_left < 0:
            raise _TooMuchError

    def _cut(self, gid: int) -> Image.Image | None:
        tile = self._tilesets.tile(gid)
        name = tile.entry.image or tile.tileset.image
        if not (name and (sheet := self._sheet(tile.home, name, tile.tileset.transparentcolor))):
            return None
        left, top, width, height = _place_on(sheet, tile)
        if not (
            0 <= left < left + width <= sheet.width and 0 <= top < top + height <= sheet.height
        ):
            return None
        self._pixels_left -= width * height
        if self._pixels_left < -MOST_PIXELS:  # The tiles may take as much again as their sheets.
            return None
        face = sheet.crop((left, top, left + width, top + height))
        for flip in (way for bit, way in _FLIPS.items() if gid & bit):
            face = face.transpose(flip)
        return face

    def _read_sheet(self, home: Path, name: str, clear_colour: str) -> Image.Image | None:
        try:
            width, height = measure(path := companion(home, name))
            if width * height > self._pixels_left:
                raise InvalidInputError(f"{name}, as the pictures pass {MOST_PIXELS} pixels in all")
            self._pixels_left -= width * height
            data, size = pixels(path, max(width, height))
        except InvalidInputError as error:
            self._found.left_out[f"the picture {error}"[:300]] += 1
            return None
        return _without(Image.frombytes("RGBA", size, data), clear_colour)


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


def _without(sheet: Image.Image, colour: str) -> Image.Image:
    """Older tilesets have a colour, often magenta, that stands for nothing."""
    with suppress(ValueError):
        clear = ImageColor.getrgb(f"#{colour.removeprefix('#')}")[:3]
        dots = np.array(sheet)
        dots[(dots[..., :3] == clear).all(axis=2)] = 0
        return Image.fromarray(dots)
    return sheet
