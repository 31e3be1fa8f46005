"""The chance of winning any game, from its score, its objectives and the units that are left."""

from typing import ClassVar

from game.bots.heuristics.ground_evaluation import GroundEvaluation, UnitSummary
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.roles import is_plain
from game.engine.state import State
from game.engine.units import Unit

# The rules are unknown, so every unit is taken to be ordinary infantry, half-way through its turn.
_ACTIVATIONS_LEFT = 0.5
_MOVE, _RANGE = 10.0, 20.0
_HITS_PER_MODEL = 0.5
_WOUNDS_PER_HIT = 0.5, 0.35  # In the open, and in cover.


class GeneralEvaluation(GroundEvaluation):
    # Round numbers near those that were fitted to the bundled ground games.
    weights: ClassVar = {
        "points": 1,
        "objectives_now": 1,
        "objectives_later": 0.5,
        "force": 1,
        "force_unfit": 0,
        "damage_now": 0.2,
        "damage_next_turn": 0.2,
        "force_yet_to_act": 0,
    }

    def __init__(self, state: State) -> None:
        super().__init__(Gunnery(state), [_summary(state, unit) for unit in state.on_table()])


def _summary(state: State, unit: Unit) -> UnitSummary:
    hits = _HITS_PER_MODEL * len(unit.models)
    reach = _RANGE if is_plain(unit) else state.weapon_range(unit)
    return UnitSummary(unit, _ACTIVATIONS_LEFT, _MOVE, reach, hits, 0, _WOUNDS_PER_HIT)
