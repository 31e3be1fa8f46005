"""Whether a ground unit goes on or halts, when its move finds an unknown enemy (F5)."""

from collections.abc import Callable
from math import dist
from typing import Any

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.positioning import PlaceRater, RatedPlace
from game.rules.fog.contact import GO_ON, HALT
from game.rules.move_under_way import MoveUnderWay


def pressing_on(reason: str) -> list[Candidate]:
    """For a move that is of no use unless it is finished."""
    return [Candidate(GO_ON, 0, reason)]


def go_on_or_halt(
    rater: PlaceRater[Any], move: MoveUnderWay[Any], worth: Callable[[RatedPlace], float]
) -> list[Candidate]:
    """It weighs the end of the path against this point. The enemy may react at either."""
    end = middle_of(move.mover_at(rater.state, 1))
    here, there = rater.rate([rater.start, end], dist(rater.start, end))
    onwards = rater.purpose(here, there) + ", in cover" * there.has_cover
    halting = "it has a better shot from here" if here.shot > there.shot else "it is safer here"
    return [
        Candidate(GO_ON, worth(there) - worth(here), f"it goes on, {onwards}"),
        Candidate(HALT, 0, f"{halting}, now that it has found the enemy"),
    ]
