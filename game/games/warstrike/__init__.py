"""A reaction phase, suppression and awareness, after WarStrike (WS1-WS16)."""

from game.bots.strategy import strategy_of
from game.games.warstrike.bot.strategy import WarStrikeStrategy
from game.games.warstrike.display import WarStrikeDisplay
from game.games.warstrike.rules.ruleset import WarStrike
from game.rules.display import display_of

RULESET = WarStrike()
display_of.register(WarStrike, WarStrikeDisplay)
strategy_of.register(WarStrike, WarStrikeStrategy)
