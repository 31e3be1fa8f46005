"""A change in the chance of winning, split into its causes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from propcache.api import cached_property

from game.engine.events import Event
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.match.replay import Replay

_NOTABLE = 0.03


class Swing(NamedTuple):
    """Each part is a change in Red's chance, and together they are the whole of it."""

    dice: float = 0.0
    """What rolls and draws gave, beyond what could be expected of them."""
    discoveries: float = 0.0
    """What came of finding where the enemy was, or what it wanted."""
    events: float = 0.0
    """What the scenario's surprises and the umpire did, which is neither luck nor play."""
    red: float = 0.0
    """What Red's decisions did, had the dice been average."""
    blue: float = 0.0

    @classmethod
    def sum_of(cls, swings: Sequence["Swing"]) -> "Swing":
        return cls(*map(sum, zip(*swings, strict=True)))

    @property
    def luck(self) -> float:
        return self.dice + self.discoveries

    @property
    def play(self) -> float:
        return self.red + self.blue

    @property
    def is_luck(self) -> bool:
        """Whether it is notable, and luck made most of it."""
        return abs(self.luck) >= max(_NOTABLE, abs(self.total) / 2)

    @property
    def total(self) -> float:
        return sum(self)

    def decisions(self, side: Side) -> float:
        return self.red if side is Side.RED else self.blue

    def for_side(self, side: Side) -> "Swing":
        """With each part as a change in that side's chance."""
        return self if side is Side.RED else Swing(*(-part for part in self))


class Stretch(NamedTuple):
    """The steps between two stops of a replay."""

    stop: int
    end: int
    swing: Swing


@dataclass(frozen=True, eq=False)
class Chances:
    replay: Replay
    viewer: Side | None
    """The side by whose knowledge they are reckoned, or None for the truth."""
    red: tuple[float, ...]
    """Red's chance at each stop, with a draw as half a win."""
    swings: tuple[Swing, ...]
    """From each stop to the next."""
    breaks: tuple[int, ...]
    """The stops between activations, from the first after the set-up to the last of all."""

    def of(self, side: Side, stop: int) -> float:
        return self.red[stop] if side is Side.RED else 1 - self.red[stop]

    def between(self, stop: int, end: int) -> Stretch:
        return Stretch(stop, end, Swing.sum_of(self.swings[stop:end]))

    @cached_property
    def activations(self) -> list[Stretch]:
        return [self.between(*each) for each in pairwise(self.breaks)]

    @cached_property
    def runs(self) -> list[tuple[bool, int, int]]:
        """The battle cut into runs of steps, each with whether luck made it, and its two ends."""
        steps = range(self.breaks[0], self.replay.last)
        runs = ((key, [*run]) for key, run in groupby(steps, lambda at: self.swings[at].is_luck))
        return [(is_luck, run[0], run[-1] + 1) for is_luck, run in runs]

    @cached_property
    def last_played(self) -> int:
        """The last stop, or the one at which a side conceded."""
        is_conceded = isinstance(self.replay.seen.history[-1].answer, Concede)
        return max(self.replay.last - is_conceded, 0)

    @property
    def whole(self) -> Stretch:
        return self.between(0, self.last_played)

    @cached_property
    def turning_point(self) -> Stretch | None:
        """The activation that did most for the winner or, in a draw, for either side."""
        result = self.replay.seen.state.result
        winner = result.winner if result else None

        def gain(stretch: Stretch) -> float:
            return stretch.swing.for_side(winner).total if winner else abs(stretch.swing.total)

        played = (self.between(e.stop, min(e.end, self.last_played)) for e in self.activations)
        return max((each for each in played if gain(each) > 0), key=gain, default=None)

    def events_in(self, stretch: Stretch) -> list[Event]:
        stops = self.replay.stops[stretch.stop + 1 : stretch.end + 1]
        return [event for stop in stops for event, _ in stop.happenings]
