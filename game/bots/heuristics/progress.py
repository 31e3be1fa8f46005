"""What it is worth to a unit with a duty to end its move at one place or another (M7)."""

from collections.abc import Callable
from functools import partial
from math import dist, inf

from game.bots.heuristics.destinations import Destination, has_arrived
from game.bots.heuristics.worth import goal_point_worth, point_worth
from game.bots.missions.assignments import assignments
from game.bots.missions.duties import duty_of
from game.bots.missions.duty import Duty, Role
from game.bots.missions.jumps import first_jump, jump_range, route_cost
from game.bots.missions.pace import pace_of
from game.bots.missions.stakes import caution
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point, length, part

_AT_A_POST = 1.5  # A turn gained on the way to a post, in victory points.
_ARRIVAL = 0.6  # Turns that a unit loses by being just short.
_UNAVOIDABLE = 0.6  # The share of the fire that is ignored on the most urgent assignment.
_WORKING_ROOM = 3.0  # Inches round a task that are left to those who will do it.
_BENDS = 3  # Of its route, by which a place may rejoin it.


def turn_worth(state: State, unit: Unit, duty: Duty) -> float:
    """What a turn's progress is worth: on the most urgent assignment, all that rides on it."""
    least = _AT_A_POST * point_worth(state, unit.side)
    if not duty.role.is_assignment:
        return least
    riding = unit.value + duty.points * goal_point_worth(state, unit.side)
    return max(duty.urgency * riding, least)


def care_of(state: State, unit: Unit, assignment: Duty | None) -> float:
    """What enemy fire counts for. With no time to spare, most of it can only be put off.

    A scout must go where the enemy may be, and can halt when it finds one (F5).
    """
    if state.has_fog and not state.known_enemies(unit.side):
        duty = duty_of(state, unit)
        if duty and duty.role is Role.SCOUT:
            return 0
    return caution(state, unit.side) * (
        1 - _UNAVOIDABLE * assignment.urgency**2 if assignment else 1
    )


def progress_on_duty(
    state: State, unit: Unit, destination: Destination, route: Path, furthest: float
) -> Callable[[Point], float]:
    """By the cost of the rest of the way for this very base, so water and narrow gaps count."""
    duty = destination.duty
    assert duty
    ground, radius = state.table.for_mover(unit.mobility).ground, unit.radius
    worth, pace = turn_worth(state, unit, duty), pace_of(state, unit).inches or 1
    ahead = part(route, 0, min(furthest / (length(route) or 1), 1))
    cost = partial(route_cost, ground, radius=radius, jump=jump_range(state, unit))
    whole = cost(route)
    if first_jump(ground, route, radius) is None:
        bends = [(at, whole - cost(ahead[: n + 1])) for n, at in enumerate(ahead)]
        bends = [*bends[::-1][:_BENDS], bends[0]]
    else:  # Any take-off may be the only point of the route that can be walked to.
        bends = [(at, cost(route[n:])) for n, at in enumerate(route)][::-1]
    short_by = 0 if duty.is_exact else destination.reach

    work = (each.task for each in assignments(state, unit.side).values())
    work_places = [each.task.at for each in work if each] if not duty.role.is_assignment else []

    def clear_of_work(at: Point) -> float:
        return progress(at) - worth * any(dist(at, each) < _WORKING_ROOM for each in work_places)

    def progress(at: Point) -> float:
        # A unit leaves only at the end of a move, so to stand still is not to arrive.
        base, stays = Base(at, radius), duty.role is Role.RUN and at == route[0]
        is_met = duty.is_exact and duty.target.is_met(state.table, base)
        if (is_met and not stays) or has_arrived(state.table, [base], destination):
            return worth * _ARRIVAL
        costs = (ground.leg(at, bend, radius).cost + beyond for bend, beyond in bends)
        to_go = next((each for each in costs if each < inf), whole + dist(at, route[0]))
        return -worth * max(to_go - short_by, 0) / pace

    return clear_of_work
