"""What became of the mission in one game. It counts from the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.bots.followed_rules import RuleRef
from game.engine import events
from game.engine.frames import Happening
from game.engine.mission import Aim, Goal
from game.engine.mission_events import EventHappened, EventLooped, TaskWorked
from game.engine.sides import Side
from game.engine.state import Decider, Ending, State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import Base, length
from game.lab.missions.idle_effects import Script, idle_scripts
from game.rules.conditions.context import is_named
from game.rules.conditions.grammar import NUMBER, PLACE, UNIT
from game.rules.conditions.phrases import read_conditions
from game.rules.conditions.places import fixed_place
from game.rules.exchanges import Exchange
from game.rules.goals import tally, times_met, units_of
from game.rules.missions.events import Happen
from game.rules.missions.tasks import workers
from game.rules.objectives import units_near

F = TypeVar("F")

_DEEDS = events.Fired, events.Reacted, events.SmokeLaid, TaskWorked


class SideGoal(NamedTuple):
    side: Side
    goal: Goal


def open_goals(state: State) -> list[SideGoal]:
    """Red's first. Secret ones differ from game to game, and are not counted."""
    return [SideGoal(side, goal) for side in Side for goal in state.mission.forces[side].goals]


class Attempt(NamedTuple):
    """How near a goal or a task came."""

    is_met: bool
    progress: int = 0
    """The units that met the goal, or the actions that one side spent on the task."""
    gap: float = inf
    """The least distance from its place at which any unit that might have met it stood."""


@dataclass
class MissionRecord:
    ending: Ending | None
    decider: Decider | None
    goals: list[Attempt]
    """In the order of `open_goals`."""
    tasks: dict[str, Attempt]
    events: dict[str, int]
    """The turn on which each first happened. One from before the start has the first turn."""
    gaps: dict[str, float]
    """For an event that waited in vain for units at a place, how near the nearest stood."""
    rolled: set[str]
    """The events whose conditions held, so that their chance was rolled."""
    looped: set[str]
    idle: set[Script]
    """The events and tasks that happened, and changed nothing."""
    rules: dict[RuleRef, int]
    """For each rule that a side played by, the turns of its units in which it was followed."""
    arrived: set[str]
    wounded: set[str]
    destroyed: set[str]
    acted: set[str]
    """The units that moved, fought, reacted, worked on a task or ended on a place that scores."""

    @classmethod
    def of(
        cls, start: State, happenings: Sequence[Happening], end: State, rules: dict[RuleRef, int]
    ) -> "MissionRecord":
        assert end.result
        stood = _places_stood(start, happenings, end)
        turns = {each.event: start.turn for each in start.progress.happened}
        for event, state in happenings:
            if isinstance(event, EventHappened):
                turns.setdefault(event.name, state.turn)
        return cls(
            end.result.ending,
            end.result.decider,
            [_goal_attempt(end, *each, stood) for each in open_goals(end)],
            dict(_task_attempts(end, stood)),
            turns,
            dict(_event_gaps(end, stood)),
            {end.mission.events[each.event].name for each in _rolls_for(Happen, happenings)},
            {event.name for event, _ in happenings if isinstance(event, EventLooped)},
            idle_scripts(happenings),
            rules,
            {unit.id for unit in end.units if unit.whereabouts is not Whereabouts.WAITING},
            {event.unit for event, _ in happenings if isinstance(event, events.Casualties)},
            {unit.id for unit in end.units if unit.whereabouts is Whereabouts.DESTROYED},
            {*_actors(happenings), *(unit.id for unit in _holders(end))},
        )


_Stood = dict[str, list[Base]]


def _places_stood(start: State, happenings: Iterable[Happening], end: State) -> _Stood:
    stood: _Stood = defaultdict(list)
    if end.mission.tasks or end.mission.events or open_goals(end):
        moved = (s.unit(e.unit) for e, s in happenings if isinstance(e, events.Moved) and e.unit)
        for unit in (*start.on_table(), *moved, *end.on_table()):
            stood[unit.id] += unit.circles
    return stood


def _gap(place: BaseGeometry | None, units: Iterable[Unit], stood: _Stood) -> float:
    bases = [base for unit in units for base in stood[unit.id]]
    if place is None or not bases:
        return inf
    centres, radii = zip(*bases, strict=True)
    return max(float((shapely.distance(place, shapely.points(centres)) - np.array(radii)).min()), 0)


def _goal_attempt(state: State, side: Side, goal: Goal, stood: _Stood) -> Attempt:
    gap = _gap(_place_of(state, goal), units_of(state, side, goal), stood)
    return Attempt(times_met(state, side, goal) > 0, tally(state, side, goal), gap)


def _place_of(state: State, goal: Goal) -> BaseGeometry | None:
    if goal.aim is Aim.LEAVE and goal.edge:
        return shapely.MultiPoint(goal.edge.band(0, state.board.size)).convex_hull
    if goal.aim is Aim.HOLD and goal.at:
        return shapely.Point(goal.at)
    return shapely.Polygon(goal.zone) if goal.aim is Aim.REACH else None


def _task_attempts(state: State, stood: _Stood) -> Iterator[tuple[str, Attempt]]:
    for task in state.mission.tasks:
        work = Counter(each.side for each in state.progress.work if each.task == task.name)
        units = workers(state, task)
        is_done = state.progress.done_by(task.name) is not None
        gap = _gap(shapely.Point(task.at), units, stood)
        yield task.name, Attempt(is_done, max(work.values(), default=0), gap)


def _event_gaps(state: State, stood: _Stood) -> Iterator[tuple[str, float]]:
    for event in state.mission.events:
        phrases = (each for text in event.when for each in read_conditions(text))
        for slots in (dict(phrase.slots) for phrase, is_wanted in phrases if is_wanted):
            if UNIT in slots and PLACE in slots and (place := fixed_place(state, slots[PLACE])):
                units = (unit for unit in state.units if is_named(state, unit, slots[UNIT]))
                gap = _gap(place.shape or shapely.Point(place.at), units, stood)
                if gap > float(slots.get(NUMBER, place.near)):
                    yield event.name, gap


def _actors(happenings: Sequence[Happening]) -> Iterator[str]:
    for event, _ in happenings:
        is_a_move = isinstance(event, events.Moved) and any(map(length, event.paths))
        if is_a_move or isinstance(event, _DEEDS):
            yield event.unit
    for exchange in _rolls_for(Exchange, happenings):  # A melee has only its dice.
        yield from (attack.unit for attack in exchange.attacks)


def _rolls_for(kind: type[F], happenings: Iterable[Happening]) -> Iterator[F]:
    """Each frame of this kind, whenever it rolled."""
    stacks = (state.stack for event, state in happenings if isinstance(event, events.Rolled))
    return (stack[0] for stack in stacks if stack and isinstance(stack[0], kind))


def _holders(state: State) -> Iterator[Unit]:
    places = [each.at for each in state.mission.objectives]
    places += (goal.at for _, goal in open_goals(state) if goal.aim is Aim.HOLD and goal.at)
    return (unit for at in places for unit in units_near(state, at))
