"""Terrain from a Tiled map's objects and tile layers. A tile is a square."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil, dist, floor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.files.disk import read_text
from game.files.documents import as_key
from game.files.importing import shapes
from game.files.importing.artwork import artwork_beside, companion
from game.files.importing.findings import Choices, Findings
from game.files.importing.foreign import read
from game.files.importing.guessing import is_actor, kind_called
from game.files.importing.tiled_file import Chunk, Layer, Named, Thing, TiledMap, parsed
from game.files.limits import MOST_EDGES
from game.geometry.board import Kind
from game.geometry.plane import Point, shifted

_TILE_ID = 0x0FFFFFFF  # The bits above these say how a tile is flipped.


class _Placed(NamedTuple):
    """A layer with what it inherits from the groups that it is in."""

    layer: Layer
    names: tuple[str, ...]
    offset: Point
    is_visible: bool


def read_tiled(data: dict[str, Any], path: Path, choices: Choices) -> Findings:
    file = read(TiledMap, data, path)
    if as_key(file.orientation) != "orthogonal":
        raise InvalidInputError(
            f"{path}: is {file.orientation[:40]}, and only an orthogonal Tiled map can be imported"
        )
    return _Reading(file, path, choices).findings()


class _Reading:
    def __init__(self, file: TiledMap, path: Path, choices: Choices) -> None:
        self._file, self._path, self._choices = file, path, choices
        self._found = Findings((file.width, file.height))
        self._layers = list(_flattened(file.layers, (), (0, 0), True))
        self._terrain: list[tuple[Kind, BaseGeometry, str]] = []
        self._nameless: list[BaseGeometry] = []
        self._template = cache(self._read_template)

    def findings(self) -> Findings:
        found = self._found
        if sum(len(each.layer.objects) for each in self._layers) > MOST_EDGES:
            raise InvalidInputError(f"{self._path}: has over {MOST_EDGES} objects, the limit")
        for each in self._layers:
            self._take_objects(each)
        drawn = {kind for kind, _, _ in self._terrain}
        for each in self._layers:
            if each.layer.type == "tilelayer":
                self._take_tiles(each, drawn)
        if self._terrain:
            found.left_out += {"a shape with no name": len(self._nameless)}
        else:
            found.guessed += {"a shape with no name is solid": len(self._nameless)}
            self._terrain = [(Kind.WALL, shape, "") for shape in self._nameless]
        left, top = self._fit() if self._file.infinite else (0, 0)
        for kind, shape, name in self._terrain:
            shapes.add(found, kind, affinity.translate(shape, -left, -top), name)
        for each in self._layers:
            if each.layer.image:
                self._take_picture(each, (-left, -top))
        return found

    def _take_objects(self, placed: _Placed) -> None:
        things = [each for each in map(self._whole, placed.layer.objects) if each]
        # Where some objects say that they are terrain, the names of the rest say that they are not.
        names_tell = any(kind_called(each.name) or kind_called(each.family) for each in things)
        for thing in things:
            own = tuple(filter(None, (thing.name, thing.family)))
            is_apart = any(map(is_actor, own)) or (names_tell and bool(own))
            shape, what = self._shape(thing, placed.offset), repr((*own, *placed.names, "")[0])
            clues = (*own, *_flags(thing), *(() if is_apart else placed.names))
            chosen = self._choices.named_among(*own, *placed.names)
            clue = next((each for each in clues if kind_called(each)), "")
            kind = self._choices.kind(chosen) if chosen else kind_called(clue)
            if shape is None:
                self._found.left_out["a point, a text or an empty shape"] += 1
            elif not (chosen or (thing.visible and placed.is_visible)):
                self._found.left_out[f"{what}, which is hidden"] += 1
            elif kind:
                self._terrain.append((kind, shape, thing.name * (not kind_called(thing.name))))
                self._found.guessed += {f"{clue!r} is {_called(kind)}": not chosen}
            elif own or chosen or thing.gid:
                self._found.left_out[f"an object of {what}" if not own else what] += 1
            else:
                self._nameless.append(shape)

    def _take_tiles(self, placed: _Placed, drawn: set[Kind]) -> None:
        """Tiles are only the look of any terrain that objects have already given the shape of."""
        layer, what = placed.layer, f"the tile layer {placed.layer.name!r}"
        chosen = self._choices.named_among(*placed.names)
        guess = next(filter(None, map(kind_called, placed.names)), None)
        kind = self._choices.kind(chosen) if chosen else guess
        if not kind or not (chosen or (placed.is_visible and kind not in drawn)):
            self._found.left_out[what + ", which is hidden" * (not placed.is_visible)] += 1
            return
        try:
            rows = [each for chunk in layer.chunks or [layer] for each in _runs(layer, chunk)]
        except ValueError as error:
            self._found.left_out[f"{what}, because {str(error)[:100]}"] += 1
            return
        if len(rows) > MOST_EDGES:
            raise InvalidInputError(f"{self._path}: {what} has over {MOST_EDGES} edges, the limit")
        area = shapely.union_all(rows).simplify(0)
        area = affinity.translate(area, *self._in_squares(placed.offset))
        self._terrain += [(kind, part, "") for part in shapely.get_parts(area)]
        self._found.guessed += {f"{what} is {_called(kind)}": not chosen}

    def _take_picture(self, placed: _Placed, by: Point) -> None:
        if self._found.artwork or not placed.is_visible:
            self._found.left_out[f"the image layer {placed.layer.name!r}"] += 1
            return
        try:
            art = artwork_beside(self._path, placed.layer.image)
        except InvalidInputError as error:
            self._found.left_out[str(error)] += 1
        else:
            at = shifted(self._in_squares(placed.offset), by)
            self._found.artwork = art._replace(at=at, size=self._in_squares(art.size))

    def _fit(self) -> Point:
        """An infinite map is as large as what is on it. Returns its top left corner."""
        chunks = [each for placed in self._layers for each in placed.layer.chunks]
        boxes = [shapely.box(c.x, c.y, c.x + c.width, c.y + c.height) for c in chunks]
        if not (drawn := [*boxes, *(shape for _, shape, _ in self._terrain)]):
            return 0, 0
        left, top, right, bottom = shapely.total_bounds(drawn).tolist()
        self._found.size = ceil(right) - floor(left), ceil(bottom) - floor(top)
        self._found.guessed["the infinite map ends where its tiles and objects do"] += 1
        return floor(left), floor(top)

    def _whole(self, thing: Thing) -> Thing | None:
        """With what its template gives. Without that, only an outline of its own can be trusted."""
        if not thing.template:
            return thing
        try:
            template = self._template(thing.template)
        except InvalidInputError as error:
            if thing.polygon or thing.polyline:
                return thing
            self._found.left_out[f"an object whose template is {error}"] += 1
            return None
        own = {name: getattr(thing, name) for name in thing.model_fields_set}
        return template.model_copy(
            update=own | {"properties": template.properties | thing.properties}
        )

    def _read_template(self, name: str) -> Thing:
        path = companion(self._path, name)
        return read(Thing, parsed(read_text(path), path).get("object"), path)

    def _shape(self, thing: Thing, offset: Point) -> BaseGeometry | None:
        if (shape := self._outline(thing)) is None:
            return None
        shape = affinity.rotate(shape, thing.rotation, origin=(0, 0))
        shape = affinity.translate(shape, *shifted((thing.x, thing.y), offset))
        return affinity.scale(shape, *self._in_squares((1, 1)), origin=(0, 0))

    def _outline(self, thing: Thing) -> BaseGeometry | None:
        """In pixels, round the object's own x and y."""
        if points := [(each.x, each.y) for each in thing.polygon or thing.polyline or ()]:
            is_closed = thing.polygon or dist(points[0], points[-1]) < 1
            if is_closed and len(set(points)) > 2:
                return shapely.Polygon(points)
            return shapely.LineString(points) if len(set(points)) > 1 else None
        width, height = thing.width, thing.height
        if thing.gid:
            width, height = width or self._file.tilewidth, height or self._file.tileheight
            x, y = self._anchor(thing.gid & _TILE_ID)
            return shapely.box(-x * width, -y * height, (1 - x) * width, (1 - y) * height)
        if thing.point or thing.text or not (width or height):
            return None
        if not (width and height):
            return shapely.LineString([(0, 0), (width, height)])
        if thing.ellipse:
            circle = shapely.Point(0.5, 0.5).buffer(0.5, quad_segs=5)
            return affinity.scale(circle, width, height, origin=(0, 0))
        if thing.capsule:
            r = min(abs(width), abs(height)) / 2
            return shapely.LineString([(r, r), (width - r, height - r)]).buffer(r, quad_segs=5)
        return shapely.box(0, 0, width, height)

    def _anchor(self, gid: int) -> Point:
        """Where in its box a tile object's x and y are."""
        tilesets = [each for each in self._file.tilesets if each.firstgid <= gid]
        where = max(tilesets, key=lambda each: each.firstgid).objectalignment if tilesets else ""
        if where in ("", "unspecified"):
            return 0, 1
        x = 0 if "left" in where else 1 if "right" in where else 0.5
        return x, 0 if "top" in where else 1 if "bottom" in where else 0.5

    def _in_squares(self, pixels: Point) -> Point:
        return pixels[0] / self._file.tilewidth, pixels[1] / self._file.tileheight


def _flattened(
    layers: Sequence[Layer], names: tuple[str, ...], offset: Point, is_visible: bool
) -> Iterator[_Placed]:
    for layer in layers:
        own = tuple(filter(None, (layer.name, layer.family, *_flags(layer))))
        at = shifted(offset, (layer.offsetx, layer.offsety))
        placed = _Placed(layer, (*own, *names), at, is_visible and layer.visible)
        yield placed
        yield from _flattened(layer.layers, *placed[1:])


def _called(kind: Kind) -> str:
    return "solid" if kind is Kind.WALL else kind


def _flags(named: Named) -> list[str]:
    """The names of its properties that are switched on, such as `collidable`."""
    return [name for name, value in named.properties.items() if value is True or value == "true"]


def _runs(layer: Layer, chunk: Chunk) -> list[shapely.Polygon]:
    """A box for each unbroken run of tiles in a row."""
    steps = np.diff(layer.filled(chunk).astype(int), axis=1, prepend=0, append=0)
    (rows, starts), (_, ends) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    x, y = (chunk.x, chunk.y) if chunk is not layer else (0, 0)
    return list(shapely.box(starts + x, rows + y, ends + x, rows + y + 1))
