"""Choosing the point of a paused move at which to react."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby, pairwise

from game.engine.answers import Answer, React
from game.engine.display import Forecast
from game.engine.questions import Opening
from game.geometry.stretches import Stretches

_SAMPLES = 12
_SEARCH_SAMPLES, _HALVINGS = 48, 16


def points_worth_trying(stretches: Stretches, count: int = 4) -> list[float]:
    """Points spread evenly through the stretches, clear of their ends."""
    total = sum(end - start for start, end in stretches)
    points = [stretches[-1][1]] if not total else []
    for index in range(count if total else 0):
        wanted = total * (index + 0.5) / count
        for start, end in stretches:
            if wanted <= end - start:
                points.append(min(start + wanted, end))
                break
            wanted -= end - start
    return points


def points_and_ends(stretches: Stretches, count: int) -> list[float]:
    """The same with the ends of the stretches, all in order."""
    return sorted({*chain(*stretches), *points_worth_trying(stretches, count)})


def stretches_where(holds: Callable[[float], bool], stretches: Stretches) -> Stretches:
    """The parts of some stretches on which a test holds, by sampling and bisection.

    It holds at the ends of each part. One that is shorter than the samples' spacing may be missed.
    """

    def edge(inside: float, outside: float) -> float:
        for _ in range(_HALVINGS if inside != outside else 0):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if holds(middle) else (inside, middle)
        return inside

    found = []
    for start, end in stretches:
        points = points_and_ends(((start, end),), _SEARCH_SAMPLES)
        after = dict(pairwise(points))
        before = {later: earlier for earlier, later in after.items()}
        for is_inside, run in groupby(points, holds):
            if is_inside and (held := list(run)):
                first = edge(held[0], before.get(held[0], start))
                found.append((first, edge(held[-1], after.get(held[-1], end))))
    return tuple(found)


def worth_of(forecast: Forecast | None) -> float:
    return round(forecast.worth, 6) if forecast else 0


def best_point(openings: Sequence[Opening], forecast: Callable[[Answer], Forecast | None]) -> React:
    """The point with the best odds or, of several that are as good, the middle one.

    The very end of a stretch is taken only if it is strictly better, as it can be at closest range.
    """
    answers = [
        each.at(at) for each in openings for at in points_worth_trying(each.stretches, _SAMPLES)
    ]
    worths = [worth_of(forecast(answer)) for answer in answers]
    equals = [answer for answer, worth in zip(answers, worths, strict=True) if worth == max(worths)]
    ends = [each.at(end) for each in openings for stretch in each.stretches for end in stretch]
    return max([equals[len(equals) // 2], *ends], key=lambda answer: worth_of(forecast(answer)))
