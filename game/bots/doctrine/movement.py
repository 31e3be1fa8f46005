"""Turning an order into a move, a deployment or a ship's plot."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import dist, tau

from game.bots.doctrine.facing import mark_to_face
from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.vocabulary import Intent
from game.bots.fog.hiding_places import deploy_hidden
from game.engine.answers import Move, Place
from game.engine.errors import IllegalAnswerError
from game.engine.table_questions import Deployment, Movement
from game.geometry.footprints import bearing
from game.geometry.movement.charges import charge
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point, centroid, heading, length, point_at, polar, shifted
from game.geometry.stretches import nearest
from game.rules.placing import after
from game.rules.plotting import PlannedAttack, Plot, Plotting

_HEADINGS = 12  # Directions of thrust that are tried when the wanted course is dangerous.
_FIRING_POINTS = 9  # Points of a ship's course that are tried for each attack.

# In inches.
_CHARGE_GAP = 3.0  # From its target, where a charging ship means to stop.
_CLEARANCE = 0.5  # That a ship's route keeps from obstacles.
_DETOUR = 8.0  # That a route may add to twice the straight line.
_SHORTFALL = 0.01  # A course that ends this far from its plot has hit something.
_CRASH_COST, _WARNING_COST = 1000.0, 30.0  # As bad as being this far off course.


def move(order: UnitOrder, question: Movement) -> Move:
    for each in _moves(order, question):
        with suppress(IllegalAnswerError):
            question.check(each)
            return _turned(order, question, each)
    return _turned(order, question, question.stay())


def _turned(order: UnitOrder, question: Movement, move: Move) -> Move:
    """A charge is left as it ends, since turning an oblong might break its contact."""
    plan, unit = order.plan, order.ctx.unit
    if not unit.facing_matters or (plan.closes_in and unit.has_oblongs):
        return move
    there = after(unit, move)
    mark = plan.faces or mark_to_face(order.ctx.state.having(there), there, plan.goal)
    return question.turned(move, bearing(there.centre, mark)) if mark else move


def _moves(order: UnitOrder, question: Movement) -> Iterator[Move]:
    ctx, plan, full = order.ctx, order.plan, question.manoeuvre
    if plan.goal is None:
        return
    pace = min(ctx.vocabulary.advance_range(ctx.state, ctx.unit), full.allowance)
    walk = replace(full, allowance=pace)
    if plan.target and plan.closes_in:
        yield from (
            Move(paths) for each in (walk, full) if (paths := charge(each, plan.target.circles))
        )
    if Intent.RUN not in plan.intents:
        yield replace(question, manoeuvre=walk).propose(plan.goal, Formation.BLOCK)
    yield question.propose(plan.goal, Formation.BLOCK)


def deployment(order: UnitOrder, question: Deployment) -> Place | None:
    plan, unit = order.plan, order.ctx.unit
    if plan.is_idle:
        state = order.ctx.state
        hidden = deploy_hidden(state, question, state.unit(unit.id), order.ctx.random)
        return hidden.answer if hidden and isinstance(hidden.answer, Place) else None
    place = question.first_fit(unit.id, plan.goal) if plan.goal else None
    if not (place and plan.faces and unit.facing_matters):
        return place
    at = centroid(place.positions)
    return question.first_fit(unit.id, at, bearing(at, plan.faces)) or place


def plot(order: UnitOrder, question: Plotting) -> Plot:
    wanted = question.within_thrust(_wanted_end(order, question))
    ends = [wanted, question.within_thrust(question.start), question.drift]
    for burn in (question.thrust / 2, question.thrust):
        ends += (polar(question.drift, burn, tau * n / _HEADINGS) for n in range(_HEADINGS))

    def cost(end: Point) -> float:
        course = question.course(end)
        is_lost, stops_short = course.next_drift is None, dist(course.path[-1], end) > _SHORTFALL
        danger = _CRASH_COST * (is_lost + stops_short) + _WARNING_COST if course.warning else 0
        return danger + dist(end, wanted)

    end = min(ends, key=cost) if question.course(wanted).warning else wanted
    return Plot(end, () if order.plan.is_idle else tuple(_attacks(order, question, end)))


def _wanted_end(order: UnitOrder, question: Plotting) -> Point:
    """Where to end this move: on the route to the goal, slowly enough to stop there."""
    ctx, plan, start, thrust = order.ctx, order.plan, question.start, question.thrust
    if plan.goal is None:
        return start
    goal = plan.goal
    if plan.closes_in:
        goal = shifted(goal, heading(goal, start), _CHARGE_GAP)
    router = ctx.state.table.router(ctx.unit.radius + _CLEARANCE)
    route = router.route(start, goal, limit=2 * dist(start, goal) + _DETOUR) or (start, goal)
    inches = length(route)
    if plan.leaves and len(route) == 2:
        return shifted(question.drift, heading(start, goal), thrust)
    speed = min(inches, (inches + thrust) / 2, thrust * (2 if Intent.RUN in plan.intents else 1))
    return point_at(route, speed / inches) if inches else start


def _attacks(order: UnitOrder, question: Plotting, end: Point) -> Iterator[PlannedAttack]:
    """Each weapon fires at the first target in its arc, from the nearest point of the course."""
    path = question.course(end).path
    enemies = [each for each in order.ctx.enemies if each.id in question.targets]
    enemies.sort(key=order.rank)
    for weapon, mount in enumerate(question.weapons):
        for enemy in () if mount.refusal else enemies:
            if arc := question.arc(end, weapon, enemy.id):
                points = (nearest(arc, n / (_FIRING_POINTS - 1)) for n in range(_FIRING_POINTS))
                at = min(points, key=lambda each: dist(point_at(path, each), enemy.centre))
                if not question.refusal(end, attack := PlannedAttack(weapon, enemy.id, at)):
                    yield attack
                    break
