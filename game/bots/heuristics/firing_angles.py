"""How a shooter and its target stand to each other, apart from range and cover (A6, A7, A9)."""

from enum import IntEnum, auto
from math import atan2, degrees, dist, sqrt
from typing import Any, NamedTuple

from game.engine.profiles import ALL_ROUND
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import angle_between, bearing
from game.geometry.plane import Point


class Aspect(IntEnum):
    """The side of a model that a shooter sees."""

    FRONT = auto()
    FLANK = auto()
    REAR = auto()

    def save_penalty(self, profile: Any) -> int:
        if self is Aspect.FRONT:
            return 0
        rear = getattr(profile, "rear", 0) * (self is Aspect.REAR)
        return int(rear or getattr(profile, "flank", 0))


class View(NamedTuple):
    aspect: Aspect = Aspect.FRONT
    arc: float = 0.0
    """Weapons with narrower arcs than this do not bear."""
    is_seen: bool = True
    """If not, only a friend sees the target."""
    is_reaction: bool = False


HEAD_ON = View()
IN_REACTION = View(is_reaction=True)
SPOTTED = View(is_seen=False)


class Stance(NamedTuple):
    """A unit at a place, which need not be where it is."""

    unit: Unit
    at: Point
    facing: float | None = None
    """None if that makes no difference, or if it can turn to face the other first."""

    @classmethod
    def of(cls, unit: Unit, at: Point | None = None) -> "Stance":
        """Facing as it does now."""
        turning = (m for m, p in zip(unit.models, unit.profiles, strict=True) if p.facing_matters)
        model = next(turning, None) if unit.facing_matters else None
        return cls(unit, at or unit.centre, model.facing if model else None)

    @property
    def turning(self) -> "Stance":
        return Stance(self.unit, self.at)


def view_between(state: State, shooter: Stance, target: Stance, plain: View = HEAD_ON) -> View:
    """`plain` is what it would be if neither had a facing."""
    if shooter.facing is None and target.facing is None:
        return plain
    return View(aspect_of(state, target, shooter.at), _arc_needed(shooter, target), *plain[2:])


def aspect_of(state: State, target: Stance, shooter: Point) -> Aspect:
    if target.facing is None:
        return Aspect.FRONT
    aside = angle_between(target.facing, bearing(target.at, shooter))
    if aside >= 180 - state.rules.rear_arc / 2:
        return Aspect.REAR
    return Aspect.FLANK if aside > state.rules.front_arc / 2 else Aspect.FRONT


def _arc_needed(shooter: Stance, target: Stance) -> float:
    """It is one of the unit's own arcs, so that views which come to the same are equal."""
    if shooter.facing is None:
        return 0.0
    aside = angle_between(shooter.facing, bearing(shooter.at, target.at))
    spread = target.unit.radius * sqrt(len(target.unit.models))  # Any part of it will do.
    needed = 2 * (aside - degrees(atan2(spread, dist(shooter.at, target.at))))
    arcs = {each.weapon.arc for each in shooter.unit.loaded_weapons}
    if all(arc >= needed for arc in arcs):
        return 0.0
    return min((arc for arc in arcs if arc >= needed), default=ALL_ROUND)
