"""Where units with no assignment should be: escorting, blocking, guarding or out of harm."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, dist
from typing import NamedTuple

import numpy as np

from game.bots.fog.ambushes import lies_in_wait
from game.bots.fog.guesses import is_guess
from game.bots.heuristics.roles import is_artillery, is_immobile, is_unarmed
from game.bots.missions.assignments import assignments, place_name, task_name
from game.bots.missions.duty import Duty, Role
from game.bots.missions.goals import is_body_count, open_goals
from game.bots.missions.journeys import Target, journey, start_of, turns_for
from game.bots.missions.pace import pace_of, turns_left
from game.bots.missions.stakes import stake
from game.bots.missions.tasks import wanted_tasks
from game.bots.missions.terrain import Way, best_way
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim
from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point, heading, length, part, point_at, shifted
from game.rules.fog.approaches import effective_range
from game.rules.fog.likelihoods import has_room, middle_base
from game.rules.fog.places import places_on
from game.rules.leaving import exit_goals
from game.rules.measuring import sees

_ESCORTING = 0.6  # The share of what rides on a unit that an escort can save.
_NEAR_AN_EXIT = 2.0  # Turns.
_STEP = 3.0  # Inches between the points of a route that are tried.
_LOOK_AHEAD = 2.0  # Turns of its route for which a unit's escort looks for threats.
# How near is near enough, in inches.
_BESIDE, _ASTRIDE, _FIGHTING_RANGE, _CLOSE_QUARTERS = 4.0, 5.0, 12.0, 3.0
# A refuge, in inches further from the enemy.
_SAFE, _IN_COVER, _IN_VIEW, _WALK = 30.0, 4.0, 10.0, 0.4


class Post(NamedTuple):
    points: float
    duty: Callable[[Unit], Duty | None]
    """What it asks of a unit. None is for an objective, which is taken as in any battle."""
    at: Point
    needs_weapons: bool = True


def posts_for(state: State, side: Side, own: dict[str, Duty]) -> Iterator[Post]:
    theirs = assignments(state, side.other)
    yield from _places(state, side)
    for each in wanted_tasks(state, side.other):
        duty = Duty(Role.GUARD, task_name(each.task), Target(each.task.at, _BESIDE), each.points)
        yield Post(each.points, partial(_given, duty), each.task.at)
    for enemy in state.on_table(side.other):
        assignment, points = theirs.get(enemy.id), stake(state, enemy)
        if assignment and assignment.role is not Role.WORK and assignment.way.route and points:
            route = assignment.way.route
            yield Post(points, partial(_intercept, state, enemy, route), point_at(route, 0.5))
        elif is_wanted(state, enemy):
            yield Post(points, partial(_hunt, state, enemy), enemy.centre)
    for unit, duty in own.items():
        ward = state.unit(unit)
        if duty.role is not Role.SEIZE or is_unarmed(ward):
            points = _ESCORTING * max(stake(state, ward), duty.points)
            yield Post(points, partial(_escort, state, ward, duty), ward.centre)
    for ward in (e for e in state.on_table(side) if is_immobile(e) and is_wanted(state, e)):
        duty = shelter(state, ward)
        yield Post(stake(state, ward), partial(_escort, state, ward, duty), ward.centre)


def _places(state: State, side: Side) -> Iterator[Post]:
    """Those that it must hold or reach with any unit, and those that the enemy must hold."""
    found: dict[Target, Duty] = {}
    for goal in (each for owner in (side, side.other) for each in open_goals(state, owner)):
        is_for_any = goal.side is side and not goal.goal.unit
        if goal.goal.aim is Aim.HOLD or (goal.goal.aim is Aim.REACH and is_for_any):
            name, target = place_name(state, goal, side), Target.of_goal(goal)
            duty = found.get(target, Duty(Role.OCCUPY, name, target, 0))
            found[target] = duty._replace(points=duty.points + goal.goal.points)
    for target, duty in found.items():
        at = target.nearest((0, 0), state.board.size)
        yield Post(duty.points, partial(_occupy, state, duty), at, needs_weapons=False)


def _occupy(state: State, duty: Duty, unit: Unit) -> Duty:
    """If the way is shut, it goes to where it will open, or else as near as it can."""
    way = best_way(state, unit, duty.target)
    if way.route and not way.tasks:
        return duty
    at = way.open_part[-1] if way.tasks else duty.target.nearest(unit.centre, state.board.size)
    return duty._replace(
        role=Role.GUARD, name=f"the way to {duty.name}", target=Target(at, _BESIDE)
    )


def _given(duty: Duty, _: Unit) -> Duty:
    return duty


def is_wanted(state: State, unit: Unit) -> bool:
    """A goal is about whether this very unit lives."""
    aims = (unit.side, Aim.SURVIVE), (unit.side.other, Aim.DESTROY)
    goals = (e for side, aim in aims for e in open_goals(state, side) if e.goal.aim is aim)
    named_in = (each for each in goals if each.is_event or not is_body_count(each.goal))
    return any(each.goal.points > 0 and each.is_about(unit) for each in named_in)


def stand(state: State, unit: Unit) -> Duty:
    return Duty(Role.STAND, "its ground", Target(start_of(state, unit), _ASTRIDE), 0)


def scouting(state: State, unit: Unit) -> Duty | None:
    """For an unarmed unit with nothing else to do, if a goal names an enemy that it could find."""
    friends = state.on_table(unit.side)
    if stake(state, unit) or unit.has_type(ModelType.VEHICLE) or all(map(is_unarmed, friends)):
        return None
    is_spotter = any(map(is_artillery, friends))
    wanted = (each for each in state.on_table(unit.side.other) if is_wanted(state, each))
    sought = (each for each in wanted if is_spotter or is_guess(state, each))
    if not (enemy := min(sought, key=lambda e: dist(e.centre, unit.centre), default=None)):
        return None
    target = Target(start_of(state, enemy), _CLOSE_QUARTERS)
    if not is_guess(state, enemy) and sees(state, unit, enemy):
        target = Target(start_of(state, unit))
    return Duty(Role.SCOUT, enemy.name, target, stake(state, enemy))


def shelter(state: State, unit: Unit) -> Duty:
    """Off the table if it may leave and is near enough, and otherwise at a refuge."""
    for goal in (e for e in exit_goals(state, unit) if e.points >= 0 and not e.ends_game):
        way = Way(*journey(state, unit, target := Target(edge=goal.edge)))
        if way.turns <= min(_NEAR_AN_EXIT, turns_left(state)):
            return Duty(Role.RUN, f"the {goal.edge} edge", target, stake(state, unit), 1, way)
    return Duty(Role.SHELTER, "shelter", Target(_refuge(state, unit)), stake(state, unit))


def _refuge(state: State, unit: Unit) -> Point:
    """Far from the enemy and out of its sight, and not so far off that it must pass one."""
    here, places, enemies = start_of(state, unit), places_on(state), state.on_table(unit.side.other)
    if is_immobile(unit) or lies_in_wait(state, unit) or not (enemies and places.points):
        return here
    apart = np.min([places.distances_to(each.centre) for each in enemies], axis=0)
    seen = np.any([places.seen_from(state.table, middle_base(each)) for each in enemies], axis=0)
    walk, hidden = places.distances_to(here), _IN_COVER * places.has_cover - _IN_VIEW * seen
    best = np.argsort(_WALK * walk - np.minimum(apart, _SAFE) - hidden, kind="stable")
    usable = best[(has_room(state, unit) & ~places.is_roof & (walk < apart))[best]]
    regions = state.table.for_mover(unit.mobility).router(unit.radius).regions
    points = (places.points[each] for each in usable)
    return next((at for at in points if regions.are_joined(here, at)), here)


def _along(route: Path) -> list[Point]:
    steps = ceil(length(route) / _STEP) or 1
    return [point_at(route, step / steps) for step in range(steps + 1)]


def _covered(state: State, unit: Unit, points: list[Point]) -> list[bool]:
    """Which of some points a unit could shoot at from where it stands."""
    eye, reach = middle_base(unit), effective_range(state.weapon_range(unit))
    (seen,) = state.table.sight.centre_lines([eye], [Base(at, eye.radius) for at in points])
    return [bool(s) and dist(eye.centre, at) <= reach for s, at in zip(seen, points, strict=True)]


def _closing_on(state: State, unit: Unit, enemy: Unit) -> Target:
    """To fighting range, or nearer if it could not see from there."""
    at = start_of(state, enemy)
    is_seen = not is_guess(state, enemy) and _covered(state, unit, [at])[0]
    return Target(at, _FIGHTING_RANGE if is_seen else _CLOSE_QUARTERS)


def _hunt(state: State, enemy: Unit, unit: Unit) -> Duty:
    target = _closing_on(state, unit, enemy)
    return Duty(Role.HUNT, enemy.name, target, stake(state, enemy))


def _intercept(state: State, enemy: Unit, route: Path, unit: Unit) -> Duty:
    """It stays if it overlooks the route ahead, and else goes to where it can get there first."""
    here, points = start_of(state, unit), _along(route)
    duty = Duty(Role.INTERCEPT, enemy.name, Target(here), stake(state, enemy))
    if sum(_covered(state, unit, points)) > 1:
        return duty if lies_in_wait(state, unit) else duty._replace(target=Target(here, _BESIDE))

    def lateness(step: int) -> float:
        ours = turns_for(state, unit, max(dist(here, points[step]) - _ASTRIDE, 0))
        return ours + 1 - turns_for(state, enemy, step * _STEP)

    in_time = [step for step in range(len(points)) if lateness(step) <= 0]
    nearest = min(in_time, key=lambda step: dist(here, points[step]), default=None)
    at = points[min(range(len(points)), key=lateness) if nearest is None else nearest]
    return duty._replace(target=Target(at, _ASTRIDE))


@identity_cache
def awaited_by(state: State, unit: Unit) -> list[Unit]:
    """The enemy runners, with points on them, whose routes a hidden unit overlooks (F3)."""
    if not (unit.on_table and lies_in_wait(state, unit)):
        return []
    runs = (e for e in assignments(state, unit.side.other).items() if e[1].role is Role.RUN)
    routes = ((state.unit(runner), duty.way.route) for runner, duty in runs)
    return [
        runner
        for runner, route in routes
        if stake(state, runner) and any(_covered(state, unit, _along(route)))
    ]


def threats_to(state: State, ward: Unit, duty: Duty) -> list[Unit]:
    """The enemies that could shoot at it on the next part of its way."""
    route = duty.way.route or (start_of(state, ward),) * 2
    share = _LOOK_AHEAD * pace_of(state, ward).inches / (length(route) or 1)
    ahead = _along(part(route, 0, min(share, 1)))
    armed = (each for each in state.on_table(ward.side.other) if not is_unarmed(each))
    return [each for each in armed if any(_covered(state, each, ahead))]


def _escort(state: State, ward: Unit, duty: Duty, unit: Unit) -> Duty:
    """It takes on the nearest threat, and if there is none keeps a move ahead of its ward."""
    escort, here = Duty(Role.ESCORT, ward.name, duty.target, duty.points), start_of(state, ward)
    if threats := threats_to(state, ward, duty):
        nearest = min(threats, key=lambda each: dist(each.centre, unit.centre))
        return escort._replace(target=_closing_on(state, unit, nearest))
    if route := duty.way.open_part or duty.way.route:
        at = point_at(route, min(pace_of(state, ward).inches / (length(route) or 1), 1))
    else:
        enemies = (each.centre for each in state.on_table(ward.side.other))
        nearest_enemy = min(enemies, key=partial(dist, here), default=here)
        at = shifted(here, heading(here, nearest_enemy), _BESIDE)
    return escort._replace(target=Target(at, _ASTRIDE if duty.task else _BESIDE))
