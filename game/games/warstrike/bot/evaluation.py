"""Who is winning a WarStrike battle."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

from game.bots.heuristics.evaluation import Assets, Fighter, red_chance
from game.games.warstrike.bot.attack_values import Appraiser
from game.games.warstrike.bot.features import edge
from game.games.warstrike.rules.close_combat import combats
from game.games.warstrike.rules.shooting import hurdles
from game.games.warstrike.rules.state import D6, Action, Battle, Phase, Squad, WarStrikeRules
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.shooting import is_within

# Fitted together with those of the edge.
WEIGHTS = Assets(
    banked=1.22,
    holding=0.7,
    coming=0.11,
    force=0.41,
    shaken=-0.1,
    threat=0.19,
    menace=0.07,
    tempo=0.21,
)
_SUPPRESSED = 0.12  # Each is a share of the unit's worth.
_MARKER = 0.15


def appraise(state: Battle) -> float:
    return red_chance(state, fighters(state), WEIGHTS, edge)


def fighters(state: Battle) -> list[Fighter]:
    staying = dict(_staying(state))
    return [_fighter(state, unit, staying.get(unit.id, 1)) for unit in state.on_table()]


def _staying(state: Battle) -> Iterator[tuple[str, float]]:
    """For each unit that is committed to a close combat, its chance of winning."""
    if state.phase is Phase.SCORING:
        return
    for units in map(state.survivors, combats(state)):
        attackers = [each for each in units if each.side is state.current]
        defenders = [each for each in units if each.side is not state.current]
        if any(each.has_acted for each in attackers):
            supporters = [
                each
                for each in state.on_table(state.current.other)
                if each not in defenders
                and is_within(each, attackers[0], state.rules.awareness(each))
            ]
            _, chance = Appraiser(state).assault(attackers, defenders, supporters)
            yield from ((u.id, chance if u.side is state.current else 1 - chance) for u in units)


@lru_cache(maxsize=256)
def _frailty(rules: WarStrikeRules, unit: Squad) -> tuple[float, float]:
    bare, covered = (
        prod(each.lets_through for each in hurdles(rules, unit, rules.close_kill, cover))
        * (0.7 if unit.action is Action.GET_DOWN else 1)
        for cover in (False, True)
    )
    return bare, covered


def _fighter(state: Battle, unit: Squad, stays: float) -> Fighter:
    rules, troops, models = state.rules, unit.profile, len(unit.models)
    steady = float(leadership_test(state, unit).chance) if unit.suppressed else 1.0
    is_current = unit.side is state.current
    # The side that goes first has scored by the time that the other acts (WS1).
    has_scored = unit.side is state.first and not is_current
    if is_current:
        actions = holds = float(not unit.suppressed)
        actions *= not unit.has_acted
    else:
        actions = holds = 0 if has_scored else steady
    hit = (D6 + 1 - rules.hit - rules.awareness_penalty / 2) / D6
    nerve = unit.nerve_markers + unit.hit_die / rules.hits_a_marker
    return Fighter(
        unit,
        actions=actions,
        stride=rules.at_the_double,
        reach=troops.weapon.reach,
        hits=models * troops.weapon.shots * hit,
        blows=models * troops.attacks * hit,
        frailty=_frailty(rules, unit),
        readiness=steady if has_scored else 1,
        fitness=max(1 - _SUPPRESSED * unit.suppressed - _MARKER * nerve, 0.2),
        holds=holds,
        stays=stays,
        is_late=not is_current,
    )
