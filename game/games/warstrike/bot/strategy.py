"""How the bundled bots play WarStrike."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.strategy import Strategy
from game.engine.position import Position
from game.games.warstrike.bot.evaluation import Evaluation
from game.games.warstrike.bot.policy import candidates
from game.games.warstrike.bot.vocabulary import WarStrikeVocabulary
from game.games.warstrike.rules.state import Battle


class WarStrikeStrategy(Strategy[Battle]):
    vocabulary = WarStrikeVocabulary()

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return candidates(position, random)

    def evaluate(self, state: Battle) -> float:
        return Evaluation(state).red_chance()
