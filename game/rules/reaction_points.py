"""Choosing the point of a paused move at which to react."""

from collections.abc import Callable, Sequence
from itertools import chain

from game.engine.answers import Answer, React
from game.engine.display import Forecast
from game.engine.questions import Opening
from game.geometry.stretches import Stretches

_SAMPLES = 12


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
