"""A player who does whatever the coach says, with the unsteady hand of a person."""

from contextlib import suppress

from game.bots.search.likeness import end_of, is_alike
from game.bots.search.rollout import is_legal
from game.engine.answers import Move, React, Smoke
from game.engine.errors import IllegalAnswerError
from game.engine.observation import Observer
from game.engine.records import evolve
from game.engine.sides import BySide
from game.geometry.plane import polar
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from game.rules.plotting import Plot
from game.training.debrief import seen_by_decider

SLIP = 0.4  # Inches, which is several pixels at any zoom.


def by_hand(question, answer, random):
    """The answer as a mouse would give it, or else as Y does."""

    def near(point):
        return polar(point, SLIP, random.uniform(0, 7))

    with suppress(IllegalAnswerError):
        match answer:
            case Move():
                copy = evolve(question.propose(near(end_of(answer))), facings=answer.facings)
            case Plot():
                copy = evolve(answer, end=near(answer.end))
            case Smoke():
                copy = evolve(answer, at=near(answer.at))
            case React():
                copy = evolve(answer, at=min(answer.at + 0.02, 1))
            case _:
                copy = answer
        # A click beside a wall may send the unit somewhere else, as the player would see.
        if is_legal(question, copy) and is_alike(question, copy, answer):
            return copy
    return answer


def reopened(game):
    """Its replay, after it has been saved and opened."""
    text = saves.dumps(Match(game, BySide("human", "human")))
    return Replay(saves.loads(text).game.reveal())


def decisions(replay, side):
    """Each stop at which a side decided, with what it saw there."""
    observers = {side: Observer(side)}
    seen = ((stop, seen_by_decider(replay, stop, observers)) for stop in range(replay.last))
    return [(stop, each) for stop, each in seen if each]
