"""Activation Points and stolen initiative, after Code Zero (CZ1-CZ18)."""

from game.games.code_zero.rules.ruleset import CodeZero

RULESET = CodeZero()
