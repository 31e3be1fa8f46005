"""A reaction phase, suppression and awareness, after WarStrike (WS1-WS16)."""

from game.games.warstrike.rules.ruleset import WarStrike

RULESET = WarStrike()
