"""What a player, a bot or the dice say to a question."""

from game.engine.quantities import Facing
from game.engine.records import Tagged, record
from game.geometry.plane import Path, Point


class Answer(Tagged):
    pass


@record
class WeaponChoice:
    """How a shot departs from the default weapons (A3). It holds their names."""

    fire: tuple[str, ...] = ()
    """A model fires the first of these that it can. A vehicle fires these and no others."""
    hold: tuple[str, ...] = ()
    """No model fires these."""


@record
class Pick(Answer, tag="pick"):
    """One of a question's options."""

    action: str
    unit: str = ""
    target: str = ""
    weapons: WeaponChoice | None = None
    task: str = ""
    """The name of the one to work on (M4)."""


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
    weapons: WeaponChoice | None = None


@record
class Move(Answer, tag="move"):
    """A path for each of the unit's models, in their order, from where each one stands."""

    paths: tuple[Path, ...]
    facings: tuple[Facing, ...] = ()
    """How each is turned where it ends. If empty, each faces along its last leg (A6)."""


@record
class Place(Answer, tag="place"):
    unit: str
    positions: tuple[Point, ...]
    facings: tuple[Facing, ...] = ()
    """One for each model. If empty, they face as they did while waiting (A6)."""


@record
class Smoke(Answer, tag="smoke"):
    """Where to lay a cloud (A10)."""

    at: Point
    weapon: str = ""
    """By default, the first that can reach the point."""


@record
class Unseen(Answer, tag="unseen"):
    """Stands in an observed history for the enemy's answer, in a battle with fog."""


@record
class Faces(Answer, tag="faces"):
    faces: tuple[int, ...]
