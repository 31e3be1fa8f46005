"""Carrying out an order on the table: a move on foot, or a ship's plot."""

from cmath import rect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import dist, tau

from game.bots.doctrine.orders import Order
from game.bots.doctrine.vocabulary import Deed
from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.engine.table_questions import Movement
from game.geometry.movement.charges import charge
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point, heading, length, point_at, shifted
from game.geometry.stretches import nearest
from game.rules.plotting import Aimed, Plot, Plotting

_HEADINGS = 12
_BROADSIDE = 3.0  # Inches from its prey at which a charging ship means to stop.
_CRASH, _RISK = 1000.0, 30.0  # In inches off course.


def move(order: Order, question: Movement) -> Move:
    for each in _moves(order, question):
        with suppress(IllegalAnswerError):
            question.check(each)
            return each
    return question.stay()


def _moves(order: Order, question: Movement) -> Iterator[Move]:
    case, plan, whole = order.case, order.plan, question.manoeuvre
    if plan.goal is None:
        return
    pace = min(case.book.pace(case.state, case.unit), whole.allowance)
    walk = replace(whole, allowance=pace)
    if plan.prey and plan.closes_in:
        yield from (
            Move(paths) for each in (walk, whole) if (paths := charge(each, plan.prey.bases))
        )
    if Deed.RUN not in plan.deeds:
        yield replace(question, manoeuvre=walk).propose(plan.goal, Formation.BLOCK)
    yield question.propose(plan.goal, Formation.BLOCK)


def plot(order: Order, question: Plotting) -> Plot:
    wanted = question.within_thrust(_wanted(order, question))
    burns = (
        rect(question.thrust * s, tau * n / _HEADINGS) for s in (0.5, 1) for n in range(_HEADINGS)
    )
    ends = [wanted, question.within_thrust(question.start), question.drift]
    ends += (shifted(question.drift, (burn.real, burn.imag)) for burn in burns)

    def cost(end: Point) -> float:
        course = question.course(end)
        is_lost, stops_short = course.next_drift is None, dist(course.path[-1], end) > 0.01
        danger = _CRASH * (is_lost + stops_short) + _RISK if course.warning else 0
        return danger + dist(end, wanted)

    end = min(ends, key=cost) if question.course(wanted).warning else wanted
    return Plot(end, () if order.plan.is_idle else tuple(_attacks(order, question, end)))


def _wanted(order: Order, question: Plotting) -> Point:
    """Along the way to the goal, at a speed from which the ship can still stop there."""
    case, plan, start, thrust = order.case, order.plan, question.start, question.thrust
    if plan.goal is None:
        return start
    goal = plan.goal
    if plan.closes_in:
        goal = shifted(goal, heading(goal, start), _BROADSIDE)
    router = case.state.table.router(case.unit.radius + 0.5)
    way = router.route(start, goal, limit=2 * dist(start, goal) + 8) or (start, goal)
    far = length(way)
    if plan.leaves and len(way) == 2:
        return shifted(question.drift, heading(start, goal), thrust)
    speed = min(far, (far + thrust) / 2, thrust * (2 if Deed.RUN in plan.deeds else 1))
    return point_at(way, speed / far) if far else start


def _attacks(order: Order, question: Plotting, end: Point) -> Iterator[Aimed]:
    """Each weapon fires at the first target that it bears on, from where it passes nearest."""
    path = question.course(end).path
    enemies = [each for each in order.case.enemies if each.id in question.targets]
    enemies.sort(key=order.rank)
    for weapon, mount in enumerate(question.weapons):
        for enemy in () if mount.refusal else enemies:
            if arc := question.arc(end, weapon, enemy.id):
                points = (nearest(arc, step / 8) for step in range(9))
                at = min(points, key=lambda each: dist(point_at(path, each), enemy.centre))
                if not question.refusal(end, attack := Aimed(weapon, enemy.id, at)):
                    yield attack
                    break
