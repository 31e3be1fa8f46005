"""The pieces that a line of sight passes over, to explain a shot (G5). No rule or bot asks."""

from math import ceil, dist
from typing import NamedTuple

import shapely

from game.geometry.board import Kind, Sight
from game.geometry.plane import EPSILON, Base, Point, length, lerp, point_at
from game.geometry.sight.line_of_sight import Mover
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.geometry.terrain import Feature

_STEP, _MOST_STEPS = 0.5, 200  # Inches between the places that are tried along a path.


class SeenOver(NamedTuple):
    pieces: tuple[tuple[Feature, Point], ...]
    """From the watcher on, each with a place where the line passes over it."""
    vantage: Feature
    """The hill or the building that the higher base stands on."""
    is_watchers: bool
    """Whether that base is the watcher. If they are level, it is."""


@table_cache(64)
def seen_over(table: Table, watcher: Base, target: Base) -> SeenOver | None:
    """None if they do not see each other, or would at ground level too."""
    sight = table.sight
    ours, theirs = sight.viewpoint(watcher), sight.viewpoint(target)
    if not (ours.level or theirs.level) or not (
        ends := table.visibility.clear_line(watcher, target)
    ):
        return None
    line, found = shapely.LineString(ends), []
    is_too_high = sight.filters.between(ours, theirs).is_tall_enough
    stood_on = [sight.terrain.features[index] for index in ours.opened | theirs.opened]
    for piece in sight.drawn.near(*ends, 0):
        if piece.traits.sight is Sight.FREE or not piece.height or is_too_high(piece):
            continue
        crossing = shapely.get_coordinates(piece.shape.intersection(line)).tolist()
        if crossing and not any(_is_part_of(piece, each) for each in stood_on):
            found.append((piece, lerp(crossing[0], crossing[1 % len(crossing)], 0.5)))
    is_watchers = ours.level >= theirs.level
    higher, level = (watcher, ours.level) if is_watchers else (target, theirs.level)
    under = sight.drawn.near(higher.centre, higher.centre, higher.radius + EPSILON)
    floors = [e for e in under if e.kind in (Kind.HILL, Kind.BUILDING) and e.height == level]
    if not (found and floors):
        return None
    vantage = min(floors, key=lambda each: each.shape.distance(shapely.Point(higher.centre)))
    found.sort(key=lambda each: dist(each[1], watcher.centre))
    return SeenOver(tuple(found), vantage, is_watchers)


def seen_over_along(table: Table, watcher: Base, mover: Mover) -> list[Feature]:
    """The pieces over which a watcher sees a mover anywhere along its path, in that order."""
    found: dict[Feature, None] = {}
    for start, end in table.sight.along([(watcher, mover)])[0]:
        steps = min(max(ceil((end - start) * length(mover.path) / _STEP), 1), _MOST_STEPS)
        for step in range(steps):
            at = point_at(mover.path, start + (end - start) * (step + 0.5) / steps)
            if over := seen_over(table, watcher, Base(at, mover.radius)):
                found |= dict.fromkeys(piece for piece, _ in over.pieces)
    return list(found)


def _is_part_of(drawn: Feature, joined: Feature) -> bool:
    is_alike = (drawn.kind, drawn.height) == (joined.kind, joined.height)
    return is_alike and drawn.shape.intersects(joined.shape)
