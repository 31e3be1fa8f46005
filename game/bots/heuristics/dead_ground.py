"""A route on which no enemy could react, for a unit on an assignment, and a move along it."""

from collections.abc import Sequence
from copy import copy
from math import dist, inf
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.positioning import PlaceRater
from game.bots.heuristics.worth import unit_worth
from game.bots.missions.journeys import Target, area_of
from game.bots.missions.pace import pace_of, spare_turns
from game.engine.answers import Move
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.movement.formations import Formation
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import Base, Path, length, part, point_at
from game.geometry.shapes import buffered
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.fields_of_fire import fields_of_fire

_DEADLY = 0.5  # The share of a unit that reactions must take, for a way round to be sought.
_MARGIN = 0.25  # Inches that a route keeps from watched ground, as a squad walks loosely.
_STEP = 2.0  # Inches between the points of the direct route at which sight is tried.
_STOPS = (1, 0.9, 0.75, 0.6, 0.4)  # Fractions of the longest move along the route.


class Watch(NamedTuple):
    """An enemy's bases, and how near to one's centre a mover's centre can be reacted to."""

    bases: tuple[Base, ...]
    reach: float


@table_cache(maxsize=32)
def watched_ground(table: Table, watches: tuple[Watch, ...], radius: float) -> BaseGeometry:
    """Where a base would be in sight and reach of any. Copy it for a test that prepares it."""
    areas = (
        buffered([table.visibility.seen_by(bases, radius)], radius + _MARGIN, quad_segs=3)
        & shapely.MultiPoint([each.centre for each in bases]).buffer(reach + _MARGIN)
        for bases, reach in watches
    )
    return shapely.union_all([*areas])


def unwatched_route(rater: PlaceRater[Any], watchers: Sequence[Unit]) -> Path:
    """Empty unless reactions would be deadly on the usual route, and there is time to go round."""
    state, unit, duty = rater.state, rater.unit, rater.destination.assignment
    known = [each for each in watchers if state.is_known(each) and state.weapon_range(each)]
    if not (duty and duty.is_exact and known and length(rater.route)):
        return ()
    if not _is_worth_going_round(rater, known):
        return ()
    watches = tuple(Watch(e.bases, state.weapon_range(e) + e.radius + unit.radius) for e in known)
    route = _route_avoiding(rater.table, Base(rater.start, unit.radius), duty.target, watches)
    if not route:
        return ()
    cost, pace = rater.table.ground.cost, pace_of(state, unit).inches or 1
    delay = (cost(route, unit.radius) - cost(duty.way.route, unit.radius)) / pace
    return route if spare_turns(state, duty.way.turns + delay) > 0 else ()


def _is_worth_going_round(rater: PlaceRater[Any], watchers: Sequence[Unit]) -> bool:
    """A quick test, by lines between centres. A unit that is in sight already cannot hide."""
    unit, steps = rater.unit, int(length(rater.route) / _STEP) + 1
    points = [point_at(rater.route, step / steps) for step in range(steps + 1)]
    bases = [Base(at, unit.radius) for at in points]
    in_sight = rater.state.table.sight.centre_lines([e.bases[0] for e in watchers], bases).tolist()
    fires = [
        [
            seen and rater.firepower.worth(each, unit, dist(at, each.centre), False, IN_REACTION)
            for at, seen in zip(points, row, strict=True)
        ]
        for each, row in zip(watchers, in_sight, strict=True)
    ]
    if any(each[0] or each[-1] for each in fires):
        return False
    return bool(sum(map(max, fires)) >= _DEADLY * unit_worth(rater.state, unit))


@table_cache(maxsize=32)
def _route_avoiding(table: Table, start: Base, target: Target, watches: tuple[Watch, ...]) -> Path:
    watched = copy(watched_ground(table, watches, start.radius))
    walks = walking_distances(table, start.radius).avoiding(watched)
    route = walks.route(start.centre, area_of(table, target, start.radius))
    shapely.prepare(watched)

    def is_short_cut(first: int, last: int) -> bool:
        ends, bent = (route[first], route[last]), route[first : last + 1]
        cost = table.ground.cost(ends, start.radius)
        is_shorter = cost < inf and cost <= table.ground.cost(bent, start.radius)
        return is_shorter and not watched.intersects(shapely.LineString(ends))

    kept = [0]
    for index in range(1, len(route)):
        if index == len(route) - 1 or not is_short_cut(kept[-1], index + 1):
            kept.append(index)
    return tuple(route[index] for index in kept) if route else ()


def unseen_move(
    rater: PlaceRater[Any], question: Movement, route: Path, watchers: Sequence[Unit]
) -> Move | None:
    """The longest along a route that shows no model to any watcher, by the rules' exact sight."""
    state, unit = rater.state, rater.unit
    reached = rater.table.ground.reach(route, unit.radius, question.manoeuvre.allowance)
    for share in _STOPS:
        _, *via, end = part(route, 0, reached * share)
        for formation in (Formation.COLUMN, Formation.BLOCK)[: len(unit.models)]:
            move = question.propose(end, formation, via)
            goes = any(map(length, move.paths))
            if goes and not any(fields_of_fire(state, watchers, unit, move.paths)):
                return move
    return None
