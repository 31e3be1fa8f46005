"""How the bundled bots play Delta Vector."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.strategy import Strategy
from game.engine.position import Position
from game.games.delta_vector.bot.elite_plots import ElitePlotter
from game.games.delta_vector.bot.evaluation import Evaluation
from game.games.delta_vector.bot.policy import candidates
from game.games.delta_vector.bot.vocabulary import DeltaVectorVocabulary
from game.games.delta_vector.rules.activation import DeclarePlot
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import (
    Battle,
)


class DeltaVectorStrategy(Strategy[Battle]):
    vocabulary = DeltaVectorVocabulary()

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return candidates(position, random)

    def elite_candidates(self, position: Position, random: Random) -> list[Candidate]:
        if isinstance(position.question, ShipPlotting):
            return ElitePlotter(position.question).candidates(random)
        return candidates(position, random)

    def evaluate(self, state: Battle) -> float:
        return Evaluation(state).red_chance()

    def is_between_activations(self, position: Position) -> bool:
        """The roll for the initiative counts with the activation before it."""
        return any(
            isinstance(top, DeclarePlot) and not top.flights for top in position.state.stack[:1]
        )
