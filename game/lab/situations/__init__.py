"""Running scripted situations, and making them from played games."""

from game.lab.situations.exporting import export
from game.lab.situations.running import Verdict, gather, run_file

__all__ = ["Verdict", "export", "gather", "run_file"]
