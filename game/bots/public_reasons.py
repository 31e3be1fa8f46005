"""A reason that is logged is read by the enemy, so it must give away nothing hidden (G17)."""

from game.bots.candidate import Candidate
from game.bots.strategy import strategy_of
from game.engine.controller import Game


def discreet(advice: Candidate, game: Game) -> Candidate:
    assert game.question
    view = game.position.seen_by(game.question.side)
    return advice._replace(reason=strategy_of(game.ruleset).public_reason(view, advice))
