"""Finding the events and tasks whose effects changed nothing, such as by opening an open door."""

from collections.abc import Iterable

from game.engine.frames import Happening
from game.engine.mission import ScriptedEvent, Task
from game.engine.mission_events import EventHappened, TaskDone
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Whereabouts
from game.rules.conditions.context import PRONOUNS
from game.rules.missions.effects import BringOn, ChangePiece, Effect, Hit, Reveal, Say, effects_of
from game.rules.missions.terrain import changed_board
from game.rules.missions.when import context_for

Script = ScriptedEvent | Task


def idle_scripts(happenings: Iterable[Happening]) -> set[Script]:
    """Those that happened in a game, and changed nothing on any occasion."""
    is_idle: dict[Script, bool] = {}
    for event, state in happenings:
        script: Script
        if isinstance(event, EventHappened):
            script = next(each for each in state.mission.events if each.name == event.name)
        elif isinstance(event, TaskDone):
            script = next(each for each in state.mission.tasks if each.name == event.task)
        else:
            continue
        is_idle[script] = is_idle.get(script, True) and _changes_nothing(state, script, event.unit)
    return {script for script, was in is_idle.items() if was}


def deeds_of(state: State, script: Script) -> dict[str, Effect]:
    """Its effects by their phrases, but for its messages, which are not meant to change a thing."""
    pairs = zip(script.do, effects_of(state, script.do), strict=True)
    return {text: effect for text, effect in pairs if not isinstance(effect, Say)}


def _changes_nothing(state: State, script: Script, it: str) -> bool:
    deeds = deeds_of(state, script).values()
    return bool(deeds) and all(_is_idle(state, each, it) for each in deeds)


def _is_idle(state: State, effect: Effect, it: str) -> bool:
    match effect:
        case ChangePiece(change, piece):
            return changed_board(state.board, piece, change) is state.board
        case BringOn(words) | Hit(words) | Reveal(words) if as_name(words) not in PRONOUNS:
            needed = Whereabouts.WAITING if isinstance(effect, BringOn) else Whereabouts.ON_TABLE
            units = context_for(state, it).named(words)
            return all(each.whereabouts is not needed for each in units)
    return False
