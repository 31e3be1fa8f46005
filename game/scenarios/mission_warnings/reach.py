"""Where units can get to on one board, given their bases, types and starts, and how soon."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from typing import NamedTuple

import shapely
from propcache.api import cached_property
from shapely.geometry.base import BaseGeometry

from game.engine.mission import Aim, Goal
from game.engine.options import Rules
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.board import Kind
from game.geometry.footprints import bearing
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.regions import Regions
from game.geometry.plane import SLACK, Base, Point, centroid
from game.geometry.terrain import WELD, Terrain
from game.rules.goals import tally
from game.rules.placing import placed
from game.scenarios.journeys import destination
from game.scenarios.maps import is_solid_wall, outline_fault
from game.scenarios.mission_warnings.travel_times import TravelTimes

_SAMPLE_STEP = 0.5  # Inches between the points that are tried along an area's border.
_SHOT_OVER = (Kind.WATER, Kind.WINDOW)


class Start(NamedTuple):
    """Where the centres of a unit's bases may be as it comes onto the table, and from when."""

    area: BaseGeometry
    turn: int


@dataclass(frozen=True, eq=False)
class _Target:
    shape: BaseGeometry
    inches: float
    will_do: Callable[[Unit, Point], bool]
    """Whether a base that has its centre at a point within reach is really there."""

    def area_for(self, unit: Unit) -> BaseGeometry:
        return self.shape.buffer(self.inches + unit.half_length + SLACK)


