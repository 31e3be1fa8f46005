"""A user's own bot, and how it is seated at the table."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

from game import bots
from game.engine.position import Position
from game.engine.ruleset import Advice, Ruleset
from game.files.public.choices import Choice
from game.files.public.view import View, resolve


class Bot(ABC):
    """Subclass this, and name it as `module:Class` wherever a bot is asked for."""

    @abstractmethod
    def choose(self, view: View, random: Random) -> Choice | str:
        """One of `view.choices()`, or a line of a script. Take all chance from `random`."""


class Guest(bots.Bot):
    """A user's bot, as the game consults it."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.name = type(bot).__name__
        self.about = (type(bot).__doc__ or "A Python bot.").strip().partition("\n")[0]

    def choose(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> Advice:
        choice = self.bot.choose(View(ruleset.name, view), random)
        return Advice(resolve(choice, view), 0, f"{self.name} chose it")
