"""Map files: a table's size and terrain."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

import shapely
from annotated_types import Interval, MinLen

from game.engine.errors import InvalidInputError
from game.engine.records import adapter, record
from game.files.documents import FORMAT, Document, Problem, Where
from game.files.pictures import measure
from game.files.validation import validated
from game.geometry.board import TRAITS, Board, Kind, Picture, Piece, Road
from game.geometry.plane import Point

MOST_EDGES = 20_000

Coordinate = Annotated[float, Interval(ge=-2000, le=2000)]
Position = tuple[Coordinate, Coordinate]
_Side = Annotated[float, Interval(ge=1, le=1000)]
_Span = Annotated[float, Interval(ge=0.1, le=4000)]


@record
class _PieceEntry:
    kind: Kind
    points: tuple[Position, ...]
    height: Annotated[float, Interval(ge=0, le=100)] = 1
    climbable: bool = False
    name: str = ""


@record
class _RoadEntry:
    points: Annotated[tuple[Position, ...], MinLen(2)]
    width: Annotated[float, Interval(gt=0, le=50)] = 4


@record
class _PictureEntry:
    file: str
    at: Position = (0, 0)
    size: tuple[_Span, _Span] | None = None


@record
class MapFile:
    size: tuple[_Side, _Side]
    name: str = ""
    mat: Literal["grass", "sand", "paving", "snow", "space"] = "grass"
    terrain: tuple[_PieceEntry, ...] = ()
    roads: tuple[_RoadEntry, ...] = ()
    picture: _PictureEntry | None = None


def board_from(document: Document, data: object, where: Where = ()) -> Board:
    problems: list[Problem] = []
    entry = validated(MapFile, data, where, problems)
    if entry is None:
        raise document.error(problems)
    pieces = tuple(
        Piece(
            each.kind,
            outline(each.points) if TRAITS[each.kind].is_area else _without_repeats(each.points),
            each.height,
            each.climbable,
            each.name,
        )
        for each in entry.terrain
    )
    roads = tuple(Road(each.points, each.width) for each in entry.roads)
    path = Path(document.name)
    try:
        picture = _picture(entry, path.parent)
    except InvalidInputError as error:
        picture, problems = None, [Problem((*where, "picture", "file"), str(error))]
    board = Board(entry.name or path.stem, entry.size, pieces, entry.mat, roads, picture)
    document.refuse([*problems, *board_problems(board, where)])
    return board


def map_data(board: Board) -> dict[str, Any]:
    """What a map's file would hold, less all that has its default value."""
    data = adapter(Board).dump_python(board, mode="json", exclude_defaults=True)
    return {"format": FORMAT, **data}


def map_text(board: Board) -> str:
    import tomlkit

    return tomlkit.dumps(map_data(board))


def _picture(entry: MapFile, folder: Path) -> Picture | None:
    if not (picture := entry.picture):
        return None
    file = picture.file.strip().replace("\\", "/")
    if file.startswith("//") and not folder.absolute().as_posix().startswith("//"):
        raise InvalidInputError("is on another machine; put the picture beside the map")
    measure(path := folder / file)
    return Picture(str(path.absolute()), picture.at, picture.size or entry.size)


def outline(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """An area's points, each once: a repeated closing point is dropped."""
    points = _without_repeats(points)
    return points[:-1] if len(points) > 1 and points[0] == points[-1] else points


def outline_fault(points: tuple[Point, ...]) -> str | None:
    if len(points) < 3:
        return "an area needs three or more different points"
    if shapely.MultiPoint(points).convex_hull.area < 1e-9:
        return "the points lie on one line, so they enclose nothing"
    if not shapely.Polygon(points).is_valid:
        return "the outline crosses itself; list the points in order round the shape"
    return None


def board_problems(board: Board, where: Where) -> Iterator[Problem]:
    if not all(1 <= side <= 1000 for side in board.size):
        yield Problem((*where, "size"), "each side must be from 1 to 1000 inches")
    if (edges := sum(len(piece.points) for piece in board.terrain)) > MOST_EDGES:
        yield Problem((*where, "terrain"), f"has {edges} points; the limit is {MOST_EDGES}")
        return
    for index, piece in enumerate(board.terrain):
        at = (*where, "terrain", index)
        if TRAITS[piece.kind].is_area:
            if fault := outline_fault(piece.points):
                yield Problem((*at, "points"), fault)
        elif len(set(piece.points)) < 2:
            yield Problem((*at, "points"), f"a {piece.kind} needs two or more different points")
        if piece.kind is Kind.BUILDING and not piece.height:
            yield Problem((*at, "height"), "a building must be higher than 0")
        if piece.climbable and piece.kind is not Kind.BUILDING:
            yield Problem((*at, "climbable"), "only a building can be climbable")


def _without_repeats(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple(point for point, _ in groupby(points))
