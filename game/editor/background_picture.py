"""Laying a picture under a draft's table, and bringing it to scale."""

from collections.abc import Iterable
from pathlib import Path

from game.editor.arranging import sliding
from game.editor.data import Data, get, put
from game.editor.items import Motion, Sort, Thing, rounded, things_on, written
from game.editor.preview import Stage
from game.formats.pictures import measure
from game.geometry.plane import Point, bounds_of, offset, shifted

PICTURE = ("map", "picture")


def with_picture(stage: Stage, path: Path) -> Data:
    """As large as will fit on the table, in its own proportions."""
    (width, height), (across, down) = stage.size, measure(path)
    inches = min(width / across, height / down)
    size = rounded((across * inches, down * inches))
    at = rounded(((width - size[0]) / 2, (height - size[1]) / 2))
    return dict(put(stage.data, PICTURE, {"file": str(path.absolute()), "at": at, "size": size}))


def picture_moved(stage: Stage, motion: Motion, along: Iterable[Thing] = ()) -> Data:
    """`along` is what was traced on it, and must stay on it."""
    picture = stage.state.board.picture
    assert picture
    corner, far = motion(picture.at), motion(shifted(picture.at, picture.size))
    data = put(stage.data, (*PICTURE, "at"), rounded(corner))
    data = put(data, (*PICTURE, "size"), rounded(offset(corner, far)))
    return written(data, (each.moved(motion) for each in along))


def traced(stage: Stage) -> list[Thing]:
    return [each for each in things_on(stage).values() if each.sort is not Sort.ZONE]


def fitted_to_picture(stage: Stage) -> Data:
    picture = stage.state.board.picture
    assert picture
    data = picture_moved(stage, sliding(offset(picture.at, (0, 0))), traced(stage))
    drawn = (e for e in things_on(stage).values() if e.sort is Sort.ZONE and get(data, e.where))
    data = written(data, [_kept_to_edges(each, stage.size, picture.size) for each in drawn])
    return dict(put(data, ("map", "size"), rounded(picture.size)))


def _kept_to_edges(zone: Thing, old: Point, new: Point) -> Thing:
    """A zone stays against the edges that it touches when the table's size changes."""
    bounds = bounds_of(zone.points)

    def along(axis: int, value: float) -> float:
        is_at_start, is_at_end = bounds[axis] <= 0, bounds[axis + 2] >= old[axis]
        if is_at_start == is_at_end:
            return value * new[axis] / old[axis]
        return value + (new[axis] - old[axis]) * is_at_end

    return zone.moved(lambda at: (along(0, at[0]), along(1, at[1])))
