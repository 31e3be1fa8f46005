"""How the bundled bots play Antares."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.strategy import Strategy
from game.engine.position import Position
from game.games.antares.bot.evaluation import appraise
from game.games.antares.bot.policy import advise
from game.games.antares.bot.vocabulary import AntaresVocabulary
from game.games.antares.rules.state import Battle


class AntaresStrategy(Strategy[Battle]):
    vocabulary = AntaresVocabulary()

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return advise(position, random)

    def evaluate(self, state: Battle) -> float:
        return appraise(state)
