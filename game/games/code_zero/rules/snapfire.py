"""Snapfire: who may, why the rest may not, and taking the shot (CZ9)."""

from game.engine.answers import React
from game.engine.display import Forecast
from game.engine.frames import Frames, Step
from game.engine.questions import Opening, Refusal
from game.games.code_zero.rules.combat import Manner, Strike, volley
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.stretches import Stretches
from game.rules.attack_forecasts import forecast_attack
from game.rules.measuring import is_within
from game.rules.reaction_windows import log_attempt
from game.rules.shooting import LineOfFire

SNAPFIRE = "snapfire"


def cannot_snapfire(state: Battle, unit: Team) -> Refusal | None:
    """Why a unit could not snapfire at anyone."""
    if not state.rules.may_react(unit.side):
        return Refusal("forbidden to react in this game", "G17")
    if unit.fatigue:
        return Refusal("fatigued", "CZ4")
    if unit.has_snapfired:
        return Refusal("already did so this round", "CZ9")
    return None


def able_to_snapfire(state: Battle, enemy: Team) -> list[Team]:
    return [unit for unit in state.on_table(enemy.side.other) if not cannot_snapfire(state, unit)]


def snapfire_line(state: Battle, unit: Team, enemy: Team, aloft: float | None = None) -> LineOfFire:
    return LineOfFire(state, unit, enemy, aloft, is_reaction=True)


def with_a_shot(state: Battle, units: list[Team], enemy: Team) -> list[Team]:
    """Those of some units that could snapfire at a standing enemy."""
    lines = (snapfire_line(state, unit, enemy) for unit in units if state.is_known(enemy))
    near = [line for line in lines if is_within(line.unit, enemy, line.reach)]
    # Sight is remembered, and one batch for all of them is much quicker than one for each.
    state.table.sight.between([base for line in near for base in line.unit.bases], enemy.bases)
    able = {line.unit.id for line in near if line.shots}
    return [unit for unit in units if unit.id in able]


def snapfire_opening(state: Battle, unit: Team, stretches: Stretches = ((0.0, 0.0),)) -> Opening:
    about = f"Shoot first, at {-state.rules.snapfire_penalty:+} to hit. Free, but once a round."
    return Opening(SNAPFIRE, unit.id, "Snapfire", about, "CZ9", stretches)


def forecast_snapfire(
    state: Battle, react: React, enemy: str, aloft: float | None = None
) -> Forecast | None:
    unit, target = state.unit(react.unit), state.unit(enemy)
    attack = volley(state, unit, target, Manner.SNAPFIRE, aloft, react.weapons)
    return forecast_attack(state, attack) if attack else None


def snapfire(step: Step[Battle], react: React, enemy: Team, aloft: float | None = None) -> Frames:
    unit = step.state.unit(react.unit)
    attack = volley(step.state, unit, enemy, Manner.SNAPFIRE, aloft, react.weapons)
    if not attack:
        step.lapse(unit, f"had no shot at {enemy.name} from there", "G12")
        return ()
    step.put(unit, has_snapfired=True)
    log_attempt(step, unit, enemy.id, SNAPFIRE, "Snapfire", "CZ9")
    return (Strike((attack,), "snapfiring at"),)


def log_fatigued(step: Step[Battle], enemy: Team) -> None:
    """When no window opens, log the units that would have had a shot but for Fatigue."""
    state = step.state
    if state.rules.may_react(enemy.side.other):
        fatigued = [unit for unit in state.on_table(enemy.side.other) if unit.fatigue]
        for unit in with_a_shot(state, fatigued, enemy):
            step.explain(unit, enemy, f"could not snapfire at {enemy.name}: fatigued", "CZ4")
