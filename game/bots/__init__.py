"""Opponents."""

from game.bots.bot import HUMAN, Bot, consult
from game.bots.fallback import consult_safely
from game.bots.ladder import BOTS

__all__ = ["BOTS", "HUMAN", "Bot", "consult", "consult_safely"]
