"""How the people at the table have chosen to play. A save keeps it."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from typing import Annotated

from annotated_types import Interval, MaxLen

from game.engine.quantities import Inches
from game.engine.records import Unitless, evolve, record
from game.engine.sides import BySide, Side

LONGEST_NAME = 20
USUAL_RANGE = 12.0
_Name = Annotated[str, MaxLen(LONGEST_NAME)]


class StandingOrder(StrEnum):
    """What a unit does when it could react."""

    ASK = auto()
    """From behind the curtain, an unseen unit reacts at its best point instead (F6)."""
    BEST_POINT = auto()
    HOLD_FIRE = auto()
    WITHIN = auto()
    """It reacts at the first point within its `Seating.range_of`."""
    ALWAYS_ASK = auto()


class Asking(StrEnum):
    """When a player is asked to make a routine choice."""

    IF_SEEN = auto()
    """Always, but for an unseen unit's while its player is behind the curtain."""
    NEVER = auto()
    ALWAYS = auto()


class Prompting(StrEnum):
    """Which reaction windows are put to a player. The rest are passed."""

    ALWAYS = auto()
    RISK_OR_SHOT = auto()
    RISK = auto()
    NEVER = auto()
    """Only those that the player breaks in on."""


@record
class Passing:
    """A pass that lasts for a period of play or, with none, until something is at risk."""

    period: str = ""
    mark: str = ""
    """Which one of its kind, as `Ruleset.periods` tells them apart."""
    idles: bool = False
    """The player's own units do nothing more in it either."""


@record
class SideOrders:
    """The standing orders that hold for a whole side."""

    asks_without_gain: bool = True
    """Whether it is asked about a reaction whose odds show nothing to gain, such as a steal."""
    routine: Asking = Asking.IF_SEEN
    prompting: Prompting = Prompting.ALWAYS
    good_shot: Annotated[float, Interval(ge=0, le=100), Unitless("wounds")] = 0.25
    """The least average loss to the enemy for which a shot is worth a question."""
    pause: Annotated[float, Interval(ge=0, le=60), Unitless("seconds")] = 2.0
    """The time in which the player may break in, before a window is answered unasked."""


class Preset(Enum):
    """Orders for each unit and for its side, from those that ask least to those that ask most."""

    BRISK = StandingOrder.BEST_POINT, SideOrders(asks_without_gain=False, routine=Asking.NEVER)
    USUAL = StandingOrder.ASK, SideOrders()
    EVERY_TIME = StandingOrder.ALWAYS_ASK, SideOrders(routine=Asking.ALWAYS)


_USUAL_ORDERS = BySide(SideOrders(), SideOrders())


@record
class Seating:
    names: BySide[_Name] = BySide("", "")
    real_dice: bool = False
    """The players type what they rolled at their own table."""
    standing_orders: tuple[tuple[str, StandingOrder], ...] = ()
    """By unit; one that is not listed asks."""
    ranges: tuple[tuple[str, Inches], ...] = ()
    """By unit, for the order `within`."""
    side_orders: BySide[SideOrders] = _USUAL_ORDERS
    passes: BySide[Passing | None] = BySide(None, None)
    has_broken_in: BySide[bool] = BySide(False, False)
    """Whether each player is to be asked at the next window, whatever the side's orders."""
    coach: bool = True
    """Whether the players may ask it for hints."""
    shares_screen: bool = False
    """Two people have agreed to keep their secret objectives without the curtain (F7)."""

    def standing_order(self, unit: str) -> StandingOrder:
        return dict(self.standing_orders).get(unit, StandingOrder.ASK)

    def range_of(self, unit: str) -> float:
        return dict(self.ranges).get(unit, USUAL_RANGE)

    def with_standing_order(
        self, units: Iterable[str], order: StandingOrder, inches: float | None = None
    ) -> "Seating":
        """With no `inches`, each unit keeps the range that it had."""
        given = dict.fromkeys(units, order)
        orders = dict(self.standing_orders) | given
        ranges = dict(self.ranges) | ({} if inches is None else dict.fromkeys(given, inches))
        return evolve(self, standing_orders=tuple(orders.items()), ranges=tuple(ranges.items()))

    def with_side_orders(self, side: Side, orders: SideOrders) -> "Seating":
        return evolve(self, side_orders=self.side_orders.having(side, orders))

    def with_pass(self, side: Side, passing: Passing | None, breaks_in: bool = False) -> "Seating":
        passes, broken_in = self.passes, self.has_broken_in
        return evolve(
            self,
            passes=passes.having(side, passing),
            has_broken_in=broken_in.having(side, breaks_in),
        )

    def without_passes(self) -> "Seating":
        """For another game, in which the same periods of play will come again."""
        return self.with_pass(Side.RED, None).with_pass(Side.BLUE, None)

    def with_preset(self, side: Side, units: Iterable[str], preset: Preset) -> "Seating":
        """It spares an ambush that has been laid: a unit that holds fire, or waits for a range."""
        order, given = preset.value
        side_orders = evolve(
            self.side_orders[side], asks_without_gain=given.asks_without_gain, routine=given.routine
        )
        spared = StandingOrder.HOLD_FIRE, StandingOrder.WITHIN, order
        changed = [each for each in units if self.standing_order(each) not in spared]
        return self.with_standing_order(changed, order).with_side_orders(side, side_orders)

    def swapped(self) -> "Seating":
        """For a rematch: each player has the other side, whose units have no orders yet."""
        names, side_orders = self.names.swapped(), self.side_orders.swapped()
        unordered = evolve(self.without_passes(), standing_orders=(), ranges=())
        return evolve(unordered, names=names, side_orders=side_orders)


DEFAULT_SEATING = Seating()
