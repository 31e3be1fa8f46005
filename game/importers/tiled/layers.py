"""Flattening a Tiled map's groups into a list of layers, with tiles and templates resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.engine.errors import InvalidInputError
from game.formats.limits import MOST_EDGES, MOST_TILE_LAYERS, MOST_TILES, MOST_TILES_IN_ALL
from game.geometry.plane import Point, shifted
from game.importers.linked_files import find_linked_file
from game.importers.parsing import read_file, validate
from game.importers.result import ImportResult
from game.importers.tiled.schema import Layer, Template, TiledMap, TiledObject
from game.importers.tiled.tile_data import Cells, decode_cells, squares_in
from game.importers.tiled.tilesets import Tilesets


@dataclass(eq=False)
class FlatLayer:
    """A layer with what it inherits from the groups that it is in."""

    layer: Layer
    lineage: tuple[Layer, ...] = ()
    """The layer and then its groups, innermost first."""
    offset: Point = (0, 0)
    """In pixels."""
    objects: Sequence[TiledObject] = ()
    cells: Cells | None = None

    @property
    def is_visible(self) -> bool:
        return all(each.visible for each in self.lineage)

    @property
    def label(self) -> str:
        return f"the {self.layer.type.removesuffix('layer')} layer {self.layer.name[:60]!r}"


def flat_layers(
    file: TiledMap, path: Path, tilesets: Tilesets, result: ImportResult
) -> list[FlatLayer]:
    """In drawing order, the bottom one first."""
    layers = list(_flattened(file.layers, FlatLayer(Layer()), (file.tilewidth, file.tileheight)))
    if sum(len(each.layer.objects) for each in layers) > MOST_EDGES:
        raise InvalidInputError(f"{path}: has over {MOST_EDGES} objects, the limit")
    sizes = [squares_in(each.layer) for each in layers if each.layer.type == "tilelayer"]
    if len(sizes) > MOST_TILE_LAYERS:
        raise InvalidInputError(f"{path}: has over {MOST_TILE_LAYERS} tile layers, the limit")
    if sum(size for size in sizes if size <= MOST_TILES) > MOST_TILES_IN_ALL:
        raise InvalidInputError(f"{path}: has over {MOST_TILES_IN_ALL} tiles in all, the limit")
    templates = _Templates(path, tilesets, result)
    for flat in layers:
        flat.objects = [*filter(None, map(templates.resolve, flat.layer.objects))]
        try:
            flat.cells = decode_cells(flat.layer) if flat.layer.type == "tilelayer" else None
        except ValueError as error:
            result.left_out[f"{flat.label}, because {error}"] += 1
    return layers


def _flattened(layers: Sequence[Layer], group: FlatLayer, square: Point) -> Iterator[FlatLayer]:
    for layer in layers:
        offset = shifted(group.offset, _offset(layer, square))
        yield (flat := FlatLayer(layer, (layer, *group.lineage), offset))
        yield from _flattened(layer.layers, flat, square)


def _offset(layer: Layer, square: Point) -> Point:
    """Old files move an image by its x and y, in pixels, and a tile layer by its own, in tiles."""
    offset = layer.offsetx, layer.offsety
    if layer.type == "imagelayer" and not any(offset):
        return layer.x, layer.y
    if layer.type == "tilelayer":
        return shifted(offset, (layer.x * square[0], layer.y * square[1]))
    return offset


class _Templates:
    def __init__(self, path: Path, tilesets: Tilesets, result: ImportResult) -> None:
        self._path, self._tilesets, self._result = path, tilesets, result
        self._template = cache(self._read)

    def resolve(self, obj: TiledObject) -> TiledObject | None:
        """Fill an object in from its template. If that is missing, keep only an own outline."""
        if not obj.template:
            return obj
        if isinstance(template := self._template(obj.template), InvalidInputError):
            if obj.polygon or obj.polyline:
                return obj
            self._result.left_out[f"an object whose template is {template}"] += 1
            return None
        own = {name: getattr(obj, name) for name in obj.model_fields_set}
        own["properties"] = template.properties | obj.properties
        return template.model_copy(update=own)

    def _read(self, name: str) -> TiledObject | InvalidInputError:
        try:
            path = find_linked_file(self._path, name)
            template = validate(Template, read_file(path), path)
        except InvalidInputError as error:
            return error
        gid = self._tilesets.renumbered(template.object.gid, template.tileset)
        return template.object.model_copy(update={"gid": gid})
