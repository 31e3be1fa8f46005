"""Activation Points and stolen initiative, after Code Zero (CZ1-CZ18)."""

from game.rules.code_zero.ruleset import CodeZero

RULESET = CodeZero()
