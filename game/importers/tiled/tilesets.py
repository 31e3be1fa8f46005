"""Looking up a tile in a Tiled map's tilesets: its names, its size and its collision shapes."""

from bisect import bisect_right
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.geometry.plane import Point
from game.importers.linked_files import find_linked_file
from game.importers.parsing import read_file, validate
from game.importers.result import ImportResult
from game.importers.tiled.classifying import is_intangible
from game.importers.tiled.objects import shape_of, to_layer
from game.importers.tiled.schema import TiledElement, TiledMap, TiledObject, TileEntry, Tileset

# A gid, or global tile id, has the tile's flips in its top bits. The diagonal is applied first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_ID_MASK = (1 << 28) - 1
_FLIPS = {
    FLIP_DIAGONAL: (0, 1, 1, 0, 0, 0),
    FLIP_X: (-1, 0, 0, 1, 1, 0),
    FLIP_Y: (1, 0, 0, -1, 0, 1),
}
_UNIT_SQUARE = shapely.box(0, 0, 1, 1)
_NO_ENTRY = TileEntry()


class Tile(NamedTuple):
    gid: int
    local_id: int
    tileset: Tileset
    tileset_file: Path
    """Its image's path is relative to this."""
    entry: TileEntry
    size: Point
    """Of its image, in pixels, after any diagonal flip."""
    collision_shapes: list[BaseGeometry]
    """Flipped with the tile, and scaled to the unit square."""

    def inherited_by(self, obj: TiledObject) -> TiledElement:
        """The object with this tile's class and properties, where it has none of its own."""
        own = {"class_name": obj.class_name or self.entry.class_name}
        return obj.model_copy(update=own | {"properties": self.entry.properties | obj.properties})

    def on_layer(self, square: Point, shape: BaseGeometry = _UNIT_SQUARE) -> BaseGeometry:
        """A shape on the tile, in pixels, when the tile is in a layer's first square."""
        box = square if self.tileset.tilerendersize == "grid" else self.size
        return affinity.translate(self._fitted(box, shape), 0, square[1] - box[1])

    def as_object(self, obj: TiledObject, shape: BaseGeometry = _UNIT_SQUARE) -> BaseGeometry:
        """A shape on the tile, in pixels, when the tile is placed as an object."""
        width, height = obj.width or self.size[0], obj.height or self.size[1]
        (x, y), fitted = self._anchor, self._fitted((width, height), shape)
        return to_layer(affinity.translate(fitted, -x * width, -y * height), obj)

    def _fitted(self, box: Point, shape: BaseGeometry) -> BaseGeometry:
        """A shape on the tile, when the tile is drawn in a box of this size at the origin."""
        (width, height), offset = self.size, self.tileset.tileoffset
        across, down = box[0] / width, box[1] / height
        if self.tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        left = (box[0] - width * across) / 2 + offset.x * across
        top = (box[1] - height * down) / 2 + offset.y * down
        return affinity.affine_transform(shape, (width * across, 0, 0, height * down, left, top))

    @property
    def _anchor(self) -> Point:
        """Where an object's x and y are in its box, as fractions of the box."""
        if (where := self.tileset.objectalignment) in ("", "unspecified"):
            return 0, 1
        x = 0 if "left" in where else 1 if "right" in where else 0.5
        return x, 0 if "top" in where else 1 if "bottom" in where else 0.5


class Tilesets:
    """A tileset that cannot be read is reported, and its tiles become plain squares."""

    def __init__(self, file: TiledMap, path: Path, result: ImportResult) -> None:
        self._square, self._path, self._result = (file.tilewidth, file.tileheight), path, result
        self._listed = sorted([Tileset(firstgid=0), *file.tilesets], key=lambda each: each.firstgid)
        self.tile, self._read = cache(self._tile), cache(self._read_file)

    def renumbered(self, gid: int, theirs: Tileset) -> int:
        """Convert a template's gid to the map's. If the map lacks its tileset, it is plain."""
        name = PureWindowsPath(theirs.source).name
        ours = next((t for t in self._listed if PureWindowsPath(t.source).name == name), None)
        return gid and (gid - theirs.firstgid + ours.firstgid if name and ours else _ID_MASK)

    def _tile(self, gid: int) -> Tile:
        index = bisect_right(self._listed, gid & _ID_MASK, key=lambda each: each.firstgid) - 1
        listed = self._listed[index]
        external = self._read(listed.source) if listed.source else None
        tileset, tileset_file = external or (listed, self._path)
        local_id = (gid & _ID_MASK) - listed.firstgid
        entry = tileset.tiles.get(local_id, _NO_ENTRY)
        width = entry.width or entry.imagewidth or tileset.tilewidth or self._square[0]
        height = entry.height or entry.imageheight or tileset.tileheight or self._square[1]
        outlines = (shape_of(each) for each in entry.objectgroup.objects if not is_intangible(each))
        collision_shapes = [
            affinity.scale(shape, 1 / width, 1 / height, origin=(0, 0))
            for shape in filter(None, outlines)
        ]
        for flip in (matrix for bit, matrix in _FLIPS.items() if gid & bit):
            collision_shapes = [affinity.affine_transform(each, flip) for each in collision_shapes]
        size = (height, width) if gid & FLIP_DIAGONAL else (width, height)
        return Tile(gid, local_id, tileset, tileset_file, entry, size, collision_shapes)

    def _read_file(self, name: str) -> tuple[Tileset, Path] | None:
        try:
            path = find_linked_file(self._path, name)
            return validate(Tileset, read_file(path), path), path
        except InvalidInputError as error:
            self._result.note_unreadable(f"the tileset {error}")
            return None
