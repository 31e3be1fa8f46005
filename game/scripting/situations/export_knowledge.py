"""Exporting a battle with fog from a view of it, with no more than may be known (F9).

The rules cannot be played without the truth. So the file has no steps: it holds the log as it was
witnessed, and the position as it is known.
"""

from collections.abc import Iterator

from game.engine.answers import Unseen
from game.engine.observation import Observation
from game.engine.records import evolve
from game.engine.state import Result, State
from game.engine.units import Whereabouts
from game.scripting.script.terms import format_side, format_unit
from game.scripting.situations.values import format_value

NO_STEPS = (
    "this holds only what is known of a battle with fog, and no steps; "
    "those need the truth, which a finished battle or --secrets gives"
)


def has_secret_steps(seen: Observation) -> bool:
    """Whether it is a view of a battle with fog, whose answers no script could play."""
    if not seen.state.has_fog:
        return False
    units = *seen.start.units, *seen.state.units
    return (
        bool(seen.side and not seen.state.result)
        or any(unit.whereabouts is Whereabouts.UNKNOWN for unit in units)
        or any(isinstance(entry.answer, Unseen) for entry in seen.history)
    )


def frozen(state: State) -> State:
    """An observed state that counts as over, so that nothing is ever played from it."""
    return evolve(state, stack=(), result=Result(None, "the rest of the battle is secret"))


def changes_in_knowledge(before: State, after: State) -> Iterator[str]:
    """For an export of the truth: an expectation for each unit that was found, or lost."""
    for unit in after.units if after.has_fog else ():
        was, name = before.unit(unit.id), format_unit(after, unit.id)
        if before.is_hidden(was) and not after.is_hidden(unit):
            yield f"expect {name} is revealed"
        if after.is_known(unit) != before.is_known(was):
            verb = "knows" if after.is_known(unit) else "does not know"
            yield f"expect {format_side(after, unit.side.other)} {verb} {name}"


def known_units(state: State) -> Iterator[str]:
    """An expectation for each thing that is known of where the units are."""
    for unit in state.units:
        name = format_unit(state, unit.id)
        yield f"expect {name} status = {unit.whereabouts}"
        if unit.on_table:
            yield f"expect {name} at = {format_value(list(unit.centre))}"
        elif marker := state.last_seen(unit.id):
            yield f"expect {name} was last seen at {format_value(list(marker))}"
