"""What a player has at risk in a reaction window, judged on that player's own view."""

from collections.abc import Callable, Iterator

from game.engine.mission import Aim
from game.engine.position import Position, waiting
from game.engine.questions import Window
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import EPSILON, Point, length
from game.rules.fog.spotting import is_exposed
from game.rules.goals import tally
from game.rules.leaving import scores_by_leaving
from game.rules.measuring import distance_between
from game.rules.missions.tasks import tasks_in_reach
from game.rules.objectives import is_near
from game.rules.placing import along


def risk(view: Position, is_away: bool = False) -> str:
    """The first thing that is at risk, as a clause, or nothing.

    For a player who `is_away`, only what the enemy can tell counts, or the curtain would give
    an unseen unit away (F6). Secret objectives never count.
    """
    window = view.question
    return next(_risks(view.state, window, is_away), "") if isinstance(window, Window) else ""


def _risks(state: State, window: Window, is_away: bool) -> Iterator[str]:
    ruleset = Ruleset.of(state)
    targets = (state.unit(line.target) for line in waiting(state) if line.target)
    yield from (f"{each.name} under attack" for each in targets if each.side is window.side)
    if threat := ruleset.declared_threat(state):
        yield threat
    if not (window.unit and (enemy := state.unit(window.unit)).on_table):
        return
    moves = any(map(length, window.paths))
    before = along(enemy, window.paths, 0) if moves else enemy
    after = along(enemy, window.paths) if moves else enemy
    for unit in state.on_table(window.side) if ruleset.closing_range else ():
        gap = distance_between(after, unit)
        is_closing = gap <= min(ruleset.closing_range, distance_between(before, unit)) + EPSILON
        if is_closing and (not is_away or is_exposed(state, unit)):
            yield f"{enemy.name} closing on {unit.name}"
    yield from (f"{enemy.name} at {task.name}" for task in tasks_in_reach(state, after))
    if moves:
        yield from _ground_gained(state, before, after)


def _ground_gained(state: State, before: Unit, after: Unit) -> Iterator[str]:
    """What a move would score or contest that its unit does not already."""

    def gains(has: Callable[[Unit], object]) -> bool:
        return bool(has(after) and not has(before))

    def comes_near(at: Point) -> bool:
        return gains(lambda unit: any(is_near(state, base, at) for base in unit.circles))

    name, side, forces = after.name, after.side, state.mission.forces
    for objective in state.mission.objectives:
        if comes_near(objective.at):
            yield f"{name} going for {objective.name}"
    for goal in (*forces[side].goals, *forces[side.other].goals):
        if goal.aim is Aim.HOLD and goal.at and comes_near(goal.at):
            yield f"{name} going for {goal.name or 'a place to hold'}"
    for goal in (each for each in forces[side].goals if each.aim is Aim.REACH):
        if tally(state.having(after), side, goal) > tally(state.having(before), side, goal):
            yield f"{name} going for {goal.name or 'a zone to reach'}"
    if scores_by_leaving(state, after):
        yield f"{name} going for the exit"
