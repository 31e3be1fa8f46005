"""A bot that a user has written against `game.api`, and the adapter that lets it play."""

from abc import ABC, abstractmethod
from random import Random

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.engine.answers import Answer
from game.engine.observation import Observation


class UserBot(ABC):
    """The base of `game.api.Bot`, which is in a higher layer."""

    @abstractmethod
    def _answer(self, seen: Observation, random: Random) -> Answer:
        """Put the question to the user's code. It is private so that it is no part of the API."""


class UserBotAdapter(Bot):
    def __init__(self, bot: UserBot) -> None:
        self.bot = bot
        self.name = type(bot).__name__
        self.about = (type(bot).__doc__ or "A Python bot.").strip().partition("\n")[0]

    def choose(self, seen: Observation, random: Random) -> Candidate:
        return Candidate(self.bot._answer(seen, random), 0, f"{self.name} chose it")
