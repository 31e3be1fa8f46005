"""Rendering a Tiled map's tiles and image layers as the table's picture."""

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
from game.importers.linked_files import read_linked_picture
from game.importers.result import ImportedPicture, ImportResult
from game.importers.tiled.colours import BLENDS, NO_TINT, blended, parse_colour, tint_of, tinted
from game.importers.tiled.layers import FlatLayer
from game.importers.tiled.schema import TiledMap
from game.importers.tiled.tile_images import EMBEDDED, TileImages
from game.importers.tiled.tilesets import Tilesets

_LONGEST_PICTURE = 3072  # In pixels.
_LARGEST_SCALE = 64  # Pixels to a square. Small tiles are enlarged, so that they do not blur.
_LEAST_COST = 20**2  # Painting a tile takes as long as this many pixels, however small it is.
_PIXEL_BUDGET = MOST_TILES * _LEAST_COST + 4 * _LONGEST_PICTURE**2
_MOST_SQUARES_A_SIDE = 10 * LONGEST_SIDE
_NORMAL = "normal"

_Sprite = tuple[Image.Image, int, int]
"""A picture, and where its top left corner goes."""


class _OverBudgetError(Exception):
    """Painting it would take too long."""


class PictureRenderer:
    def __init__(
        self, file: TiledMap, path: Path, tilesets: Tilesets, corner: Point, result: ImportResult
    ) -> None:
        """`corner` is the table's top left, in squares."""
        self._file, self._path, self._tilesets, self._result = file, path, tilesets, result
        self._square, self._corner = (file.tilewidth, file.tileheight), corner
        self._scale = max(min(_LARGEST_SCALE, int(_LONGEST_PICTURE / max(*result.size, 1))), 1)
        width, height = (max(round(side * self._scale), 1) for side in result.size)
        self._size, self._background = (width, height), parse_colour(file.backgroundcolor)
        self._images, self._budget = TileImages(tilesets, result), _PIXEL_BUDGET

    def render(self, layers: Sequence[FlatLayer]) -> list[FlatLayer]:
        """Set the result's picture, and return the layers that are in it."""
        result, drawable = self._result, [*filter(self._is_drawable, layers)]
        shown = [each for each in drawable if each.layer.image or self._visible_gids(each)]
        if len(shown) == 1 and self._is_plain_image(shown[0]):
            result.picture = self._unaltered(shown[0])
        elif shown := [each for each in shown if self._visible_gids(each) or self._image(each)]:
            try:
                result.picture = self._painted(shown)
            except _OverBudgetError:
                result.left_out["the picture, which has too many tiles to draw"] += 1
        if not result.picture:
            result.left_out += {"the background colour": bool(self._background)}
            return []
        for each in shown:
            if any((layer.parallaxx, layer.parallaxy) != (1, 1) for layer in each.lineage):
                result.left_out[f"the parallax of {each.label}"] += 1
            if any(self._tilesets.tile(gid).entry.animation for gid in self._visible_gids(each)):
                result.left_out[f"the animation of {each.label}"] += 1
        return shown

    def _is_drawable(self, flat: FlatLayer) -> bool:
        """A layer that is not drawable is reported, if it would be missed."""
        mode, layer = _blend_mode(flat), flat.layer
        if not flat.is_visible:
            self._result.left_out += {f"{flat.label}, which is hidden": bool(layer.image)}
        elif layer.has_embedded_image:
            self._result.left_out[EMBEDDED] = 1
        elif mode not in (_NORMAL, *BLENDS) and layer.type != "group":
            note = f"the look of {flat.label}, whose blend mode is {mode[:40]}"
            self._result.left_out[note] += 1
        else:
            return True
        return False

    def _visible_gids(self, flat: FlatLayer) -> list[int]:
        """The layer's visible tiles whose images can be read."""
        gids = np.unique(flat.cells.gids).tolist() if flat.cells else []
        gids += [each.gid for each in flat.objects if each.gid and each.visible]
        return [*filter(self._images.tile, gids)]

    def _image(self, flat: FlatLayer) -> Image.Image | None:
        name, clear = flat.layer.image, flat.layer.transparentcolor
        return self._images.image(self._path, name, clear) if name else None

    def _is_plain_image(self, flat: FlatLayer) -> bool:
        layer = flat.layer
        is_altered = layer.repeatx or layer.repeaty or layer.transparentcolor or self._background
        return bool(layer.image) and not is_altered and tint_of(flat.lineage) == NO_TINT

    def _unaltered(self, flat: FlatLayer) -> ImportedPicture | None:
        try:
            picture = read_linked_picture(self._path, flat.layer.image)
        except InvalidInputError as error:
            self._result.note_unreadable(f"the picture {error}")
            return None
        width, height = self._square
        at, size = ((x / width, y / height) for x, y in (flat.offset, picture.size))
        return picture._replace(at=shifted(at, self._corner, -1), size=size)

    def _painted(self, layers: Sequence[FlatLayer]) -> ImportedPicture:
        tiles = sum(len(each.cells.gids) for each in layers if each.cells)
        if tiles > MOST_TILES or max(self._result.size) > _MOST_SQUARES_A_SIDE:
            raise _OverBudgetError
        canvas = Image.new("RGBA", self._size, self._background or 0)
        for flat in layers:
            if (mode := _blend_mode(flat)) == _NORMAL:
                self._paint(flat, canvas)
            else:
                self._spend(4 * canvas.width * canvas.height)
                self._paint(flat, own := Image.new("RGBA", self._size))
                canvas = blended(canvas, own, mode)
        canvas.save(file := BytesIO(), "PNG", compress_level=3)
        return ImportedPicture(file.getvalue(), ".png", (0, 0), self._result.size)

    def _paint(self, flat: FlatLayer, onto: Image.Image) -> None:
        for picture, x, y in self._sprites(flat):
            self._spend(picture.width * picture.height)
            if -picture.width < x < onto.width and -picture.height < y < onto.height:
                onto.alpha_composite(picture, (x, y))

    def _sprites(self, flat: FlatLayer) -> Iterator[_Sprite]:
        """In drawing order."""
        if image := self._image(flat):
            yield self._repeated(image, flat)
        fitted: Callable[[int], _Sprite | None] = cache(lambda gid: self._tile_sprite(gid, flat))
        cells = flat.cells.in_order(self._file.renderorder).as_tuples() if flat.cells else ()
        for column, row, gid in cells:
            if sprite := fitted(gid):
                yield sprite[0], sprite[1] + column * self._scale, sprite[2] + row * self._scale
        is_as_listed = flat.layer.draworder == "index"
        for obj in flat.objects if is_as_listed else sorted(flat.objects, key=lambda t: t.y):
            if obj.gid and obj.visible and (image := self._images.tile(obj.gid)):
                box = self._tilesets.tile(obj.gid).as_object(obj)
                yield self._fitted(image, box, flat, obj.rotation, obj.opacity)

    def _repeated(self, image: Image.Image, flat: FlatLayer) -> _Sprite:
        """An image layer, tiled across the table along each axis on which it repeats."""
        picture, *corner = self._fitted(image, shapely.box(0, 0, *image.size), flat)
        for axis, repeats in enumerate((flat.layer.repeatx, flat.layer.repeaty)):
            if repeats:
                # Each copy is placed exactly, as a rounded width would add up to a drift.
                squares = (np.arange(self._size[axis]) + 0.5) / self._scale + self._corner[axis]
                along = (squares * self._square[axis] - flat.offset[axis]) / image.size[axis]
                picks = (along % 1 * picture.size[axis]).astype(int)
                self._spend(self._size[axis] * picture.size[1 - axis])
                pixels = np.take(np.asarray(picture), picks, 1 - axis, mode="clip")
                picture = Image.fromarray(pixels)
                corner[axis] = 0
        return picture, corner[0], corner[1]

    def _tile_sprite(self, gid: int, flat: FlatLayer) -> _Sprite | None:
        """A tile, placed in the layer's first square."""
        image = self._images.tile(gid)
        box = self._tilesets.tile(gid).on_layer(self._square)
        return self._fitted(image, box, flat) if image else None

    def _fitted(
        self,
        picture: Image.Image,
        box: BaseGeometry,
        flat: FlatLayer,
        degrees: float = 0,
        opacity: float = 1,
    ) -> _Sprite:
        """Stretch, rotate and tint a picture to cover a box that is in the layer's pixels."""
        across, down = (self._scale / side for side in self._square)
        box = affinity.scale(affinity.translate(box, *flat.offset), across, down, origin=(0, 0))
        a, b, c = shapely.get_coordinates(box)[:3]  # From the top right corner, clockwise.
        width, height = max(round(dist(b, c)), 1), max(round(dist(a, b)), 1)
        self._spend(4 * (max(width, height) ** 2 if degrees else width * height))
        is_enlarged = width > picture.width
        resampling = Image.Resampling.NEAREST if is_enlarged else Image.Resampling.BOX
        picture = picture.resize((width, height), resampling).rotate(-degrees, expand=True)
        picture = tinted(picture, tint_of(flat.lineage, opacity))
        x, y = shifted((a + c) / 2, self._corner, -self._scale)
        return picture, round(x - picture.width / 2), round(y - picture.height / 2)

    def _spend(self, area: int) -> None:
        self._budget -= max(area, _LEAST_COST)
        if self._budget < 0:
            raise _OverBudgetError


def _blend_mode(flat: FlatLayer) -> str:
    return next((each.mode for each in flat.lineage if each.mode not in ("", _NORMAL)), _NORMAL)
