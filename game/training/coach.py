"""The coach: what the best bot would do now, and why."""

from game.bots.bot import bot_random
from game.bots.candidate import Candidate
from game.bots.ladder import BOTS
from game.engine.observation import Observation
from game.training.suspicions import is_swayed_by_unknown


def advise(seen: Observation) -> Candidate:
    """It knows only what the player does, and gives the same advice when it is asked again."""
    advice = BOTS["elite"].choose(seen, bot_random(seen, seed=0))
    if is_swayed_by_unknown(seen):
        return advice._replace(reason=f"allowing for unseen enemies: {advice.reason}")
    return advice
