"""Reading Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

import binascii
from base64 import b64decode
from contextlib import suppress
from math import dist
from pathlib import Path
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.formats.limits import MOST_EDGES
from game.formats.pictures import SUFFIXES, suffix_of
from game.geometry.board import DoorState, Kind
from game.importers import shapes
from game.importers.kind_overrides import KindOverrides
from game.importers.linked_files import find_linked_file, read_linked_picture
from game.importers.openings import cut_openings
from game.importers.parsing import XY, ForeignModel, Size, validate
from game.importers.result import ImportedPicture, ImportResult

_SIMPLIFY_TOLERANCE = 0.002  # In squares. A bend smaller than this is straightened.
_LONGEST_PATH = 1000  # A longer `image` is the picture itself, in base64.
_MOST_POINTS = 10 * MOST_EDGES  # A cropped export still holds the walls of the whole map.
_SMALLEST_CAVE = 16  # The area, in squares, below which a closed object is always solid.


class _Extent(ForeignModel):
    x: Size
    y: Size


class _Resolution(ForeignModel):
    map_size: _Extent
    map_origin: XY | None = None


class _Portal(ForeignModel):
    bounds: list[XY] = []
    closed: bool = True


class _UvttFile(ForeignModel):
    resolution: _Resolution
    line_of_sight: list[list[XY]] = []
    objects_line_of_sight: list[list[XY]] = []
    portals: list[_Portal] = []
    lights: list[Any] = []
    image: str = ""


def read_uvtt(data: dict[str, Any], path: Path, overrides: KindOverrides) -> ImportResult:
    file = validate(_UvttFile, data, path)
    size, origin = file.resolution.map_size, file.resolution.map_origin or XY(x=0, y=0)
    result = ImportResult((size.x, size.y))
    sources = {
        ("walls", Kind.WALL): file.line_of_sight,
        ("objects", Kind.BUILDING): file.objects_line_of_sight,
        ("doors", Kind.DOOR): [each.bounds for each in file.portals if each.closed],
        ("open-portals", Kind.WINDOW): [each.bounds for each in file.portals if not each.closed],
    }
    if sum(len(line) for lines in sources.values() for line in lines) > _MOST_POINTS:
        raise InvalidInputError(f"{path}: its walls have over {_MOST_POINTS} points, the limit")
    lines: list[tuple[str, Kind, shapes.Polyline]] = []
    for (name, default), polylines in sources.items():
        kind = overrides.kind(name, default)
        for polyline in polylines:
            points = [(each.x - origin.x, each.y - origin.y) for each in polyline]
            if kind is None:
                result.left_out[f"{name}, as you asked"] += 1
            elif len(set(points)) < 2:
                result.left_out["a line with no length"] += 1
            else:
                simplified = shapely.LineString(points).simplify(_SIMPLIFY_TOLERANCE)
                lines.append((name, kind, [(x, y) for x, y in simplified.coords]))
    welded = shapes.welded([line for _, _, line in lines], result)
    all_lines = shapely.STRtree([shapely.LineString(line) for line in welded])
    terrain = [
        shapes.TerrainShape(kind, _shape(line, name, all_lines), state=_state(name))
        for (name, kind, _), line in zip(lines, welded, strict=True)
    ]
    for each in shapes.with_names(cut_openings(terrain, result)):
        shapes.add_pieces(result, each)
    if not overrides.first_given("open-portals"):
        windows = sum(each.kind is Kind.WINDOW for each in result.pieces)
        guess = "'open-portals' are windows, though Arkenforge means open doors"
        result.guessed += {guess: min(windows, len(sources["open-portals", Kind.WINDOW]))}
    result.left_out += {"a light": len(file.lights)}
    if image := file.image.strip() or _picture_with_same_name(path):
        result.picture = _read_picture(image, path, result)
    return result


def _state(source: str) -> DoorState:
    return DoorState.OPEN if source == "open-portals" else DoorState.SHUT


def _shape(line: shapes.Polyline, source: str, all_lines: shapely.STRtree) -> BaseGeometry:
    is_solid = source == "objects" and _is_solid(line, all_lines)
    return shapely.Polygon(line) if is_solid else shapely.LineString(line)


def _is_solid(line: shapes.Polyline, all_lines: shapely.STRtree) -> bool:
    """A closed object is solid, unless it is large and has lines inside: that is a cave's wall."""
    if len(line) < 4 or dist(line[0], line[-1]) > shapes.NEAR_MISS:
        return False
    area = shapely.make_valid(shapely.Polygon(line))
    return area.area < _SMALLEST_CAVE or not len(all_lines.query(area, "contains_properly"))


def _picture_with_same_name(path: Path) -> str:
    """Some programs write the picture as a separate file, beside the map."""
    for suffix in (*SUFFIXES.values(), ".jpeg"):
        with suppress(InvalidInputError):
            return find_linked_file(path, path.stem + suffix).name
    return ""


def _read_picture(image: str, path: Path, result: ImportResult) -> ImportedPicture | None:
    try:
        with suppress(binascii.Error, ValueError):
            if len(image) > _LONGEST_PATH or "." not in image:
                data = b64decode(image.rpartition("base64,")[2] + "==")
                return ImportedPicture(data, suffix_of(data, "its picture"), (0, 0), result.size)
        return read_linked_picture(path, image[:_LONGEST_PATH])._replace(size=result.size)
    except InvalidInputError as error:
        result.note_unreadable(str(error))
        return None
