"""The ruler and the sight probe. Each end snaps to a model if one is near."""

from math import ceil, dist
from typing import NamedTuple

import shapely

from game.engine.state import State
from game.engine.units import Unit
from game.formats.lengths import LengthUnit
from game.geometry.plane import (
    EPSILON,
    USUAL_RADIUS,
    Base,
    Path,
    Point,
    gap,
    heading,
    lerp,
    shifted,
)
from game.geometry.sight.cover import cover_from
from game.geometry.sight.limit import SightLimit
from game.geometry.sight.seen_over import SeenOver, seen_over
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.geometry.zones import leg_in_circle
from game.reports.heights import describe_seen_over
from game.ui.board.ground_caption import describe_limit
from game.ui.board.height_tags import mark_seen_over
from game.ui.board.scene import Scene
from game.ui.toolkit import theme

_SNAP = 0.25  # Inches beyond a base's edge.


class Instrument:
    """Measures to the pointer from the last click or, before any, from the selected unit."""

    hint = ""
    _free_radius = 0.0
    """The radius of an end that is on no model."""

    def __init__(self) -> None:
        self.anchor: Point | None = None

    def draw(self, scene: Scene, pointer: Point | None, selected: Unit | None) -> None:
        if pointer is None:
            return
        end = _base_at(scene.state, pointer, self._free_radius)
        if self.anchor:
            start = _base_at(scene.state, self.anchor, self._free_radius)
        elif selected:
            start = self._start_in(scene.state, selected, end)
        else:
            start = end
        for base in (start, end):
            radius = max(base.radius * scene.camera.zoom + 1, 3)
            scene.gui.circle(scene.camera.to_screen(base.centre), radius, theme.WHITE, 2)
        if start != end:
            self._measure(scene, start, end)

    def _start_in(self, state: State, unit: Unit, end: Base) -> Base:
        return min(unit.circles, key=lambda base: gap(base, end))

    def _measure(self, scene: Scene, start: Base, end: Base) -> None:
        raise NotImplementedError


class Ruler(Instrument):
    hint = "Ruler, from base edge to base edge. Click to set its start; Esc puts it down."

    def _measure(self, scene: Scene, start: Base, end: Base) -> None:
        way, inches = heading(start.centre, end.centre), max(gap(start, end), 0)
        zero = shifted(start.centre, way, start.radius)
        scene.stroke((zero, shifted(zero, way, inches)), theme.GOLD)
        unit = scene.gui.lengths.unit
        long_every = 6 if unit is LengthUnit.INCHES else 10
        for tick in range(int(inches * unit.per_inch) + 1):
            at = scene.camera.to_screen(shifted(zero, way, tick / unit.per_inch))
            size = 4 if tick % long_every else 8
            ends = [shifted(at, (-way[1], way[0]), side * size) for side in (-1, 1)]
            scene.gui.line(ends, theme.GOLD, 1.5)
        scene.callout(f'{inches:.2f}"', [end.centre], theme.GOLD)


class Probe(Instrument):
    hint = "Sight probe. Click to place the watcher; Esc puts it down."
    _free_radius = USUAL_RADIUS

    def _start_in(self, state: State, unit: Unit, end: Base) -> Base:
        sight = state.table.sight
        return min(unit.circles, key=lambda base: (not sight.sees(base, end), gap(base, end)))

    def _measure(self, scene: Scene, start: Base, end: Base) -> None:
        result = probe(scene.state.table, start, end, scene.state.rules.cover_distance)
        if result.line:
            scene.stroke(result.line, theme.GOOD)
            if result.over:
                scene.occupied += mark_seen_over(scene.gui, scene.camera, result.over, theme.GOOD)
        else:
            for outline in result.outlines:
                scene.stroke(outline, theme.BAD)
            scene.dashes(start.centre, end.centre, theme.BAD)
            stop = scene.camera.to_screen(result.stop or end.centre)
            scene.gui.circle(stop, 10, theme.NIGHT)
            scene.gui.icon("cross", stop, 16, theme.BAD)
        scene.callout(result.words, [end.centre], theme.GOOD if result.line else theme.BAD)


class ProbeResult(NamedTuple):
    words: str
    line: tuple[Point, Point] | None
    stop: Point | None = None
    outlines: tuple[Path, ...] = ()
    """Of the pieces or clouds that are in the way."""
    over: SeenOver | None = None


@table_cache(8)
def probe(table: Table, start: Base, end: Base, cover_distance: float) -> ProbeResult:
    limit = table.sight.limit
    apart = dist(start.centre, end.centre) if limit and limit.between_centres else gap(start, end)
    if limit and not limit.between([start], [end]).all():
        return _beyond_the_limit(start, end, apart, limit)
    inches = f'{max(apart, 0):.1f}"'
    if line := table.visibility.clear_line(start, end):
        has_cover = cover_from(table.sight, [start], [end], cover_distance)[0][0]
        words = f"Seen at {inches}, {'in cover' if has_cover else 'in the open'}"
        if over := seen_over(table, start, end):
            words += f",\n{describe_seen_over(over)}"
        return ProbeResult(words, line, over=over)
    if clouds := table.sight.clouds_between(start, end):
        return _hidden_by_smoke(start, end, clouds)
    blockers, eye = table.visibility.blocking_pieces(start, end), shapely.Point(start.centre)
    blockers.sort(key=lambda each: eye.distance(each[1]))
    names = " and ".join(list(dict.fromkeys(str(piece) for piece, _ in blockers))[:2])
    words = f"Hidden by {names}" if names else "Hidden"
    levels = sorted(table.sight.viewpoint(base).level for base in (start, end))
    depths = (table.sight.viewpoints.dead_ground_depth(piece, *levels) for piece, _ in blockers)
    if blockers and all(depths):
        words = f"Hidden by the dead ground of {names}"
    line_between = shapely.LineString([start.centre, end.centre])
    crossings = [where & line_between for _, where in blockers]
    points = ((x, y) for x, y in shapely.get_coordinates(crossings).tolist())
    stop = min(points, key=lambda point: dist(point, start.centre), default=None)
    outlines = tuple(each for piece, _ in blockers for each in piece.outlines)
    return ProbeResult(words, None, stop, outlines)


def _beyond_the_limit(start: Base, end: Base, apart: float, limit: SightLimit) -> ProbeResult:
    """The distance is rounded up, so that it never reads as the limit itself."""
    words = f'Not seen at {ceil(10 * apart - EPSILON) / 10:.1f}": {describe_limit(limit)}'
    stop = shifted(start.centre, heading(start.centre, end.centre), limit.reach(start.radius, 0))
    return ProbeResult(words, None, stop)


def _hidden_by_smoke(start: Base, end: Base, clouds: list[Base]) -> ProbeResult:
    a, b = start.centre, end.centre
    crossings = [t for cloud in clouds for t in leg_in_circle(a, b, *cloud) or () if 0 < t < 1]
    rims = (shapely.Point(at).buffer(radius).exterior.coords for at, radius in clouds)
    outlines = tuple(tuple((x, y) for x, y in rim) for rim in rims)
    return ProbeResult("Hidden by smoke", None, lerp(a, b, min(crossings, default=1)), outlines)


def _base_at(state: State, at: Point, free_radius: float) -> Base:
    bases = (base for unit in state.on_table() for base in unit.circles)
    near = (base for base in bases if dist(base.centre, at) < base.radius + _SNAP)
    return min(near, key=lambda base: dist(base.centre, at), default=Base(at, free_radius))
