"""Where units moved, as points at even steps along the way."""

from collections.abc import Iterable
from math import ceil

from game.engine.events import Event, Moved
from game.engine.sides import BySide, Side
from game.geometry.plane import Point, length, point_at

_STEPS = 150  # Along the table's longer side: about one for each cell of a heat map.


def tracks(events: Iterable[Event], size: Point) -> BySide[list[Point]]:
    """A unit leaves one track, its leader's, however many models it has."""
    found, step = BySide(list[Point](), list[Point]()), max(size) / _STEPS
    for event in events:
        if isinstance(event, Moved) and isinstance(event.side, Side) and event.paths:
            path = event.paths[0]
            steps = min(round(length(path) / step), 10 * _STEPS)
            # Each part of a move that was paused takes its own share of the same points.
            own = range(ceil(event.start * steps - 0.5), ceil(event.end * steps - 0.5))
            found[event.side].extend(point_at(path, (each + 0.5) / steps) for each in own)
    return found
