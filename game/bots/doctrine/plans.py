"""What an order asks of a unit in the position at hand."""

from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.draws import Drawn
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Intent
from game.engine.answers import Answer, Smoke
from game.engine.units import Unit
from game.geometry.plane import Point


class Plan(NamedTuple):
    """What an order asks of a unit in this position."""

    intents: tuple[Intent, ...]
    """The ways to carry it out, the best first. If empty, the `otherwise` bot decides."""
    goal: Point | None = None
    target: Unit | None = None
    closes_in: bool = False
    leaves: bool = False
    """Whether the unit leaves the table at its goal."""
    faces: Point | None = None
    weapon: str = ""
    smoke: Smoke | None = None
    searches: bool = False
    """Its goal is only where an unknown enemy may be."""
    via: tuple[Point, ...] = ()
    """Waypoints on the way to its goal."""
    pace: Point = (0.0, 0.0)
    """How far its goal moves in a turn, for a ship to match."""
    task: str = ""
    """The one on which it spends its action."""
    has_arrived: bool = False
    """It is at the place that it was sent to, and has nothing to do."""

    @property
    def is_idle(self) -> bool:
        return bool(self.intents) and self.intents[0] in (Intent.WAIT, Intent.GO_DOWN)


ARRIVED = Plan((), has_arrived=True)


class UnitOrder(NamedTuple):
    """A rule whose conditions hold, with its plan."""

    drawn: Drawn
    plan: Plan

    @property
    def ctx(self) -> UnitContext:
        return self.drawn.ctx

    def gives(self, answer: Answer, remark: str = "") -> Candidate:
        return self.drawn.gives(answer, remark)

    def rank(self, enemy: Unit) -> tuple[float, ...]:
        is_target = self.plan.target is not None and enemy.id == self.plan.target.id
        return (not is_target, *rank(self.ctx, self.drawn.rule, enemy))
