"""Where each ground unit should go, how far that is on foot, and by which route."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from math import dist, inf
from typing import NamedTuple

from game.bots.fog.ambushes import fights_from_cover, keeps_still
from game.bots.fog.guesses import is_guess, named
from game.bots.fog.scouts import scout_among
from game.bots.heuristics.roles import is_artillery, is_immobile, is_unarmed
from game.bots.missions.duties import duties
from game.bots.missions.duty import Duty, Role
from game.bots.missions.journeys import route_into
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import spiral
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import SLACK, USUAL_RADIUS, Base, Path, Point, centroid, heading, shifted
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

CROWDING = 11.0  # Inches that a unit will walk to avoid sharing a destination.
_NO_ROUTE = 40.0  # Inches added to a walk that seems to have no route.
_FIGHTING_RANGE = 12  # How near a unit goes to the enemy when there is nothing to hold.
_WELL_IN_SIGHT = 0.6  # At night it goes within this share of the range of sight (F1).
_SEARCHING_RANGE = 2  # The same for a guess, which moves on as soon as its place is seen.
_AT_AN_OBSTACLE = 3
_USUAL_PACE = 8  # Inches in a turn.


class Destination(NamedTuple):
    name: str
    at: Point
    reach: float
    """How near is near enough."""
    duty: Duty | None = None
    """If the unit has a part in a mission."""

    @classmethod
    def of(cls, state: State, unit: Unit, duty: Duty) -> "Destination":
        start, reach = middle_of(unit), duty.target.reach
        at = duty.target.nearest(start, state.board.size)
        if not duty.is_exact:  # As near as it can get is near enough.
            regions = state.table.for_mover(unit.mobility).router(unit.radius).regions
            if (nearest := regions.nearest(start, at)) != at:
                at, reach = nearest, max(reach - dist(at, nearest), _AT_AN_OBSTACLE)
        return cls(duty.name, at, reach, duty)

    @property
    def assignment(self) -> Duty | None:
        return self.duty if self.duty and self.duty.role.is_assignment else None

    @property
    def purpose(self) -> str:
        """Of a move towards it."""
        return self.duty.purpose if self.duty else f"to close on {self.name}"


def middle_of(unit: Unit) -> Point:
    """Where its most central model stands. A squad's centroid may be beyond a wall."""
    return min((model.at for model in unit.models), key=partial(dist, unit.centre))


def scoring_places(state: State, side: Side) -> list[Destination]:
    reach, goals = state.rules.objective_range, state.mission.forces[side].goals
    places = [Destination(each.name, each.at, reach) for each in state.mission.objectives]
    places += [Destination("its goal", goal.at, reach) for goal in goals if goal.at]
    return places + [Destination("its goal", centroid(goal.zone), 1) for goal in goals if goal.zone]


def is_out_of_contact(state: State, side: Side) -> bool:
    """Whether a side knows of no enemy, and has nothing to do but to find one."""
    if not state.has_fog or state.known_enemies(side):
        return False
    return not (scoring_places(state, side) or duties(state, side))


def assign_destinations(
    state: State, side: Side, among: Sequence[Unit] = ()
) -> dict[str, Destination]:
    """For all of a side's units, or some. Those with no duty share out the objectives."""
    own, given = among or state.on_table(side), duties(state, side)
    on_duty = {e.id: Destination.of(state, e, given[e.id]) for e in own if e.id in given}
    return on_duty | _shared_out(state, side, [each for each in own if each.id not in given])


def _shared_out(state: State, side: Side, units: list[Unit]) -> dict[str, Destination]:
    """The nearest pair of a unit and a place first."""
    places = scoring_places(state, side)
    measure = partial(_way_to, state) if places else _straight_to
    enemies, enemy_zone = state.on_table(side.other), state.mission.forces[side.other].zone
    places = places or [_at_enemy(state, each) for each in state.known_enemies(side) or enemies]
    places = places or [Destination("the enemy", centroid(enemy_zone), _FIGHTING_RANGE)]

    assigned, crowding = {}, dict.fromkeys(places, 0.0)
    inches = {(u.id, place): measure(u, place) for u in units for place in places}
    # Units that are no good at taking ground must not leave a place looking taken care of.
    last = {u.id for u in units if is_artillery(u) or is_unarmed(u) or is_immobile(u)}
    scout = scout_among(state, units)
    while units:
        choosing = [unit for unit in units if unit.id not in last] or units
        pairs = ((unit, place) for unit in choosing for place in places)
        unit, place = min(pairs, key=lambda pair: inches[pair[0].id, pair[1]] + crowding[pair[1]])
        assigned[unit.id] = place
        if state.has_fog:
            to_go, is_spare = inches[unit.id, place], bool(crowding[place])
            assigned[unit.id] = _under_fog(state, unit, place, to_go, is_spare, unit is scout)
        crowding[place] += CROWDING
        units.remove(unit)
    return assigned


def _at_enemy(state: State, enemy: Unit) -> Destination:
    if is_guess(state, enemy):
        return Destination(named(state, enemy), middle_of(enemy), _SEARCHING_RANGE)
    in_sight = _WELL_IN_SIGHT * state.rules.sight_range or inf
    return Destination(enemy.name, enemy.centre, min(_FIGHTING_RANGE, in_sight))


