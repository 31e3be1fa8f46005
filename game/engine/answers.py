"""What a player, a bot or the dice say to a question."""

from game.engine.records import Tagged, record
from game.geometry.plane import Path, Point


class Answer(Tagged):
    pass


@record
class Pick(Answer, tag="pick"):
    """One of a question's options."""

    action: str
    unit: str = ""
    target: str = ""


@record
class Pass(Answer, tag="pass"):
    """Decline to react."""


@record
class React(Answer, tag="react"):
    reaction: str
    unit: str
    at: float = 0.0
    """The fraction of a paused move at which to react."""
    target: str = ""


@record
class Move(Answer, tag="move"):
    """A path for each of the unit's models, in their order, from where each one stands."""

    paths: tuple[Path, ...]


@record
class Place(Answer, tag="place"):
    unit: str
    positions: tuple[Point, ...]


@record
class Faces(Answer, tag="faces"):
    faces: tuple[int, ...]
