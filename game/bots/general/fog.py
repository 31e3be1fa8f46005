"""The general bot's answers that turn on fog, which its look-ahead leaves out (F5, F8)."""

from collections.abc import Mapping
from typing import Any

from game.bots.candidate import Candidate
from game.bots.fog.contact import go_on_or_halt, pressing_on
from game.bots.heuristics.destinations import assign_destinations
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.positioning import PlaceRater
from game.engine.answers import Answer
from game.engine.position import Position
from game.engine.questions import Choice
from game.engine.state import State
from game.engine.table_questions import Movement
from game.rules.move_under_way import MoveUnderWay

_FIRE = 0.3  # The share of the fire at a place, and from it, that will really come.


def at_contact(position: Position) -> list[Candidate]:
    move = position.state.stack[0]
    if not isinstance(move, MoveUnderWay):
        return pressing_on("it keeps to its course")
    rater = _rater(position.state, move.unit)
    return go_on_or_halt(rater, move, lambda at: at.progress + _FIRE * (at.shot - at.exposure))


def searching(position: Position, answers: Mapping[Answer, str]) -> list[Candidate]:
    """For a side that is out of contact: the answer, if any, that takes a unit towards a guess."""
    question = position.question
    if isinstance(question, Movement):
        return [Candidate(answer, 0, reason) for answer, reason in answers.items()][:1]
    if not isinstance(question, Choice):
        return []
    for answer in answers:
        then = position.after(answer).question
        mover = then.unit if isinstance(then, Movement) and then.side is question.side else ""
        if mover and not _rater(position.state, mover).is_waiting:
            return [Candidate(answer, 0, "to look for the enemy")]
    return []


def _rater(state: State, unit_id: str) -> PlaceRater[Any]:
    unit = state.unit(unit_id)
    destination = assign_destinations(state, unit.side)[unit.id]
    return PlaceRater(Firepower[Any](Gunnery(state)), unit, destination)
