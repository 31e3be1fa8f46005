"""What the coach must know about a game in order to name the ideas in it."""

from collections.abc import Iterator
from typing import ClassVar, Generic, TypeVar

from game.bots.heuristics.destinations import (
    Destination,
    assign_destinations,
    has_arrived,
    middle_of,
    route_to,
)
from game.bots.missions.pace import pace_of
from game.bots.reasons.plan import Plan
from game.bots.reasons.reason import Reason
from game.engine.answers import Answer
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, length, part
from game.rules.attacks import Attack

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)


class Tactics(Generic[S, U]):
    """A game may subclass this, and name the subclass in its `Strategy`."""

    knows_volleys: ClassVar[bool] = False
    """Whether `volley` gives a shot wherever there is one."""

    def ideas(self, plan: Plan[S, U]) -> Iterator[Reason | None]:
        """The game's own, the most telling first. They come before those that all games share."""
        return iter(())

    def shot_ideas(self, plan: Plan[S, U]) -> Iterator[Reason | None]:
        """For an attack whose target matters neither to the mission nor for being nearly dead."""
        return iter(())

    def passing_ideas(self, plan: Plan[S, U], best: Plan[S, U]) -> Iterator[Reason | None]:
        """For letting a window go by with no better target to come. `best` has the best odds."""
        return iter(())

    def faults(self, taken: Plan[S, U], better: Plan[S, U]) -> Iterator[Reason | None]:
        """The game's own mistakes, the gravest first."""
        return iter(())

    def plain_ideas(self, plan: Plan[S, U]) -> Iterator[Reason | None]:
        """Those that are given only if no other is."""
        return iter(())

    def leads_to_more(self, answer: Answer) -> bool:
        """Whether its unit may be asked more in the same action. If so, that is looked ahead at."""
        return True

    def volley(self, state: S, unit: U, target: U, is_reaction: bool) -> Attack | None:
        """The dice of an ordinary shot. Without them, no reason speaks of the enemy's fire."""
        return None

    def cost_of_reacting(self, reaction: Plan[S, U]) -> str:
        """A clause for what a unit keeps by passing. Empty if it keeps nothing."""
        return ""

    def with_own_secrets(self, state: S, side: Side) -> S:
        """As if a side's secret goals were ordinary ones."""
        return state

    def destination(self, state: S, unit: U) -> Destination | None:
        """Where a unit has most reason to go."""
        return assign_destinations(state, unit.side).get(unit.id)

    def may_move(self, state: S, unit: U) -> bool:
        """Whether it can still move in this turn."""
        return True

    def next_move(self, state: S, unit: U) -> Path:
        """The likely path of a unit's next move. Empty if it has nowhere to go."""
        destination = self.destination(state, unit)
        if not destination or has_arrived(state.table, unit.circles, destination):
            return ()
        table = state.table.for_mover(unit.mobility)
        route = route_to(table, Base(middle_of(unit), unit.radius), destination)
        reached = table.ground.reach(route, unit.radius, self.longest_move(state, unit))
        return path if length(path := part(route, 0, reached)) else ()

    def longest_move(self, state: S, unit: U) -> float:
        return pace_of(state, unit).inches
