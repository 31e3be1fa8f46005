"""Who is winning a Code Zero battle."""

from game.bots.heuristics.evaluation import Assets, Fighter, red_chance
from game.engine.sides import Side
from game.games.code_zero.rules.combat_dice import Manner, to_hit, to_save
from game.games.code_zero.rules.secret_objectives import with_secret_in_the_open
from game.games.code_zero.rules.state import Battle, Team

WEIGHTS = Assets(
    banked=1.3, holding=1.3, coming=0.55, force=1, shaken=-0.9, threat=0.3, menace=0.2, tempo=0
)
_FATIGUE = 0.07  # The share of a unit's worth that each level takes.
_TIRED = 0.4  # What an activation that brings Fatigue counts for, in sharing out the AP.


def appraise(state: Battle) -> float:
    for side in Side:
        state = with_secret_in_the_open(state, side)
    return red_chance(state, fighters(state), WEIGHTS)


def fighters(state: Battle) -> list[Fighter]:
    """A side's AP are shared out among its units, the fresh ones first."""
    found, rules = [], state.rules
    for side in Side:
        units = state.on_table(side)
        claims = [max(rules.fresh_activations - unit.activations, 0) + _TIRED for unit in units]
        for unit, claim in zip(units, claims, strict=True):
            pace = sum(map(rules.ap_from, units)) / len(units)
            found.append(_fighter(state, unit, state.ap[side] * claim / sum(claims), pace))
    return found


def _fighter(state: Battle, unit: Team, actions: float, pace: float) -> Fighter:
    rules, troops, models = state.rules, unit.profile, len(unit.models)
    bare, covered, close = (
        float(to_hit(rules, troops.skill, unit.fatigue, manner, cover).chance)
        for manner, cover in ((Manner.PLAIN, False), (Manner.PLAIN, True), (Manner.MELEE, False))
    )
    unsaved = 1 - float(to_save(troops.armour).chance)
    return Fighter(
        unit,
        actions=actions + unit.actions / 2,
        stride=max(rules.short_move(unit) * rules.long_move, rules.jump * troops.jump_pack),
        reach=troops.weapon.range,
        hits=models * troops.weapon.shots * bare,
        blows=models * troops.attacks * close,
        frailty=(unsaved, unsaved * covered / bare),
        pace=pace,
        fitness=max(1 - _FATIGUE * unit.fatigue**1.5, 0.2),
    )
