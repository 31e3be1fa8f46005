"""What the sides are told of a mission's events. The rest are surprises (M1)."""

from typing import TypeVar

from game.engine.mission import ScriptedEvent
from game.engine.records import evolve
from game.engine.state import State
from game.rules.missions.effects import EndGame, Score, effects_of

S = TypeVar("S", bound=State)


def victory_conditions(state: State) -> tuple[ScriptedEvent, ...]:
    """The events that score or end the game, each with only those of its effects."""
    told = []
    for event in state.mission.events:
        pairs = zip(event.do, effects_of(state, event.do), strict=True)
        if do := tuple(text for text, effect in pairs if isinstance(effect, Score | EndGame)):
            told.append(evolve(event, do=do))
    return tuple(told)


def as_briefed(state: S) -> S:
    """A position to look ahead from, in which no surprise is waiting.

    A surprise keeps its place in the list, with a condition that never holds.
    """
    if not state.mission.events:
        return state
    told = {each.name: each for each in victory_conditions(state)}
    events = tuple(told.get(each.name, _NO_EVENT) for each in state.mission.events)
    if events == state.mission.events:
        return state
    return evolve(state, mission=evolve(state.mission, events=events))


_NO_EVENT = ScriptedEvent("", ("not always",), ())
