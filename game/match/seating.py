"""How the people at the table have chosen to play. A save keeps it."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import MaxLen

from game.engine.records import evolve, record
from game.engine.sides import BySide, Side

LONGEST_NAME = 20
_Name = Annotated[str, MaxLen(LONGEST_NAME)]


class StandingOrder(StrEnum):
    """What a unit does when it could react."""

    ASK = auto()
    BEST_POINT = auto()
    HOLD_FIRE = auto()


@record
class Seating:
    names: BySide[_Name] = BySide("", "")
    real_dice: bool = False
    """The players type what they rolled at their own table."""
    standing_orders: tuple[tuple[str, StandingOrder], ...] = ()
    """By unit; one that is not listed asks."""

    def name(self, side: Side) -> str:
        """
        >>> Seating(BySide("Ada", "")).name(Side.RED), Seating().name(Side.BLUE)
        ('Ada (Red)', 'Blue')
        """
        return f"{name} ({side.label})" if (name := self.names[side].strip()) else side.label

    def standing_order(self, unit: str) -> StandingOrder:
        return dict(self.standing_orders).get(unit, StandingOrder.ASK)

    def with_standing_order(self, units: Iterable[str], order: StandingOrder) -> "Seating":
        orders = dict(self.standing_orders) | dict.fromkeys(units, order)
        return evolve(self, standing_orders=tuple(orders.items()))


DEFAULT_SEATING = Seating()
