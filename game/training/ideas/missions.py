"""Ideas about scoring: objectives, exits, tasks, and the posts that serve them."""

from math import ceil
from typing import Any

from game.bots.heuristics.destinations import Destination, middle_of, route_to
from game.bots.missions.duties import threats
from game.bots.missions.duty import Role
from game.bots.missions.journeys import turns_for
from game.bots.missions.pace import turns_left
from game.bots.missions.tasks import task_points, wanted_tasks
from game.bots.reasons.landmarks import Landmark, is_on, name_of, scoring_landmarks
from game.bots.reasons.plan import SLIGHT, Plan, total
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Move, Pick
from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, length
from game.rules.cover import is_in_cover
from game.rules.leaving import LEAVE, exit_goals, is_at_edge, scores_by_leaving
from game.rules.measuring import distance_between
from game.rules.missions.tasks import actions_left
from game.rules.objectives import holder, units_near
from game.rules.wording import count

_REAL_GAIN, _FAR = 0.5, 1000  # Inches.
_POSTS = {
    Role.ESCORT: (Idea.ESCORT, "a place just ahead of {}"),
    Role.INTERCEPT: (Idea.INTERCEPT, "the way that {} must take"),
    Role.GUARD: (Idea.DENY, "{}, which the enemy wants"),
    Role.SHELTER: (Idea.FALL_BACK, "a refuge far from the enemy"),
}


def task(plan: Plan[Any, Any]) -> Reason | None:
    if not (isinstance(plan.answer, Pick) and (name := plan.answer.task)):
        return None
    work = plan.state.mission.task(name)
    left = actions_left(plan.state, work, plan.side) - 1
    points = task_points(plan.believed, plan.side, work)
    named = f"“{name}”" + f", worth {count(points, 'point')}" * (points > 0)
    wanted = (each for each in wanted_tasks(plan.believed, plan.side) if each.task == work)
    named += next((each.purpose for each in wanted), "")
    text = f"this action finishes {named}."
    if left:
        text = f"this leaves {count(left, 'more action')} to finish {named}."
    return _under_guns(plan, Idea.TASK, text)


def leaving(plan: Plan[Any, Any]) -> Reason | None:
    unit = plan.moved
    if not (plan.answer == LEAVE or plan.move) or not scores_by_leaving(plan.there, unit):
        return None
    goals = [each for each in exit_goals(plan.state, unit) if is_at_edge(plan.there, unit, each)]
    if (points := sum(each.points for each in goals)) <= 0:
        return None
    needed = max(each.count for each in goals)
    gain = f"as one of the {needed} that must, for" if needed > 1 else "for"
    now = "now" if plan.answer == LEAVE else "with this move"
    text = f"{unit.name} can leave by the {goals[0].edge} edge {now}, {gain}"
    return Reason.of(Idea.EXIT, f"{text} {count(points, 'point')}.")


def worth_of_holding(state: State, place: Landmark, side: Side) -> str:
    """Empty if it scores nothing for that side."""
    if any(each.at == place.at for each in state.mission.objectives):
        return "1 point a turn"
    goals = (each for each in state.mission.forces[side].goals if each.aim is Aim.HOLD)
    points = sum(each.points for each in goals if each.at == place.at)
    return f"{count(points, 'point')} if held at the end" if points > 0 else ""


def objective_won(plan: Plan[Any, Any]) -> Reason | None:
    """A move that changes who holds a place."""
    state, side = plan.state, plan.side
    for place in scoring_landmarks(plan.believed) if plan.move else ():
        before, now = holder(state, place.at), holder(plan.there, place.at)
        if now is side is not before and (worth := worth_of_holding(plan.believed, place, side)):
            text = f"{plan.unit.name} will hold {place.name}, for {worth}."
            return _under_guns(plan, Idea.TAKE, text + and_then(plan))
        if before is side.other is not now and (worth := worth_of_holding(state, place, before)):
            rivals = [each for each in units_near(state, place.at) if each.side is not side]
            text = (
                f"with {plan.unit.name} there, {names(rivals)} cannot score {place.name}: {worth}."
            )
            return Reason.of(Idea.DENY, text + and_then(plan), rivals)
    return None


def objective_held(plan: Plan[Any, Any]) -> Reason | None:
    state, side = plan.there, plan.side
    for place in scoring_landmarks(plan.believed):
        if not is_on(state, plan.moved, place):
            continue
        if rivals := [each for each in units_near(state, place.at) if each.side is not side]:
            text = (
                f"while {plan.unit.name} can stay at {place.name}, {names(rivals)} cannot score it."
            )
            return Reason.of(Idea.DENY, text, rivals)
        worth = worth_of_holding(plan.believed, place, side)
        if worth and holder(state, place.at) is side:
            return _under_guns(
                plan, Idea.HOLD, f"{plan.unit.name} will keep {place.name}, for {worth}."
            )
    return None


def assignment(plan: Plan[Any, Any]) -> Reason | None:
    """A move towards an exit, a task, or a place that a goal needs."""
    destination = _made_for(plan)
    if not (destination and (duty := destination.assignment)):
        return None
    idea = {Role.RUN: Idea.EXIT, Role.WORK: Idea.TASK}.get(duty.role, Idea.ADVANCE)
    inches, left = inches_to(plan.believed, plan.moved, destination), turns_left(plan.state) - 1
    name = name_of(plan.believed, destination)
    if duty.role is Role.WAIT:
        return _under_guns(plan, idea, f"the way to {name} is shut. Be there when it opens.")
    if inches < _REAL_GAIN:
        return _under_guns(plan, idea, f"this move reaches {name}.{and_then(plan)}")
    time = f"with {count(left, 'turn')} after this one" if left > 0 else "in the last turn"
    text = f'this leaves {plan.unit.name} {inches:.0f}" from {name}, {time}.'
    return _under_guns(plan, idea, text + and_then(plan))


