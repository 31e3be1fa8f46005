"""A side's goals: how each stands, and scoring it as soon as that is certain (G16, M5)."""

from enum import StrEnum, auto
from typing import NamedTuple

import shapely

from game.engine.frames import Monitor, Step
from game.engine.mission import Aim, Goal
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.engine.spelling import folded
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import Base
from game.geometry.shapes import nearest_point
from game.rules.leaving import is_at_edge
from game.rules.objectives import holder, score
from game.rules.wording import count

_IN_PLAY = (Whereabouts.ON_TABLE, Whereabouts.WAITING, Whereabouts.UNKNOWN)


def units_of(state: State, side: Side, goal: Goal) -> list[Unit]:
    """Those that a side's goal is about."""
    owner = side.other if goal.aim is Aim.DESTROY else side
    return [unit for unit in state.units if unit.side is owner and goal.names(unit)]


def tally(state: State, side: Side, goal: Goal) -> int:
    """How many units have met a goal, as things stand. For a place or a task it is 1 or 0."""
    units = units_of(state, side, goal)
    match goal.aim:
        case Aim.DESTROY:
            return sum(unit.whereabouts is Whereabouts.DESTROYED for unit in units)
        case Aim.LEAVE:
            left = (unit for unit in units if unit.whereabouts is Whereabouts.LEFT)
            return sum(is_at_edge(state, unit, goal) for unit in left)
        case Aim.SURVIVE:
            return sum(unit.whereabouts is not Whereabouts.DESTROYED for unit in units)
        case Aim.HOLD:
            return int(goal.at is not None and holder(state, goal.at) is side)
        case Aim.REACH:
            zone, here = shapely.Polygon(goal.zone), (unit for unit in units if unit.on_table)
            return sum(any(_is_in(state, base, zone) for base in unit.circles) for unit in here)
        case Aim.TASK:
            return int(state.progress.done_by(goal.task) is side)


def times_met(state: State, side: Side, goal: Goal) -> int:
    """How many times a goal would have been scored if the game ended now."""
    # The score is public, so a side may know of more than it has seen (F2).
    return max(_times(goal, tally(state, side, goal)), times_scored(state, side, goal))


def times_scored(state: State, side: Side, goal: Goal) -> int:
    """How many times its points are in the score already."""
    if not (scored := state.progress.scored[side]):
        return 0
    goals = state.mission.forces[side].goals
    return scored.count(goals.index(goal)) if goal in goals else 0


def points_pending(state: State, side: Side, goal: Goal) -> float:
    """What it would add to the score if the game ended now."""
    return (times_met(state, side, goal) - times_scored(state, side, goal)) * goal.points


def _times(goal: Goal, units: int) -> int:
    needed = goal.count or int(goal.aim is Aim.REACH)
    return int(units >= needed) if needed else units


def _times_certain(state: State, side: Side, goal: Goal) -> int:
    if goal.aim is Aim.SURVIVE:
        left = (unit.whereabouts is Whereabouts.LEFT for unit in units_of(state, side, goal))
        return _times(goal, sum(left))
    return 0 if goal.aim in (Aim.HOLD, Aim.REACH) else times_met(state, side, goal)


def score_goals(step: Step, is_final: bool = False) -> None:
    """Add the points that have become certain. As the game ends, all are."""
    for side in Side:
        for index, goal in enumerate(step.state.mission.forces[side].goals):
            state = step.state
            due = times_met(state, side, goal) if is_final else _times_certain(state, side, goal)
            scored = state.progress.scored
            if (times := due - scored[side].count(index)) > 0:
                scored = scored.having(side, scored[side] + (index,) * times)
                step.change(progress=evolve(state.progress, scored=scored))
                score(step, side, times * goal.points, describe_goal(state, goal))


@record
class GoalScoring(Monitor, tag="goal_scoring"):
    def check(self, step: Step, before: State) -> None:
        state = step.state
        is_same = state.progress is before.progress and state.monitors is before.monitors
        pairs = () if state.units is before.units else zip(state.units, before.units, strict=True)
        if not is_same or any(now.whereabouts is not was.whereabouts for now, was in pairs):
            score_goals(step)


class GoalState(StrEnum):
    OPEN = auto()
    MET = auto()
    """As things stand. It can still be lost."""
    SCORED = auto()
    FAILED = auto()


class GoalStatus(NamedTuple):
    state: GoalState
    tally: int
    """How many units have met it."""
    needed: int
    """How many must, for all of its points."""
    points: float
    """Those that are in the score."""


def goal_status(state: State, side: Side, goal: Goal) -> GoalStatus:
    """A goal that scores for each unit stays open while any more of them can meet it."""
    units, scored = units_of(state, side, goal), times_scored(state, side, goal)
    is_each = goal.aim in (Aim.DESTROY, Aim.LEAVE, Aim.SURVIVE) and not goal.count
    needed = len(units) if is_each else goal.count or 1
    done = max(tally(state, side, goal), scored * (goal.count or 1))
    most = done if state.result else _best_tally(state, side, goal)
    if scored and not (is_each and scored < most):
        standing = GoalState.SCORED
    elif not _times(goal, most):
        standing = GoalState.FAILED
    else:
        is_met = done and goal.aim is Aim.SURVIVE and is_each
        standing = GoalState.MET if is_met or done >= needed else GoalState.OPEN
    return GoalStatus(standing, min(done, needed), needed, scored * goal.points)


def _best_tally(state: State, side: Side, goal: Goal) -> int:
    in_play = sum(unit.whereabouts in _IN_PLAY for unit in units_of(state, side, goal))
    match goal.aim:
        case Aim.DESTROY | Aim.LEAVE:
            return tally(state, side, goal) + in_play
        case Aim.SURVIVE:
            return tally(state, side, goal)
        case Aim.HOLD:
            return int(any(u.side is side and u.whereabouts in _IN_PLAY for u in state.units))
        case Aim.REACH:
            return in_play
        case Aim.TASK:
            return int(state.progress.done_by(goal.task) is not side.other)


def describe_goal(state: State, goal: Goal) -> str:
    who = _who(state, goal)
    words = {
        Aim.DESTROY: f"destroy {who}",
        Aim.LEAVE: f"get {who} off the {goal.edge} edge",
        Aim.SURVIVE: f"keep {who} alive",
        Aim.HOLD: "hold the marked place at the end",
        Aim.REACH: f"have {who} in the marked zone at the end",
        Aim.TASK: goal.task,
    }
    return goal.name or words[goal.aim]


def _who(state: State, goal: Goal) -> str:
    if not goal.unit:
        return count(goal.count, "unit") if goal.count > 1 else "any unit"
    for unit in state.units:
        if unit.id == goal.unit:
            return str(unit.name)
    group = next(unit.group for unit in state.units if goal.names(unit))
    article = "" if folded(group).startswith("the ") else "the "
    return f"{goal.count or 'any'} of {article}{group}"


def _is_in(state: State, base: Base, zone: shapely.Polygon) -> bool:
    centre = shapely.Point(base.centre)
    if not zone.dwithin(centre, base.radius):
        return False
    nearest = nearest_point(zone, base.centre)
    return zone.intersects(centre) or not state.table.geodesic.is_walled_off(base.centre, nearest)
