"""Warnings about what a draft's units can never reach, given their bases, types and starts."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.editor.items import Category, Item
from game.editor.preview import DraftPreview
from game.editor.scenario_edits import patrols
from game.engine.mission import Aim, Goal
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Unit, Whereabouts
from game.formats.key_paths import GOAL_LISTS
from game.formats.problems import KeyPath
from game.geometry.board import Kind
from game.geometry.footprints import bearing
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.regions import Regions
from game.geometry.plane import Base, Point, centroid
from game.geometry.terrain import WELD
from game.rules.goals import times_met
from game.rules.placing import placed
from game.scenarios.maps import outline_fault

_SAMPLE_STEP = 0.5  # Inches between the points that are tried along an area's border.
_PLACE_RANGE = 0.5  # How near a base must come to a place, or to a point of a route.
_EXIT_RANGE = 2.0  # No unit leaves from further away than this.


def reach_warnings(preview: DraftPreview, items: Iterable[Item]) -> Iterator[tuple[KeyPath, str]]:
    reach = _Reachability(preview)
    for where, unit in preview.units.items():
        if reach.is_stuck_on_roof(unit):
            yield where, f"{unit.name} is on a roof that has no way down"
    for unit in reach.units():
        if unit.mobility is not Mobility.FOOT and reach.misses_every_objective(unit):
            yield preview.where_is(unit.id), _no_objective(preview, unit)
    for item in items:
        yield from ((item.where, text) for text in _item_warnings(preview, reach, item))
    for side in Side:
        for key in GOAL_LISTS:
            for index, goal in enumerate(getattr(preview.state.mission.forces[side], key)):
                for text in _goal_warnings(reach, side, goal):
                    yield (side.value, key, index), text
    red, blue = map(reach.units, Side)
    if red and blue and not reach.can_meet(red, blue):
        yield (), "no way joins the two sides, so they can never meet"


def _no_objective(preview: DraftPreview, unit: Unit) -> str:
    first, *others = preview.state.mission.objectives
    bars = "doors" if unit.mobility is Mobility.MOUNTED else "woods, doors"
    what = "any objective" if others else first.name
    return f"{unit.name} cannot reach {what}: {bars} and climbs stop it"


def _item_warnings(preview: DraftPreview, reach: "_Reachability", item: Item) -> Iterator[str]:
    if item.category is Category.OBJECTIVE:
        at, within = item.points[0], preview.state.rules.objective_range
        blocked = [side for side in Side if reach.none_can_reach(reach.units(side), at, within)]
        if blocked:
            who = "No one can" if len(blocked) > 1 else f"{blocked[0].label} cannot"
            yield f"{who} reach {item.label}"
    elif item.category in (Category.ROUTE, Category.PLACE):

        def is_unreachable(units: list[Unit]) -> bool:
            return any(reach.none_can_reach(units, at, _PLACE_RANGE) for at in item.points)

        what = "a point of " * item.is_outline + item.label
        if is_unreachable(reach.units()):
            yield f"No one can reach {what}"
            return
        for where, unit in preview.units.items():
            is_patrolling = unit in reach.units() and patrols(preview.data, where, item.label)
            if is_patrolling and is_unreachable([unit]):
                yield f"{unit.name} cannot reach {what}"


def _goal_warnings(reach: "_Reachability", side: Side, goal: Goal) -> Iterator[str]:
    own = reach.units(side)
    if goal.aim is Aim.DESTROY:
        for target in reach.units(side.other):
            if own and goal.unit in ("", target.id) and not reach.can_meet(own, [target]):
                yield f"{side.label} cannot reach {target.name}, which it must destroy"
        return
    units = [each for each in own if goal.aim is Aim.HOLD or goal.unit in ("", each.id)]
    blocked = [each for each in units if not reach.can_score(each, goal)]
    what = {Aim.LEAVE: f"the {goal.edge} edge", Aim.HOLD: "the place of its goal"}
    if len(blocked) == len(own) > 1:
        names = [side.label]
    elif goal.aim is Aim.LEAVE or blocked == units:  # Each unit that leaves scores.
        names = [each.name for each in blocked]
    else:
        names = []
    for name in names:
        yield f"{name} cannot reach {what.get(goal.aim, 'the area of its goal')}"


class _Reachability:
    def __init__(self, preview: DraftPreview) -> None:
        self._preview, self._state = preview, preview.state
        terrain = self._state.table.terrain
        roofs = [each.shape for each in terrain.features if each.kind is Kind.BUILDING]
        self._roofs = shapely.union_all(shapely.buffer(roofs, 2 * WELD))
        table = self._state.table
        self._regions = cache(lambda kind, radius: Regions(table.for_mover(kind).terrain, radius))
        self._connected = cache(self._connected_area)
        self._reachable = {unit.id: self._reachable_area(unit) for unit in self._state.units}

    def units(self, side: Side | None = None) -> list[Unit]:
        """Those that have somewhere to start. Other checks report the rest."""
        own = (each for each in self._state.units if side in (None, each.side))
        return [each for each in own if not self._reachable[each.id].is_empty]

    def can_meet(self, ones: list[Unit], others: list[Unit]) -> bool:
        ours, theirs = ({self._reachable[each.id] for each in units} for units in (ones, others))
        return any(one.intersects(other) for one in ours for other in theirs)

    def none_can_reach(self, units: list[Unit], at: Point, inches: float) -> bool:
        """False if there are no units, as there is then nothing to warn of."""
        return bool(units) and not any(self._can_approach(each, at, inches) for each in units)

    def misses_every_objective(self, unit: Unit) -> bool:
        """While others of its side reach one. If none does, that has its own warning."""
        places, within = self._state.mission.objectives, self._state.rules.objective_range
        return all(self.none_can_reach([unit], each.at, within) for each in places) and any(
            not self.none_can_reach(self.units(unit.side), each.at, within) for each in places
        )

    def can_score(self, unit: Unit, goal: Goal) -> bool:
        """True for a goal that lacks its place, which another check reports."""
        state = self._state
        if goal.aim is Aim.HOLD and goal.at:
            return self._can_approach(unit, goal.at, state.rules.objective_range)
        if goal.aim is Aim.LEAVE and goal.edge:
            area, now = goal.edge.band(_EXIT_RANGE, state.board.size), Whereabouts.LEFT
        elif goal.aim is Aim.REACH and not outline_fault(goal.zone):
            area, now = goal.zone, Whereabouts.ON_TABLE
        else:
            return True
        alone = evolve(unit, models=unit.models[:1], whereabouts=now)
        own = evolve(goal, unit=unit.id)
        mark = centroid(area)

        def scores(at: Point) -> bool:
            there = placed(alone, [at], [bearing(at, mark)])
            return bool(times_met(state.having(there), unit.side, own))

        return self._any_point(unit, shapely.Polygon(area).buffer(_half_length(unit)), scores)

    def is_stuck_on_roof(self, unit: Unit) -> bool:
        ground, jump = self._state.table.ground, self._preview.ruleset.jump_range(self._state, unit)

        def has_way_down(at: Point) -> bool:
            below = (
                self._connected(shapely.Point(at), unit.mobility, unit.radius, jump) - self._roofs
            )
            return any(ground.can_stand(Base(each, unit.radius)) for each in _sample_points(below))

        on_roofs = (each.at for each in unit.models if unit.on_table and ground.roof_level(each.at))
        return not all(map(has_way_down, on_roofs))

    def _can_approach(self, unit: Unit, at: Point, inches: float) -> bool:
        geodesic, within = self._state.table.geodesic, inches + _half_length(unit)
        around = shapely.Point(at).buffer(within)
        return self._any_point(unit, around, lambda spot: geodesic.is_within(at, spot, within))

    def _any_point(self, unit: Unit, area: BaseGeometry, test: Callable[[Point], bool]) -> bool:
        return any(map(test, _sample_points(self._reachable[unit.id] & area)))

    def _reachable_area(self, unit: Unit) -> BaseGeometry:
        """Everywhere that the centre of one of its bases could get to."""
        zone = self._state.mission.forces[unit.side].zone
        if unit.on_table:
            start: BaseGeometry = shapely.MultiPoint([each.at for each in unit.models])
        elif outline_fault(zone):
            return shapely.Polygon()
        else:  # Nobody means to deploy on top of a wall that the zone happens to cover.
            start = (shapely.Polygon(zone) - self._roofs) or shapely.Polygon(zone)
        jump = self._preview.ruleset.jump_range(self._state, unit)
        return self._connected(start, unit.mobility, unit.radius, jump)

    def _connected_area(
        self, start: BaseGeometry, mobility: Mobility, radius: float, jump: float
    ) -> BaseGeometry:
        parts = self._regions(mobility, radius).parts
        tree = shapely.STRtree(parts)
        reached = tree.query(start, "intersects").tolist()
        for index in reached if jump else ():
            reached += sorted({*tree.query(parts[index], "dwithin", jump).tolist()} - {*reached})
        return shapely.union_all(parts[reached])


def _half_length(unit: Unit) -> float:
    return max(each.footprint.length for each in unit.profiles) / 2


def _sample_points(area: BaseGeometry) -> Iterator[Point]:
    """A point inside each part of an area, and then points all along their borders."""
    parts = [each for each in shapely.get_parts(area) if not each.is_empty]
    for places in shapely.point_on_surface(parts), shapely.segmentize(parts, _SAMPLE_STEP):
        yield from ((x, y) for x, y in shapely.get_coordinates(places).tolist())
