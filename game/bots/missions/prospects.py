"""The points that a side can still expect from its mission, and how uncertain they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import copysign, inf, prod
from typing import NamedTuple, Protocol

import shapely
from propcache.api import cached_property

from game.bots.heuristics.evaluation import logistic, shifted
from game.bots.missions.goals import OpenGoal, has_mission, open_goals, points_in_play
from game.bots.missions.journeys import Target, journey
from game.bots.missions.pace import chance_in_time
from game.bots.missions.scoring_events import lead_from
from game.bots.missions.tasks import brings_on, wanted_tasks
from game.bots.missions.terrain import (
    Way,
    best_way,
    board_after,
    changed_pieces,
    nearest,
    table_of,
    turns_to_work,
    workers,
)
from game.engine.mission import Aim, Task
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.joining import shape_of
from game.rules.goals import points_pending, times_met

_AT_ONCE = Aim.DESTROY, Aim.LEAVE, Aim.TASK
_LAST_ACTION = 0.5  # Turns. An action takes the whole of one, but is sure to fit in it.
_CALLED = 0.5  # The chance that a reserve which is brought on then meets its goal.
_GRADES = 600  # The steps into which a mission's points are divided, which bounds the work.
_TIE_BREAK = 0.02  # As a share of those points.
_DOUBT = 0.35  # How far each chance is drawn towards even, at the start of a game.
_FORTUNE = 1.3
"""In log-odds, how far all the goals go one side's way together, since one fight decides them."""
_HITCH = 0.97  # The chance that nothing unforeseen stops a unit in a turn of its assignment.
_UNKNOWN_WAY = 0.5  # That an event opens a way where there is none.
_RACE = 0.6  # The lead in turns that makes a side about three to one to get there first.


class Outlook(Protocol):
    """What a game's evaluation knows of each unit."""

    def turns_available(self, unit: Unit) -> float:
        """Those in which it can still act, with what it has left of this one."""

    def survival(self, unit: Unit, way: Way | None = None, turns: float = inf) -> float:
        """The chance that it survives an assignment of so many turns, or else the game."""

    def survival_if_hunted(self, unit: Unit) -> float:
        """The chance that it survives the game, when a goal names it."""

    def delay(self, unit: Unit, way: Way, turns: float) -> float:
        """The turns that fire is likely to add to such an assignment."""


class _Bet(NamedTuple):
    points: float
    chance: float


class _Arrival(NamedTuple):
    is_open: float
    """The chance that a unit's way is opened, and is not cut before it has passed."""
    then: float
    """That it then gets there alive and in time."""

    @property
    def chance(self) -> float:
        return self.is_open * self.then


def undecided_points(state: State) -> float:
    """Those that could still go either way. It is never 0, since the tie-break is left."""
    goals = (each for side in Side for each in open_goals(state, side))
    points = sum(abs(each.expected([1] * len(each.units))) for each in goals)
    points += sum(each.points for side in Side for each in wanted_tasks(state, side))
    return max(min(points, points_in_play(state)), _TIE_BREAK * points_in_play(state))


