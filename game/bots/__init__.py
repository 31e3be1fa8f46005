"""Opponents."""

from game.bots.bot import HUMAN, Bot, consult
from game.bots.ladder import BOTS

__all__ = ["BOTS", "HUMAN", "Bot", "consult"]
