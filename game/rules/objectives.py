"""Objectives, goals and victory (G16)."""

from collections.abc import Collection
from math import dist

import shapely

from game.engine.answers import Pick
from game.engine.events import GameEnded, Reveal, Scored
from game.engine.frames import Frame, Frames, Step
from game.engine.mission import Aim, Goal
from game.engine.questions import Choice, Option
from game.engine.records import record
from game.engine.sides import Side
from game.engine.state import Result, State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import EPSILON, Base, Point
from game.geometry.shapes import nearest_point
from game.rules.fog.spotting import reveal
from game.rules.wording import count

LEAVE, STAY = Pick("leave"), Pick("stay")
_AT_EDGE = 1.0  # Inches from an edge within which a unit may leave by it.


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
            score(step, side, len(held), f"it held {', '.join(held)}")


def times_met(state: State, side: Side, goal: Goal) -> int:
    """How many times a goal would be scored if the game ended now."""
    owner = side.other if goal.aim is Aim.DESTROY else side
    units = [unit for unit in state.units if unit.side is owner and goal.unit in ("", unit.id)]
    match goal.aim:
        case Aim.DESTROY:
            return sum(unit.whereabouts is Whereabouts.DESTROYED for unit in units)
        case Aim.LEAVE:
            return sum(
                unit.whereabouts is Whereabouts.LEFT and _is_at_edge(state, unit, goal)
                for unit in units
            )
        case Aim.SURVIVE:
            return sum(unit.whereabouts is not Whereabouts.DESTROYED for unit in units)
        case Aim.HOLD:
            return goal.at is not None and holder(state, goal.at) is side
        case Aim.REACH:
            zone = shapely.Polygon(goal.zone)
            bases = (base for unit in units if unit.on_table for base in unit.circles)
            return any(_is_in(state, base, zone) for base in bases)


def describe_goal(state: State, goal: Goal) -> str:
    who = state.unit(goal.unit).name if goal.unit else "any unit"
    words = {
        Aim.DESTROY: f"destroy {who}",
        Aim.LEAVE: f"get {who} off the {goal.edge} edge",
        Aim.SURVIVE: f"keep {who} alive",
        Aim.HOLD: "hold the marked place at the end",
        Aim.REACH: f"have {who} in the marked zone at the end",
    }
    return goal.name or words[goal.aim]


def is_ended_by_goal(state: State) -> bool:
    """Whether a goal that ends the game has been met."""
    goals = ((side, goal) for side in Side for goal in state.mission.forces[side].goals)
    return any(goal.ends_game and times_met(state, side, goal) for side, goal in goals)


def end_if_beaten(step: Step) -> bool:
    """End the game if a side has nothing left to fight with. Returns whether it is over."""
    state = step.state
    fighting = (Whereabouts.ON_TABLE, Whereabouts.WAITING, Whereabouts.UNKNOWN)
    alive = {unit.side for unit in state.units if unit.whereabouts in fighting}
    if not alive or is_ended_by_goal(state):
        end_game(step)
    elif len(alive) == 1:
        side = alive.pop().other
        if not any(times_met(state, side, goal) for goal in state.mission.forces[side].goals):
            _declare(step, side.other, f"{side.label} has no units left")
    return step.state.result is not None


def end_game(step: Step) -> None:
    """Score the goals; then the most points win, and then the most enemy value destroyed."""
    for side in Side:
        for goal in step.state.mission.forces[side].goals:
            if times := times_met(step.state, side, goal):
                score(step, side, times * goal.points, describe_goal(step.state, goal))
    state = step.state
    for side in Side:
        force = state.mission.forces[side]
        if force.must_meet_goal and not any(times_met(state, side, goal) for goal in force.goals):
            _declare(step, side.other, f"{side.label} has not met the drill's goal")
            return
    for measure, totals in (
        ("points", {side: state.score[side] for side in Side}),
        ("enemy value destroyed", {side: value_lost(state, side.other) for side in Side}),
    ):
        ahead, behind = sorted(Side, key=totals.__getitem__, reverse=True)
        if totals[ahead] > totals[behind] + EPSILON:
            _declare(step, ahead, f"{measure}, {totals[ahead]:.4g} to {totals[behind]:.4g}")
            return
    _declare(step, None, "level on points and on enemy value destroyed")


def value_lost(state: State, side: Side) -> float:
    return float(sum(unit.full_value - unit.value for unit in state.units if unit.side is side))


def _declare(step: Step, winner: Side | None, reason: str) -> None:
    step.change(result=Result(winner, reason))
    verdict = f"{winner.label} wins" if winner else "A draw"
    step.emit(GameEnded(f"{verdict}: {reason}", "G16", side=winner))


def _is_in(state: State, base: Base, zone: shapely.Polygon) -> bool:
    centre = shapely.Point(base.centre)
    if not zone.dwithin(centre, base.radius):
        return False
    nearest = nearest_point(zone, base.centre)
    return zone.intersects(centre) or not state.table.geodesic.is_walled_off(base.centre, nearest)


def _is_at_edge(state: State, unit: Unit, goal: Goal) -> bool:
    """Whether a unit is at the edge that a goal names, with no wall between."""
    if goal.edge is None:
        return False
    ways = (((at, goal.edge.nearest(at, state.board.size)), radius) for at, radius in unit.circles)
    return any(
        dist(*way) - radius <= _AT_EDGE and not state.table.geodesic.is_walled_off(*way)
        for way, radius in ways
    )


def exit_goals(state: State, unit: Unit) -> list[Goal]:
    """The goals that a unit scores by leaving the table."""
    goals = state.mission.forces[unit.side].goals
    return [goal for goal in goals if goal.aim is Aim.LEAVE and goal.unit in ("", unit.id)]


def scores_by_leaving(state: State, unit: Unit) -> bool:
    """Whether a unit is at an edge by which its side wants it to leave."""
    return any(_is_at_edge(state, unit, goal) for goal in exit_goals(state, unit))


@record
class MayLeave(Frame[State], tag="may_leave"):
    """A unit that has moved to an edge by which it scores may leave the table."""

    unit: str

    def ask(self, state: State) -> Choice | None:
        unit = state.unit(self.unit)
        if not (unit.on_table and scores_by_leaving(state, unit)):
            return None
        options = (
            Option(LEAVE, "Leave the table", "It scores, and takes no further part.", "G16"),
            Option(STAY, "Stay"),
        )
        prompt = f"Should {unit.name} leave the table?"
        return Choice(unit.side, prompt, "G16", options, unit=unit.id)

    def answer(self, step: Step[State], answer: Pick) -> Frames:
        if answer == LEAVE:
            unit = step.state.unit(self.unit)
            step.put(unit, whereabouts=Whereabouts.LEFT)
            step.note(unit, "left the table", "G16")
        return ()
