"""What a base stands on and touches, which decides the pieces that block its sight (G5)."""

from typing import NamedTuple

from game.geometry.board import Kind, Sight
from game.geometry.plane import EPSILON, SLACK, Point
from game.geometry.stretches import Stretch, covers, spans
from game.geometry.terrain import Feature, Terrain

RIM = 2 * SLACK
"""The outer rim of a base sees nothing, so one that touches a wall cannot see across it (G6)."""


class Stance(NamedTuple):
    level: float = 0
    opened: frozenset[int] = frozenset()
    """The pieces that never block this base's sight: its woods, door, hill or roof."""


class Phase(NamedTuple):
    """A stretch of a leg over which a base's stance stays the same."""

    stretch: Stretch
    stance: Stance
    straddled: tuple[Point, ...] = ()
    """The directions of the blocking edges that the base lies across, as in a jump."""


_OPEN_GROUND = [Phase((0.0, 1.0), Stance())]


def blocks(feature: Feature, one: Stance, other: Stance) -> bool:
    return (
        feature.traits.sight is not Sight.FREE
        and is_tall_enough(feature, one, other)
        and feature.index not in one.opened
        and feature.index not in other.opened
    )


def is_tall_enough(feature: Feature, one: Stance, other: Stance) -> bool:
    """Higher than the lower model, and at least as high as the higher one (G5)."""
    low, high = sorted((one.level, other.level))
    return feature.height > low and feature.height >= high


def phases(terrain: Terrain, a: Point, b: Point, radius: float) -> list[Phase]:
    """Cut a leg wherever the mover's level, or the pieces that it sees through, change.

    It is also cut where the mover's centre crosses a wall, which no ray of sight marks.
    """
    opened: list[tuple[Feature, Stretch]] = []
    roofs: list[tuple[Feature, Stretch]] = []
    straddled: list[tuple[Point, Stretch]] = []
    crossed: list[float] = []
    for feature in terrain.near(a, b, radius + EPSILON):
        match feature.traits.sight:
            case Sight.UNLESS_TOUCHED:
                opened += [(feature, on) for on in feature.touched(a, b, radius + EPSILON)]
            case Sight.UNLESS_STOOD_ON if stood := feature.touched(a, b, max(radius - RIM, 0)):
                opened += [(feature, on) for on in stood]
                roofs += [(feature, on) for on in feature.inside(a, b)]
            case Sight.BLOCKS:
                straddled += [
                    (edge.direction, under_base)
                    for edge in feature.segments
                    if (under_base := edge.touched(a, b, max(radius - RIM, 0)))
                ]
                crossed += [t for t in feature.crossings(a, b) if 0 < t < 1]
    if not (opened or straddled):
        return _OPEN_GROUND

    found = []
    for start, end in spans(crossed + [t for _, on in (*opened, *roofs, *straddled) for t in on]):
        middle = (start + end) / 2
        under = [feature for feature, on in opened if covers([on], middle)]
        levels = [roof.height for roof, on in roofs if covers([on], middle)]
        levels = levels or [hill.height for hill in under if hill.kind is Kind.HILL]
        stance = Stance(max(levels, default=0), frozenset(feature.index for feature in under))
        across = tuple(direction for direction, on in straddled if covers([on], middle))
        found.append(Phase((start, end), stance, across))
    return found
