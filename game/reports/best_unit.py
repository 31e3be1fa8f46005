"""The unit of the battle: the one that did most harm, and most for its side's mission."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.engine import events
from game.engine.events import Event
from game.engine.mission_events import TaskDone
from game.engine.observation import Observation
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.formats.text import capitalised
from game.rules.leaving import scores_by_leaving
from game.rules.objectives import holder, units_near
from game.rules.wording import count, listed

# Each is worth as much as destroying this share of the enemy's force.
_TASK, _EXIT, _OBJECTIVE, _REACTION = 0.3, 0.2, 0.08, 0.01
_MOST_DEEDS = 3


class BestUnit(NamedTuple):
    unit: Unit
    deeds: str


class _Deed(NamedTuple):
    merit: float
    words: str


def best_unit(seen: Observation) -> BestUnit | None:
    """None if no unit did anything."""
    state, log = seen.state, list(seen.events())
    records = [(unit, [*_deeds(state, log, unit)]) for unit in state.units]
    unit, deeds = max(records, key=lambda record: sum(each.merit for each in record[1]))
    told = [each.words for each in sorted(deeds, reverse=True)[:_MOST_DEEDS]]
    return BestUnit(unit, capitalised(listed(told)) + ".") if told else None


def _deeds(state: State, log: list[Event], unit: Unit) -> Iterator[_Deed]:
    yield from _harm(state, log, unit)
    own = [each for each in log if each.unit == unit.id]
    for task in (each.task for each in own if isinstance(each, TaskDone)):
        yield _Deed(_TASK, f"finished “{task}”")
    if reactions := sum(isinstance(each, events.Reacted) for each in own):
        yield _Deed(_REACTION * reactions, f"made {count(reactions, 'reaction')}")
    if unit.whereabouts is Whereabouts.LEFT and scores_by_leaving(state, unit):
        yield _Deed(_EXIT, "got off the table")
    for place in state.mission.objectives if state.turn else ():
        if unit in units_near(state, place.at) and holder(state, place.at) is unit.side:
            yield _Deed(_OBJECTIVE, f"held {place.name} at the end")


def _harm(state: State, log: list[Event], unit: Unit) -> Iterator[_Deed]:
    wounds, finished = Counter[str](), []
    for event in (each for each in log if each.target == unit.id and each.side is unit.side.other):
        if isinstance(event, events.Casualties) and event.unit:
            wounds[event.unit] += event.wounds
        elif isinstance(event, events.Destroyed) and event.unit:
            finished.append(state.unit(event.unit).name)
    if not wounds.total():
        return
    force = sum(each.full_value for each in state.units if each.side is not unit.side)
    struck = ((state.unit(victim), dealt) for victim, dealt in wounds.items())
    worth = sum(victim.full_value * dealt / victim.full_wounds for victim, dealt in struck)
    words = f"dealt {count(wounds.total(), 'wound')}"
    words += f" (destroying {listed(finished)})" if finished else ""
    yield _Deed(worth / (force or 1), words)
