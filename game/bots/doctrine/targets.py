"""Target priorities. Each breaks the ties that those before it leave."""

from collections.abc import Sequence

from game.bots.doctrine.context import Case
from game.bots.doctrine.grammar import Grammar
from game.bots.doctrine.schema import Rule
from game.bots.heuristics.destinations import is_in_cover
from game.engine.units import Unit
from game.rules.objectives import units_near
from game.rules.shooting import distance_between

PRIORITIES: Grammar[float] = Grammar("a priority")
"""Each gives a target a number, and the lowest comes first."""


def priorities(case: Case, rule: Rule) -> Sequence[str]:
    return rule.targets or case.doctrine.targets


def rank(case: Case, wanted: Sequence[str], enemy: Unit) -> tuple[float, ...]:
    return tuple(PRIORITIES.read(words)(case, enemy) for words in wanted)


@PRIORITIES.form("nearest")
def _nearest(case: Case, enemy: Unit) -> float:
    return distance_between(case.unit, enemy)


@PRIORITIES.form("weakest")
def _weakest(_: Case, enemy: Unit) -> float:
    return enemy.wounds


@PRIORITIES.form("most valuable")
def _most_valuable(_: Case, enemy: Unit) -> float:
    return -enemy.value


@PRIORITIES.form("shaken")
def _shaken(case: Case, enemy: Unit) -> float:
    return not case.book.is_shaken(enemy)


@PRIORITIES.form("not shaken")
def _not_shaken(case: Case, enemy: Unit) -> float:
    return case.book.is_shaken(enemy)


@PRIORITIES.form("in the open")
def _in_the_open(case: Case, enemy: Unit) -> float:
    return is_in_cover(case.state, enemy)


@PRIORITIES.form("on an objective")
def _on_an_objective(case: Case, enemy: Unit) -> float:
    objectives = case.state.mission.objectives
    return all(enemy not in units_near(case.state, each.at) for each in objectives)


@PRIORITIES.form("UNIT")
def _named(case: Case, enemy: Unit, name: str) -> float:
    return not case.is_named(enemy, name)
