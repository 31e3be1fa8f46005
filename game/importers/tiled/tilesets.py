"""What a Tiled map's tilesets say of each tile: its names, its size and its collision shapes."""

from bisect import bisect_right
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.formats.disk import read_text
from game.geometry.plane import Point
from game.importers.artwork import companion
from game.importers.findings import Findings
from game.importers.parsing import read
from game.importers.tiled.classifying import is_intangible
from game.importers.tiled.file import Named, Thing, TiledMap, TileEntry, Tileset, parsed
from game.importers.tiled.objects import in_place, shape_of

# A tile's number carries its flips in its top bits. They are applied from the last to the first.
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_NUMBER = (1 << 28) - 1
_FLIPS = {DIAGONAL: (0, 1, 1, 0, 0, 0), ACROSS: (-1, 0, 0, 1, 1, 0), DOWN: (1, 0, 0, -1, 0, 1)}
_WHOLE = shapely.box(0, 0, 1, 1)
_PLAIN = TileEntry()


class Tile(NamedTuple):
    gid: int
    tileset: Tileset
    home: Path
    """The file from which its picture's path begins."""
    entry: TileEntry
    size: Point
    """Its picture's, in pixels, turned as it is."""
    solids: list[BaseGeometry]
    """Its collision shapes, flipped as it is, on a tile of size 1."""

    @property
    def number(self) -> int:
        """Within its tileset."""
        return (self.gid & _NUMBER) - self.tileset.firstgid

    def shown_by(self, thing: Thing) -> Named:
        """An object has its tile's class and properties, unless it has its own."""
        own = {"family": thing.family or self.entry.family}
        return thing.model_copy(
            update=own | {"properties": self.entry.properties | thing.properties}
        )

    def on_layer(self, square: Point, shape: BaseGeometry = _WHOLE) -> BaseGeometry:
        """A part of it, in pixels, when it stands on the bottom left of a layer's first square."""
        box = square if self.tileset.tilerendersize == "grid" else self.size
        return affinity.translate(self._filling(box, shape), 0, square[1] - box[1])

    def as_object(self, thing: Thing, shape: BaseGeometry = _WHOLE) -> BaseGeometry:
        """A part of it, in pixels, when an object shows it."""
        width, height = thing.width or self.size[0], thing.height or self.size[1]
        (x, y), filled = self._anchor, self._filling((width, height), shape)
        return in_place(affinity.translate(filled, -x * width, -y * height), thing)

    def _filling(self, box: Point, shape: BaseGeometry) -> BaseGeometry:
        """From the top left corner of a box of that size."""
        (width, height), offset = self.size, self.tileset.tileoffset
        across, down = box[0] / width, box[1] / height
        if self.tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        left = (box[0] - width * across) / 2 + offset.x * across
        top = (box[1] - height * down) / 2 + offset.y * down
        return affinity.affine_transform(shape, (width * across, 0, 0, height * down, left, top))

    @property
    def _anchor(self) -> Point:
        """Where in its box an object's x and y are."""
        if (where := self.tileset.objectalignment) in ("", "unspecified"):
            return 0, 1
        x = 0 if "left" in where else 1 if "right" in where else 0.5
        return x, 0 if "top" in where else 1 if "bottom" in where else 0.5


class Tilesets:
    """One that cannot be had is reported, and its tiles are plain squares."""

    def __init__(self, file: TiledMap, path: Path, found: Findings) -> None:
        self._square, self._path, self._found = (file.tilewidth, file.tileheight), path, found
        self._listed = sorted([Tileset(firstgid=0), *file.tilesets], key=lambda each: each.firstgid)
        self._opened, self._read = cache(self._open), cache(self._read_file)
        self.tile = cache(self._tile)

    def renumbered(self, gid: int, theirs: Tileset) -> int:
        """A template numbers its tile in its own way. If the map lacks it, it is a plain one."""
        name = PureWindowsPath(theirs.source).name
        ours = next((t for t in self._listed if PureWindowsPath(t.source).name == name), None)
        return gid and (gid - theirs.firstgid + ours.firstgid if name and ours else _NUMBER)

    def _tile(self, gid: int) -> Tile:
        index = bisect_right(self._listed, gid & _NUMBER, key=lambda each: each.firstgid) - 1
        tileset, home = self._opened(index)
        entry = tileset.tiles.get((gid & _NUMBER) - tileset.firstgid, _PLAIN)
        width = entry.width or entry.imagewidth or tileset.tilewidth or self._square[0]
        height = entry.height or entry.imageheight or tileset.tileheight or self._square[1]
        outlines = (shape_of(each) for each in entry.objectgroup.objects if not is_intangible(each))
        solids = [
            affinity.scale(shape, 1 / width, 1 / height, origin=(0, 0))
            for shape in filter(None, outlines)
        ]
        for flip in (matrix for bit, matrix in _FLIPS.items() if gid & bit):
            solids = [affinity.affine_transform(each, flip) for each in solids]
        size = (height, width) if gid & DIAGONAL else (width, height)
        return Tile(gid, tileset, home, entry, size, solids)

    def _open(self, index: int) -> tuple[Tileset, Path]:
        listed = self._listed[index]
        if not (listed.source and (found := self._read(listed.source))):
            return listed, self._path
        return found[0].model_copy(update={"firstgid": listed.firstgid}), found[1]

    def _read_file(self, name: str) -> tuple[Tileset, Path] | None:
        try:
            path = companion(self._path, name)
            return read(Tileset, parsed(read_text(path), path), path), path
        except InvalidInputError as error:
            self._found.left_out[f"the tileset {error}"[:300]] += 1
            return None
