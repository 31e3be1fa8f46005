"""Painting a table, in any of the terrain sets. `painting.py` has the order of the work."""

from game.ui.art.terrain.painting import REACH, paint_table

__all__ = ["REACH", "paint_table"]
