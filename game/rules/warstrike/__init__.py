"""A reaction phase, suppression and awareness, after WarStrike (WS1-WS16)."""

from game.rules.warstrike.ruleset import WarStrike

RULESET = WarStrike()
