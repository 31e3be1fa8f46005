"""What a battle leaves on the table: smoke and wrecks."""

from typing import Annotated

from annotated_types import Interval

from game.engine.quantities import Facing
from game.engine.records import record
from game.engine.sides import Side
from game.geometry.footprints import Footprint, Outline
from game.geometry.plane import Base, Point

_Size = Annotated[float, Interval(gt=0, le=24)]


@record
class Cloud:
    """Its edge blocks sight at every level (A10)."""

    at: Point
    diameter: _Size
    last_turn: int
    """It lifts when this turn ends."""

    @property
    def circle(self) -> Base:
        return Base(self.at, self.diameter / 2)


@record
class Wreck:
    """Rough ground where a vehicle fell (A5)."""

    name: str
    side: Side
    at: Point
    facing: Facing
    width: _Size
    length: _Size

    @property
    def outline(self) -> Outline:
        return Footprint(self.width, self.length).outline(self.at, self.facing)
