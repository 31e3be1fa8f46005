"""Which of a mission's goals and tasks fall to a unit, for `its objective` and `its mission`."""

from math import dist

from game.engine.mission import Task
from game.engine.sides import Side
from game.engine.state import State
from game.rules.conditions.context import Context
from game.rules.leaving import exit_goals
from game.rules.missions.tasks import done_by, may_do, workers


def must_leave(ctx: Context) -> bool:
    """Whether a goal to leave names the unit or its group."""
    return any(goal.unit for goal in exit_goals(ctx.state, ctx.unit))


def scoring_tasks(state: State, *sides: Side) -> list[Task]:
    """Those that these sides have as goals, and that are still to be done."""
    wanted = {g.task for side in sides for g in state.mission.forces[side].goals if g.points > 0}
    return [
        each for each in state.mission.tasks if each.name in wanted and not done_by(state, each)
    ]


def own_task(ctx: Context) -> Task | None:
    """Each of its side's tasks falls to the free unit that began nearest, of those that may do it.

    A side's tasks are those that it scores for, and those that only it may do.
    """
    state, side = ctx.state, ctx.unit.side
    free, scoring = [*ctx.friends, ctx.unit], scoring_tasks(state, side)
    for task in (each for each in state.mission.tasks if not done_by(state, each)):
        sides = {unit.side for unit in workers(state, task)}
        able = [unit for unit in free if may_do(state, unit, task)]
        if able and (task in scoring or sides == {side}):
            given = min(able, key=lambda unit: (dist(ctx.start(unit), task.at), unit.id))
            if given.id == ctx.unit.id:
                return task
            free.remove(given)
    return None
