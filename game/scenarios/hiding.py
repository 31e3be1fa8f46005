"""What each side knows of a battle that is set up or changed, and warnings for its designer."""

from collections.abc import Iterator
from math import hypot

from game.engine.events import Revealed
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.rules.fog.spotting import has_concealment, look, spotting_range
from game.rules.objectives import units_near


def at_first_look(state: State) -> Step:
    """A scenario's position once the units that it places have looked round (F3, F4)."""
    step = Step(evolve(state, turn=1))
    if state.has_fog:
        look(step)
    return step


def describe_spotting(state: State, unit: Unit) -> str:
    """For a hidden unit that is on the table."""
    reach, limit = spotting_range(state, unit), state.rules.sight_range
    cover = "is in cover" if has_concealment(state, unit) else "has no cover"
    return f'{cover}, so it is spotted from {min(reach, limit or reach):g}"'


def hiding_warnings(state: State) -> Iterator[tuple[Unit, str]]:
    """Each hidden unit that is given away before it has done anything, and how."""
    spotters = {
        event.unit: state.unit(event.target)
        for event, _ in at_first_look(state).happenings
        if isinstance(event, Revealed)
    }
    for unit in (each for each in state.on_table() if each.hidden):
        places = (each for each in state.mission.objectives if unit in units_near(state, each.at))
        if spotter := spotters.get(unit.id):
            why = f"it {describe_spotting(state, unit)}"
            yield unit, f"{unit.name} is hidden, but {spotter.name} spots it at once: {why}"
        elif objective := next(places, None):
            when = f"as soon as {objective.name} is scored"
            yield unit, f"{unit.name} is hidden, but is given away {when}, since it stands by it"


def sight_range_warning(state: State) -> str | None:
    if (reach := state.rules.sight_range) < hypot(*state.board.size):
        return None
    return f'a sight range of {reach:g}" reaches across the whole table, so it limits nothing'