class Reach:
    """`state` has the board. Any of `rules` may come to be in force."""

    def __init__(
        self,
        ruleset: Ruleset,
        state: State,
        starts: Mapping[str, Sequence[Start]],
        rules: Sequence[Rules],
    ) -> None:
        self._ruleset, self.state, self._starts = ruleset, state, starts
        self._times = TravelTimes(ruleset, state, rules)
        table = state.table
        roofs = [each.shape for each in table.terrain.features if each.kind is Kind.BUILDING]
        self._roofs = shapely.union_all(shapely.buffer(roofs, 2 * WELD))
        self._regions = cache(lambda kind, radius: Regions(table.for_mover(kind).terrain, radius))
        self._connected = cache(self._connected_area)
        self._ground = cache(self._ground_in)
        self._near, self._scoring = cache(self._target_near), cache(self._target_of)
        self._has_way, self._moves = cache(self._finds_way), cache(self._moves_to)

    def units(self, side: Side | None = None) -> list[Unit]:
        """Those that have somewhere to start. Other checks report the rest."""
        own = (each for each in self.state.units if side in (None, each.side))
        return [each for each in own if self._starts.get(each.id) and self.area(each)]

    def area(self, unit: Unit) -> BaseGeometry:
        """Everywhere that the centre of one of its bases could get to."""
        first, *others = (self._from(unit, each) for each in self._starts[unit.id])
        return shapely.union_all([first, *others]) if others else first

    def can_fight(self, ones: Sequence[Unit], others: Sequence[Unit]) -> bool:
        """Whether any of some units can meet one of the others, or come within range of it."""
        ours = {(self.area(each), self.state.weapon_range(each) + each.radius) for each in ones}
        theirs = {(self.area(each), each.radius) for each in others}
        return any(
            one.intersects(other)
            or (one.dwithin(other, reach + radius) and self._share_air(one, other))
            for one, reach in ours
            for other, radius in theirs
        )

    def gets_near(
        self,
        unit: Unit,
        place: BaseGeometry,
        inches: float,
        by_turn: float = inf,
        goes_round_walls: bool = True,
    ) -> bool:
        return self.turns_to_spare(unit, place, inches, by_turn, goes_round_walls) >= 0

    def turns_to_spare(
        self,
        unit: Unit,
        place: BaseGeometry,
        inches: float,
        by_turn: float = inf,
        goes_round_walls: bool = True,
    ) -> float:
        """The whole turns that it has left once it is so near to a place. Below 0, it never is."""
        return self._spare(unit, self._near(place, inches, goes_round_walls), by_turn)

    def can_score(self, unit: Unit, goal: Goal, by_turn: float = inf) -> bool:
        """For a goal to hold, to leave or to reach. One that lacks its place is an error."""
        if goal.aim is Aim.HOLD and goal.at:
            inches = self.state.rules.objective_range
            return self.gets_near(unit, shapely.Point(goal.at), inches, by_turn)
        return not (target := self._scoring(goal)) or self._spare(unit, target, by_turn) >= 0

    def is_stuck_on_roof(self, unit: Unit) -> bool:
        ground, jump = self.state.table.ground, self._ruleset.jump_range(self.state, unit)

        def has_way_down(at: Point) -> bool:
            area = self._connected(shapely.Point(at), unit.mobility, unit.radius, jump)
            below = _sample_points(area - self._roofs)
            return any(ground.can_stand(Base(each, unit.radius)) for each in below)

        on_roofs = (each.at for each in unit.models if unit.on_table and ground.roof_level(each.at))
        return not all(map(has_way_down, on_roofs))

    def _target_near(self, place: BaseGeometry, inches: float, goes_round_walls: bool) -> _Target:
        def is_near(unit: Unit, spot: Point) -> bool:
            if not (goes_round_walls and isinstance(place, shapely.Point)):
                return True
            within = inches + unit.half_length
            return self.state.table.geodesic.is_within((place.x, place.y), spot, within)

        return _Target(place, inches, is_near)

    def _target_of(self, goal: Goal) -> _Target | None:
        state, is_exit = self.state, goal.aim is Aim.LEAVE
        is_sound = is_exit or not outline_fault(goal.zone)
        if not (is_sound and (area := destination(state, goal))):
            return None

        def scores(unit: Unit, at: Point) -> bool:
            now = Whereabouts.LEFT if is_exit else Whereabouts.ON_TABLE
            alone = evolve(unit, models=unit.models[:1], whereabouts=now)
            ahead = goal.edge.nearest(at, state.board.size) if goal.edge else centroid(goal.zone)
            there = state.having(placed(alone, [at], [bearing(at, ahead)]))
            return tally(there, unit.side, evolve(goal, unit=unit.id)) > 0

        return _Target(area, 0, scores)

    def _spare(self, unit: Unit, target: _Target, by_turn: float) -> float:
        spare = -inf
        for index, start in enumerate(self._starts.get(unit.id, ())):
            if self._has_way(unit.id, index, target):
                moves = 0 if by_turn == inf else self._moves(unit.id, index, target)
                spare = max(spare, by_turn - start.turn + 1 - moves)
        return spare

    def _finds_way(self, unit_id: str, start: int, target: _Target) -> bool:
        unit = self.state.unit(unit_id)
        ground = self._from(unit, self._starts[unit_id][start]) & target.area_for(unit)
        return any(target.will_do(unit, at) for at in _sample_points(ground))

    def _moves_to(self, unit_id: str, start: int, target: _Target) -> int:
        unit, area = self.state.unit(unit_id), self._starts[unit_id][start].area
        is_aloft = not area.area and area.intersects(self._roofs)
        return self._times.fewest_moves(unit, area, target.area_for(unit), is_aloft)

    def _from(self, unit: Unit, start: Start) -> BaseGeometry:
        jump = self._ruleset.jump_range(self.state, unit)
        return self._connected(self._ground(start.area), unit.mobility, unit.radius, jump)

    def _ground_in(self, start: BaseGeometry) -> BaseGeometry:
        """Nobody means to deploy on top of a wall that the zone happens to cover."""
        return (start - self._roofs if start.area else None) or start

    def _connected_area(
        self, start: BaseGeometry, mobility: Mobility, radius: float, jump: float
    ) -> BaseGeometry:
        parts = self._regions(mobility, radius).parts
        tree = shapely.STRtree(parts)
        reached = tree.query(start, "intersects").tolist()
        for index in reached if jump else ():
            reached += sorted({*tree.query(parts[index], "dwithin", jump).tolist()} - {*reached})
        return shapely.union_all(parts[reached])

    def _share_air(self, one: BaseGeometry, other: BaseGeometry) -> bool:
        return any(each.intersects(one) and each.intersects(other) for each in self._spaces)

    @cached_property
    def _spaces(self) -> list[BaseGeometry]:
        """The parts of the table that no shot can leave."""
        board = self.state.board
        walls = (each for each in board.terrain if each.kind not in _SHOT_OVER)
        kept = tuple(
            each for each in walls if each.kind is not Kind.BUILDING or is_solid_wall(each)
        )
        return list(Regions(Terrain.of(replace(board, terrain=kept)), WELD).parts)


def _sample_points(area: BaseGeometry) -> Iterator[Point]:
    """A point inside each part of an area, and then points all along their borders."""
    parts = [each for each in shapely.get_parts(area) if not each.is_empty]
    for places in shapely.point_on_surface(parts), shapely.segmentize(parts, _SAMPLE_STEP):
        yield from ((x, y) for x, y in shapely.get_coordinates(places).tolist())
