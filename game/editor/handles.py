"""The handles on the selection, and what dragging each one does."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import pairwise, product
from math import atan2, degrees, dist, hypot
from typing import NamedTuple

from game.editor.items import Item
from game.editor.picking import Pointer, snapped
from game.editor.session import EditSession
from game.editor.transforms import rotation, scaling, translation
from game.geometry.footprints import bearing, direction
from game.geometry.plane import (
    Bounds,
    Point,
    bounds_of,
    centroid,
    lerp,
    offset,
    rounded,
    shifted,
)

TURN_STEP = 15  # Degrees.
FLAT = 0.01  # A selection that is thinner than this, in inches, is a line.
_BOX_MARGIN = 13  # Layout units from the items to the selection box.
_KNOB_DISTANCE = 34  # Layout units to the handle that rotates, or that of a zero vector.
_SHORTEST_SPLIT = 44  # Layout units. A shorter edge has no handle to add a corner.
_SMALLEST_SIDE = 0.2  # Inches.
_MOST_CORNERS = 400  # An outline with more has no handles on its corners.


class DragResult(NamedTuple):
    items: list[Item]
    measurement: str = ""
    """Shown beside the pointer during the drag."""


Drag = Callable[[Pointer], DragResult]


class HandleKind(Enum):
    VECTOR = "Drag to set it"
    FACING = "Drag to face it that way; Q and E turn it too"
    CORNER = "Drag to reshape; right-click to remove this corner"
    MODEL = "Drag to move this model alone"
    TURN = "Drag to turn"
    SIZE = "Drag to resize; Shift keeps the proportions"
    EDGE = "Drag to add a corner"


class Handle(NamedTuple):
    kind: HandleKind
    at: Point
    name: str
    drag: Drag
    corner: int = 0


class SelectionBox(NamedTuple):
    """The box round the selected items. For a single rectangle or line, it is rotated to fit."""

    angle: float
    bounds: Bounds
    """Before the box is rotated about the origin."""

    @classmethod
    def around(cls, items: Sequence[Item]) -> "SelectionBox":
        points = [at for each in items for at in each.points]
        angle = 0.0
        if len(items) == 1 and items[0].is_outline and len({*points}) in (2, 4):
            x, y = offset(*points[:2])
            angle = (degrees(atan2(y, x)) + 45) % 90 - 45
        circles = [circle for each in items for circle in each.circles]
        centres = map(rotation((0, 0), -angle), (at for at, _ in circles))
        return cls(angle, bounds_of(centres, max(radius for _, radius in circles)))

    @property
    def size(self) -> Point:
        return offset(self.bounds[:2], self.bounds[2:])

    def at(self, across: float, down: float, out: float = 0) -> Point:
        """The point at these fractions of its width and depth, moved outward by `out` inches."""
        (left, top, _, _), (width, depth) = self.bounds, self.size
        place = left - out + across * (width + 2 * out), top - out + down * (depth + 2 * out)
        return rotation((0, 0), self.angle)(place)

    def corners(self, zoom: float) -> list[Point]:
        return [self.at(*each, _BOX_MARGIN / zoom) for each in ((0, 0), (1, 0), (1, 1), (0, 1))]


def has_selection_box(items: Sequence[Item]) -> bool:
    return sum(len(each.points) for each in items) > 1


def handles(session: EditSession, zoom: float, shows_models: bool = False) -> list[Handle]:
    """The selection's handles. Where they overlap, the earlier one is picked."""
    items = session.selected
    found = [*_item_handles(session, items[0], zoom, shows_models)] if len(items) == 1 else []
    if has_selection_box(items) and all(each.kind is not HandleKind.FACING for each in found):
        found += _box_handles(session, SelectionBox.around(items), zoom)
    return sorted(found, key=lambda each: [*HandleKind].index(each.kind))


def move_drag(session: EditSession, held: Item, start: Point) -> Drag:
    """Move the selection. The held item's corner that is nearest to `start` is what snaps."""
    anchor = held.anchor if held.key == "at" else min(held.points, key=partial(dist, start))
    items = session.selected
    ignored = session.with_twins(session.selection) if held.is_outline else session.items

    def drag(pointer: Pointer) -> DragResult:
        x, y = offset(start, pointer.at)
        if pointer.shift:
            x, y = (x, 0) if abs(x) > abs(y) else (0, y)
        by = offset(anchor, snapped(session, pointer._replace(at=shifted(anchor, (x, y))), ignored))
        moved = [each.transformed(translation(by)) for each in items]
        return DragResult(moved, format_inches(hypot(*by)))

    return drag


def without_corner(item: Item, index: int) -> Item:
    points = [at for at in item.points if at != item.points[index]]
    is_reopened = item.is_loop and index in (0, len(item.points) - 1)
    return item.with_points([*points, *points[:1]] if is_reopened else points)


def format_inches(*lengths: float) -> str:
    """
    >>> format_inches(4.0, 2.504)
    '4" × 2.5"'
    """
    return " × ".join(f'{round(abs(each), 2):g}"' for each in lengths)


