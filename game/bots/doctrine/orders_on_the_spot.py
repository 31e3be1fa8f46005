"""The orders that a unit carries out where it stands: shooting, smoke, turning and waiting."""

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.facing import needs_turning, turned_to
from game.bots.doctrine.plans import Plan
from game.bots.doctrine.schema import Rule
from game.bots.doctrine.smoke import smoke_between, smoke_on
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Intent
from game.bots.doctrine.weapons import has_shot
from game.engine.profiles import ModelType
from game.engine.units import Unit
from game.rules.conditions.context import AN_ENEMY, IT
from game.rules.conditions.grammar import Grammar
from game.rules.conditions.places import locate
from game.rules.fog.spotting import is_exposed
from game.rules.smoke import can_lay_smoke

ON_THE_SPOT: Grammar[Plan | None] = Grammar("an order")


def best_target(ctx: UnitContext, rule: Rule, enemies: list[Unit]) -> Unit | None:
    return min(enemies, key=lambda each: rank(ctx, rule, each), default=None)


def _turn_to_shoot(ctx: UnitContext, rule: Rule, enemies: list[Unit], weapon: str) -> Plan | None:
    """An advance of no distance, for a unit that lacks a shot only because of its arcs (A7)."""
    unit = ctx.unit
    aside = (each for each in enemies if needs_turning(unit, each.centre))
    targets = [e for e in aside if has_shot(ctx.state, turned_to(unit, e.centre), e, weapon)]
    if not (target := best_target(ctx, rule, targets)):
        return None
    return Plan((Intent.ADVANCE,), target=target, faces=target.centre, weapon=weapon)


@ON_THE_SPOT.form("shoot", "shoot with WEAPON")
def _shoot(ctx: UnitContext, rule: Rule, weapon: str = "") -> Plan | None:
    if any(ctx.can_shoot(each, weapon) for each in ctx.enemies):
        return Plan((Intent.SHOOT,), weapon=weapon)
    return _turn_to_shoot(ctx, rule, ctx.enemies, weapon)


@ON_THE_SPOT.form(
    "shoot at UNIT with WEAPON", "shoot UNIT with WEAPON", "shoot at UNIT", "shoot UNIT"
)
def _shoot_at(ctx: UnitContext, rule: Rule, name: str, weapon: str = "") -> Plan | None:
    named = [each for each in ctx.enemies if ctx.is_named(each, name)]
    if targets := [each for each in named if ctx.can_shoot(each, weapon)]:
        return Plan((Intent.SHOOT,), target=best_target(ctx, rule, targets), weapon=weapon)
    return _turn_to_shoot(ctx, rule, named, weapon)


@ON_THE_SPOT.form("hold")
def hold(ctx: UnitContext, rule: Rule) -> Plan:
    plan = _shoot(ctx, rule) or Plan(())
    return plan._replace(intents=(*plan.intents, Intent.WAIT))


@ON_THE_SPOT.form("lay smoke at PLACE")
def _smoke_at(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    place = locate(ctx, words)
    smoke = place and smoke_on(ctx, place.at)
    return Plan((Intent.SHOOT,), smoke=smoke) if smoke else None


@ON_THE_SPOT.form("lay smoke", "screen UNIT from UNIT", "screen UNIT")
def _screen(ctx: UnitContext, rule: Rule, friend: str = IT, enemy: str = AN_ENEMY) -> Plan | None:
    if not can_lay_smoke(ctx.unit):
        return None
    enemies = [each for each in ctx.enemies if ctx.is_named(each, enemy)]
    enemies.sort(key=lambda each: rank(ctx, rule, each))
    friends = [each for each in (ctx.unit, *ctx.friends) if ctx.is_named(each, friend)]
    clouds = (smoke_between(ctx, one, other) for other in enemies for one in friends)
    smoke = next(filter(None, clouds), None)
    return Plan((Intent.SHOOT,), smoke=smoke) if smoke else None


@ON_THE_SPOT.form("face PLACE")
def _face(ctx: UnitContext, _: Rule, words: str) -> Plan | None:
    place = locate(ctx, words)
    is_away = place and needs_turning(ctx.unit, place.at)
    return Plan((Intent.ADVANCE,), faces=place.at) if place and is_away else None


@ON_THE_SPOT.form("lie in wait", "ambush")
def _lie_in_wait(*_: object) -> Plan:
    return Plan((Intent.WAIT,))


@ON_THE_SPOT.form("stay hidden")
def _stay_hidden(ctx: UnitContext, _: Rule) -> Plan | None:
    return None if is_exposed(ctx.state, ctx.unit) else Plan((Intent.WAIT,))


@ON_THE_SPOT.form("go down")
def _go_down(ctx: UnitContext, _: Rule) -> Plan:
    is_vehicle = ctx.unit.has_type(ModelType.VEHICLE)
    return Plan((Intent.WAIT,) if is_vehicle else (Intent.GO_DOWN, Intent.WAIT))


@ON_THE_SPOT.form("rally")
def _rally(ctx: UnitContext, _: Rule) -> Plan | None:
    return Plan((Intent.RALLY,)) if Intent.RALLY in ctx.vocabulary.actions else None


@ON_THE_SPOT.form("force UNIT")
@ON_THE_SPOT.form("force", "force UNIT to move", "force UNIT to activate")
def _force(ctx: UnitContext, rule: Rule, name: str = AN_ENEMY) -> Plan | None:
    offered = [each for each in ctx.named(name) if each.id in ctx.forcible]
    known = [each for each in offered if each.on_table]
    target = best_target(ctx, rule, known) or next(iter(offered), None)
    return Plan((Intent.HAND_OVER,), target=target) if target else None
