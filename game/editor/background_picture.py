"""Putting a picture under a draft's table to trace, and moving and scaling it."""

from collections.abc import Iterable
from pathlib import Path

from game.editor.items import Category, Item, items_of, without_zones, write_items
from game.editor.preview import DraftPreview
from game.editor.transforms import Transform, translation
from game.formats.key_paths import Data, get, put
from game.formats.pictures import measure
from game.geometry.plane import Point, bounds_of, offset, rounded, shifted

PICTURE = ("map", "picture")


def with_picture(preview: DraftPreview, path: Path) -> Data:
    """Centre it, as large as fits on the table without being stretched."""
    (width, height), (across, down) = preview.size, measure(path)
    inches = min(width / across, height / down)
    size = rounded((across * inches, down * inches))
    at = rounded(((width - size[0]) / 2, (height - size[1]) / 2))
    return put(preview.data, PICTURE, {"file": str(path.absolute()), "at": at, "size": size})


def with_picture_moved(
    preview: DraftPreview, transform: Transform, along: Iterable[Item] = ()
) -> Data:
    """The items in `along` were traced from it, and move with it."""
    picture = preview.state.board.picture
    assert picture
    corner, far = transform(picture.at), transform(shifted(picture.at, picture.size))
    data = put(preview.data, (*PICTURE, "at"), rounded(corner))
    data = put(data, (*PICTURE, "size"), rounded(offset(corner, far)))
    return write_items(data, (each.transformed(transform) for each in along))


def traced_items(preview: DraftPreview) -> list[Item]:
    return without_zones(items_of(preview).values())


def fitted_to_picture(preview: DraftPreview) -> Data:
    picture = preview.state.board.picture
    assert picture
    to_origin = translation(offset(picture.at, (0, 0)))
    data = with_picture_moved(preview, to_origin, traced_items(preview))
    for zone in items_of(preview).values():
        if zone.category is Category.ZONE and get(data, zone.where):
            data = write_items(data, [_kept_to_edges(zone, preview.size, picture.size)])
    return put(data, ("map", "size"), rounded(picture.size))


def _kept_to_edges(zone: Item, old: Point, new: Point) -> Item:
    """A zone stays against the edges that it touches when the table's size changes."""
    bounds = bounds_of(zone.points)

    def along(axis: int, value: float) -> float:
        is_at_start, is_at_end = bounds[axis] <= 0, bounds[axis + 2] >= old[axis]
        if is_at_start == is_at_end:
            return value * new[axis] / old[axis]
        return value + (new[axis] - old[axis]) * is_at_end

    return zone.transformed(lambda at: (along(0, at[0]), along(1, at[1])))
