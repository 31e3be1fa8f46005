"""What a bot is. It sees one side's view of the game and never its dice (G17)."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

from game.bots.candidate import Candidate
from game.engine.controller import Game
from game.engine.dice import derive_seed
from game.engine.position import Position
from game.engine.ruleset import Ruleset

HUMAN = "human"


class Bot(ABC):
    about: str

    @abstractmethod
    def choose(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> Candidate:
        """An answer to the view's question. All of its chance must come from `random`."""

    def in_game(self, game: Game) -> "Bot":
        """The bot that answers this game's question. One that needs the past takes it here."""
        return self


def consult(bot: Bot, game: Game) -> Candidate:
    """Ask a bot the game's question. The same game always gets the same answer, also once saved."""
    assert game.question
    random = Random(derive_seed(game.cup.seed, "bot", len(game.history)))
    view = game.position.seen_by(game.question.side)
    return bot.in_game(game).choose(game.ruleset, view, random)