def _box_handles(session: EditSession, box: SelectionBox, zoom: float) -> Iterator[Handle]:
    above, below = (box.at(0.5, down, _KNOB_DISTANCE / zoom) for down in (0, 1))
    knob = below if above[1] < 0 else above
    yield Handle(HandleKind.TURN, knob, "Turn", partial(_drag_rotation, session, box, knob))
    if any(each.is_outline for each in session.selected):
        for corner in product((0, 1), repeat=2):
            at = box.at(corner[0], corner[1], _BOX_MARGIN / zoom)
            drag = partial(_drag_size, session, box, corner, at)
            yield Handle(HandleKind.SIZE, at, "Resize", drag)


def _item_handles(
    session: EditSession, item: Item, zoom: float, shows_models: bool
) -> Iterator[Handle]:
    for key, vector in item.vectors.items():
        tip = shifted(item.points[0], vector if any(vector) else (_KNOB_DISTANCE / zoom, 0))
        drag = partial(_drag_vector, session, item, key)
        yield Handle(HandleKind.VECTOR, tip, key.capitalize(), drag)
    if item.facing is not None:
        middle, ahead = centroid(item.points), direction(item.facing)
        nose = max(dist(middle, at) + radius for at, radius in item.circles)
        knob = shifted(middle, ahead, nose + _KNOB_DISTANCE / zoom)
        yield Handle(HandleKind.FACING, knob, "Facing", partial(_drag_facing, session, item))
    if item.unit and shows_models and len(item.points) > 1:
        for index, at in enumerate(item.points):
            yield Handle(HandleKind.MODEL, at, "Move a model", partial(_drag_model, item, index))
    if item.is_outline and len(item.points) <= _MOST_CORNERS:
        for index, at in enumerate(item.points):
            drag = partial(_drag_corner, session, item, index)
            yield Handle(HandleKind.CORNER, at, "Reshape", drag, index)
        for index, edge in enumerate(pairwise(item.path), start=1):
            if dist(*edge) * zoom > _SHORTEST_SPLIT:
                middle = lerp(*edge, 0.5)
                split = item.with_points([*item.points[:index], middle, *item.points[index:]])
                drag = partial(_drag_corner, session, split, index)
                yield Handle(HandleKind.EDGE, middle, "Reshape", drag)


def _drag_corner(session: EditSession, item: Item, index: int, pointer: Pointer) -> DragResult:
    old, new = item.points[index], snapped(session, pointer, session.with_twins([item.where]))
    moved = item.with_points(new if at == old else at for at in item.points)
    sides = (dist(*edge) for edge in pairwise(moved.path) if moved.points[index] in edge)
    return DragResult([moved], ", ".join(map(format_inches, sides)))


def _drag_model(item: Item, index: int, pointer: Pointer) -> DragResult:
    at = rounded(pointer.at, 2)
    return DragResult([item.with_points([*item.points[:index], at, *item.points[index + 1 :]])])


def _drag_vector(session: EditSession, item: Item, key: str, pointer: Pointer) -> DragResult:
    vector = offset(item.points[0], pointer.at)
    vector = vector if pointer.is_free else session.on_grid(vector)
    vector = (0, 0) if pointer.is_near(item.points[0]) else vector
    measurement = f"{key.capitalize()} {format_inches(hypot(*vector))}"
    return DragResult([item.with_vector(key, vector)], measurement)


def _drag_facing(session: EditSession, item: Item, pointer: Pointer) -> DragResult:
    facing = _snapped_angle(session, pointer, bearing(centroid(item.points), pointer.at)) % 360
    return DragResult([item.with_facing(facing)], f"Facing {facing}°")


def _snapped_angle(session: EditSession, pointer: Pointer, angle: float) -> int:
    step = TURN_STEP if session.grid and not pointer.is_free else 1
    return round(angle / step) * step


def _drag_rotation(
    session: EditSession, box: SelectionBox, start: Point, pointer: Pointer
) -> DragResult:
    centre = box.at(0.5, 0.5)
    was, now = (degrees(atan2(*offset(centre, at)[::-1])) for at in (start, pointer.at))
    angle = (_snapped_angle(session, pointer, now - was) + 180) % 360 - 180
    rotated = [each.transformed(rotation(centre, angle)) for each in session.selected]
    return DragResult(rotated, f"{angle}°")


def _drag_size(
    session: EditSession, box: SelectionBox, corner: Sequence[int], start: Point, pointer: Pointer
) -> DragResult:
    x, y = rotation((0, 0), -box.angle)(offset(start, pointer.at))
    size = shifted(box.size, (x if corner[0] else -x, y if corner[1] else -y))
    sides = zip(size if pointer.is_free else session.on_grid(size), box.size, strict=True)
    factors = [max(new, _SMALLEST_SIDE) / old if old > FLAT else 1 for new, old in sides]
    across, down = [max(factors)] * 2 if pointer.shift else factors
    scale = scaling(box.at(1 - corner[0], 1 - corner[1]), across, down, box.angle)
    measurement = format_inches(box.size[0] * across, box.size[1] * down)
    return DragResult([each.transformed(scale) for each in session.selected], measurement)
