"""Activation Points and stolen initiative, after Code Zero (CZ1-CZ18)."""

from game.bots.strategy import strategy_of
from game.games.code_zero.bot.strategy import CodeZeroStrategy
from game.games.code_zero.display import CodeZeroDisplay
from game.games.code_zero.rules.ruleset import CodeZero
from game.rules.display import display_of

RULESET = CodeZero()
display_of.register(CodeZero, CodeZeroDisplay)
strategy_of.register(CodeZero, CodeZeroStrategy)
