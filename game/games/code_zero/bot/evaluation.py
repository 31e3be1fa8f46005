"""The chance of winning a Code Zero battle."""

from collections.abc import Iterator

from game.bots.heuristics.calibration import Calibration
from game.bots.heuristics.evaluation import weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.bots.heuristics.roles import main_weapons, mean_by_wounds
from game.engine.identity_cache import identity_cache
from game.engine.sides import Side
from game.games.code_zero.bot.estimates import FATIGUE, with_secret_as_goal
from game.games.code_zero.bot.gunnery import CodeZeroGunnery, melee_hits
from game.games.code_zero.rules.combat import Manner, to_hit, to_save
from game.games.code_zero.rules.state import ACTIONS, Battle, CodeZeroRules, Team

_FATIGUE_POWER = 1.5  # A second level costs more than the first.
_PER_PIERCE = 0.2  # What a hit gains for each point, against Armour 5.
_TIRED_ACTIVATION = 0.4  # What an activation that brings Fatigue counts for, in sharing out the AP.


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)
    calibration = Calibration.beside(__file__)

    def __init__(self, state: Battle) -> None:
        for side in Side:
            state = with_secret_as_goal(state, side)
        summaries = [each for side in Side for each in _summaries(state, side)]
        super().__init__(CodeZeroGunnery(state, side=None), summaries)


def _summaries(state: Battle, side: Side) -> Iterator[UnitSummary]:
    """A side's AP are shared out among its units, the fresh ones first."""
    rules, units = state.rules, state.on_table(side)
    claims = [max(rules.fresh_activations - u.activations, 0) + _TIRED_ACTIVATION for u in units]
    per_turn = sum(map(rules.ap_from, units)) / (len(units) or 1)
    for unit, claim in zip(units, claims, strict=True):
        yield UnitSummary(
            unit,
            state.ap[side] * claim / sum(claims) + unit.actions / ACTIONS,
            max(state.short_move(unit) * rules.long_move, rules.jump * unit.can_jump),
            *_fighting(rules, unit),
            activations_per_turn=per_turn,
            fitness=max(1 - FATIGUE * unit.fatigue**_FATIGUE_POWER, LEAST_FITNESS),
        )


@identity_cache
def _fighting(rules: CodeZeroRules, unit: Team) -> tuple[float, float, float, tuple[float, float]]:
    """Its range, its hits by shooting and in melee, and the wounds that it takes for each hit."""
    bare, covered = (
        float(to_hit(rules, unit.leader.skill, unit.fatigue, Manner.PLAIN, cover).chance)
        for cover in (False, True)
    )
    unsaved = mean_by_wounds(unit, lambda troops: 1 - float(to_save(troops.armour).chance))
    reach = max((each.reach for each in unit.loaded_weapons if not each.weapon.smoke), default=0)
    guns = main_weapons(unit)
    shots = sum(n * gun.shots * (1 + _PER_PIERCE * gun.pierce) for _, gun, n in guns)
    return reach, shots * bare, melee_hits(rules, unit), (unsaved, unsaved * covered / bare)
