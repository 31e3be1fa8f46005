"""Control Zones and contested rolls in space, after Delta Vector (DV1-DV25)."""

from game.bots.strategy import strategy_of
from game.games.delta_vector.bot.strategy import DeltaVectorStrategy
from game.games.delta_vector.display import DeltaVectorDisplay
from game.games.delta_vector.rules.ruleset import DeltaVector
from game.rules.display import display_of

RULESET = DeltaVector()
display_of.register(DeltaVector, DeltaVectorDisplay)
strategy_of.register(DeltaVector, DeltaVectorStrategy)
