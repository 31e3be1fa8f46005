"""How the bundled bots play Code Zero."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.strategy import Strategy
from game.engine.position import Position
from game.games.code_zero.bot.evaluation import Evaluation
from game.games.code_zero.bot.policy import candidates
from game.games.code_zero.bot.public_reasons import public_reason
from game.games.code_zero.bot.vocabulary import CodeZeroVocabulary
from game.games.code_zero.rules.state import Battle


class CodeZeroStrategy(Strategy[Battle]):
    vocabulary = CodeZeroVocabulary()

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return candidates(position, random)

    def public_reason(self, view: Position, candidate: Candidate) -> str:
        return public_reason(view, candidate)

    def evaluate(self, state: Battle) -> float:
        return Evaluation(state).red_chance()
