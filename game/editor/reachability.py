"""What the units of a draft could ever get to, each with its own base and from its own start."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.editor.items import GOAL_LISTS, Category, Item
from game.editor.preview import DraftPreview
from game.editor.scenario_edits import patrols
from game.engine.mission import Aim, Goal
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Unit, Whereabouts
from game.formats.problems import Where
from game.geometry.board import Kind
from game.geometry.movement.regions import Regions
from game.geometry.plane import Base, Point
from game.geometry.terrain import WELD
from game.rules.moving import placed
from game.rules.objectives import times_met
from game.scenarios.maps import outline_fault

_STEP = 0.5  # Between the places that are tried along the border of a unit's ground.
_AT_PLACE = 0.5  # How near a base must come to a place, or to a point of a route.
_BY_EDGE = 2.0  # No unit leaves from further away than this.


def reach_warnings(preview: DraftPreview, items: Iterable[Item]) -> Iterator[tuple[Where, str]]:
    reach = _Reach(preview)
    for where, unit in preview.units.items():
        if reach.is_marooned(unit):
            yield where, f"{unit.name} is on a roof that has no way down"
    for item in items:
        yield from ((item.where, text) for text in _item_warnings(preview, reach, item))
    for side in Side:
        for key in GOAL_LISTS:
            for index, goal in enumerate(getattr(preview.state.mission.forces[side], key)):
                yield from (
                    ((side.value, key, index), t) for t in _goal_warnings(reach, side, goal)
                )
    red, blue = map(reach.units, Side)
    if red and blue and not reach.can_meet(red, blue):
        yield (), "no way joins the two sides, so they can never meet"


def _item_warnings(preview: DraftPreview, reach: "_Reach", item: Item) -> Iterator[str]:
    if item.category is Category.OBJECTIVE:
        at, within = item.points[0], preview.state.rules.objective_range
        barred = [side for side in Side if reach.keeps_from(reach.units(side), at, within)]
        if barred:
            who = "No one can" if len(barred) > 1 else f"{barred[0].label} cannot"
            yield f"{who} reach {item.label}"
    elif item.category in (Category.ROUTE, Category.PLACE):

        def bars(units: list[Unit]) -> bool:
            return any(reach.keeps_from(units, at, _AT_PLACE) for at in item.points)

        what = "a point of " * item.is_outline + item.label
        if bars(reach.units()):
            yield f"No one can reach {what}"
            return
        for where, unit in preview.units.items():
            if patrols(preview.data, where, item.label) and unit in reach.units() and bars([unit]):
                yield f"{unit.name} cannot reach {what}"


def _goal_warnings(reach: "_Reach", side: Side, goal: Goal) -> Iterator[str]:
    own = reach.units(side)
    if goal.aim is Aim.DESTROY:
        for target in reach.units(side.other):
            if own and goal.unit in ("", target.id) and not reach.can_meet(own, [target]):
                yield f"{side.label} cannot reach {target.name}, which it must destroy"
        return
    units = [each for each in own if goal.aim is Aim.HOLD or goal.unit in ("", each.id)]
    barred = [each for each in units if not reach.can_score(each, goal)]
    what = {Aim.LEAVE: f"the {goal.edge} edge", Aim.HOLD: "the place of its goal"}
    if len(barred) == len(own) > 1:
        names = [side.label]
    elif goal.aim is Aim.LEAVE or barred == units:  # Each unit that leaves scores.
        names = [each.name for each in barred]
    else:
        names = []
    for name in names:
        yield f"{name} cannot reach {what.get(goal.aim, 'the area of its goal')}"


class _Reach:
    def __init__(self, preview: DraftPreview) -> None:
        self._preview, self._state = preview, preview.state
        terrain = self._state.table.terrain
        roofs = [each.shape for each in terrain.features if each.kind is Kind.BUILDING]
        self._roofs = shapely.union_all(shapely.buffer(roofs, 2 * WELD))
        self._regions = cache(lambda radius: Regions(terrain, radius).parts)
        self._joined = cache(self._join)
        self._grounds = {unit.id: self._ground(unit) for unit in self._state.units}

    def units(self, side: Side | None = None) -> list[Unit]:
        """Those that have somewhere to start. What is wrong with the rest is said elsewhere."""
        own = (each for each in self._state.units if side in (None, each.side))
        return [each for each in own if not self._grounds[each.id].is_empty]

    def can_meet(self, ones: list[Unit], others: list[Unit]) -> bool:
        ours, theirs = ({self._grounds[each.id] for each in units} for units in (ones, others))
        return any(one.intersects(other) for one in ours for other in theirs)

    def keeps_from(self, units: list[Unit], at: Point, inches: float) -> bool:
        """Whether there are units, and none can bring a base so near to a place."""
        return bool(units) and not any(self._can_near(each, at, inches) for each in units)

    def can_score(self, unit: Unit, goal: Goal) -> bool:
        """A goal that lacks its place is no matter of reach."""
        state = self._state
        if goal.aim is Aim.HOLD and goal.at:
            return self._can_near(unit, goal.at, state.rules.objective_range)
        if goal.aim is Aim.LEAVE and goal.edge:
            area, now = goal.edge.band(_BY_EDGE, state.board.size), Whereabouts.LEFT
        elif goal.aim is Aim.REACH and not outline_fault(goal.zone):
            area, now = goal.zone, Whereabouts.ON_TABLE
        else:
            return True
        alone, own = (
            evolve(unit, models=unit.models[:1], whereabouts=now),
            evolve(goal, unit=unit.id),
        )

        def scores(at: Point) -> bool:
            return bool(times_met(state.having(placed(alone, [at])), unit.side, own))

        return self._tries(unit, shapely.Polygon(area).buffer(unit.radius), scores)

    def is_marooned(self, unit: Unit) -> bool:
        ground, leap = self._state.table.ground, self._preview.ruleset.leap(self._state, unit)

        def has_way_down(at: Point) -> bool:
            below = self._joined(shapely.Point(at), unit.radius, leap) - self._roofs
            return any(ground.can_stand(Base(each, unit.radius)) for each in _spots(below))

        aloft = (each.at for each in unit.models if unit.on_table and ground.roof_level(each.at))
        return not all(map(has_way_down, aloft))

    def _can_near(self, unit: Unit, at: Point, inches: float) -> bool:
        geodesic, within = self._state.table.geodesic, inches + unit.radius
        around = shapely.Point(at).buffer(within)
        return self._tries(unit, around, lambda spot: geodesic.is_within(at, spot, within))

    def _tries(self, unit: Unit, area: BaseGeometry, test: Callable[[Point], bool]) -> bool:
        return any(map(test, _spots(self._grounds[unit.id] & area)))

    def _ground(self, unit: Unit) -> BaseGeometry:
        """Wherever the centre of one of its bases could come to be."""
        zone = self._state.mission.forces[unit.side].zone
        if unit.on_table:
            start: BaseGeometry = shapely.MultiPoint([each.at for each in unit.models])
        elif outline_fault(zone):
            return shapely.Polygon()
        else:  # Nobody means to deploy on top of a wall that the zone happens to cover.
            start = (shapely.Polygon(zone) - self._roofs) or shapely.Polygon(zone)
        return self._joined(start, unit.radius, self._preview.ruleset.leap(self._state, unit))

    def _join(self, start: BaseGeometry, radius: float, leap: float) -> BaseGeometry:
        parts = self._regions(radius)
        tree = shapely.STRtree(parts)
        reached = tree.query(start, "intersects").tolist()
        for index in reached if leap else ():
            reached += sorted({*tree.query(parts[index], "dwithin", leap).tolist()} - {*reached})
        return shapely.union_all(parts[reached])


def _spots(area: BaseGeometry) -> Iterator[Point]:
    """A place in each part of an area, and then places all round them."""
    parts = [each for each in shapely.get_parts(area) if not each.is_empty]
    for places in shapely.point_on_surface(parts), shapely.segmentize(parts, _STEP):
        yield from ((x, y) for x, y in shapely.get_coordinates(places).tolist())