def progress(plan: Plan[Any, Any]) -> Reason | None:
    """Any other move that gains ground."""
    if not (destination := _made_for(plan)):
        return None
    duty, inches = destination.duty, inches_to(plan.believed, plan.moved, destination)
    if duty and duty.role is Role.ESCORT and (reason := _clearing_the_way(plan, duty.name)):
        return reason
    if duty and duty.role in _POSTS:
        idea, post = _POSTS[duty.role]
        near = "reaches" if inches < _REAL_GAIN else f'ends {inches:.0f}" short of'
        reason = _under_guns(plan, idea, f"this move {near} {post.format(duty.name)}.")
        return reason._replace(friends=tuple(e.id for e in plan.friends if e.name == duty.name))
    for place in (each for each in scoring_landmarks(plan.believed) if each.at == destination.at):
        return _towards_an_objective(plan, place, inches)
    if quarry := [each for each in plan.enemies if each.name == destination.name]:
        gap = distance_between(plan.moved, quarry[0])
        text = f'this closes to {gap:.0f}" from {destination.name}, for a shot or a charge next.'
        return _under_guns(plan, Idea.ADVANCE, text).adding("", quarry)
    if duty and duty.role is Role.OCCUPY:
        text = f'this ends {inches:.0f}" short of {name_of(plan.believed, destination)}.'
        return _under_guns(plan, Idea.ADVANCE, text)
    return None


def inches_to(state: State, unit: Unit, destination: Destination) -> float:
    """Along the route, until it is near enough."""
    table = state.table.for_mover(unit.mobility)
    route = route_to(table, Base(middle_of(unit), unit.radius), destination)
    is_exact = destination.duty and destination.duty.is_exact
    return max(length(route) - (0 if is_exact else destination.reach), 0)


def ground_gained(plan: Plan[Any, Any]) -> float:
    """The inches by which its move brings it nearer to where it has most reason to go."""
    if not (plan.move and isinstance(plan.move.answer, Move) and plan.inches):
        return 0
    if not (destination := plan.tactics.destination(plan.believed, plan.unit)):
        return 0
    before, now = (inches_to(plan.believed, each, destination) for each in (plan.unit, plan.moved))
    return before - now


def _made_for(plan: Plan[Any, Any]) -> Destination | None:
    gains = ground_gained(plan) >= _REAL_GAIN
    return plan.tactics.destination(plan.believed, plan.unit) if gains else None


def and_then(plan: Plan[Any, Any]) -> str:
    """A sentence for any shot that follows a move."""
    return f" Then shoot at {plan.target.name}: {plan.odds.headline}." if plan.attack else ""


def _under_guns(plan: Plan[Any, Any], idea: Idea, text: str) -> Reason:
    """With what the unit must fear where it ends, unless there is more to say of its way."""
    guns, unit = plan.guns_after, plan.moved
    if plan.risk >= SLIGHT or plan.attack or not plan.enemies:
        return Reason.of(idea, text)
    if not guns:
        can_tell = plan.tactics.knows_volleys
        return Reason.of(idea, text + " No known enemy can fire on that spot." * can_tell)
    shooters = [each.unit for each in guns]
    cover = "In cover" if is_in_cover(plan.there, unit) else "In the open"
    danger = (
        f" {cover} there, fire from {names(shooters)} could cost {plan.losses(unit, total(guns))}."
    )
    return Reason.of(idea, text + danger, shooters)


def _towards_an_objective(plan: Plan[Any, Any], place: Landmark, inches: float) -> Reason:
    state, unit, side = plan.state, plan.moved, plan.side
    rivals = [each for each in units_near(state, place.at) if each.side is not side]
    turns = max(ceil(turns_for(state, unit, min(inches, _FAR))), 1)
    time = "next turn" if turns == 1 else f"in {turns} turns"
    time = "with this move" if is_on(plan.there, unit, place) else time
    worth = worth_of_holding(plan.believed, place, side)
    aim = f"make for {place.name}" + f", worth {worth}" * bool(worth)
    if rivals:
        aim += f", where {names(rivals)} must be driven off"
    elif holder(state, place.at) is side:
        aim = f"back up the holders of {place.name}"
    text = f"{aim}. {unit.name} can be there {time}."
    return _under_guns(plan, Idea.ADVANCE, text).adding("", rivals)


def _clearing_the_way(plan: Plan[Any, Any], ward: str) -> Reason | None:
    """An escort's move towards an enemy that overlooks its ward's route."""
    found = threats(plan.believed, plan.side)
    guns = [each for each in plan.enemies if each.id in found and found[each.id].name == ward]
    enemy = min(guns, key=lambda each: distance_between(plan.moved, each), default=None)
    if not enemy or (gap := distance_between(plan.moved, enemy)) >= distance_between(
        plan.unit, enemy
    ):
        return None
    text = f'{enemy.name} can fire on the way that {ward} must take. This closes to {gap:.0f}".'
    reason = _under_guns(plan, Idea.ESCORT, text).adding("", [enemy])
    return reason._replace(friends=(found[enemy.id].id,))
