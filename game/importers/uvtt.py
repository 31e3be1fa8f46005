"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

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
from game.geometry.board import Kind
from game.importers import shapes
from game.importers.artwork import artwork_beside, companion
from game.importers.findings import Artwork, Choices, Findings
from game.importers.openings import opened
from game.importers.parsing import Foreign, Size, Spot, read

_DETAIL = 0.002  # In squares. A bend smaller than this is straightened.
_LONGEST_PATH = 1000


class _Extent(Foreign):
    x: Size
    y: Size


class _Resolution(Foreign):
    map_size: _Extent
    map_origin: Spot | None = None


class _Portal(Foreign):
    bounds: list[Spot] = []
    closed: bool = True


class _File(Foreign):
    resolution: _Resolution
    line_of_sight: list[list[Spot]] = []
    objects_line_of_sight: list[list[Spot]] = []
    portals: list[_Portal] = []
    lights: list[Any] = []
    image: str = ""


def read_uvtt(data: dict[str, Any], path: Path, choices: Choices) -> Findings:
    file = read(_File, data, path)
    size, origin = file.resolution.map_size, file.resolution.map_origin or Spot(x=0, y=0)
    findings = Findings((size.x, size.y))
    sources = {
        ("walls", Kind.WALL): file.line_of_sight,
        ("objects", Kind.BUILDING): file.objects_line_of_sight,
        ("doors", Kind.DOOR): [each.bounds for each in file.portals if each.closed],
        ("open-portals", Kind.WINDOW): [each.bounds for each in file.portals if not each.closed],
    }
    if sum(len(line) for lines in sources.values() for line in lines) > 10 * MOST_EDGES:
        raise InvalidInputError(f"{path}: its walls have over {10 * MOST_EDGES} points, the limit")
    lines: list[tuple[str, Kind, shapes.Line]] = []
    for (name, default), spots in sources.items():
        kind = choices.kind(name, default)
        for drawn in spots:
            points = [(each.x - origin.x, each.y - origin.y) for each in drawn]
            if kind is None:
                findings.left_out[f"{name}, as you asked"] += 1
            elif len(set(points)) < 2:
                findings.left_out["a line with no length"] += 1
            else:
                plain = shapely.LineString(points).simplify(_DETAIL)
                lines.append((name, kind, [(x, y) for x, y in plain.coords]))
    joined = shapes.welded([line for _, _, line in lines], findings)
    strokes = shapely.STRtree([shapely.LineString(line) for line in joined])
    terrain = [
        shapes.Drawn(kind, _shape(line, name, strokes))
        for (name, kind, _), line in zip(lines, joined, strict=True)
    ]
    for kind, shape, _ in opened(terrain, findings):
        shapes.add(findings, kind, shape)
    if not choices.named_among("open-portals"):
        windows = sum(each.kind is Kind.WINDOW for each in findings.pieces)
        guess = "'open-portals' are windows, though Arkenforge means open doors"
        findings.guessed += {guess: min(windows, len(sources["open-portals", Kind.WINDOW]))}
    findings.left_out += {"a light": len(file.lights)}
    findings.artwork = _artwork(file.image.strip() or _namesake(path), path, findings)
    return findings


def _shape(line: shapes.Line, source: str, strokes: shapely.STRtree) -> BaseGeometry:
    is_solid = source == "objects" and _is_solid(line, strokes)
    return shapely.Polygon(line) if is_solid else shapely.LineString(line)


def _is_solid(line: shapes.Line, strokes: shapely.STRtree) -> bool:
    """Some programs list a cave's wall as an object. It is told by what stands inside it."""
    if len(line) < 4 or dist(line[0], line[-1]) > shapes.GAP:
        return False
    area = shapely.make_valid(shapely.Polygon(line))
    return area.area < 16 or not len(strokes.query(area, "contains_properly"))


def _namesake(path: Path) -> str:
    """Some programs write the picture as a file of its own, beside the walls."""
    for suffix in (*SUFFIXES.values(), ".jpeg"):
        with suppress(InvalidInputError):
            return companion(path, path.stem + suffix).name
    return ""


def _artwork(image: str, path: Path, findings: Findings) -> Artwork | None:
    if not image:
        return None
    try:
        with suppress(binascii.Error, ValueError):
            if len(image) > _LONGEST_PATH or "." not in image:
                data = b64decode(image.rpartition("base64,")[2] + "==")
                return Artwork(data, suffix_of(data, "its picture"), (0, 0), findings.size)
        return artwork_beside(path, image[:_LONGEST_PATH])._replace(size=findings.size)
    except InvalidInputError as error:
        findings.left_out[str(error)[:300]] += 1
        return None
