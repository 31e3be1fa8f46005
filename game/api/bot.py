"""The base class of a user's own bot."""

from abc import abstractmethod
from random import Random

from game.api.choices import Choice
from game.api.view import View, resolve
from game.bots.user_bot import UserBot
from game.engine.answers import Answer
from game.engine.observation import Observation


class Bot(UserBot):
    """Subclass this, and name it as `module:Class` wherever a bot is asked for."""

    @abstractmethod
    def choose(self, view: View, random: Random) -> Choice | str:
        """One of `view.choices()`, or a line of a script. Take all chance from `random`."""

    def _answer(self, seen: Observation, random: Random) -> Answer:
        return resolve(self.choose(View(seen), random), seen.position)[0]
