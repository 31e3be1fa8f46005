"""Where on a move a reaction has its best odds."""

from collections.abc import Callable, Sequence

from game.engine.answers import Answer, React
from game.engine.display import Forecast
from game.engine.questions import Opening
from game.rules.reaction_points import points_worth_trying

Forecaster = Callable[[Answer], Forecast | None]

_SAMPLES = 12


def worth_of(forecast: Forecast | None) -> float:
    return round(forecast.worth, 6) if forecast else 0


def best_point(openings: Sequence[Opening], forecast: Forecaster) -> React:
    """Among points that are as good as each other, the middle one.

    The very end of a stretch is taken only if it beats them, as it can where it is the nearest.
    """
    answers = [
        each.at(at) for each in openings for at in points_worth_trying(each.stretches, _SAMPLES)
    ]
    worths = [worth_of(forecast(answer)) for answer in answers]
    equals = [answer for answer, worth in zip(answers, worths, strict=True) if worth == max(worths)]
    ends = [each.at(end) for each in openings for stretch in each.stretches for end in stretch]
    return max([equals[len(equals) // 2], *ends], key=lambda answer: worth_of(forecast(answer)))
