"""The grips on what is selected, and what dragging each one does."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import pairwise, product
from math import atan2, degrees, dist
from typing import NamedTuple

from game.editor.arranging import sliding, stretching, turning
from game.editor.items import Thing
from game.geometry.plane import Bounds, Point, bounds_of, lerp, offset, shifted
from game.ui.editor.pointing import Pointer, snapped
from game.ui.editor.session import Desk

TURN_STEP = 15
_CLEAR, _STALK = 13, 34  # Layout units from the outline to the frame, and to the turning grip.
_LEAST = 0.2
_MOST_CORNERS = 400


class Dragged(NamedTuple):
    things: list[Thing]
    words: str = ""
    """A measurement to show meanwhile."""


Drag = Callable[[Pointer], Dragged]


class Grip(Enum):
    VECTOR = "Drag to set it"
    CORNER = "Drag to reshape; right-click to remove this corner"
    MODEL = "Drag to move this model alone"
    TURN = "Drag to turn"
    SIZE = "Drag to resize; Shift keeps the proportions"
    EDGE = "Drag to add a corner"


class Handle(NamedTuple):
    grip: Grip
    at: Point
    name: str
    drag: Drag
    corner: int = 0


class Frame(NamedTuple):
    """A box round some things. It lies along a lone building's walls, however that is turned."""

    angle: float
    bounds: Bounds
    """Before it is turned about the origin."""

    @classmethod
    def round(cls, things: Sequence[Thing]) -> "Frame":
        points = [at for each in things for at in each.points]
        angle = 0.0
        if len(things) == 1 and things[0].is_outline and len({*points}) in (2, 4):
            x, y = offset(*points[:2])
            angle = (degrees(atan2(y, x)) + 45) % 90 - 45
        radius = max(each.unit.radius if each.unit else 0 for each in things)
        return cls(angle, bounds_of(map(turning((0, 0), -angle), points), radius))

    @property
    def size(self) -> Point:
        return offset(self.bounds[:2], self.bounds[2:])

    def at(self, across: float, down: float, out: float = 0) -> Point:
        """By shares of its width and depth, pushed outward by so many inches."""
        (left, top, _, _), (width, depth) = self.bounds, self.size
        place = left - out + across * (width + 2 * out), top - out + down * (depth + 2 * out)
        return turning((0, 0), self.angle)(place)

    def corners(self, zoom: float) -> list[Point]:
        return [self.at(*each, _CLEAR / zoom) for each in ((0, 0), (1, 0), (1, 1), (0, 1))]


def has_frame(things: Sequence[Thing]) -> bool:
    return sum(len(each.points) for each in things) > 1


def handles(desk: Desk, zoom: float, shows_models: bool = False) -> list[Handle]:
    """Those that come first win where they overlap."""
    things, found = desk.selected, list[Handle]()
    if len(things) == 1:
        found += _own_handles(desk, things[0], zoom, shows_models)
    if has_frame(things):
        frame = Frame.round(things)
        stalk = frame.at(0.5, 0, _STALK / zoom)
        if stalk[1] < 0:
            stalk = frame.at(0.5, 1, _STALK / zoom)
        found.append(Handle(Grip.TURN, stalk, "Turn", partial(_turn, desk, frame, stalk)))
        for corner in product((0, 1), repeat=2) if any(t.is_outline for t in things) else ():
            at = frame.at(corner[0], corner[1], _CLEAR / zoom)
            found.append(Handle(Grip.SIZE, at, "Resize", partial(_size, desk, frame, corner, at)))
    return sorted(found, key=lambda each: [*Grip].index(each.grip))


def moving(desk: Desk, held: Thing, start: Point) -> Drag:
    """It is the held thing's nearest corner that snaps."""
    anchor = held.entry["at"] if held.key == "at" else min(held.points, key=partial(dist, start))
    things, skipped = desk.selected, desk.twinned(desk.selection)

    def drag(pointer: Pointer) -> Dragged:
        x, y = offset(start, pointer.at)
        if pointer.shift:
            x, y = (x, 0) if abs(x) > abs(y) else (0, y)
        moved = pointer._replace(at=shifted(anchor, (x, y)))
        by = offset(anchor, snapped(desk, moved, skipped if held.is_outline else desk.things))
        return Dragged([each.moved(sliding(by)) for each in things], inches(dist((0, 0), by)))

    return drag


