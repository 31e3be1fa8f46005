"""The general bot's answers for an assignment, which its look-ahead is too short for."""

from typing import Any

from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.destinations import Destination, has_arrived
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.moves import moves_to
from game.bots.heuristics.policy import leave_or_stay, work
from game.bots.heuristics.positioning import PlaceRater
from game.bots.missions.assignments import assignments
from game.engine.answers import Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.rules.leaving import LEAVE
from game.rules.missions.tasks import TASK

_BEYOND_ANY_MOVE = 1e3  # Inches.
_FIRE = 0.3  # The share of the fire at a place that will really come.


def on_an_assignment(position: Position) -> list[Candidate]:
    """Empty if the question is about something else."""
    state, question = position.state, position.question
    if not isinstance(question, Choice | Movement):
        return []
    if isinstance(question, Choice) and any(each.pick == LEAVE for each in question.options):
        return leave_or_stay(state, state.unit(question.unit))[:1]
    duties = assignments(state, question.side)
    if isinstance(question, Movement):
        return _move(position, question) if question.unit in duties else []
    for unit_id in sorted(duties, key=lambda each: duties[each].way.turns):
        unit, duty = state.unit(unit_id), duties[unit_id]
        offered = (each.pick for each in question.options)
        picks = [e for e in offered if (e.unit or question.unit) == unit_id and not e.target]
        picks = [each for each in picks if not question.refusal(each)]
        if found := [each for each in work(state, unit) if each.answer in picks]:
            return found
        if not has_arrived(state.table, unit.circles, Destination.of(state, unit, duty)):
            must_jump = bool(_rater(state, unit).landing)
            moves = (Candidate(e, _inches(position, e, must_jump), duty.purpose) for e in picks)
            if found := [each for each in ranked(moves) if each.worth]:
                return found[:1]
    return []


def _inches(position: Position, pick: Pick, must_jump: bool) -> float:
    """How far a choice lets its unit move, if the enemy does not react to it."""
    if pick.action == TASK:
        return 0
    then = position.after(pick)
    if isinstance(then.question, Window):
        then = then.after(Pass())
    if not isinstance(move := then.question, Movement):
        return 0
    return _BEYOND_ANY_MOVE if must_jump and not move.can_bend else move.manoeuvre.allowance


def _rater(state: State, unit: Unit) -> PlaceRater[Any]:
    destination = Destination.of(state, unit, assignments(state, unit.side)[unit.id])
    return PlaceRater(Firepower[Any](Gunnery(state)), unit, destination)


def _move(position: Position, question: Movement) -> list[Candidate]:
    rater = _rater(position.state, position.state.unit(question.unit))
    if rater.landing and not question.can_bend:
        return moves_to(rater.firepower, question, rater.landing, 0, rater.destination.purpose)[:1]
    places = rater.within(question.manoeuvre.allowance)
    best = max(places, key=lambda place: place.progress - _FIRE * place.exposure)
    at = None if best.at == rater.start else best.at
    return moves_to(rater.firepower, question, at, 0, rater.purpose(places[0], best))[:1]
