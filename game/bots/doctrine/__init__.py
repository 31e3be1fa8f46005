"""Opponents that follow a doctrine: ordered rules of when and do. See docs/doctrines.md."""

from game.bots.doctrine.player import ScenarioBot, Scripted

__all__ = ["ScenarioBot", "Scripted"]
