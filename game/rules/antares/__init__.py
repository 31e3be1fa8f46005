"""Order dice and reactions, after Beyond the Gates of Antares (AN1-AN26)."""

from game.rules.antares.ruleset import Antares

RULESET = Antares()
