"""A reason that is logged is read by the enemy, so it must give away nothing hidden (G17)."""

from typing import Protocol, runtime_checkable

from game.engine.controller import Game
from game.engine.position import Position
from game.engine.ruleset import Advice


@runtime_checkable
class Secretive(Protocol):
    """A ruleset in which a side has something to hide."""

    def told(self, view: Position, advice: Advice) -> str:
        """The reason for a legal answer, as the enemy may hear it."""


def discreet(advice: Advice, game: Game) -> Advice:
    assert game.question
    if not isinstance(game.ruleset, Secretive):
        return advice
    view = game.position.seen_by(game.question.side)
    return advice._replace(reason=game.ruleset.told(view, advice))
