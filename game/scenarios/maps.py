"""Map files: reading a table's size, terrain, roads and picture, and checking their geometry."""

import re
from collections.abc import Iterator
from dataclasses import fields
from itertools import accumulate, pairwise
from math import dist
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import shapely
from annotated_types import Interval, MinLen
from pydantic import BeforeValidator

from game.engine.errors import InvalidInputError
from game.engine.records import Unitless, adapter, as_key, evolve, record
from game.formats.documents import FORMAT, Document
from game.formats.limits import LONGEST_SIDE, MOST_CROSSINGS, MOST_EDGES
from game.formats.paths import path_from
from game.formats.pictures import measure
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem
from game.geometry.board import LOOKS, TRAITS, Board, DoorState, Kind, Picture, Piece, Road
from game.geometry.looks import PieceLook, RoadLook, TerrainSet
from game.geometry.plane import Coordinate, Point

Position = tuple[Coordinate, Coordinate]
_SideLength = Annotated[float, Interval(ge=1, le=LONGEST_SIDE)]
_PictureLength = Annotated[float, Interval(ge=0.1, le=4000)]
SOLID_WALL = "wall"
_USUAL_SET = TerrainSet.COLONY
_EDGE_BATCH = 50  # Edges counted at a time, so that a map far past the limit is refused early.
_SAME_POINT = 1e-6  # Inches. Points that are closer than this are one point.


def _shut_for_closed(word: object) -> object:
    return DoorState.SHUT if isinstance(word, str) and as_key(word) == "closed" else word


@record
class _PieceEntry:
    kind: Kind
    points: tuple[Position, ...]
    height: Annotated[float, Interval(ge=0, le=100), Unitless("levels")] = 1
    climbable: bool = False
    name: str = ""
    absent: bool = False
    state: Annotated[DoorState, BeforeValidator(_shut_for_closed)] | None = None
    look: PieceLook | None = None


@record
class _RoadEntry:
    points: Annotated[tuple[Position, ...], MinLen(2)]
    width: Annotated[float, Interval(gt=0, le=50)] = 4
    look: RoadLook | None = None


@record
class _PictureEntry:
    file: str
    at: Position = (0, 0)
    size: tuple[_PictureLength, _PictureLength] | None = None


@record
class MapFile:
    size: tuple[_SideLength, _SideLength]
    name: str = ""
    mat: Literal["grass", "sand", "paving", "snow", "space"] | None = None
    terrain_set: TerrainSet | None = None
    terrain: tuple[_PieceEntry, ...] = ()
    roads: tuple[_RoadEntry, ...] = ()
    picture: _PictureEntry | None = None


def board_from(document: Document, data: object, where: KeyPath = ()) -> Board:
    board, problems = read_board(document, data, where)
    document.refuse(problems)
    return board


def read_board(document: Document, data: object, where: KeyPath) -> tuple[Board, list[Problem]]:
    """The board and what is wrong with its geometry. A wrong key or type raises an error."""
    collector = ProblemCollector(document, () if where else (each.name for each in fields(MapFile)))
    entry = collector.read(MapFile, data, where, {"size": [LONGEST_SIDE] * 2})
    if entry is None:
        raise collector.error()
    has_wrong_keys = bool(collector.problems)
    board = _board(collector, entry, where)
    if has_wrong_keys:
        raise collector.error()
    return board, collector.problems


def valid_part(document: Document, data: object, where: KeyPath = ()) -> Board | None:
    """A faulty map without its faulty pieces, so that the units on it can still be checked."""
    entry = ProblemCollector(document).read(MapFile, data, where)
    if entry is None or sum(len(each.points) for each in entry.terrain) > MOST_EDGES:
        return None
    board = _board(ProblemCollector(document), entry, where)
    return evolve(board, terrain=tuple(p for p in board.terrain if not any(_piece_faults(p))))


def _board(collector: ProblemCollector, entry: MapFile, where: KeyPath) -> Board:
    pieces = tuple(
        Piece(
            each.kind,
            outline(each.points) if TRAITS[each.kind].is_area else _without_repeats(each.points),
            each.height,
            each.climbable,
            each.name,
            each.absent,
            each.state or DoorState.SHUT,
            look=each.look,
        )
        for each in entry.terrain
    )
    roads = tuple(Road(_without_repeats(e.points), e.width, e.look) for e in entry.roads)
    document, picture = collector.document, None
    try:
        picture = _picture(entry, Path(document.name).parent)
    except InvalidInputError as error:
        collector.add([Problem((*where, "picture", "file"), str(error))])
    name, mat = entry.name or document.stem, entry.mat or (entry.terrain_set or _USUAL_SET).mat
    board = Board(name, entry.size, pieces, mat, roads, picture, entry.terrain_set)
    collector.add(board_problems(board, where))
    collector.add(
        Problem((*where, "terrain", index, "state"), f"only a door can be {each.state}")
        for index, each in enumerate(entry.terrain)
        # `board_problems` finds the other states, which a board can tell from having none.
        if each.state is DoorState.SHUT and each.kind is not Kind.DOOR
    )
    return board


def is_solid_wall(piece: Piece) -> bool:
    """A thick wall is a building in every rule. Its look tells that it has no roof to draw.

    Maps from before there were looks tell it by the last word of its name.
    """
    is_named = not piece.look and piece.name.lower().split()[-1:] == [SOLID_WALL]
    is_wall = is_named or piece.look is PieceLook.WALL
    return is_wall and piece.kind is Kind.BUILDING and not piece.climbable


