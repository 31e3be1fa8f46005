"""What a bot is. It is given one side's observation, and never the game or its dice (G17)."""

from abc import ABC, abstractmethod
from random import Random

from game.bots.candidate import Candidate
from game.engine.dice import derive_seed
from game.engine.observation import Observation

HUMAN = "human"


class Bot(ABC):
    about: str

    @abstractmethod
    def choose(self, seen: Observation, random: Random) -> Candidate:
        """An answer to the observation's question. All of its chance must come from `random`."""


class BotRandom(Random):
    """The randomness of one decision."""

    game_seed = 0
    """The same in all of a side's decisions, for what is drawn once and then kept to (M8)."""


def bot_random(seen: Observation, seed: int) -> BotRandom:
    """For one decision. The same game always gets the same answer, also once it has been saved."""
    random = BotRandom(derive_seed(seed, "bot", len(seen.history)))
    random.game_seed = derive_seed(seed, "plans", seen.side)
    return random
