"""The orders that a rule's `do` may use. Those that move a unit are defined here."""

from functools import partial
from math import dist

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.escorts import station_on
from game.bots.doctrine.exits import as_exit, exit_beside, way_out
from game.bots.doctrine.orders_on_the_spot import ON_THE_SPOT, best_target, hold
from game.bots.doctrine.plans import ARRIVED, Plan
from game.bots.doctrine.routes import WAYPOINT, next_waypoint, remaining_route
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.vocabulary import Intent
from game.bots.heuristics.destinations import walking_distance
from game.engine.ruleset import Ruleset
from game.engine.spelling import is_same_name
from game.geometry.movement.manoeuvre import CONTACT
from game.geometry.plane import Point
from game.rules.conditions.assignments import must_leave, own_task
from game.rules.conditions.context import AN_ENEMY
from game.rules.conditions.grammar import Grammar
from game.rules.conditions.location import Location
from game.rules.conditions.places import PLACES, is_at, is_nearest_enemy, locate
from game.rules.cover import is_in_cover
from game.rules.measuring import distance_between, gap_to
from game.rules.missions.tasks import is_in_reach, open_tasks

_LAG = 1.5  # Inches that an escort will fall behind, so as to shoot.

ORDERS: Grammar[Plan | None] = Grammar("an order")
"""Each returns None if there is nothing for it to do, and then the next rule is tried."""
ORDERS.include(ON_THE_SPOT)


def _move_plan(ctx: UnitContext, place: Location | None, *intents: Intent) -> Plan | None:
    if not place:
        return None
    if not place.near:
        return Plan(intents, way_out(ctx, place.at), leaves=True)
    return ARRIVED if is_at(ctx, place) else Plan(intents, place.at)


def _search_plan(ctx: UnitContext, name: str, *intents: Intent) -> Plan | None:
    """A move to the nearest place where such an enemy is likely to be, if any is unknown (F8)."""
    guesses = (ctx.guesses().unit(each.id) for each in ctx.unknown(name))
    places = [Location(each.centre) for each in guesses if each.on_table]
    places.sort(key=lambda each: dist(ctx.unit.centre, each.at))
    plans = (_move_plan(ctx, each, *intents) for each in places)
    return next((plan._replace(searches=True) for plan in plans if plan and plan.goal), None)


def _plan_to(ctx: UnitContext, words: str, intent: Intent) -> Plan | None:
    """A unit that is sent to an enemy which it does not know goes to look for it."""
    if place := locate(ctx, words):
        return _move_plan(ctx, as_exit(ctx, words, place), intent)
    return _search_plan(ctx, AN_ENEMY if is_nearest_enemy(words) else words, intent)


def _gait(ctx: UnitContext, goal: Point, slack: float) -> Intent:
    """An advance, which lets it shoot, if that takes it to within so many inches of a goal."""
    unit, table = ctx.unit, ctx.state.table.for_mover(ctx.unit.mobility)
    inches = walking_distance(table, unit.centre, goal, unit.radius) - slack
    return Intent.ADVANCE if inches <= ctx.vocabulary.advance_range(ctx.state, unit) else Intent.RUN


