"""The chance of winning a Code Zero battle."""

from collections.abc import Iterator

from game.bots.heuristics.evaluation import weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.engine.sides import Side
from game.games.code_zero.bot.estimates import FATIGUE, gun_of, with_secret_as_goal
from game.games.code_zero.rules.combat import Manner, to_hit, to_save
from game.games.code_zero.rules.state import ACTIONS, Battle, Team

_FATIGUE_POWER = 1.5  # A second level costs more than the first.
_TIRED_ACTIVATION = 0.4  # What an activation that brings Fatigue counts for, in sharing out the AP.


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)

    def __init__(self, state: Battle) -> None:
        for side in Side:
            state = with_secret_as_goal(state, side)
        super().__init__(state, [each for side in Side for each in _summaries(state, side)])


def _summaries(state: Battle, side: Side) -> Iterator[UnitSummary]:
    """A side's AP are shared out among its units, the fresh ones first."""
    rules, units = state.rules, state.on_table(side)
    claims = [max(rules.fresh_activations - u.activations, 0) + _TIRED_ACTIVATION for u in units]
    for unit, claim in zip(units, claims, strict=True):
        per_turn = sum(map(rules.ap_from, units)) / len(units)
        yield _summary(state, unit, state.ap[side] * claim / sum(claims), per_turn)


def _summary(state: Battle, unit: Team, ap: float, per_turn: float) -> UnitSummary:
    rules, troops, models = state.rules, unit.profile, len(unit.models)
    bare, covered, melee = (
        float(to_hit(rules, troops.skill, unit.fatigue, manner, cover).chance)
        for manner, cover in ((Manner.PLAIN, False), (Manner.PLAIN, True), (Manner.MELEE, False))
    )
    unsaved = 1 - float(to_save(troops.armour).chance)
    return UnitSummary(
        unit,
        activations=ap + unit.actions / ACTIONS,
        move=max(state.short_move(unit) * rules.long_move, rules.jump * troops.jump_pack),
        weapon_range=gun_of(unit).range,
        shooting_hits=models * gun_of(unit).shots * bare,
        melee_hits=models * troops.attacks * melee,
        wounds_per_hit=(unsaved, unsaved * covered / (bare or 1)),
        activations_per_turn=per_turn,
        fitness=max(1 - FATIGUE * unit.fatigue**_FATIGUE_POWER, LEAST_FITNESS),
    )
