"""The lines that are drawn from one unit to another: of sight, and of indirect fire."""

from itertools import chain, compress, product
from math import dist

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, gap, heading, lerp, shifted
from game.rules.measuring import seen_circles
from game.ui.board.label_placement import Line


def closest_sight_line(state: State, unit: Unit, target: Unit) -> Line | None:
    """From edge to edge of the closest two models that see each other, if any do."""
    eyes, marks = seen_circles(state, unit), seen_circles(state, target)
    is_seen = chain.from_iterable(state.table.sight.between(eyes, marks))
    pairs = compress(product(eyes, marks), is_seen)
    closest = min(pairs, key=lambda pair: gap(*pair), default=None)
    if not (closest and (line := state.table.visibility.clear_line(*closest))):
        return None
    (eye, mark), way = closest, heading(*line)
    if line[1] != mark.centre:
        return line
    return shifted(line[0], way, eye.radius), shifted(line[1], way, -mark.radius)


def lob(start: Point, end: Point, share: float) -> Point:
    """A point on the curve of a shell's flight, which bows up the screen or else to one side."""
    x, y = heading(start, end)
    upward = (y, -x) if x >= 0 else (-y, x)
    return shifted(lerp(start, end, share), upward, 0.7 * dist(start, end) * share * (1 - share))
