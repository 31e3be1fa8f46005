"""Whether a model that is seen has cover from a shooter (G7)."""

from collections.abc import Sequence

from game.geometry.board import Cover
from game.geometry.plane import EPSILON, Base
from game.geometry.sight import Sightlines
from game.geometry.stances import is_tall_enough
from game.geometry.terrain import Feature


def cover_from(
    sight: Sightlines, shooters: Sequence[Base], targets: Sequence[Base], behind: float
) -> list[list[bool]]:
    """For each target, whether it has cover from each shooter, supposing that it is seen.

    `behind` is how close it must be to a low piece to shelter behind it.
    """
    found = []
    for target, clear in zip(targets, sight.centre_lines(targets, shooters).tolist(), strict=True):
        shelters = _shelters(sight, target, behind)
        found.append(
            [
                not is_clear or any(_shields(sight, each, shooter, target) for each in shelters)
                for shooter, is_clear in zip(shooters, clear, strict=True)
            ]
        )
    return found


def _shelters(sight: Sightlines, target: Base, behind: float) -> list[Feature]:
    at = target.centre
    return [
        feature
        for feature in sight.terrain.near(at, at, target.radius + behind + EPSILON)
        if (cover := feature.traits.cover) is not Cover.NONE
        and feature.touched(at, at, target.radius + EPSILON + behind * (cover != Cover.TOUCHING))
    ]


def _shields(sight: Sightlines, feature: Feature, shooter: Base, target: Base) -> bool:
    if feature.traits.cover is Cover.TOUCHING:
        return True
    if feature.traits.cover is Cover.SEEN_OVER:
        one, other = sight.stance(shooter), sight.stance(target)
        if feature.index in one.opened | other.opened or is_tall_enough(feature, one, other):
            return False
    return any(0 <= t <= 1 for t in feature.crossings(shooter.centre, target.centre))
