"""Where on a move a reaction has its best odds, and so what a planned move could cost."""

from collections.abc import Callable, Iterable, Sequence

from game.engine.answers import Answer, React
from game.engine.display import Forecast
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.engine.ruleset import Threat
from game.rules.common.sampling import points_worth_trying

Forecaster = Callable[[Answer], Forecast | None]

_SAMPLES = 12
_QUICK_SAMPLES = 4


def worth_of(forecast: Forecast | None) -> float:
    return round(forecast.worth, 6) if forecast else 0


def best_point(openings: Iterable[Opening], forecast: Forecaster, samples: int = _SAMPLES) -> React:
    """Among points that are as good as each other, the middle one."""
    answers = [
        each.at(at) for each in openings for at in points_worth_trying(each.stretches, samples)
    ]
    worths = [worth_of(forecast(answer)) for answer in answers]
    equals = [answer for answer, worth in zip(answers, worths, strict=True) if worth == max(worths)]
    return equals[len(equals) // 2]


def likely_losses(view: Position, plan: Answer, threats: Sequence[Threat]) -> dict[str, float]:
    """For each threat whose odds are known, the wounds that the mover would lose on average."""
    assert view.question
    mover, paused = view.question.unit, view.after(plan)
    window, forecasts = paused.question, {each.unit: each.forecast for each in threats}
    if isinstance(window, Window) and window.unit == mover and window.paths:
        for unit in {each.unit for each in window.openings} & forecasts.keys():
            own = (each for each in window.openings if each.unit == unit)
            forecasts[unit] = paused.forecast(best_point(own, paused.forecast, _QUICK_SAMPLES))
    return {
        unit: spread.mean
        for unit, forecast in forecasts.items()
        for spread in (forecast.spreads if forecast else ())
        if spread.unit == mover
    }
