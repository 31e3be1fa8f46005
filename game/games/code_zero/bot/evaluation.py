"""The chance of winning a Code Zero battle."""

from collections.abc import Iterator

from game.bots.heuristics.evaluation import weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.bots.heuristics.roles import main_weapons, mean_by_wounds
from game.engine.sides import Side
from game.games.code_zero.bot.estimates import FATIGUE, with_secret_as_goal
from game.games.code_zero.bot.gunnery import CodeZeroGunnery
from game.games.code_zero.rules.combat import Manner, to_hit, to_save
from game.games.code_zero.rules.state import ACTIONS, Battle, Team, Troops

_FATIGUE_POWER = 1.5  # A second level costs more than the first.
_TIRED_ACTIVATION = 0.4  # What an activation that brings Fatigue counts for, in sharing out the AP.


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)

    def __init__(self, state: Battle) -> None:
        for side in Side:
            state = with_secret_as_goal(state, side)
        gunnery = CodeZeroGunnery(state, side=None)
        super().__init__(gunnery, [each for side in Side for each in _summaries(gunnery, side)])


def _summaries(gunnery: CodeZeroGunnery, side: Side) -> Iterator[UnitSummary]:
    """A side's AP are shared out among its units, the fresh ones first."""
    state = gunnery.state
    rules, units = state.rules, state.on_table(side)
    claims = [max(rules.fresh_activations - u.activations, 0) + _TIRED_ACTIVATION for u in units]
    for unit, claim in zip(units, claims, strict=True):
        per_turn = sum(map(rules.ap_from, units)) / len(units)
        yield _summary(gunnery, unit, state.ap[side] * claim / sum(claims), per_turn)


def _summary(gunnery: CodeZeroGunnery, unit: Team, ap: float, per_turn: float) -> UnitSummary:
    state, rules = gunnery.state, gunnery.state.rules

    def hit(troops: Troops, cover: bool) -> float:
        return float(to_hit(rules, troops.skill, unit.fatigue, Manner.PLAIN, cover).chance)

    bare, covered = hit(unit.leader, cover=False), hit(unit.leader, cover=True)
    unsaved = mean_by_wounds(unit, lambda troops: 1 - float(to_save(troops.armour).chance))
    return UnitSummary(
        unit,
        activations=ap + unit.actions / ACTIONS,
        move=max(state.short_move(unit) * rules.long_move, rules.jump * unit.can_jump),
        weapon_range=state.weapon_range(unit),
        shooting_hits=sum(each.models * each.weapon.shots for each in main_weapons(unit)) * bare,
        melee_hits=gunnery.melee_hits(unit),
        wounds_per_hit=(unsaved, unsaved * covered / bare),
        activations_per_turn=per_turn,
        fitness=max(1 - FATIGUE * unit.fatigue**_FATIGUE_POWER, LEAST_FITNESS),
    )
