"""Paying for an activation, and stealing the initiative (CZ3, CZ4, CZ10-CZ13)."""

from game.engine.display import Forecast
from game.engine.frames import Step
from game.engine.questions import Opening, Refusal
from game.engine.sides import Side
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.rules.measuring import sees
from game.rules.reaction_windows import log_attempt

STEAL, CHAIN_STEAL = "steal", "chain_steal"
_LABELS = {STEAL: "Steal", CHAIN_STEAL: "Steal back"}


def fatigue_for(state: Battle, unit: Team, steals: bool) -> list[tuple[str, str]]:
    """The cause and the rule of each level of Fatigue that activating a unit would add."""
    if steals and not state.has_stolen[unit.side]:
        return []  # The authors make this steal free, so our count of activations gives way (CZ13).
    causes = []
    if state.rules.is_overworked(unit):
        causes.append((f"activation {unit.activations + 1} of the turn", "CZ4"))
    if steals:
        causes.append((f"{unit.side.label}'s free steal of the round is spent", "CZ13"))
    return causes


def activate(step: Step[Battle], unit: Team, steals: bool = False) -> None:
    state, side = step.state, unit.side
    step.change(ap=state.ap.having(side, state.ap[side] - 1))
    if steals:
        step.change(has_stolen=state.has_stolen.having(side, True))
    step.put(unit, activations=unit.activations + 1, actions=ACTIONS, has_moved=False)
    for cause, rule in fatigue_for(state, unit, steals):
        unit = step.state.unit(unit.id)
        step.put(unit, fatigue=unit.fatigue + 1)
        step.note(unit, f"took Fatigue, to level {unit.fatigue + 1}: {cause}", rule)


def forecast_cost(state: Battle, unit: Team, steals: bool) -> Forecast:
    causes = fatigue_for(state, unit, steals)
    lines = [f"{unit.side.label} would have {state.ap[unit.side] - 1} AP left"]
    lines += [f"+1 Fatigue: {cause} ({rule})" for cause, rule in causes]
    if causes:
        lines.append("Fatigue applies at once, and a fatigued unit cannot snapfire")
    price = f"+{len(causes)} Fatigue" if causes else "no Fatigue"
    return Forecast(f"1 AP, {price}", tuple(lines), worth=-len(causes))


def side_cannot_steal(state: Battle, enemy: Team) -> Refusal | None:
    side = enemy.side.other
    if not state.rules.may_react(side):
        return Refusal("forbidden to react in this game", "G17")
    if not state.ap[side]:
        return Refusal(f"{side.label} has no AP", "CZ10")
    watchers = state.on_table(side) if state.is_known(enemy) else []
    if state.rules.steal_needs_sight and not any(sees(state, each, enemy) for each in watchers):
        return Refusal(f"no {side.label} unit sees {enemy.name}", "CZ11")
    return None


def unit_cannot_steal(unit: Team) -> Refusal | None:
    return Refusal("already in the chain", "CZ12") if unit.actions else None


def steal_openings(state: Battle, enemy: Team) -> list[Opening]:
    if side_cannot_steal(state, enemy):
        return []
    return steals_by(state, enemy.side.other, enemy.id)


def steals_by(state: Battle, side: Side, enemy: str = "") -> list[Opening]:
    """From an enemy, or with none from an unknown one."""
    is_chain = any(unit.actions and unit.id != enemy for unit in state.on_table())
    name, rule = (CHAIN_STEAL, "CZ12") if is_chain else (STEAL, "CZ10")
    waiting = state.unit(enemy).name if enemy else "the enemy"
    about = f"Pay 1 AP, and take a whole activation before {waiting} can act."
    return [
        Opening(name, unit.id, _LABELS[name], about, rule)
        for unit in state.on_table(side)
        if not unit_cannot_steal(unit)
    ]


def steal(step: Step[Battle], opening: Opening, enemy: str) -> None:
    state, unit = step.state, step.state.unit(opening.unit)
    is_named = enemy and not state.can_be_unknown(state.unit(enemy))
    label = "stole the initiative" + (f" from {state.unit(enemy).name}" if is_named else "")
    log_attempt(step, unit, enemy, opening.reaction, label, opening.rule, is_attack=False)
    activate(step, unit, steals=True)
