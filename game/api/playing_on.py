"""The position from which `simulate` plays a game on."""

from game.engine.observation import with_new_secrets
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.state import State


def state_to_play_on(ruleset: Ruleset, truth: State) -> State:
    """Secret choices, such as objectives, are drawn afresh. Units stay where they truly are."""
    if not truth.has_fog:
        return with_new_secrets(ruleset, truth.seen_by(None))
    shown = tuple(evolve(unit, hidden=False) for unit in truth.units)
    clear = evolve(truth, rules=evolve(truth.rules, fog=False), units=shown, revealed=())
    known = clear.seen_by(None)
    units = tuple(evolve(unit, hidden=truth.unit(unit.id).hidden) for unit in known.units)
    return with_new_secrets(
        ruleset, evolve(known, rules=truth.rules, units=units, revealed=truth.revealed)
    )
