"""The priorities that `targets` may use. Each breaks the ties that the earlier ones leave."""

from collections.abc import Callable

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.schema import Rule
from game.engine.units import Unit
from game.rules.conditions.grammar import Grammar
from game.rules.cover import is_in_cover
from game.rules.flanks import shows_flank
from game.rules.measuring import distance_between
from game.rules.objectives import units_near

_STANDARD: dict[str, Callable[[UnitContext, Unit], float]] = {
    "nearest": lambda ctx, enemy: distance_between(ctx.unit, enemy),
    "weakest": lambda _, enemy: enemy.wounds,
    "most valuable": lambda _, enemy: -enemy.value,
    "shaken": lambda ctx, enemy: not ctx.state.is_shaken(enemy),
    "not shaken": lambda ctx, enemy: ctx.state.is_shaken(enemy),
    "in the open": lambda ctx, enemy: is_in_cover(ctx.state, enemy),
    "showing its flank": lambda ctx, enemy: not shows_flank(ctx.state, enemy, ctx.unit),
}
PRIORITIES: Grammar[float] = Grammar("a priority", _STANDARD)
"""Each gives a target a number, and the lowest comes first."""


@PRIORITIES.form("on an objective")
def _on_an_objective(ctx: UnitContext, enemy: Unit) -> float:
    objectives = ctx.state.mission.objectives
    return all(enemy not in units_near(ctx.state, each.at) for each in objectives)


@PRIORITIES.form("UNIT")
def _named(ctx: UnitContext, enemy: Unit, name: str) -> float:
    return not ctx.is_named(enemy, name)


def rank(ctx: UnitContext, rule: Rule | None, enemy: Unit) -> tuple[float, ...]:
    """A sort key, by the rule's priorities or else the doctrine's."""
    priorities = (rule and rule.targets) or ctx.doctrine.targets
    return tuple(PRIORITIES.read(words)(ctx, enemy) for words in priorities)
