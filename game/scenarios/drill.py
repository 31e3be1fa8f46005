"""What makes a scenario a drill: whose exercise it is, its goal, and how it is graded."""

from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from game.engine.records import record
from game.engine.sides import Side

LOSSES, WOUNDS, TURNS, REACTIONS = "losses", "wounds", "turns", "reactions"
REVEALED, SPOTTED = "revealed", "spotted"
COUNTS = LOSSES, WOUNDS, TURNS, REACTIONS, REVEALED, SPOTTED
"""What a merit may count, besides the reactions of one name."""

_Limit = Annotated[int, Interval(ge=0, le=10_000)]


@record
class Merit:
    """A further star, for a win in which something happened often or seldom enough."""

    name: str
    count: str
    of: Literal["player", "enemy"] = "player"
    at_least: _Limit = 0
    at_most: _Limit | None = None


@record
class Drill:
    goal: str
    hint: str = ""
    number: _Limit = 0
    """Its place among its game's drills."""
    side: Side = Side.RED
    """The player's."""
    merits: Annotated[tuple[Merit, ...], MaxLen(4)] = ()
    solution: str = ""
    """The player's answers, as a script that wins with the dice of `seed`."""
    seed: int = 1
