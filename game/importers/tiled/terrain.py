"""Terrain from a Tiled map's objects and tiles. A tile is a square."""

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
from game.geometry.board import Kind
from game.geometry.plane import Point
from game.importers import shapes
from game.importers.findings import Choices, Findings
from game.importers.openings import bridged, opened
from game.importers.parsing import read
from game.importers.shapes import Drawn
from game.importers.tiled import classifying
from game.importers.tiled.classifying import SHAPED, Guess, Setting, guess, names_of
from game.importers.tiled.file import Named, Thing, TiledMap, check_nesting
from game.importers.tiled.layers import Placed, layers_of
from game.importers.tiled.objects import shape_of
from game.importers.tiled.picture import Mosaic
from game.importers.tiled.tile_data import Cells
from game.importers.tiled.tilesets import Tile, Tilesets


def read_tiled(data: dict[str, Any], path: Path, choices: Choices) -> Findings:
    check_nesting(data["layers"], path)
    file = read(TiledMap, data, path)
    if as_key(file.orientation) != "orthogonal":
        raise InvalidInputError(
            f"{path}: is {file.orientation[:40]}, and only an orthogonal Tiled map can be imported"
        )
    return _Reading(file, path, choices).findings()


class _Reading:
    def __init__(self, file: TiledMap, path: Path, choices: Choices) -> None:
        self._file, self._path, self._choices = file, path, choices
        self._square = file.tilewidth, file.tileheight
        self._found = Findings((file.width, file.height))
        self._tilesets = Tilesets(file, path, self._found)
        self._layers = layers_of(file, path, self._tilesets, self._found)
        self._terrain: list[Drawn] = []
        self._nameless: list[BaseGeometry] = []
        self._bridges: list[BaseGeometry] = []
        self._edges = 0
        """Of the terrain so far."""

    def findings(self) -> Findings:
        found = self._found
        for each in self._layers:
            self._take_objects(each)
        drawn = list(self._terrain)
        self._edges = sum(shapes.corners_in(each.shape) for each in drawn)
        idle = [
            each
            for index, each in enumerate(self._layers)
            if each.cells and not self._take_tiles(each, each.cells, drawn, self._layers[index:])
        ]
        if self._terrain:
            found.left_out += {"a shape with no name": len(self._nameless)}
        else:
            found.guessed += {"a shape with no name is solid": len(self._nameless)}
            self._terrain = [Drawn(Kind.WALL, shape) for shape in self._nameless]
        left, top = self._fit() if self._file.infinite else (0, 0)
        for kind, shape, name in opened(bridged(self._terrain, self._bridges, found), found):
            shapes.add(found, kind, affinity.translate(shape, -left, -top), name)
        painted = Mosaic(self._file, self._path, self._tilesets, (left, top), found).take(
            self._layers
        )
        for each in idle:
            why = ", which is hidden" * (not each.is_visible)
            why += ", but for its look" * any(each is other for other in painted)
            found.left_out[each.label + why] += 1
        return found

    def _chosen(self, *names: str) -> Guess | None:
        """What the user says of the first of these that they have spoken for."""
        name = self._choices.named_among(*names)
        return Guess(self._choices.kind(name), name) if name else None

    def _take_objects(self, placed: Placed) -> None:
        setting, layers = Setting.of(placed.lineage), _names(placed)
        is_mixed = classifying.is_mixed(placed.things, setting)
        for thing in placed.things:
            tile = self._tilesets.tile(thing.gid) if thing.gid else None
            whole, is_shaped = tile.shown_by(thing) if tile else thing, bool(tile and tile.solids)
            own = (*thing.titles, *(tile.entry.titles if tile else ()))
            chosen = self._chosen(*own, *names_of(whole), *layers, *(SHAPED,) * is_shaped)
            kind, clue = chosen or guess(
                whole, setting, is_shaped=is_shaped, is_in_mixed_layer=is_mixed
            )
            parts, what = self._parts(thing, tile, placed), repr((*own, *layers, "")[0])
            if not parts:
                self._found.left_out["a point, a text or an empty shape"] += 1
            elif not (chosen or (thing.visible and placed.is_visible)):
                self._found.left_out[f"{what}, which is hidden"] += 1
            elif kind:
                name = thing.name * (not classifying.is_named_terrain(Named(name=thing.name)))
                self._terrain += [Drawn(kind, each, name) for each in parts]
                self._found.guessed += {f"{clue!r} is {_called(kind)}": not chosen}
            elif own or chosen or tile or not classifying.is_blank(whole, setting):
                self._found.left_out[what if own else f"an object of {what}"] += 1
                if not chosen and classifying.is_bridge(whole if own else placed.layer):
                    self._bridges += parts
            else:
                self._nameless += parts

    def _parts(self, thing: Thing, tile: Tile | None, placed: Placed) -> list[BaseGeometry]:
        """In squares."""
        if tile:
            parts = [tile.as_object(thing, each) for each in tile.solids] or [tile.as_object(thing)]
        else:
            parts = [*filter(None, [shape_of(thing)])]
        return [self._in_squares(affinity.translate(each, *placed.offset)) for each in parts]

    def _take_tiles(
        self, placed: Placed, cells: Cells, drawn: Sequence[Drawn], above: Sequence[Placed]
    ) -> bool:
        """Returns whether they gave any terrain."""
        taken = len(self._terrain)
        if chosen := self._chosen(*_names(placed)):
            if chosen.kind:
                self._lay(chosen.kind, _bare(chosen.kind, cells, above).blocks(), placed)
        elif placed.is_visible:
            self._take_each_tile(placed, cells, drawn, above)
        return len(self._terrain) > taken

    def _is_traced(
        self, runs: Sequence[BaseGeometry], placed: Placed, kind: Kind, drawn: Sequence[Drawn]
    ) -> bool:
        """Whether objects give the shape of this terrain, so that its tiles are only its look."""
        x, y = self._squares(placed.offset)
        alike = [affinity.translate(each.shape, -x, -y) for each in drawn if each.kind is kind]
        if not (alike and runs):
            return False
        touched, _ = shapely.STRtree(alike).query(np.array(runs), "intersects")
        return len(set(touched)) > len(runs) / 2

    def _take_each_tile(
        self, placed: Placed, cells: Cells, drawn: Sequence[Drawn], above: Sequence[Placed]
    ) -> None:
        """In a layer that is named as terrain, each fills its square."""
        setting = Setting.of(placed.lineage)
        usual, gids, notes = (
            setting.kind,
            defaultdict[Kind, list[int]](list),
            defaultdict[Kind, set[str]](set),
        )
        for gid in np.unique(cells.gids).tolist():
            entry, is_shaped = (tile := self._tilesets.tile(gid)).entry, bool(tile.solids)
            chosen = self._chosen(*names_of(entry), *(SHAPED,) * is_shaped)
            kind, clue = chosen or guess(entry, setting, is_tile=True, is_shaped=is_shaped)
            if kind:
                gids[kind].append(gid)
            if kind and not chosen:
                what = placed.label if kind is usual else f"a tile with {clue!r}"
                notes[kind].add(f"{what} is {_called(kind)}")
        for kind, of_kind in gids.items():
            bare, taken = _bare(kind, cells.having(of_kind), above), len(self._terrain)
            if not usual:
                self._lay(kind, self._covered(bare), placed)
            elif not (notes[kind] and self._is_traced(bare.runs(), placed, kind, drawn)):
                self._lay(kind, bare.blocks(), placed)
            if len(self._terrain) > taken:
                self._found.guessed |= Counter(sorted(notes[kind]))

    def _covered(self, cells: Cells) -> list[BaseGeometry]:
        """Each tile's collision shapes, or else its square."""
        solids = {}
        for tile in map(self._tilesets.tile, np.unique(cells.gids).tolist()):
            parts = [self._in_squares(tile.on_layer(self._square, each)) for each in tile.solids]
            is_square = len(parts) == 1 and parts[0].equals(shapely.box(0, 0, 1, 1))
            solids[tile.gid] = [] if is_square else [*map(shapely.make_valid, parts)]
        squares = cells.having([gid for gid in solids if not solids[gid]])
        covered: list[BaseGeometry] = [*squares.blocks()]
        for x, y, gid in cells.having([gid for gid in solids if solids[gid]]).listed():
            covered += [affinity.translate(each, x, y) for each in solids[gid]]
            if len(covered) > MOST_EDGES:
                break
        return covered

    def _lay(self, kind: Kind, parts: Sequence[BaseGeometry], placed: Placed) -> None:
        joined = shapes.merged(parts) if len(parts) <= MOST_EDGES else parts
        edges = self._edges + sum(map(shapes.corners_in, joined[: MOST_EDGES + 1]))
        if edges > MOST_EDGES:
            why = f"which would pass the limit of {MOST_EDGES} points"
            self._found.left_out[f"the terrain of {placed.label}, {why}"] += 1
            return
        self._edges, (x, y) = edges, self._squares(placed.offset)
        self._terrain += [Drawn(kind, affinity.translate(each, x, y)) for each in joined]

    def _fit(self) -> Point:
        """An infinite map is as large as what is on it. Returns its top left corner."""
        drawn = [each.shape for each in self._terrain]
        for placed in self._layers:
            if placed.cells and len(placed.cells.gids):
                xs, ys, _ = placed.cells
                box = shapely.box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
                drawn.append(affinity.translate(box, *self._squares(placed.offset)))
        if not drawn:
            return 0, 0
        left, top, right, bottom = shapely.total_bounds(drawn).round(6).tolist()
        self._found.size = ceil(right) - floor(left), ceil(bottom) - floor(top)
        self._found.guessed["the infinite map ends where its tiles and objects do"] += 1
        return floor(left), floor(top)

    def _squares(self, pixels: Point) -> Point:
        return pixels[0] / self._square[0], pixels[1] / self._square[1]

    def _in_squares(self, shape: BaseGeometry) -> BaseGeometry:
        return affinity.scale(shape, *self._squares((1, 1)), origin=(0, 0))


def _names(placed: Placed) -> list[str]:
    return [name for each in placed.lineage for name in names_of(each)]


def _bare(kind: Kind, cells: Cells, above: Sequence[Placed]) -> Cells:
    """Water is often laid under the whole map, and the land and the bridges on top of it."""
    for each in above[1:] if kind is Kind.WATER else ():
        if each.cells and each.is_visible and classifying.is_dry_land(each.layer):
            cells = cells.apart_from(each.cells)
    return cells


def _called(kind: Kind) -> str:
    return "solid" if kind is Kind.WALL else kind
