"""The lines that are drawn from one unit to another: of sight, and of indirect fire."""

from itertools import chain, compress, product
from math import dist

from game.engine.display import Forecast
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Point, gap, heading, lerp, shifted
from game.geometry.sight.seen_over import SeenOver, seen_over
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.reports.heights import describe_seen_over
from game.rules.measuring import seen_circles
from game.ui.board.label_placement import Line


def _closest_pair(state: State, unit: Unit, target: Unit) -> tuple[Base, Base] | None:
    return _closest(state.table, seen_circles(state, unit), seen_circles(state, target))


@table_cache(64)
def _closest(
    table: Table, eyes: tuple[Base, ...], marks: tuple[Base, ...]
) -> tuple[Base, Base] | None:
    is_seen = chain.from_iterable(table.sight.between(eyes, marks))
    pairs = compress(product(eyes, marks), is_seen)
    return min(pairs, key=lambda pair: gap(*pair), default=None)


def closest_sight_line(state: State, unit: Unit, target: Unit) -> Line | None:
    """From edge to edge of the closest two models that see each other, if any do."""
    closest = _closest_pair(state, unit, target)
    if not (closest and (line := state.table.visibility.clear_line(*closest))):
        return None
    (eye, mark), way = closest, heading(*line)
    if line[1] != mark.centre:
        return line
    return shifted(line[0], way, eye.radius), shifted(line[1], way, -mark.radius)


def fired_over(state: State, unit: Unit, target: Unit) -> SeenOver | None:
    """What that line passes over (G5)."""
    if not (unit.on_table and target.on_table):
        return None
    if not any(
        state.table.sight.viewpoint(base).level for base in (*unit.circles, *target.circles)
    ):
        return None
    closest = _closest_pair(state, unit, target)
    return seen_over(state.table, *closest) if closest else None


def with_seen_over(forecast: Forecast, state: State, unit: Unit, target: Unit) -> Forecast:
    """The odds of a shot, with a first line that names what it passes over, if anything."""
    if forecast.paths or not (over := fired_over(state, unit, target)):
        return forecast
    words = f"Seen {describe_seen_over(over)} (G5)"
    return forecast._replace(lines=(words, *(forecast.lines or (forecast.headline,))))


def lob(start: Point, end: Point, share: float) -> Point:
    """A point on the curve of a shell's flight, which bows up the screen or else to one side."""
    x, y = heading(start, end)
    upward = (y, -x) if x >= 0 else (-y, x)
    return shifted(lerp(start, end, share), upward, 0.7 * dist(start, end) * share * (1 - share))