def _under_fog(
    state: State, unit: Unit, place: Destination, inches: float, is_spare: bool, is_scout: bool
) -> Destination:
    """A unit that no objective needs in this turn may lie in wait, or look for an ambush (F8)."""
    if not is_spare and any(each.at == place.at for each in state.mission.objectives):
        return place
    scores = place in scoring_places(state, unit.side)
    if is_scout and (is_spare or not scores):
        hiding = (e for e in state.on_table(unit.side.other) if e.hidden and is_guess(state, e))
        nearest = min(hiding, key=lambda each: dist(each.centre, unit.centre), default=None)
        has_time = not scores or 2 * state.turn <= state.rules.turns
        return _at_enemy(state, nearest) if nearest and has_time else place
    is_engaged = not scores and fights_from_cover(state, unit)
    if is_engaged or keeps_still(state, unit, inches / _USUAL_PACE if scores else None):
        return Destination("its hiding place", middle_of(unit), 0)
    return place


def _straight_to(unit: Unit, place: Destination) -> float:
    return dist(middle_of(unit), place.at)


def _way_to(state: State, unit: Unit, place: Destination) -> float:
    table, start = state.table.for_mover(unit.mobility), middle_of(unit)
    inches = walking_distance(table, start, place.at, unit.radius)
    if unit.mobility is Mobility.FOOT:
        return inches
    end = Base(route_to(table, Base(start, unit.radius), place)[-1], unit.radius)
    return inches if has_arrived(table, [end], place) else inches + _NO_ROUTE


def has_arrived(table: Table, bases: Iterable[Base], destination: Destination) -> bool:
    """A unit that is to leave the table has never arrived."""
    _, at, reach, duty = destination
    if duty and duty.is_exact:
        return duty.role is not Role.RUN and any(duty.target.is_met(table, e) for e in bases)
    return any(table.geodesic.is_within(at, centre, reach + radius) for centre, radius in bases)


@table_cache(maxsize=1024)  # Most units stand still from one decision to the next.
def walking_distance(table: Table, start: Point, place: Point, radius: float) -> float:
    """An estimate, to a fixed place: the straight line, unless the table's mover is barred."""
    return dist(start, place) + _detour(table, start, place, radius)


def is_in_the_way(table: Table, start: Point, end: Point) -> bool:
    """Whether a wall lies between two places, or anything else that bars the table's mover."""
    is_barred = table.mobility is not Mobility.FOOT and not table.ground.is_open(start, end)
    return is_barred or table.geodesic.crosses_wall(start, end)


def distance_to_go(table: Table, unit: Unit, place: Point, reach: float) -> float:
    """The inches that a unit must walk to be within reach of a fixed place; 0 or less if it is."""
    nearest = min(unit.bases, key=lambda base: dist(base.centre, place))
    straight = dist(nearest.centre, place) - unit.radius - reach
    if straight <= 0 and has_arrived(table, unit.bases, Destination("", place, reach)):
        return straight
    detour = _detour(table.for_mover(unit.mobility), nearest.centre, place, unit.radius)
    return max(straight + detour, SLACK)


@table_cache(maxsize=4096)
def _detour(table: Table, start: Point, place: Point, radius: float) -> float:
    is_foot = table.mobility is Mobility.FOOT
    if not is_in_the_way(table, start, place):
        return 0.0
    if is_foot and any(map(table.ground.roof_level, (start, place))):
        return 0.0
    # Foot share one graph whatever their bases, since each takes long to build.
    walks = walking_distances(table, USUAL_RADIUS if is_foot else radius)
    inches = walks.between(start, place) - dist(start, place)
    return inches if inches < inf else _NO_ROUTE


def route_to(table: Table, start: Base, destination: Destination, jump: float = 0) -> Path:
    """For the table's mover. One that cannot get there, as into a wood, goes as near as it can.

    The route to a duty's target may have jumps of up to `jump` inches.
    """
    if not (duty := destination.duty):
        return _route_to(table, start, destination)
    route = route_into(table, start, duty.target, jump)[0] if duty.is_exact else ()
    return route or _approach(table, start, destination.at)


@table_cache(maxsize=256)
def _approach(table: Table, start: Base, at: Point) -> Path:
    route = table.router(start.radius).approach(start.centre, at)
    return route if route[1:] else route * 2


@table_cache(maxsize=256)
def _route_to(table: Table, start: Base, destination: Destination) -> Path:
    end, router = destination.at, table.router(start.radius)
    if not table.ground.can_stand(Base(end, start.radius)):
        end = _beside(table, start, destination)
    route = router.route(start.centre, end)
    if not route and table.mobility is not Mobility.FOOT:
        route = router.route(start.centre, router.regions.nearest(start.centre, destination.at))
    return route or (start.centre, start.centre if table.mobility.barred else end)


def _beside(table: Table, start: Base, destination: Destination) -> Point:
    """A place to stand within reach of a destination: on the near side, or else on any."""
    at, reach = destination.at, max(destination.reach, 1)
    near_side = shifted(at, heading(at, start.centre), reach)
    places = (
        each
        for each in chain([near_side], spiral(at, reach, reach / 3))
        if table.ground.can_stand(Base(each, start.radius))
        and not table.geodesic.crosses_wall(at, each)
    )
    return next(places, near_side)
