"""The coach: what the best bot would do now, and why."""

from game.bots.bot import bot_random
from game.bots.candidate import Candidate
from game.bots.ladder import BOTS
from game.engine.observation import Observation


def advise(seen: Observation) -> Candidate:
    """It knows only what the player does, and gives the same advice when it is asked again."""
    return BOTS["elite"].choose(seen, bot_random(seen, seed=0))
