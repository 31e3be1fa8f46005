"""An answer that a bot is considering, with its worth and its reason."""

from collections.abc import Iterable
from typing import NamedTuple

from game.bots.followed_rules import Followed
from game.engine.answers import Answer


class Candidate(NamedTuple):
    answer: Answer
    worth: float
    """Higher is better. It compares only with other candidates for the same question."""
    reason: str
    followed: tuple[Followed, ...] = ()
    """The doctrines' rules that gave it. A pass may follow one for each unit."""


def ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best first. Equals keep their order."""
    return sorted(candidates, key=lambda each: each.worth, reverse=True)
