"""What may have kept a goal, a task, an event or a rule from happening, or a unit from acting."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from game.engine.mission import Aim, Goal
from game.engine.mission_events import PieceChange
from game.engine.sides import Side
from game.engine.spelling import is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Kind
from game.rules.conditions.context import is_named
from game.rules.conditions.grammar import EVENT, PIECE, TASK, UNIT
from game.rules.conditions.phrases import read_conditions
from game.rules.goals import units_of
from game.rules.missions.effects import BringOn, ChangePiece, Effect, effects_of


class Topic(IntEnum):
    """In the order in which warnings come, unless one follows from another."""

    LOOP = auto()
    GOAL = auto()
    TASK = auto()
    EVENT = auto()
    RULE = auto()
    UNIT = auto()
    TIE_BREAK = auto()


class Subject(NamedTuple):
    topic: Topic
    key: object = None
    """An event's or a task's name, a unit's id, a `SideGoal` or a `RuleRef`."""


Need = frozenset[Subject]
"""Something that had to happen first. Any one of these would have done."""


def need_of_units(units: Iterable[Unit]) -> Need:
    return frozenset(Subject(Topic.UNIT, each.id) for each in units)


def callers(state: State, unit: Unit) -> Need:
    """The events and tasks that would bring a unit on."""
    return frozenset(
        subject
        for subject, effect in _effects(state)
        if isinstance(effect, BringOn) and is_named(state, unit, effect.unit)
    )


def ways_opened(state: State) -> list[Need]:
    """Each event or task that opens a door, lays a bridge or takes an obstacle away."""
    return [frozenset({subject}) for subject, each in _effects(state) if _opens_a_way(state, each)]


def needs_of_goal(state: State, side: Side, goal: Goal) -> Iterator[Need]:
    if goal.aim is Aim.TASK:
        yield frozenset({Subject(Topic.TASK, goal.task)})
    elif goal.aim is not Aim.SURVIVE:
        units = units_of(state, side, goal)
        is_each_needed = goal.count > 1 and goal.unit
        yield from (need_of_units([u]) for u in units) if is_each_needed else [need_of_units(units)]


def needs_of_conditions(state: State, when: Iterable[str]) -> Iterator[Need]:
    phrases = (phrase for text in when for phrase, is_wanted in read_conditions(text) if is_wanted)
    for phrase in phrases:
        for kind, words in phrase.slots:
            if kind == UNIT:
                yield need_of_units(each for each in state.units if is_named(state, each, words))
                if any(verb in phrase.text.split() for verb in ("leave", "leaves", "left")):
                    yield frozenset(_goals_to_leave(state, words))
            elif kind == PIECE:
                yield frozenset(_changers(state, words))
            elif kind in (EVENT, TASK):
                topic = Topic.EVENT if kind == EVENT else Topic.TASK
                listed = state.mission.events if kind == EVENT else state.mission.tasks
                names = (each.name for each in listed if is_same_name(each.name, words))
                yield frozenset(Subject(topic, name) for name in names)


def _effects(state: State) -> Iterator[tuple[Subject, Effect]]:
    for topic, listed in ((Topic.EVENT, state.mission.events), (Topic.TASK, state.mission.tasks)):
        for each in listed:
            yield from ((Subject(topic, each.name), e) for e in effects_of(state, each.do))


def _changers(state: State, piece: str) -> Iterator[Subject]:
    for subject, effect in _effects(state):
        if isinstance(effect, ChangePiece) and is_same_name(effect.piece, piece):
            yield subject


def _opens_a_way(state: State, effect: Effect) -> bool:
    if not isinstance(effect, ChangePiece):
        return False
    kinds = {each.kind for each in state.board.terrain if is_same_name(each.name, effect.piece)}
    helpful = PieceChange.PLACE if Kind.BRIDGE in kinds else PieceChange.REMOVE
    return effect.change in (PieceChange.OPEN, helpful)


def _goals_to_leave(state: State, words: str) -> Iterator[Subject]:
    for side in Side:
        for goal in state.mission.forces[side].goals:
            units = units_of(state, side, goal) if goal.aim is Aim.LEAVE else ()
            if any(is_named(state, each, words) for each in units):
                yield Subject(Topic.GOAL, (side, goal))
