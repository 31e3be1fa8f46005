"""How the bundled bots play Antares."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.strategy import Strategy
from game.engine.position import Position
from game.games.antares.bot.evaluation import Evaluation
from game.games.antares.bot.policy import candidates
from game.games.antares.bot.vocabulary import AntaresVocabulary
from game.games.antares.rules.state import Battle


class AntaresStrategy(Strategy[Battle]):
    vocabulary = AntaresVocabulary()

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return candidates(position, random)

    def evaluate(self, state: Battle) -> float:
        return Evaluation(state).red_chance()
