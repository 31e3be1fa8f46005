"""An answer that a bot is considering, with its score and its reason."""

from typing import NamedTuple

from game.engine.answers import Answer


class Candidate(NamedTuple):
    answer: Answer
    worth: float
    """Higher is better. It compares only with other candidates for the same question."""
    reason: str
