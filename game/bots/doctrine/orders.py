"""The orders that a rule's `do` may use."""

from math import dist

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.facing import needs_turning, turned_to
from game.bots.doctrine.plans import ARRIVED, Plan
from game.bots.doctrine.routes import next_waypoint
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.smoke import smoke_between, smoke_on
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Intent
from game.bots.doctrine.weapons import has_shot
from game.engine.profiles import ModelType
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import CONTACT
from game.rules.conditions.context import AN_ENEMY, IT
from game.rules.conditions.grammar import Grammar
from game.rules.conditions.places import PLACES, Location, is_at, is_nearest_enemy, locate
from game.rules.cover import is_in_cover
from game.rules.fog.spotting import is_exposed
from game.rules.measuring import distance_between
from game.rules.smoke import can_lay_smoke

ORDERS: Grammar[Plan | None] = Grammar("an order")
"""Each returns None if there is nothing for it to do, and then the next rule is tried."""


def _move_plan(ctx: UnitContext, place: Location | None, *intents: Intent) -> Plan | None:
    if not place:
        return None
    return ARRIVED if is_at(ctx, place) else Plan(intents, place.at, leaves=not place.near)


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
        return _move_plan(ctx, place, intent)
    return _search_plan(ctx, AN_ENEMY if is_nearest_enemy(words) else words, intent)


def _best_target(ctx: UnitContext, rule: Rule, enemies: list[Unit]) -> Unit | None:
    return min(enemies, key=lambda each: rank(ctx, rule, each), default=None)


def _turn_to_shoot(ctx: UnitContext, rule: Rule, enemies: list[Unit], weapon: str) -> Plan | None:
    """An advance of no distance, for a unit that lacks a shot only because of its arcs (A7)."""
    unit = ctx.unit
    aside = (each for each in enemies if needs_turning(unit, each.centre))
    targets = [e for e in aside if has_shot(ctx.state, turned_to(unit, e.centre), e, weapon)]
    if not (target := _best_target(ctx, rule, targets)):
        return None
    return Plan((Intent.ADVANCE,), target=target, faces=target.centre, weapon=weapon)


@ORDERS.form("shoot", "shoot with WEAPON")
def _shoot(ctx: UnitContext, rule: Rule, weapon: str = "") -> Plan | None:
    if any(has_shot(ctx.state, ctx.unit, each, weapon) for each in ctx.enemies):
        return Plan((Intent.SHOOT,), weapon=weapon)
    return _turn_to_shoot(ctx, rule, ctx.enemies, weapon)


@ORDERS.form("shoot at UNIT with WEAPON", "shoot UNIT with WEAPON", "shoot at UNIT", "shoot UNIT")
def _shoot_at(ctx: UnitContext, rule: Rule, name: str, weapon: str = "") -> Plan | None:
    named = [each for each in ctx.enemies if ctx.is_named(each, name)]
    if targets := [each for each in named if has_shot(ctx.state, ctx.unit, each, weapon)]:
        return Plan((Intent.SHOOT,), target=_best_target(ctx, rule, targets), weapon=weapon)
    return _turn_to_shoot(ctx, rule, named, weapon)


@ORDERS.form("hold")
def hold(ctx: UnitContext, rule: Rule) -> Plan:
    plan = _shoot(ctx, rule) or Plan(())
    return plan._replace(intents=(*plan.intents, Intent.WAIT))


@ORDERS.form("lay smoke at PLACE")
def _smoke_at(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    place = locate(ctx, words)
    smoke = place and smoke_on(ctx, place.at)
    return Plan((Intent.SHOOT,), smoke=smoke) if smoke else None


@ORDERS.form("lay smoke", "screen UNIT from UNIT", "screen UNIT")
def _screen(ctx: UnitContext, rule: Rule, friend: str = IT, enemy: str = AN_ENEMY) -> Plan | None:
    if not can_lay_smoke(ctx.unit):
        return None
    enemies = [each for each in ctx.enemies if ctx.is_named(each, enemy)]
    enemies.sort(key=lambda each: rank(ctx, rule, each))
    friends = [each for each in (ctx.unit, *ctx.friends) if ctx.is_named(each, friend)]
    clouds = (smoke_between(ctx, one, other) for other in enemies for one in friends)
    smoke = next(filter(None, clouds), None)
    return Plan((Intent.SHOOT,), smoke=smoke) if smoke else None


@ORDERS.form("face PLACE")
def _face(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    place = locate(ctx, words)
    is_away = place and needs_turning(ctx.unit, place.at)
    return Plan((Intent.ADVANCE,), faces=place.at) if place and is_away else None


@ORDERS.form("lie in wait", "ambush")
def _lie_in_wait(*_: object) -> Plan:
    return Plan((Intent.WAIT,))


@ORDERS.form("stay hidden")
def _stay_hidden(ctx: UnitContext, _: Rule) -> Plan | None:
    return None if is_exposed(ctx.state, ctx.unit) else Plan((Intent.WAIT,))


@ORDERS.form("go down")
def _go_down(ctx: UnitContext, _: Rule) -> Plan:
    is_vehicle = ctx.unit.has_type(ModelType.VEHICLE)
    return Plan((Intent.WAIT,) if is_vehicle else (Intent.GO_DOWN, Intent.WAIT))


@ORDERS.form("rally")
def _rally(ctx: UnitContext, _: Rule) -> Plan | None:
    return Plan((Intent.RALLY,)) if Intent.RALLY in ctx.vocabulary.actions else None


@ORDERS.form("advance to PLACE", "move to PLACE", "go to PLACE")
def _advance(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    return _plan_to(ctx, words, Intent.ADVANCE)


@ORDERS.form("run to PLACE")
def _run(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    return _plan_to(ctx, words, Intent.RUN)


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
    return _move_plan(ctx, PLACES.read("own edge")(ctx), Intent.RUN)


@ORDERS.form("patrol ROUTE")
def _patrol(ctx: UnitContext, _: Rule, words: str, loops: bool = True) -> Plan | None:
    goal = next_waypoint(ctx, words, loops)
    return Plan((Intent.ADVANCE,), goal) if goal else None


@ORDERS.form("follow ROUTE")
def _follow(ctx: UnitContext, rule: Rule, words: str) -> Plan | None:
    return _patrol(ctx, rule, words, loops=False)


@ORDERS.form("charge", "charge UNIT")
def _charge(ctx: UnitContext, rule: Rule, name: str = "an enemy") -> Plan | None:
    target = _best_target(ctx, rule, [each for each in ctx.enemies if ctx.is_named(each, name)])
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
ON_THE_SPOT = {_shoot, _shoot_at, hold, _smoke_at, _screen, _face, _go_down, _rally}
ON_THE_SPOT |= {_lie_in_wait, _stay_hidden}
