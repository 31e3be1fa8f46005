"""Turning an order into a ship's plot."""

from collections.abc import Iterator
from math import dist, tau

from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.vocabulary import Intent
from game.geometry.plane import Point, heading, length, point_at, polar, shifted
from game.geometry.stretches import nearest
from game.rules.leaving import scores_by_leaving
from game.rules.placing import placed
from game.rules.plotting import PlannedAttack, Plot, Plotting

_HEADINGS = 12  # Directions of thrust that are tried when the wanted course is dangerous.
_FIRING_POINTS = 9  # Points of a ship's course that are tried for each attack.

# In inches.
_CHARGE_GAP = 3.0  # From its target, where a charging ship means to stop.
_CLEARANCE = 0.5  # That a ship's route keeps from obstacles.
_DETOUR = 8.0  # That a route may add to twice the straight line.
_SHORTFALL = 0.01  # A course that ends this far from its plot has hit something.
_CRASH_COST, _WARNING_COST = 1000.0, 30.0  # As bad as being this far off course.


def plot(order: UnitOrder, question: Plotting) -> Plot:
    wanted = question.within_thrust(_wanted_end(order, question))
    ends = [wanted, question.within_thrust(question.start), question.drift]
    for burn in (question.thrust / 2, question.thrust):
        ends += (polar(question.drift, burn, tau * n / _HEADINGS) for n in range(_HEADINGS))

    def danger(end: Point) -> float:
        course = question.course(end)
        is_lost, stops_short = course.next_drift is None, dist(course.path[-1], end) > _SHORTFALL
        if not course.warning:
            return 0
        if is_lost or stops_short:
            return _CRASH_COST * (is_lost + stops_short) + _WARNING_COST
        return 0 if order.plan.leaves and _coasts_out(order, question.start, end) else _WARNING_COST

    end = (
        min(ends, key=lambda each: danger(each) + dist(each, wanted)) if danger(wanted) else wanted
    )
    return Plot(end, () if order.plan.is_idle else tuple(_attacks(order, question, end)))


def _coasts_out(order: UnitOrder, start: Point, end: Point) -> bool:
    """Whether a course runs on, clear of rocks, to an edge by which the ship scores.

    Such a ship need not be able to stop.
    """
    state, ship, way = order.ctx.state, order.ctx.unit, heading(start, end)
    margin = ship.radius + _CLEARANCE
    edges = zip(end, way, state.board.size, strict=True)
    run = min(((size - margin if by > 0 else margin) - at) / by for at, by, size in edges if by)
    out = shifted(end, way, max(run, 0))
    if not scores_by_leaving(state, placed(ship, [out])):
        return False
    route = state.table.router(ship.radius).route(end, out, limit=dist(end, out) + _SHORTFALL)
    return bool(route) or run <= 0


def _wanted_end(order: UnitOrder, question: Plotting) -> Point:
    """Where to end this move: on the route to the goal, slowly enough to stop there."""
    ctx, plan, thrust = order.ctx, order.plan, question.thrust
    if plan.goal is None:
        return question.start
    start, goal = shifted(question.start, plan.pace), (*plan.via, plan.goal)[0]
    if plan.closes_in:
        goal = shifted(goal, heading(goal, start), _CHARGE_GAP)
    router = ctx.state.table.router(ctx.unit.radius + _CLEARANCE)
    route = router.route(start, goal, limit=2 * dist(start, goal) + _DETOUR) or (start, goal)
    inches = length(route)
    if plan.leaves and not plan.via and len(route) == 2:
        return shifted(start, heading(start, goal), dist(start, question.drift) + thrust)
    braking = inches if plan.via else (inches + thrust) / 2
    speed = min(inches, braking, thrust * (2 if Intent.RUN in plan.intents else 1))
    return point_at(route, speed / inches) if inches else start


def _attacks(order: UnitOrder, question: Plotting, end: Point) -> Iterator[PlannedAttack]:
    """Each weapon fires at the first target in its arc, from the nearest point of the course.

    If the order names a weapon, no other fires.
    """
    ctx, named, path = order.ctx, order.plan.weapon, question.course(end).path
    enemies = sorted((each for each in ctx.enemies if each.id in question.targets), key=order.rank)
    mounts = ctx.vocabulary.mounts(ctx.state, ctx.unit)
    for weapon, offered in enumerate(question.weapons):
        is_held = named and mounts and not mounts[weapon].is_called(named)
        for enemy in () if offered.refusal or is_held else enemies:
            if arc := question.arc(end, weapon, enemy.id):
                points = (nearest(arc, n / (_FIRING_POINTS - 1)) for n in range(_FIRING_POINTS))
                at = min(points, key=lambda each: dist(point_at(path, each), enemy.centre))
                if not question.refusal(end, attack := PlannedAttack(weapon, enemy.id, at)):
                    yield attack
                    break
