"""Whether a model that is seen has cover from a shooter (G7)."""

from collections.abc import Sequence
from math import dist

from game.geometry.board import Cover
from game.geometry.plane import EPSILON, Base, heading, shifted
from game.geometry.sight.line_of_sight import LineOfSight, Mover
from game.geometry.stretches import intersection
from game.geometry.terrain import WELD, Feature

_SHOT = WELD / 2 + EPSILON  # Half the width of a shot, which slips through no joint (G6).


def cover_from(
    sight: LineOfSight, shooters: Sequence[Base], targets: Sequence[Base], behind: float
) -> list[list[bool]]:
    """For each target, whether it has cover from each shooter, supposing that it is seen.

    `behind` is how close it must be to the place where the shot crosses a low piece.
    """
    found = [_cover_from_pieces(sight, shooters, target, behind) for target in targets]
    # Where the line between the centres is blocked, another part of the shooter may have one.
    blocked = (~sight.centre_lines(targets, shooters)).nonzero()
    unsure = [(row, column) for row, column in zip(*blocked, strict=True) if not found[row][column]]
    marks = [Mover((at,), radius, centre_only=True) for at, radius in targets]
    seen = sight.unblocked_along([(shooters[column], marks[row]) for row, column in unsure])
    for (row, column), stretches in zip(unsure, seen, strict=True):
        found[row][column] = not stretches
    return found


def _cover_from_pieces(
    sight: LineOfSight, shooters: Sequence[Base], target: Base, behind: float
) -> list[bool]:
    at = target.centre
    pieces = [
        feature
        for feature in sight.terrain.near(at, at, target.radius + behind + EPSILON)
        if (cover := feature.traits.cover) is not Cover.NONE
        and feature.touched(at, at, target.radius + EPSILON + behind * (cover != Cover.TOUCHING))
    ]
    roof = sight.terrain.roof_at(at) if pieces else None

    def gives_cover(feature: Feature, shooter: Base) -> bool:
        # What is no higher than the target's roof lies below it, unless it is a line drawn on top.
        below = roof if roof and feature.height <= roof.height else None
        if below and feature.traits.is_area:
            return False
        if feature.traits.cover is Cover.TOUCHING:
            return True
        if feature.traits.cover is Cover.SEEN_OVER:
            one, other = sight.viewpoint(shooter), sight.viewpoint(target)
            is_opened = feature.index in one.opened | other.opened
            if is_opened or sight.filters.between(one, other).is_tall_enough(feature):
                return False
        reach = min(target.radius + behind - WELD / 2, dist(at, shooter.centre))
        end = shifted(at, heading(at, shooter.centre), reach)
        crossed = feature.touched(at, end, _SHOT)
        return bool(intersection(crossed, below.inside(at, end)) if below else crossed)

    return [any(gives_cover(each, shooter) for each in pieces) for shooter in shooters]
