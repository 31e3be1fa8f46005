"""Importing a Tiled map: terrain from its objects and tiles, and then its picture."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil, floor
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats.limits import MOST_EDGES
from game.geometry.board import DoorState, Kind
from game.geometry.plane import Point
from game.importers import shapes
from game.importers.kind_overrides import KindOverrides
from game.importers.openings import cut_fords, cut_openings, with_bridges
from game.importers.parsing import validate
from game.importers.result import ImportResult
from game.importers.shapes import TerrainShape
from game.importers.tiled import classifying
from game.importers.tiled.classifying import COLLISION_SHAPES, Guess, LayerContext, guess, names_of
from game.importers.tiled.door_states import door_state
from game.importers.tiled.layers import FlatLayer, flat_layers
from game.importers.tiled.objects import shape_of
from game.importers.tiled.picture import PictureRenderer
from game.importers.tiled.schema import TiledElement, TiledMap, TiledObject
from game.importers.tiled.tile_data import Cells
from game.importers.tiled.tilesets import Tile, Tilesets
from game.importers.tiled.tmx import check_nesting


def read_tiled(data: dict[str, Any], path: Path, overrides: KindOverrides) -> ImportResult:
    check_nesting(data["layers"], path)
    file = validate(TiledMap, data, path)
    if as_key(file.orientation) != "orthogonal":
        raise InvalidInputError(
            f"{path}: is {file.orientation[:40]}, and only an orthogonal Tiled map can be imported"
        )
    return _TiledImporter(file, path, overrides).run()


class _TiledImporter:
    def __init__(self, file: TiledMap, path: Path, overrides: KindOverrides) -> None:
        self._file, self._path, self._overrides = file, path, overrides
        self._square = file.tilewidth, file.tileheight
        self._result = ImportResult((file.width, file.height))
        self._tilesets = Tilesets(file, path, self._result)
        self._layers = flat_layers(file, path, self._tilesets, self._result)
        self._terrain: list[TerrainShape] = []
        self._from_objects: list[TerrainShape] = []
        self._nameless: list[BaseGeometry] = []
        self._bridges: list[TerrainShape] = []
        self._fords: list[BaseGeometry] = []
        self._points = 0
        """How many the terrain has so far."""

    def run(self) -> ImportResult:
        result = self._result
        for flat in self._layers:
            self._import_objects(flat)
        self._terrain += self._from_objects
        self._points = sum(shapes.count_points(each.shape) for each in self._terrain)
        unused = [flat for flat in self._layers if flat.cells and not self._import_tiles(flat)]
        if self._terrain:
            result.left_out += {"a shape with no name": len(self._nameless)}
        else:
            result.guessed += {"a shape with no name is solid": len(self._nameless)}
            self._terrain = [TerrainShape(Kind.WALL, shape) for shape in self._nameless]
        left, top = self._fit_table() if self._file.infinite else (0, 0)
        terrain = with_bridges(cut_fords(self._terrain, self._fords, result), self._bridges, result)
        for each in shapes.with_names(cut_openings(terrain, result)):
            moved = affinity.translate(each.shape, -left, -top)
            shapes.add_pieces(result, each._replace(shape=moved))
        renderer = PictureRenderer(self._file, self._path, self._tilesets, (left, top), result)
        painted = renderer.render(self._layers)
        for flat in unused:
            why = "" if flat.is_visible else ", which is hidden"
            why += ", but for its look" if flat in painted else ""
            result.left_out[flat.label + why] += 1
        return result

    def _override(self, *names: str, has_shapes: bool = False) -> Guess | None:
        """The user's kind for the first of these names that has one."""
        name = self._overrides.first_given(*names, COLLISION_SHAPES if has_shapes else "")
        return Guess(self._overrides.kind(name), name) if name else None

    def _import_objects(self, flat: FlatLayer) -> None:
        context, layers, result = LayerContext.of(flat.lineage), _names(flat), self._result
        is_mixed = classifying.is_mixed(flat.objects, context)
        for obj in flat.objects:
            tile = self._tilesets.tile(obj.gid) if obj.gid else None
            resolved = tile.inherited_by(obj) if tile else obj
            has_shapes = bool(tile and tile.collision_shapes)
            own = (*obj.name_and_class, *(tile.entry.name_and_class if tile else ()))
            override = self._override(*own, *names_of(resolved), *layers, has_shapes=has_shapes)
            kind, clue = override or guess(
                resolved, context, has_shapes=has_shapes, is_in_mixed_layer=is_mixed
            )
            in_pixels = (affinity.translate(s, *flat.offset) for s in _object_shapes(obj, tile))
            parts, what = [*map(self._in_squares, in_pixels)], repr((*own, *layers, "")[0])
            if not parts:
                result.left_out["a point, a text or an empty shape"] += 1
            elif not (override or (obj.visible and flat.is_visible)):
                result.left_out[f"{what}, which is hidden"] += 1
            elif kind:
                name, state = _piece_name(obj, kind), door_state(resolved, *flat.lineage)
                self._from_objects += [TerrainShape(kind, each, name, state) for each in parts]
                result.guessed += {f"{clue!r} is {_kind_name(kind)}": not override}
            elif not override and classifying.is_bridge(resolved if own else flat.layer):
                deck = shapely.union_all(shapely.make_valid(parts))
                self._bridges.append(TerrainShape(Kind.BRIDGE, deck, _piece_name(obj, Kind.BRIDGE)))
            elif own or override or tile or classifying.has_clues(resolved, context):
                result.left_out[what if own else f"an object of {what}"] += 1
                if not override and classifying.is_ford(resolved if own else flat.layer):
                    self._fords += parts
            else:
                self._nameless += parts

    def _import_tiles(self, flat: FlatLayer) -> bool:
        """Returns whether the layer gave any terrain."""
        assert flat.cells
        if override := self._override(*_names(flat)):
            if not (kind := override.kind):
                return False
            blocks = self._exposed(kind, flat.cells, flat).blocks()
            return self._add_terrain(kind, blocks, flat, door_state(*flat.lineage))
        if not flat.is_visible:
            return False
        has_bridges = self._import_bridge_tiles(flat.cells, flat)
        return self._import_each_tile(flat.cells, flat) or has_bridges

    def _import_bridge_tiles(self, cells: Cells, flat: FlatLayer) -> bool:
        if not self._is_bridge_layer(flat):
            tiles = map(self._tilesets.tile, np.unique(cells.gids).tolist())
            named = (tile for tile in tiles if classifying.is_bridge(tile.entry))
            cells = cells.with_gids(
                [t.gid for t in named if not self._override(*names_of(t.entry))]
            )
        decks = self._within_limit(cells.blocks(), flat) if len(cells.gids) else []
        self._bridges += [TerrainShape(Kind.BRIDGE, each) for each in decks]
        return bool(decks)

    def _is_bridge_layer(self, flat: FlatLayer) -> bool:
        if override := self._override(*_names(flat)):
            return override.kind is Kind.BRIDGE
        return classifying.is_bridge(flat.layer)

    def _import_each_tile(self, cells: Cells, flat: FlatLayer) -> bool:
        """In a layer that is named as terrain, each tile fills its whole square."""
        context, before = LayerContext.of(flat.lineage), len(self._terrain)
        layer_kind = context.kind
        gids = defaultdict[tuple[Kind, DoorState], list[int]](list)
        notes = defaultdict[Kind, set[str]](set)
        for tile in map(self._tilesets.tile, np.unique(cells.gids).tolist()):
            has_shapes = bool(tile.collision_shapes)
            override = self._override(*names_of(tile.entry), has_shapes=has_shapes)
            kind, clue = override or guess(tile.entry, context, is_tile=True, has_shapes=has_shapes)
            if kind:
                is_door = kind is Kind.DOOR
                state = door_state(tile.entry, *flat.lineage) if is_door else DoorState.SHUT
                gids[kind, state].append(tile.gid)
            if kind and not override:
                what = flat.label if kind is layer_kind else f"a tile with {clue!r}"
                notes[kind].add(f"{what} is {_kind_name(kind)}")
        for (kind, state), of_kind in gids.items():
            exposed = self._exposed(kind, cells.with_gids(of_kind), flat)
            if layer_kind and notes[kind] and self._is_traced(kind, exposed.runs(), flat):
                continue
            parts = exposed.blocks() if layer_kind else self._tile_shapes(exposed)
            if self._add_terrain(kind, parts, flat, state):
                self._result.guessed |= Counter(sorted(notes[kind]))
        return len(self._terrain) > before

    def _exposed(self, kind: Kind, cells: Cells, flat: FlatLayer) -> Cells:
        """Drop water that is covered. It is often laid under the whole map, with land on top."""
        for above in self._layers[self._layers.index(flat) + 1 :] if kind is Kind.WATER else ():
            is_land = classifying.is_dry_land(above.layer) and not self._is_bridge_layer(above)
            if above.cells and above.is_visible and is_land:
                cells = cells.without(above.cells)
        return cells

    def _is_traced(self, kind: Kind, runs: Sequence[BaseGeometry], flat: FlatLayer) -> bool:
        """Whether objects already outline this terrain, so that its tiles are only a picture."""
        x, y = self._squares(flat.offset)
        alike = [affinity.translate(s.shape, -x, -y) for s in self._from_objects if s.kind is kind]
        if not (alike and runs):
            return False
        touched, _ = shapely.STRtree(alike).query(np.array(runs), "intersects")
        return len(set(touched)) > len(runs) / 2

    def _tile_shapes(self, cells: Cells) -> list[BaseGeometry]:
        """Each tile's collision shapes, or else its square."""
        by_gid = {}
        for tile in map(self._tilesets.tile, np.unique(cells.gids).tolist()):
            in_pixels = (tile.on_layer(self._square, each) for each in tile.collision_shapes)
            parts = [*map(self._in_squares, in_pixels)]
            is_square = len(parts) == 1 and parts[0].equals(shapely.box(0, 0, 1, 1))
            by_gid[tile.gid] = [] if is_square else [*map(shapely.make_valid, parts)]
        squares = cells.with_gids([gid for gid in by_gid if not by_gid[gid]])
        covered: list[BaseGeometry] = [*squares.blocks()]
        for x, y, gid in cells.with_gids([gid for gid in by_gid if by_gid[gid]]).as_tuples():
            covered += [affinity.translate(each, x, y) for each in by_gid[gid]]
            if len(covered) > MOST_EDGES:
                break
        return covered

    def _add_terrain(
        self, kind: Kind, parts: Sequence[BaseGeometry], flat: FlatLayer, state: DoorState
    ) -> bool:
        """Returns whether any was added."""
        joined = self._within_limit(parts, flat)
        self._terrain += [TerrainShape(kind, each, state=state) for each in joined]
        return bool(joined)

    def _within_limit(self, parts: Sequence[BaseGeometry], flat: FlatLayer) -> list[BaseGeometry]:
        """The parts joined and in place, or none if they have too many points."""
        joined = shapes.merged(parts) if len(parts) <= MOST_EDGES else parts
        points = self._points + sum(map(shapes.count_points, joined[: MOST_EDGES + 1]))
        if points > MOST_EDGES:
            why = f"which would pass the limit of {MOST_EDGES} points"
            self._result.left_out[f"the terrain of {flat.label}, {why}"] += 1
            return []
        self._points, (x, y) = points, self._squares(flat.offset)
        return [affinity.translate(each, x, y) for each in joined]

    def _fit_table(self) -> Point:
        """Size an infinite map to its contents, and return its top left corner."""
        contents = [each.shape for each in self._terrain]
        for flat in self._layers:
            if flat.cells and len(flat.cells.gids):
                xs, ys, _ = flat.cells
                box = shapely.box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
                contents.append(affinity.translate(box, *self._squares(flat.offset)))
        if not contents:
            return 0, 0
        left, top, right, bottom = shapely.total_bounds(contents).round(6).tolist()
        self._result.size = ceil(right) - floor(left), ceil(bottom) - floor(top)
        self._result.guessed["the infinite map ends where its tiles and objects do"] += 1
        return floor(left), floor(top)

    def _squares(self, pixels: Point) -> Point:
        return pixels[0] / self._square[0], pixels[1] / self._square[1]

    def _in_squares(self, shape: BaseGeometry) -> BaseGeometry:
        return affinity.scale(shape, *self._squares((1, 1)), origin=(0, 0))


def _names(flat: FlatLayer) -> list[str]:
    return [name for each in flat.lineage for name in names_of(each)]


def _piece_name(obj: TiledObject, kind: Kind) -> str:
    """None, if it says only what the piece is. An event may name the north door, though."""
    if kind in shapes.NAMED:
        return "" if as_key(obj.name) in (kind, f"{kind}s") else obj.name
    return "" if classifying.is_named_terrain(TiledElement(name=obj.name)) else obj.name


def _object_shapes(obj: TiledObject, tile: Tile | None) -> list[BaseGeometry]:
    """A tile object gives its collision shapes, or else its whole box."""
    if tile:
        return [tile.as_object(obj, s) for s in tile.collision_shapes] or [tile.as_object(obj)]
    return [*filter(None, [shape_of(obj)])]


def _kind_name(kind: Kind) -> str:
    return "solid" if kind is Kind.WALL else kind
