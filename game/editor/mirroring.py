"""Making a table fair, by giving each thing a twin on the other half."""

from collections.abc import Iterable, Sequence
from enum import Enum
from math import dist

from game.editor.arranging import added, for_other_side, removed, stretching
from game.editor.data import Data
from game.editor.items import Motion, Sort, Thing, middle_of
from game.formats.problems import Where
from game.geometry.board import Edge
from game.geometry.plane import Point

_ALIKE = 0.06
_TWINNED = (Sort.TERRAIN, Sort.ROAD, Sort.OBJECTIVE, Sort.ZONE)


class Symmetry(Enum):
    TURN = "Half turn"
    ACROSS = "West to east"
    DOWN = "North to south"

    def motion(self, size: Point) -> Motion:
        across, down = (1 if self is fixed else -1 for fixed in (Symmetry.DOWN, Symmetry.ACROSS))
        return stretching((size[0] / 2, size[1] / 2), across, down)

    @property
    def halves(self) -> tuple[Edge, ...]:
        across, down = (Edge.WEST, Edge.EAST), (Edge.NORTH, Edge.SOUTH)
        return {Symmetry.TURN: across + down, Symmetry.ACROSS: across, Symmetry.DOWN: down}[self]


def image_of(thing: Thing, mirror: Motion) -> Thing:
    """What belongs to one side is mirrored for the other."""
    return for_other_side(thing.moved(mirror))


def twin_of(thing: Thing, among: Iterable[Thing], mirror: Motion) -> Thing | None:
    """It is its own twin if it lies evenly across the middle."""
    if thing.sort not in _TWINNED:
        return None
    points = [mirror(at) for at in thing.points]
    return next(
        (
            each
            for each in among
            if each.sort is thing.sort
            and len(each.points) == len(points)
            and all(any(dist(at, other) < _ALIKE for other in each.points) for at in points)
            and (each.sort is not Sort.TERRAIN or each.entry["kind"] == thing.entry["kind"])
        ),
        None,
    )


def with_images(things: Sequence[Thing], mirror: Motion) -> list[Thing]:
    lone = (each for each in things if each.sort in _TWINNED and not twin_of(each, things, mirror))
    return [*things, *(image_of(each, mirror) for each in lone)]


def made_fair(
    data: Data, things: Iterable[Thing], symmetry: Symmetry, keep: Edge, size: Point
) -> Data:
    """What has its middle on one half is kept, and its twins take the place of the rest."""
    axis, way = int(keep in (Edge.NORTH, Edge.SOUTH)), 1 if keep in (Edge.WEST, Edge.NORTH) else -1
    mirror, kept, rest = symmetry.motion(size), list[Thing](), dict[Where, Thing]()
    for each in things:
        if each.sort in _TWINNED and not each.side:
            if way * (middle_of([each])[axis] - size[axis] / 2) < _ALIKE / 2:
                kept.append(each)
            else:
                rest[each.where] = each
    images = []
    for each in kept:
        twin = twin_of(each, rest.values(), mirror)
        if twin and _traits(twin) == _traits(each):
            del rest[twin.where]
        elif not twin_of(each, kept, mirror):
            images.append(image_of(each, mirror))
    return added(removed(data, rest), images)[0]


def _traits(thing: Thing) -> Data:
    return {key: value for key, value in thing.entry.items() if key not in ("name", thing.key)}
