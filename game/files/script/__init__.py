"""Answers and dice as lines of plain words, such as `Ash: move 10" east` and `roll 2 7`."""

from game.files.script.lines import Line, answer_to, read_script, read_step
from game.files.script.phrasing import phrase

__all__ = ["Line", "answer_to", "phrase", "read_script", "read_step"]
