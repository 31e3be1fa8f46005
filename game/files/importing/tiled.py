"""Terrain from a Tiled map's objects and tiles. A tile is a square."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, floor
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.files.importing import shapes
from game.files.importing.artwork import artwork_beside
from game.files.importing.findings import Choices, Findings
from game.files.importing.foreign import read
from game.files.importing.guessing import is_actor, is_dry_land, kind_called
from game.files.importing.mosaic import Mosaic
from game.files.importing.openings import opened
from game.files.importing.shapes import Drawn
from game.files.importing.tile_data import Cells
from game.files.importing.tiled_file import Thing, TiledMap
from game.files.importing.tiled_layers import Placed, layers_of
from game.files.importing.tiled_shapes import shape_of
from game.files.importing.tilesets import Tile, Tilesets
from game.files.limits import LONGEST_SIDE, MOST_EDGES
from game.geometry.board import Kind
from game.geometry.plane import Point, shifted

_SHAPED = "collision shapes"
"""What the user may call the tiles that have them."""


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
        self._square = file.tilewidth, file.tileheight
        self._found = Findings((file.width, file.height))
        self._tilesets = Tilesets(file, path, self._found)
        self._layers = layers_of(file, path, self._tilesets, self._found)
        self._terrain: list[Drawn] = []
        self._nameless: list[BaseGeometry] = []
        self._edges = 0
        """Of the terrain that tiles have given."""

    def findings(self) -> Findings:
        found = self._found
        for each in self._layers:
            self._take_objects(each)
        drawn = list(self._terrain)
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
        for kind, shape, name in opened(self._terrain, found):
            shapes.add(found, kind, affinity.translate(shape, -left, -top), name)
        painted = self._take_picture((left, top))
        for each in idle:
            why = ", which is hidden" * (not each.is_visible)
            why += ", but for its look" * any(each is other for other in painted)
            found.left_out[each.label + why] += 1
        return found

    def _judge(self, names: Sequence[str], clues: Iterable[str]) -> tuple[Kind | None, str, bool]:
        """The kind, the name that tells it, and whether that is the user's word."""
        if chosen := self._choices.named_among(*names):
            return self._choices.kind(chosen), chosen, True
        clue = next(filter(kind_called, clues), "")
        return kind_called(clue), clue, False

    def _take_objects(self, placed: Placed) -> None:
        # Where some objects say that they are terrain, the names of the rest say that they are not.
        names_tell = any(kind_called(name) for each in placed.things for name in each.titles)
        for thing in placed.things:
            tile = self._tilesets.tile(thing.gid) if thing.gid else None
            own = thing.titles + (tile.entry.titles if tile else ())
            marks = thing.marks + (tile.entry.marks if tile else ())
            shaped = (_SHAPED,) * bool(tile and tile.solids)
            is_apart = any(map(is_actor, own)) or (names_tell and bool(own))
            if is_apart or any(map(is_actor, placed.names)):
                clues = (*own, *marks, *(() if is_apart else placed.names))
            else:
                clues = (*own, *marks, *placed.names, *shaped)
            kind, clue, is_chosen = self._judge((*own, *marks, *placed.names, *shaped), clues)
            parts, what = self._parts(thing, tile, placed), repr((*own, *placed.names, "")[0])
            if not parts:
                self._found.left_out["a point, a text or an empty shape"] += 1
            elif not (is_chosen or (thing.visible and placed.is_visible)):
                self._found.left_out[f"{what}, which is hidden"] += 1
            elif kind:
                name = thing.name * (not kind_called(thing.name))
                self._terrain += [Drawn(kind, each, name) for each in parts]
                self._found.guessed += {f"{clue!r} is {_called(kind)}": not is_chosen}
            elif own or is_chosen or tile or any(map(is_actor, placed.names)):
                self._found.left_out[what if own else f"an object of {what}"] += 1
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
        """A layer's name speaks for all its tiles. Without one, each speaks for itself."""
        kind, _, is_chosen = self._judge(placed.names, placed.names)
        taken = len(self._terrain)
        if kind:
            runs = _bare(kind, cells, above).runs()
            if is_chosen or (placed.is_visible and not self._is_traced(runs, placed, kind, drawn)):
                self._lay(kind, runs, placed)
            is_guess = not is_chosen and len(self._terrain) > taken
            self._found.guessed += {f"{placed.label} is {_called(kind)}": is_guess}
        elif not is_chosen and placed.is_visible and not any(map(is_actor, placed.names)):
            self._take_each_tile(placed, cells, above)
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

    def _take_each_tile(self, placed: Placed, cells: Cells, above: Sequence[Placed]) -> None:
        gids, guesses = defaultdict[Kind, list[int]](list), set[str]()
        for gid in np.unique(cells.gids).tolist():
            tile = self._tilesets.tile(gid)
            names = (*tile.entry.titles, *tile.entry.marks, *(_SHAPED,) * bool(tile.solids))
            clues = () if any(map(is_actor, tile.entry.titles)) else names
            kind, clue, is_chosen = self._judge(names, clues)
            if kind:
                gids[kind].append(gid)
            if kind and not is_chosen:
                guesses.add(f"a tile with {clue!r} is {_called(kind)}")
        for kind, of_kind in gids.items():
            self._lay(kind, self._covered(_bare(kind, cells.having(of_kind), above)), placed)
        self._found.guessed |= Counter(sorted(guesses))

    def _covered(self, cells: Cells) -> list[BaseGeometry]:
        """Each tile's collision shapes, or else its square."""
        solids = {}
        for tile in map(self._tilesets.tile, np.unique(cells.gids).tolist()):
            parts = [self._in_squares(tile.on_layer(self._square, each)) for each in tile.solids]
            is_square = len(parts) == 1 and parts[0].equals(shapely.box(0, 0, 1, 1))
            solids[tile.gid] = [] if is_square else [*map(shapely.make_valid, parts)]
        covered: list[BaseGeometry] = [*cells.having([g for g in solids if not solids[g]]).runs()]
        for x, y, gid in cells.having([gid for gid in solids if solids[gid]]).listed():
            covered += [affinity.translate(each, x, y) for each in solids[gid]]
            if len(covered) > MOST_EDGES:
                break
        return covered

    def _lay(self, kind: Kind, parts: Sequence[BaseGeometry], placed: Placed) -> None:
        joined = shapes.merged(parts) if len(parts) <= MOST_EDGES else parts
        edges = self._edges + sum(map(shapely.count_coordinates, joined))
        if edges > MOST_EDGES:
            why = f"which would pass the limit of {MOST_EDGES} points"
            self._found.left_out[f"the terrain of {placed.label}, {why}"] += 1
            return
        self._edges, (x, y) = edges, self._squares(placed.offset)
        self._terrain += [Drawn(kind, affinity.translate(each, x, y)) for each in joined]

    def _take_picture(self, corner: Point) -> list[Placed]:
        """Its tiles, if their pictures can be had; or else its first image. Gives what it shows."""
        found = self._found
        if max(found.size) <= 10 * LONGEST_SIDE:
            mosaic = Mosaic(self._path, self._tilesets, self._square, corner, found)
            if tiled := [*filter(mosaic.has_tiles, self._layers)]:
                found.artwork = mosaic.artwork(self._layers)
                return tiled if found.artwork else []
        for each in self._layers:
            if each.layer.image:
                self._take_image(each, corner)
        return []

    def _take_image(self, placed: Placed, corner: Point) -> None:
        if self._found.artwork or not placed.is_visible:
            self._found.left_out[placed.label] += 1
            return
        try:
            art = artwork_beside(self._path, placed.layer.image)
        except InvalidInputError as error:
            self._found.left_out[f"the picture {error}"[:300]] += 1
        else:
            at = shifted(self._squares(placed.offset), corner, -1)
            self._found.artwork = art._replace(at=at, size=self._squares(art.size))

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


def _bare(kind: Kind, cells: Cells, above: Sequence[Placed]) -> Cells:
    """Water is often laid under the whole map, and the land and the bridges on top of it."""
    for each in above[1:] if kind is Kind.WATER else ():
        if each.cells and each.is_visible and is_dry_land(each.layer.name):
            cells = cells.apart_from(each.cells)
    return cells


def _called(kind: Kind) -> str:
    return "solid" if kind is Kind.WALL else kind
