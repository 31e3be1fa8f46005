"""What all reaction windows share: where one opens, and the events that the statistics count."""

from collections.abc import Sequence
from math import inf
from typing import Any

from game.engine.answers import Pass, React
from game.engine.display import Forecast
from game.engine.events import Offered, Reacted, ReactionFailed
from game.engine.frames import Step
from game.engine.questions import Opening
from game.engine.units import Unit

UNOPPOSED = "if no reaction"


def first_point(openings: Sequence[Opening]) -> float:
    """The fraction of a move at which it halts for these (G11); infinite if there are none."""
    return min((opening.stretches[0][0] for opening in openings), default=inf)


def unopposed(forecast: Forecast, replies: Sequence[str]) -> Forecast:
    """An attack's odds hold only if the enemy makes none of the replies that are open, if any."""
    if not replies:
        return forecast
    headline = f"{forecast.headline} {UNOPPOSED}"
    return forecast._replace(headline=headline, lines=(*forecast.lines, *replies))


def log_offer(
    step: Step[Any], against: Unit, openings: Sequence[Opening], answer: Pass | React
) -> None:
    side = against.side.other
    text = (
        f"{side.label} passed up a reaction to {against.name}" if isinstance(answer, Pass) else ""
    )
    names = tuple(dict.fromkeys(opening.reaction for opening in openings))
    step.emit(Offered(text, openings[0].rule, side=side, target=against.id, reactions=names))


def log_attempt(
    step: Step[Any], unit: Unit, against: str, reaction: str, label: str, rule: str
) -> None:
    text = f"{unit.name} reacted: {label}"
    step.emit(Reacted(text, rule, side=unit.side, unit=unit.id, target=against, reaction=reaction))


def log_failure(step: Step[Any], unit: Unit, reaction: str, rule: str) -> None:
    text = f"{unit.name} failed to react"
    step.emit(ReactionFailed(text, rule, side=unit.side, unit=unit.id, reaction=reaction))
