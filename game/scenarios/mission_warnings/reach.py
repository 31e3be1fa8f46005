"""Where units can get to on one board, given their bases, types and starts, and how soon."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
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
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import SLACK, Base, Point, centroid
from game.geometry.terrain import WELD, Terrain
from game.rules.goals import tally
from game.rules.placing import placed
from game.scenarios.journeys import destination
from game.scenarios.maps import is_solid_wall, outline_fault

_SAMPLE_STEP = 0.5  # Inches between the points that are tried along an area's border.
_LEEWAY = 1.1  # A walk is estimated a few per cent too long.
_SHOT_OVER = (Kind.WATER, Kind.WINDOW)


class Start(NamedTuple):
    """Where the centres of a unit's bases may be as it comes onto the table, and from when."""

    area: BaseGeometry
    turn: int


class Reach:
    """`state` has the board. Any of `rules` may come to be in force."""

    def __init__(
        self,
        ruleset: Ruleset,
        state: State,
        starts: Mapping[str, Sequence[Start]],
        rules: Sequence[Rules] = (),
    ) -> None:
        self._ruleset, self.state, self._starts = ruleset, state, starts
        self._variants = [evolve(state, rules=each) for each in rules] or [state]
        table = state.table
        roofs = [each.shape for each in table.terrain.features if each.kind is Kind.BUILDING]
        self._roofs = shapely.union_all(shapely.buffer(roofs, 2 * WELD))
        self._regions = cache(lambda kind, radius: Regions(table.for_mover(kind).terrain, radius))
        self._connected = cache(self._connected_area)
        self._ground = cache(self._ground_in)
        self._walk = cache(self._walking_distance)
        self._goal_area = cache(self._scoring_area)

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

    def turns_to_spare(
        self,
        unit: Unit,
        place: BaseGeometry,
        inches: float,
        by_turn: float = inf,
        goes_round_walls: bool = True,
    ) -> float:
        """The whole turns that it has left once it is so near to a place. Below 0, it never is."""
        within, geodesic = inches + _half_length(unit), self.state.table.geodesic

        def is_near(spot: Point) -> bool:
            if goes_round_walls and isinstance(place, shapely.Point):
                return geodesic.is_within((place.x, place.y), spot, within)
            return True

        return self._spare(unit, place.buffer(within + SLACK), by_turn, is_near)

    def can_score(self, unit: Unit, goal: Goal, by_turn: float = inf) -> bool:
        """For a goal to hold, to leave or to reach. One that lacks its place is an error."""
        state = self.state
        if goal.aim is Aim.HOLD and goal.at:
            inches = state.rules.objective_range
            return self.turns_to_spare(unit, shapely.Point(goal.at), inches, by_turn) >= 0
        if (area := self._goal_area(goal)) is None:
            return True
        now = Whereabouts.LEFT if goal.aim is Aim.LEAVE else Whereabouts.ON_TABLE
        alone, own = (
            evolve(unit, models=unit.models[:1], whereabouts=now),
            evolve(goal, unit=unit.id),
        )
        mark = centroid([(x, y) for x, y in area.exterior.coords[1:]])

        def scores(at: Point) -> bool:
            facing = goal.edge.nearest(at, state.board.size) if goal.edge else mark
            return bool(
                tally(state.having(placed(alone, [at], [bearing(at, facing)])), unit.side, own)
            )

        return self._spare(unit, area.buffer(_half_length(unit)), by_turn, scores) >= 0

    def is_stuck_on_roof(self, unit: Unit) -> bool:
        ground, jump = self.state.table.ground, self._ruleset.jump_range(self.state, unit)

        def has_way_down(at: Point) -> bool:
            area = self._connected(shapely.Point(at), unit.mobility, unit.radius, jump)
            below = _sample_points(area - self._roofs)
            return any(ground.can_stand(Base(each, unit.radius)) for each in below)

        on_roofs = (each.at for each in unit.models if unit.on_table and ground.roof_level(each.at))
        return not all(map(has_way_down, on_roofs))

    def _scoring_area(self, goal: Goal) -> shapely.Polygon | None:
        if goal.aim is Aim.REACH and outline_fault(goal.zone):
            return None
        area = destination(self.state, goal)
        return area if isinstance(area, shapely.Polygon) else None

    def _spare(
        self, unit: Unit, area: BaseGeometry, by_turn: float, will_do: Callable[[Point], bool]
    ) -> float:
        spare = -inf
        for start in self._starts.get(unit.id, ()):
            if any(map(will_do, _sample_points(self._from(unit, start) & area))):
                turns = by_turn - start.turn + 1
                spare = max(spare, turns - self._moves(unit, start.area, area, turns))
        return spare

    def _moves(self, unit: Unit, start: BaseGeometry, area: BaseGeometry, turns: float) -> int:
        """The fewest turns of moving, or just more than it has."""
        if turns == inf or self._is_hastened(unit):
            return 0

        def moves_for(inches: float) -> int:
            travel = partial(self._greatest_travel, unit)
            return next(n for n in count() if n > turns or travel(n) * _LEEWAY >= inches)

        top_speed = self.state.table.for_mover(unit.mobility).ground.top_speed
        straight = moves_for(start.distance(area) / top_speed)
        if not 0 < straight <= turns or self._flies(unit):
            return straight
        return max(straight, moves_for(self._walk(start, area, unit.mobility, unit.radius)))

    def _greatest_travel(self, unit: Unit, turns: int) -> float:
        travel = self._ruleset.greatest_travel
        return max(travel(each, unit, turns) for each in self._variants) if turns else 0

    def _is_hastened(self, unit: Unit) -> bool:
        """An ability may lengthen its move, when that suits conditions which are not judged."""
        friends = (each for each in self.state.units if each.side is unit.side)
        given = (a for each in friends for a in each.abilities if a.aura or each.id == unit.id)
        return any(each.modify.move > 0 for each in given)

    def _flies(self, unit: Unit) -> bool:
        """Whether it has ways that a walk at ground level does not."""
        climbs = unit.mobility.climbs and not self._roofs.is_empty
        is_on_roof = climbs and any(self._roofs.contains(s.area) for s in self._starts[unit.id])
        has_ladder = climbs and any(each.climbable for each in self.state.board.terrain)
        jumps = self._ruleset.jump_range(self.state, unit) > 0
        return self._ruleset.setting != "ground" or jumps or is_on_roof or has_ladder

    def _walking_distance(
        self, start: BaseGeometry, area: BaseGeometry, mover: Mobility, radius: float
    ) -> float:
        """In inches of a move, of which a road takes fewer. 0 if the estimate finds no way."""
        walks = walking_distances(self.state.table.for_mover(mover), radius)
        first, last = (walks.nodes_in(each.buffer(walks.pitch)) for each in (start, area))
        walked = walks.from_nodes(dict.fromkeys(first.tolist(), 0.0))[last].min(initial=inf)
        return 0 if walked == inf else float(walked)

    def _from(self, unit: Unit, start: Start) -> BaseGeometry:
        jump = self._ruleset.jump_range(self.state, unit)
        return self._connected(self._ground(start.area), unit.mobility, unit.radius, jump)

    def _ground_in(self, start: BaseGeometry) -> BaseGeometry:
        """Nobody means to deploy on top of a wall that the zone happens to cover."""
        return (start - self._roofs) or start if start.area else start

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


def _half_length(unit: Unit) -> float:
    return max(each.footprint.length for each in unit.profiles) / 2


def _sample_points(area: BaseGeometry) -> Iterator[Point]:
    """A point inside each part of an area, and then points all along their borders."""
    parts = [each for each in shapely.get_parts(area) if not each.is_empty]
    for places in shapely.point_on_surface(parts), shapely.segmentize(parts, _SAMPLE_STEP):
        yield from ((x, y) for x, y in shapely.get_coordinates(places).tolist())
