"""Finding the bot that a user names."""

from game.bots import BOTS, Bot
from game.engine.errors import InvalidInputError, suggest


def load_bot(who: str) -> Bot:
    if who not in BOTS:
        raise InvalidInputError(f"there is no bot {who!r}; {suggest(who, BOTS)}")
    return BOTS[who]
