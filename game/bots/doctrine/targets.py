"""The priorities that `targets` may use. Each breaks the ties that the earlier ones leave."""

from collections.abc import Sequence

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.grammar import Grammar
from game.bots.doctrine.schema import Rule
from game.bots.heuristics.cover import is_in_cover
from game.engine.units import Unit
from game.rules.objectives import units_near
from game.rules.shooting import distance_between

PRIORITIES: Grammar[float] = Grammar("a priority")
"""Each gives a target a number, and the lowest comes first."""


def priorities(ctx: UnitContext, rule: Rule) -> Sequence[str]:
    return rule.targets or ctx.doctrine.targets


def rank(ctx: UnitContext, wanted: Sequence[str], enemy: Unit) -> tuple[float, ...]:
    return tuple(PRIORITIES.read(words)(ctx, enemy) for words in wanted)


@PRIORITIES.form("nearest")
def _nearest(ctx: UnitContext, enemy: Unit) -> float:
    return distance_between(ctx.unit, enemy)


@PRIORITIES.form("weakest")
def _weakest(_: UnitContext, enemy: Unit) -> float:
    return enemy.wounds


@PRIORITIES.form("most valuable")
def _most_valuable(_: UnitContext, enemy: Unit) -> float:
    return -enemy.value


@PRIORITIES.form("shaken")
def _shaken(ctx: UnitContext, enemy: Unit) -> float:
    return not ctx.vocabulary.is_shaken(enemy)


@PRIORITIES.form("not shaken")
def _not_shaken(ctx: UnitContext, enemy: Unit) -> float:
    return ctx.vocabulary.is_shaken(enemy)


@PRIORITIES.form("in the open")
def _in_the_open(ctx: UnitContext, enemy: Unit) -> float:
    return is_in_cover(ctx.state, enemy)


@PRIORITIES.form("on an objective")
def _on_an_objective(ctx: UnitContext, enemy: Unit) -> float:
    objectives = ctx.state.mission.objectives
    return all(enemy not in units_near(ctx.state, each.at) for each in objectives)


@PRIORITIES.form("UNIT")
def _named(ctx: UnitContext, enemy: Unit, name: str) -> float:
    return not ctx.is_named(enemy, name)
