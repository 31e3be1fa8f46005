"""Getting a legal answer whatever a bot does, so that a match can go on."""

from contextlib import suppress
from typing import NamedTuple

from game.bots.bot import Bot, bot_random
from game.bots.candidate import Candidate
from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.errors import IllegalAnswerError, SnapfireError
from game.engine.observation import Observation

STAND_IN = "veteran"


class Consultation(NamedTuple):
    chosen: Candidate
    failure: str = ""
    """What went wrong, if the answer is a stand-in's."""


def consult_safely(bot: Bot, seen: Observation, seed: int) -> Consultation:
    """The answer is legal, and its reason gives no secret away to the other player (G17)."""
    try:
        return Consultation(_legal_choice(bot, seen, seed))
    except IllegalAnswerError as error:
        failure = f"Its answer was illegal: {error}"
    except SnapfireError as error:
        failure = str(error)
    except Exception as error:
        failure = f"It raised {type(error).__name__}: {error}"
    with suppress(Exception):
        return Consultation(_stand_in_choice(STAND_IN, seen, seed), failure)
    return Consultation(_stand_in_choice("random", seen, seed), failure)


def _stand_in_choice(name: str, seen: Observation, seed: int) -> Candidate:
    chosen = _legal_choice(BOTS[name], seen, seed)
    return chosen._replace(reason=f"the bot failed, so {name} chose: {chosen.reason}")


def _legal_choice(bot: Bot, seen: Observation, seed: int) -> Candidate:
    chosen = bot.choose(seen, bot_random(seen, seed))
    assert seen.question
    seen.question.check(chosen.answer)
    return chosen._replace(reason=strategy_of(seen.ruleset).public_reason(seen.position, chosen))
