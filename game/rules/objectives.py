"""Holding a place, and scoring the objectives (G16)."""

from collections.abc import Collection

from game.engine.events import Reveal, Scored
from game.engine.frames import Step
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import EPSILON, Base, Point
from game.rules.fog.spotting import reveal
from game.rules.wording import count

_HELD = "it held "


def is_near(state: State, base: Base, at: Point) -> bool:
    """Whether a base is in range to hold or contest a place, measured round any wall."""
    reach = state.rules.objective_range + base.radius + EPSILON
    return state.table.geodesic.is_within(at, base.centre, reach)


def units_near(state: State, at: Point) -> list[Unit]:
    return [u for u in state.on_table() if any(is_near(state, base, at) for base in u.circles)]


def holder(state: State, at: Point) -> Side | None:
    """The side that has a model near a place while the enemy has none."""
    near = units_near(state, at)
    sides = {unit.side for unit in near}
    return sides.pop() if len(sides) == 1 and any(map(state.can_hold, near)) else None


def score(step: Step, side: Side, points: float, why: str, rule: str = "G16") -> None:
    totals = step.state.score
    step.change(score=totals.having(side, totals[side] + points))
    text = f"{side.label} scored {count(points, 'point')}: {why}"
    step.emit(Scored(text, rule, side=side, points=points))


def score_objectives(step: Step, sides: Collection[Side] = tuple(Side)) -> None:
    objectives = step.state.mission.objectives
    for objective in objectives if step.state.has_fog else ():
        near = units_near(step.state, objective.at)
        if any(unit.side in sides for unit in near):
            for unit in near:
                reveal(step, unit.id, Reveal.OBJECTIVE)
    for side in sides:
        if held := [each.name for each in objectives if holder(step.state, each.at) is side]:
            score(step, side, len(held), _HELD + ", ".join(held))


def reason_for(event: Scored) -> str:
    """The `why` that it was scored with."""
    return event.text.partition(": ")[2]


def scored_objectives(state: State, event: Scored) -> list[str]:
    """Those for which it was scored, if any. An objective's name may have a comma in it."""
    names, rest = [], reason_for(event).removeprefix(_HELD) + ", "
    for objective in state.mission.objectives if reason_for(event).startswith(_HELD) else ():
        if rest.startswith(listed := f"{objective.name}, "):
            names.append(objective.name)
            rest = rest.removeprefix(listed)
    return names if len(names) == event.points and not rest else []