@ORDERS.form("advance to PLACE", "move to PLACE", "go to PLACE")
def _advance(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    return _plan_to(ctx, words, Intent.ADVANCE)


@ORDERS.form("run to PLACE")
def _run(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    return _plan_to(ctx, words, Intent.RUN)


@ORDERS.form("jump to PLACE")
def _jump(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    """It has arrived only when it stands there, since no wall or roof keeps it away (CZ16)."""
    can_jump = Ruleset.of(ctx.state).jump_range(ctx.state, ctx.unit)
    if not (can_jump and (place := locate(ctx, words))):
        return None
    floor = ctx.state.table.ground.roof_level
    is_there = place.near and gap_to(ctx.unit, place.at) <= place.near
    if is_there and floor(ctx.unit.models[0].at) == floor(place.at):
        return ARRIVED
    return Plan((Intent.JUMP,), place.at, leaves=not place.near)


@ORDERS.form("escort UNIT")
def _escort(ctx: UnitContext, rule: Rule, name: str) -> Plan | None:
    friends = (each for each in ctx.friends if ctx.is_named(each, name))
    if not (charge := min(friends, key=partial(distance_between, ctx.unit), default=None)):
        return None
    if not (station := station_on(ctx, charge)):
        return hold(ctx, rule)
    return Plan((_gait(ctx, station.at, _LAG),), station.at, pace=station.pace)


@ORDERS.form("carry out its mission")
def _own_mission(ctx: UnitContext, rule: Rule) -> Plan | None:
    if task := own_task(ctx):
        return _do_task(ctx, rule, task.name)
    return _move_plan(ctx, PLACES.read("exit")(ctx), Intent.RUN) if must_leave(ctx) else None


@ORDERS.form("do TASK", "work on TASK")
def _do_task(ctx: UnitContext, _: Rule, name: str) -> Plan | None:
    state, unit = ctx.state, ctx.unit
    if not (task := next((t for t in open_tasks(state, unit) if is_same_name(t.name, name)), None)):
        return None
    if is_in_reach(state, unit, task):
        return Plan((Intent.WORK,), task.at, task=task.name)
    return Plan((_gait(ctx, task.at, 0),), task.at)


@ORDERS.form("search", "search for UNIT")
def _search(ctx: UnitContext, _: Rule, name: str = AN_ENEMY) -> Plan | None:
    return _search_plan(ctx, name, Intent.ADVANCE)


@ORDERS.form("take cover")
def _take_cover(ctx: UnitContext, _: Rule) -> Plan | None:
    is_there = is_in_cover(ctx.state, ctx.unit)
    return (
        ARRIVED if is_there else _move_plan(ctx, PLACES.read("nearest cover")(ctx), Intent.ADVANCE)
    )


@ORDERS.form("fall back")
def _fall_back(ctx: UnitContext, _: Rule) -> Plan | None:
    return _plan_to(ctx, "own edge", Intent.RUN)


@ORDERS.form("patrol ROUTE")
def _patrol(ctx: UnitContext, _: Rule, words: str, loops: bool = True) -> Plan | None:
    goal = next_waypoint(ctx, words, loops)
    return Plan((Intent.ADVANCE,), goal) if goal else None


@ORDERS.form("follow ROUTE")
def _follow(ctx: UnitContext, rule: Rule, words: str) -> Plan | None:
    return _patrol(ctx, rule, words, loops=False)


@ORDERS.form("run along ROUTE")
def _run_along(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    """A route that ends at an edge by which the unit scores takes it off the table."""
    points, last = remaining_route(ctx, words)
    if edge := last and exit_beside(ctx, last, WAYPOINT):
        return Plan((Intent.RUN,), way_out(ctx, edge.at), leaves=True, via=tuple(points[:-1]))
    return Plan((Intent.RUN,), points[-1], via=tuple(points[:-1])) if points else None


@ORDERS.form("charge", "charge UNIT")
def _charge(ctx: UnitContext, rule: Rule, name: str = "an enemy") -> Plan | None:
    target = best_target(ctx, rule, [each for each in ctx.enemies if ctx.is_named(each, name)])
    if not target:
        return _search_plan(ctx, name, Intent.RUN)
    gap = distance_between(ctx.unit, target)
    is_a_step_away = gap <= ctx.vocabulary.advance_range(ctx.state, ctx.unit)
    intents = (Intent.SHOOT,) * (gap <= CONTACT) + (Intent.ADVANCE,) * is_a_step_away
    return Plan((Intent.CHARGE, *intents, Intent.RUN), target.centre, target, closes_in=True)


@ORDERS.form("deploy at one of PLACES facing PLACE")
def _deploy_at_any_facing(ctx: UnitContext, rule: Rule, *words: str) -> Plan | None:
    return _deploy(ctx, rule, ctx.random.choice(words[:-1]), words[-1])


@ORDERS.form("deploy at one of PLACES")
def _deploy_at_any(ctx: UnitContext, rule: Rule, *places: str) -> Plan | None:
    return _deploy(ctx, rule, ctx.random.choice(places))


@ORDERS.form("deploy in ambush")
def _deploy_in_ambush(*_: object) -> Plan:
    """With no goal, the place is chosen for its concealment and its field of fire."""
    return Plan((Intent.WAIT,))


@ORDERS.form("deploy at PLACE facing PLACE", "deploy at PLACE")
def _deploy(ctx: UnitContext, _: Rule, words: str, facing: str = "") -> Plan | None:
    place, mark = locate(ctx, words), locate(ctx, facing) if facing else None
    return Plan((Intent.RUN,), place.at, faces=mark.at if mark else None) if place else None


@ORDERS.form("improvise")
def improvise(*_: object) -> Plan:
    return Plan(())


DEPLOYMENTS = _deploy, _deploy_at_any, _deploy_at_any_facing, _deploy_in_ambush
