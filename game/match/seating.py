"""How the people at the table have chosen to play. A save keeps it."""

from enum import StrEnum, auto
from typing import Annotated

from annotated_types import MaxLen

from game.engine.records import evolve, record
from game.engine.sides import BySide, Side

LONGEST_NAME = 20
_Name = Annotated[str, MaxLen(LONGEST_NAME)]


class Standing(StrEnum):
    """What a unit does when it could react."""

    ASK = auto()
    BEST_POINT = auto()
    HOLD_FIRE = auto()


@record
class Seating:
    names: BySide[_Name] = BySide("", "")
    real_dice: bool = False
    """The players type what they rolled at their own table."""
    standing_orders: tuple[tuple[str, Standing], ...] = ()
    """By unit; one that is not listed asks."""

    def name(self, side: Side) -> str:
        """
        >>> Seating(BySide("Ada", "")).name(Side.RED), Seating().name(Side.BLUE)
        ('Ada (Red)', 'Blue')
        """
        return f"{name} ({side.label})" if (name := self.names[side].strip()) else side.label

    def standing(self, unit: str) -> Standing:
        return dict(self.standing_orders).get(unit, Standing.ASK)

    def ordering(self, unit: str, order: Standing) -> "Seating":
        return evolve(
            self, standing_orders=(*(dict(self.standing_orders) | {unit: order}).items(),)
        )
