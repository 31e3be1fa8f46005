"""Order dice and reactions, after Beyond the Gates of Antares (AN1-AN26)."""

from game.games.antares.rules.ruleset import Antares

RULESET = Antares()
