"""Order dice and reactions, after Beyond the Gates of Antares (AN1-AN26)."""

from game.bots.strategy import strategy_of
from game.games.antares.bot.strategy import AntaresStrategy
from game.games.antares.display import AntaresDisplay
from game.games.antares.rules.ruleset import Antares
from game.rules.display import display_of

RULESET = Antares()
display_of.register(Antares, AntaresDisplay)
strategy_of.register(Antares, AntaresStrategy)
