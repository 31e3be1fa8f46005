"""Situation files: a set-up, and a script of answers, dice and what must follow."""

from game.files.situations.reading import SITUATIONS, Situation, is_situation, load_situation

__all__ = ["SITUATIONS", "Situation", "is_situation", "load_situation"]
