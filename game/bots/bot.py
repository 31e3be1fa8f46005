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


def bot_random(seen: Observation, seed: int) -> Random:
    """For one decision. The same game always gets the same answer, also once it has been saved."""
    return Random(derive_seed(seed, "bot", len(seen.history)))