class Prospects:
    """For one state, which it remembers."""

    def __init__(self, state: State, outlook: Outlook) -> None:
        self._state, self._outlook = state, outlook
        self._tasks: dict[tuple[Side, str], tuple[float, float]] = {}
        self._has_mission = has_mission(state)
        self._bets = {side: [*self._bets_of(side)] if self._has_mission else [] for side in Side}

    def points(self, side: Side) -> float:
        """Those that it can expect, beyond the score."""
        state, goals = self._state, self._state.mission.forces[side].goals
        # A secret goal is met at once, but is not in the score until the game ends (CZ18).
        met = (each for each in goals if each.aim in _AT_ONCE or not self._has_mission)
        certain = sum(points_pending(state, side, each) for each in met)
        return certain + sum(points * chance for points, chance in self._bets[side])

    def swings(self) -> dict[float, float]:
        """Each amount by which Red's lead may differ from what is expected, with its chance."""
        if not self._has_mission:
            return {0: 1}
        step, swings = points_in_play(self._state) / _GRADES, defaultdict[float, float](float)
        bets = [
            (round(sign * points / step), chance, sign * copysign(1, points))
            for side, sign in zip(Side, (1, -1), strict=True)
            for points, chance in self._bets[side]
        ]
        mean = sum(steps * chance for steps, chance, _ in bets)
        for fortune in (-_FORTUNE, _FORTUNE):
            leads = {0: 0.5}
            for steps, usual, favours_red in bets:
                chance = shifted(usual, fortune * favours_red)
                before, leads = leads, defaultdict(float)
                for lead, share in before.items():
                    leads[lead] += share * (1 - chance)
                    leads[lead + steps] += share * chance
            for lead, share in leads.items():
                swings[(lead - mean) * step] += share
        return swings

    def chance_of_a_goal(self, side: Side) -> float:
        """That a side meets at least one of its goals, as a drill demands."""
        state, goals = self._state, self._state.mission.forces[side].goals
        if any(times_met(state, side, each) for each in goals if each.aim in _AT_ONCE):
            return 1.0
        own = (each for each in open_goals(state, side) if not each.is_event)
        return 1 - prod(1 - self._doubted(e) for goal in own for e in self._chances(goal))

    def _doubted(self, chance: float) -> float:
        return chance + _DOUBT * self._earliness * (0.5 - chance)

    def _bets_of(self, side: Side) -> Iterator[_Bet]:
        state = self._state
        for goal in open_goals(state, side):
            for chance in self._chances(goal):
                yield _Bet(goal.goal.points, self._doubted(chance))
        for each in wanted_tasks(state, side):
            yield _Bet(lead_from(state, side, each.task.do), self._task(side, each.task)[0])

    def _chances(self, goal: OpenGoal) -> list[float]:
        """For each time that it could score."""
        aim, side = goal.goal.aim, goal.side
        if aim is Aim.TASK:
            sides = Side if goal.is_event else [side]
            task = self._state.mission.task(goal.goal.task)
            return [max(self._task(each, task)[0] for each in sides)]
        if aim is Aim.HOLD:
            return [self._holds(goal)]
        if aim in (Aim.DESTROY, Aim.SURVIVE):
            lives = (self._lives(each, bool(goal.goal.unit)) for each in goal.units)
            chances = [1 - each if aim is Aim.DESTROY else each for each in lives]
            return [goal.chance(chances)] if goal.needed else chances
        arrivals = self._arrivals(goal, goal.units)
        if not goal.needed:
            return [each.chance for each in arrivals]
        # What opens or cuts the way does so for all of them at once.
        is_open = max((each.is_open for each in arrivals), default=0) or 1
        return [is_open * goal.chance([each.chance / is_open for each in arrivals])]

    def _holds(self, goal: OpenGoal) -> float:
        """If both sides can be there, the stronger may drive the other off while there is time."""
        enemies = self._state.on_table(goal.side.other)
        ours, theirs = (
            max((each.chance for each in self._arrivals(goal, units)), default=0)
            for units in (goal.units, enemies)
        )
        own, other = (sum(e.value for e in units) ** 2 for units in (goal.units, enemies))
        return float(ours * (1 - theirs + theirs * own / (own + other or 1) * self._earliness**0.5))

    @property
    def _earliness(self) -> float:
        """From 0 to 1. A fight for a place is more likely to be settled if there is time."""
        return 1 - max(self._state.turn, 1) / self._state.rules.turns

    @cached_property
    def _ways_out(self) -> dict[str, Way]:
        """For each unit that means to leave."""
        state = self._state
        return {
            unit.id: best_way(state, unit, Target.of_goal(goal))
            for side in Side
            for goal in open_goals(state, side)
            if goal.goal.aim is Aim.LEAVE and goal.goal.points > 0
            for unit in goal.units
            if not unit.is_on_call
        }

    def _lives(self, unit: Unit, is_named: bool) -> float:
        if unit.is_on_call:
            return 1.0
        if way := self._ways_out.get(unit.id):
            return self._outlook.survival(unit, way, way.turns)
        return self._outlook.survival_if_hunted(unit) if is_named else self._outlook.survival(unit)

    def _arrivals(self, goal: OpenGoal, units: Sequence[Unit]) -> list[_Arrival]:
        state, target = self._state, Target.of_goal(goal)
        ends_there = goal.goal.aim is Aim.LEAVE or goal.is_event
        if goal.goal.aim is not Aim.LEAVE:
            units = nearest(state, units, target, goal.needed)
        return [self._arrival(each, target, ends_there) for each in units]

    def _arrival(self, unit: Unit, target: Target, ends_there: bool) -> _Arrival:
        state, available = self._state, self._outlook.turns_available(unit)
        if unit.is_on_call:
            return _Arrival(self._called_on(unit), _CALLED)
        way = best_way(state, unit, target)
        if not way.route:
            is_hoping = any(each.is_urgent for each in wanted_tasks(state, unit.side))
            return _Arrival(_UNKNOWN_WAY * is_hoping * self._earliness, 1)
        cutting = (each.task for each in wanted_tasks(state, unit.side.other))
        is_open = prod(self._task(unit.side, each)[0] for each in way.tasks)
        is_open *= prod(self._is_not_cut(unit, target, way, each) for each in cutting)
        lives = self._outlook.survival(unit, way, way.turns if ends_there else inf)
        in_time = chance_in_time(state, self._delayed(unit, way, way.turns), available)
        return _Arrival(is_open, lives * in_time * _HITCH**way.turns)

    def _delayed(self, unit: Unit, way: Way, turns: float) -> float:
        return turns + self._outlook.delay(unit, way, turns)

    def _is_not_cut(self, unit: Unit, target: Target, way: Way, task: Task) -> float:
        state = self._state
        board, line = board_after(state, [task]), shapely.LineString(way.route)
        shapes = (shape_of(now) for _, now in changed_pieces(state.board, board))
        crossed = shapely.get_coordinates([line & each.buffer(unit.radius) for each in shapes])
        if not len(crossed):
            return 1.0
        available = self._outlook.turns_available(unit)
        round_it = journey(state, unit, target, table_of(state, board)).turns
        passed = way.turns * max(line.project(shapely.Point(e), normalized=True) for e in crossed)
        done, turns = self._task(unit.side.other, task)
        first = logistic((passed - available - turns) / _RACE)
        return 1 - done * first * (1 - chance_in_time(state, round_it, available))

    def _called_on(self, unit: Unit) -> float:
        """For a reserve that waits for a task, or else for an event that nobody is told of."""
        state = self._state
        calls = (each for each in state.mission.tasks if brings_on(state, each, unit))
        return max((self._task(unit.side, each)[0] for each in calls), default=1)

    def _task(self, side: Side, task: Task) -> tuple[float, float]:
        """The chance that a side does it, and the turns that it then has to spare, negated."""
        if (key := (side, task.name)) not in self._tasks:
            self._tasks[key] = 0.0, 0.0  # A task may be asked about on the way to itself.
            self._tasks[key] = self._work_out(side, task)
        return self._tasks[key]

    def _work_out(self, side: Side, task: Task) -> tuple[float, float]:
        state, target, fails, soonest = self._state, Target.of_task(task), 1.0, inf
        if all(each.task is not task for each in wanted_tasks(state, side)):
            return 0.0, 0.0
        for unit in nearest(state, workers(state, side, task), target)[:2]:
            way, available = best_way(state, unit, target), self._outlook.turns_available(unit)
            turns = way.turns + turns_to_work(state, unit, task)
            chance = chance_in_time(
                state, self._delayed(unit, way, turns) - _LAST_ACTION, available
            )
            chance *= _HITCH**turns
            chance *= prod(self._task(side, each)[0] for each in way.tasks)
            fails *= 1 - chance * self._outlook.survival(unit, way, turns)
            soonest = min(soonest, turns - available)
        return 1 - fails, soonest
