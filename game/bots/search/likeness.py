"""Whether two answers are the same move, allowing for a hand on a mouse."""

from collections.abc import Sequence
from math import dist

from game.engine.answers import Answer, Move, Place, React, Smoke
from game.engine.questions import Question, Window
from game.engine.records import evolve
from game.geometry.plane import Point, centroid, length
from game.rules.plotting import Plot

# In inches, and in degrees.
_SAME_PLACE, _SAME_COURSE, _SAME_DEPLOYMENT = 1.5, 1.0, 4.0
_SAME_FACING = 45


def is_alike(question: Question, one: Answer, other: Answer) -> bool:
    match one, other:
        case Move(), Move():
            is_near = dist(end_of(one), end_of(other)) <= _SAME_PLACE
            return is_near and _face_alike(one.facings, other.facings)
        case Place(), Place():
            inches = dist(centroid(one.positions), centroid(other.positions))
            return one.unit == other.unit and inches <= _SAME_DEPLOYMENT
        case Smoke(), Smoke():
            return dist(one.at, other.at) <= _SAME_PLACE
        case React(), React() if isinstance(question, Window):
            inches = abs(one.at - other.at) * max(map(length, question.paths), default=0)
            return evolve(one, at=other.at) == other and inches <= _SAME_PLACE
        case Plot(), Plot():
            ours, theirs = (sorted((a.weapon, a.target) for a in e.attacks) for e in (one, other))
            return ours == theirs and dist(one.end, other.end) <= _SAME_COURSE
    return one == other


def end_of(move: Move) -> Point:
    return centroid([path[-1] for path in move.paths])


def _face_alike(one: Sequence[float], other: Sequence[float]) -> bool:
    """A move that names no facings is taken to agree with any.

    >>> _face_alike([350], [20]), _face_alike([0], [90]), _face_alike([], [90])
    (True, False, True)
    """
    turns = (abs((a - b + 180) % 360 - 180) for a, b in zip(one, other, strict=False))
    return all(each <= _SAME_FACING for each in turns)