def without_corner(thing: Thing, index: int) -> Thing:
    points = [at for at in thing.points if at != thing.points[index]]
    is_reopened = thing.is_loop and index in (0, len(thing.points) - 1)
    return thing.having([*points, *points[:1]] if is_reopened else points)


def inches(*lengths: float) -> str:
    """
    >>> inches(4.0, 2.504)
    '4" × 2.5"'
    """
    return " × ".join(f'{round(abs(each), 2):g}"' for each in lengths)


def _own_handles(desk: Desk, thing: Thing, zoom: float, shows_models: bool) -> Iterator[Handle]:
    for key, vector in thing.vectors.items():
        tip = shifted(thing.points[0], vector if any(vector) else (_STALK / zoom, 0))
        yield Handle(Grip.VECTOR, tip, key.capitalize(), partial(_point, desk, thing, key))
    if thing.unit and shows_models and len(thing.points) > 1:
        for index, at in enumerate(thing.points):
            yield Handle(Grip.MODEL, at, "Move a model", partial(_model, thing, index))
    if thing.is_outline and len(thing.points) <= _MOST_CORNERS:
        for index, at in enumerate(thing.points):
            yield Handle(Grip.CORNER, at, "Reshape", partial(_corner, desk, thing, index), index)
        for index, edge in enumerate(pairwise(thing.path), start=1):
            if dist(*edge) * zoom > 44:
                middle = lerp(*edge, 0.5)
                split = thing.having([*thing.points[:index], middle, *thing.points[index:]])
                yield Handle(Grip.EDGE, middle, "Reshape", partial(_corner, desk, split, index))


def _corner(desk: Desk, thing: Thing, index: int, pointer: Pointer) -> Dragged:
    old, new = thing.points[index], snapped(desk, pointer, desk.twinned([thing.where]))
    moved = thing.having(new if at == old else at for at in thing.points)
    sides = (dist(*edge) for edge in pairwise(moved.path) if moved.points[index] in edge)
    return Dragged([moved], ", ".join(map(inches, sides)))


def _model(thing: Thing, index: int, pointer: Pointer) -> Dragged:
    at = round(pointer.at[0], 2), round(pointer.at[1], 2)
    return Dragged([thing.having([*thing.points[:index], at, *thing.points[index + 1 :]])])


def _point(desk: Desk, thing: Thing, key: str, pointer: Pointer) -> Dragged:
    vector = offset(thing.points[0], pointer.at)
    vector = vector if pointer.is_free else desk.on_grid(vector)
    vector = (0, 0) if pointer.is_near(thing.points[0]) else vector
    words = f"{key.capitalize()} {inches(dist((0, 0), vector))}"
    return Dragged([thing.pointing(key, vector)], words)


def _turn(desk: Desk, frame: Frame, start: Point, pointer: Pointer) -> Dragged:
    middle = frame.at(0.5, 0.5)
    was, now = (degrees(atan2(*offset(middle, at)[::-1])) for at in (start, pointer.at))
    step = TURN_STEP if desk.grid and not pointer.is_free else 1
    angle = (round((now - was) / step) * step + 180) % 360 - 180
    return Dragged([each.moved(turning(middle, angle)) for each in desk.selected], f"{angle}°")


def _size(
    desk: Desk, frame: Frame, corner: Sequence[int], start: Point, pointer: Pointer
) -> Dragged:
    pulled = turning((0, 0), -frame.angle)(offset(start, pointer.at))
    size = [
        side + by * (2 * end - 1) for side, by, end in zip(frame.size, pulled, corner, strict=True)
    ]
    wanted = (size[0], size[1]) if pointer.is_free else desk.on_grid((size[0], size[1]))
    factors = [
        max(new, _LEAST) / old if old > 0.01 else 1
        for new, old in zip(wanted, frame.size, strict=True)
    ]
    across, down = [max(factors)] * 2 if pointer.shift else factors
    motion = stretching(frame.at(1 - corner[0], 1 - corner[1]), across, down, frame.angle)
    words = inches(frame.size[0] * across, frame.size[1] * down)
    return Dragged([each.moved(motion) for each in desk.selected], words)
