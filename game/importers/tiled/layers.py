"""A Tiled map's layers as one list, each with its tiles read and its templates filled in."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import InvalidInputError
from game.formats.disk import read_text
from game.formats.limits import MOST_EDGES, MOST_TILE_LAYERS, MOST_TILES, MOST_TILES_IN_ALL
from game.geometry.plane import Point, shifted
from game.importers.artwork import companion
from game.importers.findings import Findings
from game.importers.parsing import read
from game.importers.tiled.file import Layer, Template, Thing, TiledMap, parsed
from game.importers.tiled.tile_data import Cells, cells_of, squares_in
from game.importers.tiled.tilesets import Tilesets


class Placed(NamedTuple):
    """A layer with what it inherits from the groups that it is in."""

    layer: Layer
    lineage: tuple[Layer, ...] = ()
    """Itself, and then those groups from the inside out."""
    offset: Point = (0, 0)
    """In pixels."""
    things: Sequence[Thing] = ()
    cells: Cells | None = None

    @property
    def is_visible(self) -> bool:
        return all(each.visible for each in self.lineage)

    @property
    def label(self) -> str:
        return f"the {self.layer.type.removesuffix('layer')} layer {self.layer.name[:60]!r}"


def layers_of(file: TiledMap, path: Path, tilesets: Tilesets, found: Findings) -> list[Placed]:
    """From the bottom up."""
    layers = list(_flattened(file.layers, Placed(Layer()), (file.tilewidth, file.tileheight)))
    if sum(len(each.layer.objects) for each in layers) > MOST_EDGES:
        raise InvalidInputError(f"{path}: has over {MOST_EDGES} objects, the limit")
    sizes = [squares_in(each.layer) for each in layers if each.layer.type == "tilelayer"]
    if len(sizes) > MOST_TILE_LAYERS:
        raise InvalidInputError(f"{path}: has over {MOST_TILE_LAYERS} tile layers, the limit")
    if sum(size for size in sizes if size <= MOST_TILES) > MOST_TILES_IN_ALL:
        raise InvalidInputError(f"{path}: has over {MOST_TILES_IN_ALL} tiles in all, the limit")
    templates = _Templates(path, tilesets, found)
    return [
        each._replace(
            things=[*filter(None, map(templates.whole, each.layer.objects))],
            cells=_cells(each, found),
        )
        for each in layers
    ]


def _flattened(layers: Sequence[Layer], group: Placed, square: Point) -> Iterator[Placed]:
    for layer in layers:
        offset = shifted(group.offset, _offset(layer, square))
        yield (placed := Placed(layer, (layer, *group.lineage), offset))
        yield from _flattened(layer.layers, placed, square)


def _offset(layer: Layer, square: Point) -> Point:
    """Old files move an image by its x and y, in pixels, and a tile layer by its own, in tiles."""
    offset = layer.offsetx, layer.offsety
    if layer.type == "imagelayer" and not any(offset):
        return layer.x, layer.y
    if layer.type == "tilelayer":
        return shifted(offset, (layer.x * square[0], layer.y * square[1]))
    return offset


def _cells(placed: Placed, found: Findings) -> Cells | None:
    try:
        return cells_of(placed.layer) if placed.layer.type == "tilelayer" else None
    except ValueError as error:
        found.left_out[f"{placed.label}, because {error}"] += 1
        return None


class _Templates:
    def __init__(self, path: Path, tilesets: Tilesets, found: Findings) -> None:
        self._path, self._tilesets, self._found = path, tilesets, found
        self._named = cache(self._read)

    def whole(self, thing: Thing) -> Thing | None:
        """With what its template gives. Without that, only an outline of its own can be trusted."""
        if not thing.template:
            return thing
        if isinstance(template := self._named(thing.template), InvalidInputError):
            if thing.polygon or thing.polyline:
                return thing
            self._found.left_out[f"an object whose template is {template}"] += 1
            return None
        own = {name: getattr(thing, name) for name in thing.model_fields_set}
        return template.model_copy(
            update=own | {"properties": template.properties | thing.properties}
        )

    def _read(self, name: str) -> Thing | InvalidInputError:
        try:
            path = companion(self._path, name)
            template = read(Template, parsed(read_text(path), path), path)
        except InvalidInputError as error:
            return error
        gid = self._tilesets.renumbered(template.object.gid, template.tileset)
        return template.object.model_copy(update={"gid": gid})