def map_data(board: Board) -> dict[str, Any]:
    """A map's keys, leaving out each that has its default value."""
    in_play = {"terrain": {"__all__": {"was_removed"}}}
    data = adapter(Board).dump_python(board, mode="json", exclude_defaults=True, exclude=in_play)
    is_implied = board.mat == (board.terrain_set or _USUAL_SET).mat
    return dict(data) if is_implied else {**data, "mat": board.mat}


def map_text(board: Board) -> str:
    import tomlkit  # Slow to import, and few runs write a map.

    return tomlkit.dumps({"format": FORMAT} | map_data(board))


def _picture(entry: MapFile, folder: Path) -> Picture | None:
    if not (picture := entry.picture):
        return None
    measure(path := path_from(folder, picture.file))
    return Picture(str(path.absolute()), picture.at, picture.size or entry.size)


def outline(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """An area's points, each once: a repeated closing point is dropped."""
    points = _without_repeats(points)
    return points[:-1] if len(points) > 1 and dist(points[0], points[-1]) < _SAME_POINT else points


def outline_fault(points: tuple[Point, ...]) -> str | None:
    if len(points) < 3:
        return "an area needs three or more different points"
    if shapely.MultiPoint(points).convex_hull.area < 1e-9:
        return "the points lie on one line, so they enclose nothing"
    if at := re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shapely.Polygon(points))):
        place = f"[{float(at[1]):.4g}, {float(at[2]):.4g}]"
        return f"the outline crosses itself at {place}; list the points in order round the shape"
    return None


def clipped_to_table(zone: tuple[Point, ...], size: Point) -> tuple[Point, ...]:
    """A zone, without what overhangs the table. It is left as it is unless one piece remains."""
    if not overhangs(zone, size) or outline_fault(zone):
        return zone
    kept = shapely.Polygon(zone) & shapely.box(0, 0, *size)
    pieces = [each for each in shapely.get_parts(kept) if each.area]
    return outline(tuple(pieces[0].exterior.coords)) if len(pieces) == 1 else zone


def off_table(at: Point, size: Point) -> str | None:
    """The words for a point that is off the table, if it is."""
    (x, y), (width, height) = at, size
    is_on = 0 <= x <= width and 0 <= y <= height
    return None if is_on else f"is off the {width:g} by {height:g} table"


def overhangs(points: tuple[Point, ...], size: Point) -> bool:
    (width, height), slack = size, _SAME_POINT
    return not all(-slack < x < width + slack and -slack < y < height + slack for x, y in points)


def board_problems(board: Board, where: KeyPath) -> Iterator[Problem]:
    if not all(1 <= side <= LONGEST_SIDE for side in board.size):
        yield Problem((*where, "size"), f"each side must be from 1 to {LONGEST_SIDE} inches")
    for key, parts in (("roads", board.roads), ("terrain", board.terrain)):
        if (edges := sum(len(each.points) for each in parts)) > MOST_EDGES:
            yield Problem((*where, key), f"has {edges} points; the limit is {MOST_EDGES}")
            return
    if _crosses_too_often(board):
        cause = f"its edges cross more often than the limit of {MOST_CROSSINGS} times"
        yield Problem((*where, "terrain"), cause)
        return
    for index, piece in enumerate(board.terrain):
        for key, cause in _piece_faults(piece):
            yield Problem((*where, "terrain", index, key), cause)
    for index, road in enumerate(board.roads):
        if len(set(road.points)) < 2:
            cause = "a road needs two or more different points"
            yield Problem((*where, "roads", index, "points"), cause)


def _crosses_too_often(board: Board) -> bool:
    closed = (each.points + each.points[: TRAITS[each.kind].is_area] for each in board.terrain)
    ends = [edge for points in closed for edge in pairwise(points)]
    if len(ends) * (len(ends) - 1) <= 2 * MOST_CROSSINGS:
        return False
    edges = shapely.linestrings(ends)
    tree, batches = shapely.STRtree(edges), np.array_split(edges, len(ends) // _EDGE_BATCH)
    counts = (tree.query(batch, "crosses").shape[1] / 2 for batch in batches)
    return any(count > MOST_CROSSINGS for count in accumulate(counts))


def _piece_faults(piece: Piece) -> Iterator[tuple[str, str]]:
    if TRAITS[piece.kind].is_area:
        if fault := outline_fault(piece.points):
            yield "points", fault
    elif len(set(piece.points)) < 2:
        yield "points", f"a {piece.kind} needs two or more different points"
    if piece.kind is Kind.BUILDING and not piece.height:
        yield "height", "a building must be higher than 0"
    if piece.climbable and piece.kind is not Kind.BUILDING:
        yield "climbable", "only a building can be climbable"
    if piece.state is not DoorState.SHUT and piece.kind is not Kind.DOOR:
        yield "state", f"only a door can be {piece.state}"
    if piece.look and piece.look not in (looks := LOOKS[piece.kind]):
        choices = f"choose from {', '.join(looks)}" if looks else "it has only one look"
        yield "look", f"{piece.look} is no look for the kind {piece.kind}; {choices}"


def _without_repeats(points: tuple[Point, ...]) -> tuple[Point, ...]:
    kept = list(points[:1])
    kept.extend(point for point in points if dist(point, kept[-1]) >= _SAME_POINT)
    return tuple(kept)
