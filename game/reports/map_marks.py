"""A mission's goals, tasks and places, as the report's maps show them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point, centroid
from game.lab.missions.record import open_goals
from game.rules.goals import describe_goal

_LETTERS_ACROSS = 64  # Of a label, on the table's longer side.
_LINE = 2.0  # Its height, in letters.
_LONGEST_LABEL = 28


class Mark(NamedTuple):
    kind: str
    """`exit`, `area`, `hold`, `task` or `place`."""
    name: str
    points: tuple[Point, ...]
    side: Side | None = None


class Label(NamedTuple):
    words: str
    at: Point
    """Its middle."""
    side: Side | None


def marks(state: State) -> list[Mark]:
    """Goals that share a place have one mark."""
    return list({(each.kind, each.points, each.side): each for each in _marks(state)}.values())


def font_size(state: State) -> float:
    """In inches of the table."""
    return round(1.8 * max(state.board.size) / _LETTERS_ACROSS, 2)


def labels(state: State) -> list[Label]:
    """Each is on the table, and as near its mark as the others allow."""
    (width, height), placed = state.board.size, list[Label]()
    letter = max(width, height) / _LETTERS_ACROSS
    line = _LINE * letter

    def is_clear(label: Label) -> bool:
        return line < label.at[1] < height - line / 2 and all(
            abs(label.at[1] - other.at[1]) >= line
            or abs(label.at[0] - other.at[0]) > letter * (len(label.words) + len(other.words)) / 2
            for other in placed
        )

    for _, name, points, side in marks(state):
        words = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
        (x, y), half = centroid(points), letter * (len(words) / 2 + 1.5)
        x = min(max(x, half), width - half)
        tries = (Label(words, (x, y + line * lines), side) for lines in (-1.1, 1.2, -2.2, 2.3))
        placed += list(filter(is_clear, tries))[:1]
    return placed


def _marks(state: State) -> Iterator[Mark]:
    for side, goal in open_goals(state):
        name = describe_goal(state, goal)
        if goal.aim is Aim.LEAVE and goal.edge:
            band = goal.edge.band(max(state.board.size) / _LETTERS_ACROSS, state.board.size)
            yield Mark("exit", goal.name or f"{side.label}'s exit", band, side)
        elif goal.aim is Aim.REACH:
            yield Mark("area", name, goal.zone, side)
        elif goal.aim is Aim.HOLD and goal.at:
            yield Mark("hold", name, (goal.at,), side)
    yield from (Mark("task", each.name, (each.at,)) for each in state.mission.tasks)
    yield from (Mark("place", each.name, (each.at,)) for each in state.mission.places)
