"""Plausible answers to any question, found without knowing the game."""

from collections.abc import Iterator
from itertools import islice
from math import dist
from random import Random
from typing import Any

from game.bots.fog.ambushes import LYING_IN_WAIT, lies_in_wait
from game.bots.fog.guesses import named
from game.bots.general.assignments import on_an_assignment
from game.bots.heuristics.deployment import deploy
from game.bots.heuristics.destinations import assign_destinations, has_arrived, scoring_places
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.moves import moves_to
from game.bots.heuristics.positioning import PlaceRater
from game.engine.answers import Answer, Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.table_questions import Deployment, Movement
from game.geometry.movement.formations import Formation
from game.rules.missions.tasks import TASK
from game.rules.reaction_points import best_point, worth_of

_MOST_ANSWERS = 10
_RANDOM_MOVES = 3
_QUICK_OPTIONS = 4
_NO_FORECAST = "it looks best when played out"


def plausible_answers(position: Position, random: Random) -> dict[Answer, str]:
    """A few legal answers, each with a reason. Where they are equal, the earlier is the better."""
    answers: dict[Answer, str] = {}
    for answer, reason in islice(_answers(position, random), _MOST_ANSWERS):
        answers.setdefault(answer, reason)
    return answers


def quick_answer(position: Position, random: Random) -> Answer:
    """An answer with no look-ahead: what either side is expected to do inside one."""
    question = position.question
    assert question
    answers: list[Answer]
    match question:
        case Movement() | Deployment():
            return next(_answers(position, random))[0]
        case Window():
            answers = [*(each.at() for each in question.openings[:_QUICK_OPTIONS]), Pass()]
        case Choice() if found := on_an_assignment(position):
            return found[0].answer
        case Choice():
            answers = [*islice(_legal_picks(question, random), _QUICK_OPTIONS)]
        case _:
            return question.any_answer(random)
    return max(answers, key=lambda answer: worth_of(position.forecast(answer)))


def _answers(position: Position, random: Random) -> Iterator[tuple[Answer, str]]:
    def explained(answer: Answer) -> tuple[Answer, str]:
        forecast = position.forecast(answer)
        return answer, f"it expects {forecast.headline}" if forecast else _NO_FORECAST

    question = position.question
    assert question
    match question:
        case Deployment():
            place, _, reason, _ = deploy(position.state, question, random)
            yield place, reason
        case Movement():
            yield from _moves(position, question, random)
        case Window():
            yield Pass(), "no reaction looks worth making"
            for opening in question.openings:
                yield explained(best_point([opening], position.forecast))
        case Choice():
            yield from map(explained, _legal_picks(question, random))
        case _:
            while True:
                yield explained(question.any_answer(random))


def _legal_picks(choice: Choice, random: Random) -> Iterator[Pick]:
    """In a random order, but unit by unit, so that a sample has all the options of some units.

    Tasks are left to `on_an_assignment`, since one may harm the side that does it.
    """
    picks = [option.pick for option in random.sample(choice.options, len(choice.options))]
    units = ["", *(pick.unit for pick in picks)]
    picks.sort(key=lambda pick: units.index(pick.unit))
    return (pick for pick in picks if pick.action != TASK and not choice.refusal(pick))


def _moves(position: Position, question: Movement, random: Random) -> Iterator[tuple[Answer, str]]:
    state, side, unit = position.state, question.side, position.state.unit(question.unit)
    firepower = Firepower[Any](Gunnery(state))
    if assigned := assign_destinations(state, side).get(question.unit):
        if lies_in_wait(state, unit) and has_arrived(state.table, unit.circles, assigned):
            yield question.stay(), LYING_IN_WAIT  # A search would not see what moving gives away.
            return
        at, reason = assigned.at, f"to make for {assigned.name}"
        if assigned.duty:
            at, reason = PlaceRater(firepower, unit, assigned).route[-1], assigned.purpose
        ways = moves_to(firepower, question, at, 0, reason)
        yield from ((each.answer, each.reason) for each in ways[:1])
    yield question.stay(), "it is best where it is"
    for _ in range(_RANDOM_MOVES):
        yield question.any_answer(random), "to reach better ground"
    here = question.manoeuvre.bases[0].centre
    goals = [(each.at, f"to make for {each.name}") for each in scoring_places(state, side)]
    goals += [(e.centre, f"to close on {named(state, e)}") for e in state.on_table(side.other)]
    for goal, reason in sorted(goals, key=lambda each: dist(here, each[0])):
        yield question.propose(goal, Formation.BLOCK), reason
