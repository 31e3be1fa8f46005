"""Getting a legal answer whatever a bot does, so that a game in the window can go on."""

from contextlib import suppress
from typing import NamedTuple

from game.bots.bot import Bot, consult
from game.bots.candidate import Candidate
from game.bots.ladder import BOTS
from game.bots.public_reasons import discreet
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError, SnapfireError

STAND_IN = "veteran"


class Consulted(NamedTuple):
    advice: Candidate
    report: str = ""
    """What went wrong, if the answer is a stand-in's."""


def consult_safely(bot: Bot, game: Game) -> Consulted:
    """The reason is fit to be shown to the other player."""
    try:
        return Consulted(_legal(bot, game))
    except IllegalAnswerError as error:
        report = f"Its answer was illegal: {error}"
    except SnapfireError as error:
        report = str(error)
    except Exception as error:
        report = f"It raised {type(error).__name__}: {error}"
    with suppress(Exception):
        return _standing_in(STAND_IN, game, report)
    return _standing_in("random", game, report)


def _standing_in(name: str, game: Game, report: str) -> Consulted:
    advice = _legal(BOTS[name], game)
    reason = f"the bot failed, so {name} chose: {advice.reason}"
    return Consulted(advice._replace(reason=reason), report)


def _legal(bot: Bot, game: Game) -> Candidate:
    assert game.question
    advice = consult(bot, game)
    game.question.check(advice.answer)
    return discreet(advice, game)
