"""The places towards which a unit should deploy, in a mission."""

from game.bots.missions.goals import has_mission, open_goals
from game.bots.missions.journeys import Target, start_of
from game.bots.missions.stakes import is_decided_by_goals
from game.bots.missions.tasks import wanted_tasks
from game.bots.missions.terrain import best_way
from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, point_at

_FEW = 2  # If no more units than this can do a task, each of them deploys for it.
_PLACES = Aim.LEAVE, Aim.HOLD, Aim.REACH


def assignment_aim(state: State, unit: Unit) -> Point | None:
    """For a unit that the mission names: its task, or a point well along its route."""
    if not has_mission(state):
        return None
    for each in wanted_tasks(state, unit.side):
        if len(each.workers) <= _FEW and any(worker.id == unit.id for worker in each.workers):
            return each.task.at
    for goal in open_goals(state, unit.side):
        is_named = bool(goal.goal.unit) or goal.goal.aim is Aim.LEAVE
        if goal.goal.aim in _PLACES and goal.goal.points > 0 and is_named and goal.is_about(unit):
            return _on_the_way(state, unit, Target.of_goal(goal))
    return None


def aims_of(state: State, unit: Unit) -> list[Point]:
    """Empty if it should deploy for the objectives alone."""
    if aim := assignment_aim(state, unit):
        return [aim]
    if not is_decided_by_goals(state):
        return []
    aims = [each.task.at for side in Side for each in wanted_tasks(state, side)]
    for goal in (each for side in Side for each in open_goals(state, side)):
        target, units = Target.of_goal(goal), [e for e in goal.units if not e.is_on_call]
        if goal.goal.aim is Aim.LEAVE:
            aims += [_on_the_way(state, each, target) for each in units[:1]]
        elif goal.goal.aim in _PLACES:
            aims.append(target.nearest(start_of(state, unit), state.board.size))
        elif goal.goal.unit:
            aims += [each.centre for each in units if each.on_table]
    return aims and aims + [each.at for each in state.mission.objectives]


def _on_the_way(state: State, unit: Unit, target: Target) -> Point:
    way = best_way(state, unit, target)
    route = way.open_part or way.route
    return (
        point_at(route, 0.5) if route else target.nearest(start_of(state, unit), state.board.size)
    )
