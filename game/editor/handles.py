"""The grips on what is selected, and what dragging each one does."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import pairwise, product
from math import atan2, degrees, dist
from typing import NamedTuple

from game.editor.items import Item
from game.editor.picking import Pointer, snapped
from game.editor.session import EditSession
from game.editor.transforms import rotation, scaling, translation
from game.geometry.plane import Bounds, Point, bounds_of, lerp, offset, shifted

TURN_STEP = 15
_CLEAR, _STALK = 13, 34  # Layout units from the outline to the frame, and to the turning grip.
_LEAST = 0.2
_MOST_CORNERS = 400


class DragResult(NamedTuple):
    items: list[Item]
    words: str = ""
    """A measurement to show meanwhile."""


Drag = Callable[[Pointer], DragResult]


class HandleKind(Enum):
    VECTOR = "Drag to set it"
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
    """A box round some things. It lies along a lone building's walls, however that is turned."""

    angle: float
    bounds: Bounds
    """Before it is turned about the origin."""

    @classmethod
    def around(cls, items: Sequence[Item]) -> "SelectionBox":
        points = [at for each in items for at in each.points]
        angle = 0.0
        if len(items) == 1 and items[0].is_outline and len({*points}) in (2, 4):
            x, y = offset(*points[:2])
            angle = (degrees(atan2(y, x)) + 45) % 90 - 45
        radius = max(each.unit.radius if each.unit else 0 for each in items)
        return cls(angle, bounds_of(map(rotation((0, 0), -angle), points), radius))

    @property
    def size(self) -> Point:
        return offset(self.bounds[:2], self.bounds[2:])

    def at(self, across: float, down: float, out: float = 0) -> Point:
        """By shares of its width and depth, pushed outward by so many inches."""
        (left, top, _, _), (width, depth) = self.bounds, self.size
        place = left - out + across * (width + 2 * out), top - out + down * (depth + 2 * out)
        return rotation((0, 0), self.angle)(place)

    def corners(self, zoom: float) -> list[Point]:
        return [self.at(*each, _CLEAR / zoom) for each in ((0, 0), (1, 0), (1, 1), (0, 1))]


def has_selection_box(items: Sequence[Item]) -> bool:
    return sum(len(each.points) for each in items) > 1


def handles(session: EditSession, zoom: float, shows_models: bool = False) -> list[Handle]:
    """Those that come first win where they overlap."""
    items, found = session.selected, list[Handle]()
    if len(items) == 1:
        found += _own_handles(session, items[0], zoom, shows_models)
    if has_selection_box(items):
        frame = SelectionBox.around(items)
        stalk = frame.at(0.5, 0, _STALK / zoom)
        if stalk[1] < 0:
            stalk = frame.at(0.5, 1, _STALK / zoom)
        found.append(Handle(HandleKind.TURN, stalk, "Turn", partial(_turn, session, frame, stalk)))
        for corner in product((0, 1), repeat=2) if any(t.is_outline for t in items) else ():
            at = frame.at(corner[0], corner[1], _CLEAR / zoom)
            found.append(
                Handle(HandleKind.SIZE, at, "Resize", partial(_size, session, frame, corner, at))
            )
    return sorted(found, key=lambda each: [*HandleKind].index(each.kind))


def move_drag(session: EditSession, held: Item, start: Point) -> Drag:
    """It is the held thing's nearest corner that snaps."""
    anchor = held.entry["at"] if held.key == "at" else min(held.points, key=partial(dist, start))
    items, skipped = session.selected, session.with_twins(session.selection)

    def drag(pointer: Pointer) -> DragResult:
        x, y = offset(start, pointer.at)
        if pointer.shift:
            x, y = (x, 0) if abs(x) > abs(y) else (0, y)
        moved = pointer._replace(at=shifted(anchor, (x, y)))
        by = offset(anchor, snapped(session, moved, skipped if held.is_outline else session.items))
        return DragResult(
            [each.transformed(translation(by)) for each in items], format_inches(dist((0, 0), by))
        )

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


def _own_handles(
    session: EditSession, item: Item, zoom: float, shows_models: bool
) -> Iterator[Handle]:
    for key, vector in item.vectors.items():
        tip = shifted(item.points[0], vector if any(vector) else (_STALK / zoom, 0))
        yield Handle(HandleKind.VECTOR, tip, key.capitalize(), partial(_point, session, item, key))
    if item.unit and shows_models and len(item.points) > 1:
        for index, at in enumerate(item.points):
            yield Handle(HandleKind.MODEL, at, "Move a model", partial(_model, item, index))
    if item.is_outline and len(item.points) <= _MOST_CORNERS:
        for index, at in enumerate(item.points):
            yield Handle(
                HandleKind.CORNER, at, "Reshape", partial(_corner, session, item, index), index
            )
        for index, edge in enumerate(pairwise(item.path), start=1):
            if dist(*edge) * zoom > 44:
                middle = lerp(*edge, 0.5)
                split = item.with_points([*item.points[:index], middle, *item.points[index:]])
                yield Handle(
                    HandleKind.EDGE, middle, "Reshape", partial(_corner, session, split, index)
                )


def _corner(session: EditSession, item: Item, index: int, pointer: Pointer) -> DragResult:
    old, new = item.points[index], snapped(session, pointer, session.with_twins([item.where]))
    moved = item.with_points(new if at == old else at for at in item.points)
    sides = (dist(*edge) for edge in pairwise(moved.path) if moved.points[index] in edge)
    return DragResult([moved], ", ".join(map(format_inches, sides)))


def _model(item: Item, index: int, pointer: Pointer) -> DragResult:
    at = round(pointer.at[0], 2), round(pointer.at[1], 2)
    return DragResult([item.with_points([*item.points[:index], at, *item.points[index + 1 :]])])


def _point(session: EditSession, item: Item, key: str, pointer: Pointer) -> DragResult:
    vector = offset(item.points[0], pointer.at)
    vector = vector if pointer.is_free else session.on_grid(vector)
    vector = (0, 0) if pointer.is_near(item.points[0]) else vector
    words = f"{key.capitalize()} {format_inches(dist((0, 0), vector))}"
    return DragResult([item.with_vector(key, vector)], words)


def _turn(session: EditSession, frame: SelectionBox, start: Point, pointer: Pointer) -> DragResult:
    middle = frame.at(0.5, 0.5)
    was, now = (degrees(atan2(*offset(middle, at)[::-1])) for at in (start, pointer.at))
    step = TURN_STEP if session.grid and not pointer.is_free else 1
    angle = (round((now - was) / step) * step + 180) % 360 - 180
    return DragResult(
        [each.transformed(rotation(middle, angle)) for each in session.selected], f"{angle}°"
    )


def _size(
    session: EditSession, frame: SelectionBox, corner: Sequence[int], start: Point, pointer: Pointer
) -> DragResult:
    pulled = rotation((0, 0), -frame.angle)(offset(start, pointer.at))
    size = [
        side + by * (2 * end - 1) for side, by, end in zip(frame.size, pulled, corner, strict=True)
    ]
    wanted = (size[0], size[1]) if pointer.is_free else session.on_grid((size[0], size[1]))
    factors = [
        max(new, _LEAST) / old if old > 0.01 else 1
        for new, old in zip(wanted, frame.size, strict=True)
    ]
    across, down = [max(factors)] * 2 if pointer.shift else factors
    transform = scaling(frame.at(1 - corner[0], 1 - corner[1]), across, down, frame.angle)
    words = format_inches(frame.size[0] * across, frame.size[1] * down)
    return DragResult([each.transformed(transform) for each in session.selected], words)
