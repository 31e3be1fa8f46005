"""Who may fire at whom in the Reaction Phase and, for the rest, why not (WS10-WS13)."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.records import record
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.shooting import is_aware_of, line_of_fire
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.rules.shooting import is_within

DEFENSIVE_FIRE, SUPPORT_FIRE = "defensive_fire", "support_fire"


class Reaction(NamedTuple):
    label: str
    about: str
    rule: str


REACTIONS = {
    DEFENSIVE_FIRE: Reaction("Defensive fire", "Snap-fire at an enemy that has closed in.", "WS10"),
    SUPPORT_FIRE: Reaction(
        "Support fire", "Snap-fire at an attacker within the leader's Awareness.", "WS11"
    ),
}


@record
class Permit:
    """A unit's reaction and its targets, or else the reason that it has none."""

    unit: str
    rule: str
    reaction: str = ""
    targets: tuple[str, ...] = ()
    reason: str = ""


def attackers(state: Battle) -> list[Squad]:
    """The current player's units that are in close combat (WS11)."""
    return [unit for unit in state.on_table(state.current) if engaged_with(state, unit)]


def permit(state: Battle, unit: Squad, attacking: Sequence[Squad]) -> Permit:
    rules = state.rules
    if not rules.may_react(unit.side):
        return Permit(unit.id, "G17", reason="forbidden to react in this game")
    if unit.action is Action.AT_THE_DOUBLE:
        return Permit(unit.id, "WS12", reason="went At the Double")
    if unit.suppressed:
        return Permit(unit.id, "WS5", reason="suppressed")

    if engaged_with(state, unit):
        reaction = DEFENSIVE_FIRE
        near = [enemy for enemy in attacking if is_within(unit, enemy, rules.close_range)]
    else:
        reaction = SUPPORT_FIRE
        near = [enemy for enemy in attacking if is_aware_of(rules, unit, enemy)]
    if not near:
        reach = f'{rules.awareness(unit):g}"'
        return Permit(unit.id, "WS11", reason=f"no attacker within {reach} of the leader")
    refusals = {enemy.id: line_of_fire(state, unit, enemy).refusal for enemy in near}
    if targets := tuple(enemy for enemy, refusal in refusals.items() if not refusal):
        return Permit(unit.id, REACTIONS[reaction].rule, reaction, targets)
    why = " and ".join(refusal.reason for refusal in refusals.values() if refusal)
    return Permit(unit.id, "WS13", reason=f"no shot: {why}")
