"""A Tiled map's picture, put together from its tiles and its image layers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from io import BytesIO
from math import dist
from pathlib import Path

import numpy as np
import shapely
from PIL import Image
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.formats.limits import LONGEST_SIDE, MOST_TILES
from game.geometry.plane import Point, shifted
from game.importers.artwork import artwork_beside
from game.importers.findings import Artwork, Findings
from game.importers.tiled.colours import BLENDS, NO_TINT, blended, colour_of, tint_of, tinted
from game.importers.tiled.file import TiledMap
from game.importers.tiled.layers import Placed
from game.importers.tiled.tile_images import EMBEDDED, Sheets
from game.importers.tiled.tilesets import Tilesets

_LONGEST = 3072  # Pixels along the picture.
_SHARPEST = 64  # Pixels along a square. Small tiles are enlarged, so that they do not blur.
_LEAST_COST = 20**2  # Painting a tile takes as long as this many pixels, however small it is.
_MOST_PAINT = MOST_TILES * _LEAST_COST + 4 * _LONGEST**2
_NORMAL = "normal"

_Stamp = tuple[Image.Image, int, int]
"""A picture, and where its top left corner goes."""


class _TooMuchError(Exception):
    """Painting it would take too long."""


class Mosaic:
    def __init__(
        self, file: TiledMap, path: Path, tilesets: Tilesets, corner: Point, found: Findings
    ) -> None:
        """`corner` is the table's top left, in squares."""
        self._file, self._path, self._tilesets, self._found = file, path, tilesets, found
        self._square, self._corner = (file.tilewidth, file.tileheight), corner
        self._step = max(min(_SHARPEST, int(_LONGEST / max(*found.size, 1))), 1)
        width, height = (max(round(side * self._step), 1) for side in found.size)
        self._size, self._background = (width, height), colour_of(file.backgroundcolor)
        self._sheets, self._paint_left = Sheets(tilesets, found), _MOST_PAINT

    def take(self, layers: Sequence[Placed]) -> list[Placed]:
        """Give the findings their picture. Returns the layers that it shows."""
        found, drawable = self._found, [*filter(self._is_drawable, layers)]
        shown = [each for each in drawable if each.layer.image or self._faces(each)]
        if len(shown) == 1 and self._is_plain_image(shown[0]):
            found.artwork = self._as_it_is(shown[0])
        elif shown := [each for each in shown if self._faces(each) or self._image(each)]:
            try:
                found.artwork = self._painted(shown)
            except _TooMuchError:
                found.left_out["the picture, which has too many tiles to draw"] += 1
        if not found.artwork:
            found.left_out += {"the background colour": bool(self._background)}
            return []
        for each in shown:
            if any((layer.parallaxx, layer.parallaxy) != (1, 1) for layer in each.lineage):
                found.left_out[f"the parallax of {each.label}"] += 1
            if any(self._tilesets.tile(gid).entry.animation for gid in self._faces(each)):
                found.left_out[f"the animation of {each.label}"] += 1
        return shown

    def _is_drawable(self, placed: Placed) -> bool:
        """What is not, and would be missed, is reported."""
        mode, layer = _mode(placed), placed.layer
        if not placed.is_visible:
            self._found.left_out += {f"{placed.label}, which is hidden": bool(layer.image)}
        elif layer.has_embedded_image:
            self._found.left_out[EMBEDDED] = 1
        elif mode not in (_NORMAL, *BLENDS) and layer.type != "group":
            self._found.left_out[
                f"the look of {placed.label}, whose blend mode is {mode[:40]}"
            ] += 1
        else:
            return True
        return False

    def _faces(self, placed: Placed) -> list[int]:
        """The tiles that it shows, and whose pictures can be had."""
        gids = np.unique(placed.cells.gids).tolist() if placed.cells else []
        gids += [each.gid for each in placed.things if each.gid and each.visible]
        return [*filter(self._sheets.face, gids)]

    def _image(self, placed: Placed) -> Image.Image | None:
        name, clear = placed.layer.image, placed.layer.transparentcolor
        return self._sheets.sheet(self._path, name, clear) if name else None

    def _is_plain_image(self, placed: Placed) -> bool:
        layer = placed.layer
        is_altered = layer.repeatx or layer.repeaty or layer.transparentcolor or self._background
        return bool(layer.image) and not is_altered and tint_of(placed.lineage) == NO_TINT

    def _as_it_is(self, placed: Placed) -> Artwork | None:
        try:
            art = artwork_beside(self._path, placed.layer.image)
        except InvalidInputError as error:
            self._found.left_out[f"the picture {error}"[:300]] += 1
            return None
        at, size = (
            (x / self._square[0], y / self._square[1]) for x, y in (placed.offset, art.size)
        )
        return art._replace(at=shifted(at, self._corner, -1), size=size)

    def _painted(self, layers: Sequence[Placed]) -> Artwork:
        tiles = sum(len(each.cells.gids) for each in layers if each.cells)
        if tiles > MOST_TILES or max(self._found.size) > 10 * LONGEST_SIDE:
            raise _TooMuchError
        whole = Image.new("RGBA", self._size, self._background or 0)
        for placed in layers:
            if (mode := _mode(placed)) == _NORMAL:
                self._paint(placed, whole)
            else:
                self._spend(4 * whole.width * whole.height)
                self._paint(placed, own := Image.new("RGBA", self._size))
                whole = blended(whole, own, mode)
        whole.save(file := BytesIO(), "PNG", compress_level=3)
        return Artwork(file.getvalue(), ".png", (0, 0), self._found.size)

    def _paint(self, placed: Placed, onto: Image.Image) -> None:
        for picture, x, y in self._stamps(placed):
            self._spend(picture.width * picture.height)
            if -picture.width < x < onto.width and -picture.height < y < onto.height:
                onto.alpha_composite(picture, (x, y))

    def _stamps(self, placed: Placed) -> Iterator[_Stamp]:
        """From the bottom up."""
        if image := self._image(placed):
            yield self._repeated(image, placed)
        fitted: Callable[[int], _Stamp | None] = cache(lambda gid: self._first(gid, placed))
        cells = placed.cells.in_order(self._file.renderorder).listed() if placed.cells else ()
        for column, row, gid in cells:
            if stamp := fitted(gid):
                yield stamp[0], stamp[1] + column * self._step, stamp[2] + row * self._step
        is_as_listed = placed.layer.draworder == "index"
        for thing in placed.things if is_as_listed else sorted(placed.things, key=lambda t: t.y):
            if thing.gid and thing.visible and (face := self._sheets.face(thing.gid)):
                box = self._tilesets.tile(thing.gid).as_object(thing)
                yield self._fitted(face, box, placed, thing.rotation, thing.opacity)

    def _repeated(self, image: Image.Image, placed: Placed) -> _Stamp:
        """An image layer, carried right across the table each way that it repeats."""
        picture, *corner = self._fitted(image, shapely.box(0, 0, *image.size), placed)
        for axis, repeats in enumerate((placed.layer.repeatx, placed.layer.repeaty)):
            if repeats:
                # Each copy is placed exactly, as a rounded width would add up to a drift.
                squares = (np.arange(self._size[axis]) + 0.5) / self._step + self._corner[axis]
                along = (squares * self._square[axis] - placed.offset[axis]) / image.size[axis]
                picks = (along % 1 * picture.size[axis]).astype(int)
                self._spend(self._size[axis] * picture.size[1 - axis])
                picture = Image.fromarray(
                    np.take(np.asarray(picture), picks, 1 - axis, mode="clip")
                )
                corner[axis] = 0
        return picture, corner[0], corner[1]

    def _first(self, gid: int, placed: Placed) -> _Stamp | None:
        """A tile as it would be in the layer's first square."""
        face = self._sheets.face(gid)
        box = self._tilesets.tile(gid).on_layer(self._square)
        return self._fitted(face, box, placed) if face else None

    def _fitted(
        self,
        picture: Image.Image,
        box: BaseGeometry,
        placed: Placed,
        degrees: float = 0,
        opacity: float = 1,
    ) -> _Stamp:
        """Stretched over a box that is in the layer's pixels, and turned as that is."""
        across, down = (self._step / side for side in self._square)
        box = affinity.scale(affinity.translate(box, *placed.offset), across, down, origin=(0, 0))
        a, b, c = shapely.get_coordinates(box)[:3]  # From the top right corner, clockwise.
        width, height = max(round(dist(b, c)), 1), max(round(dist(a, b)), 1)
        self._spend(4 * (max(width, height) ** 2 if degrees else width * height))
        is_enlarged = width > picture.width
        way = Image.Resampling.NEAREST if is_enlarged else Image.Resampling.BOX
        picture = picture.resize((width, height), way).rotate(-degrees, expand=True)
        picture = tinted(picture, tint_of(placed.lineage, opacity))
        x, y = shifted((a + c) / 2, self._corner, -self._step)
        return picture, round(x - picture.width / 2), round(y - picture.height / 2)

    def _spend(self, area: int) -> None:
        self._paint_left -= max(area, _LEAST_COST)
        if self._paint_left < 0:
            raise _TooMuchError


def _mode(placed: Placed) -> str:
    return next((each.mode for each in placed.lineage if each.mode not in ("", _NORMAL)), _NORMAL)
