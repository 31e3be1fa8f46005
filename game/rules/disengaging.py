"""Stepping back out of base contact."""

from collections.abc import Sequence

from game.geometry.movement.manoeuvre import Manoeuvre, Paths, spiral
from game.geometry.plane import SLACK, Base, Path, heading, least_gap, shifted


def step_clear(move: Manoeuvre, enemies: Sequence[Base], distance: float) -> Paths:
    """Each model that is too close takes the shortest straight step that it can to get clear."""
    ends = list(move.bases)
    paths: list[Path] = list(move.standing_still)
    for index, base in enumerate(move.bases):
        short = distance - least_gap([base], enemies)
        if short <= SLACK:
            continue
        nearest = min(enemies, key=lambda enemy: least_gap([base], [enemy]))
        straight_back = shifted(base.centre, heading(nearest.centre, base.centre), short)
        mates = ends[:index] + ends[index + 1 :]
        for point in spiral(straight_back, 2 * distance):
            place = Base(point, base.radius)
            if (
                least_gap([place], enemies) >= distance - SLACK
                and move.is_free(place, mates)
                and not move.path_fault((base.centre, point), base)
            ):
                ends[index], paths[index] = place, (base.centre, point)
                break
    return tuple(paths)
