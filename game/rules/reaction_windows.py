"""What all chances to react share: where a move halts, and the events that the statistics count."""

from collections.abc import Sequence
from math import inf

from game.engine.answers import Pass, React
from game.engine.display import Forecast
from game.engine.events import Offered, Reacted, ReactionFailed, Reveal
from game.engine.frames import Step
from game.engine.questions import Opening
from game.engine.records import evolve
from game.engine.units import Unit
from game.rules.fog.spotting import if_unknown, reveal

UNOPPOSED = "if no reaction"


def first_point(openings: Sequence[Opening]) -> float:
    """The fraction of a move at which it halts for these (G11); infinite if there are none."""
    return min((opening.stretches[0][0] for opening in openings), default=inf)


def unopposed(forecast: Forecast, replies: Sequence[str]) -> Forecast:
    """Mark an attack's odds as holding only if the enemy makes none of these replies."""
    if not replies:
        return forecast
    headline = f"{forecast.headline} {UNOPPOSED}"
    return forecast._replace(headline=headline, lines=(*forecast.lines, *replies))


def log_offer(step: Step, against: Unit, openings: Sequence[Opening], answer: Pass | React) -> None:
    side = against.side.other
    unseen = f"an unseen unit ({openings[0].label})"
    name = against.name if step.state.is_known(against) else unseen
    text = f"{side.label} passed up a reaction to {name}" if isinstance(answer, Pass) else ""
    names = tuple(dict.fromkeys(opening.reaction for opening in openings))
    offered = Offered(text, openings[0].rule, side=side, target=against.id, reactions=names)
    step.emit(evolve(offered, secret=step.state.has_fog))  # A chance let go leaves no trace (F6).


def log_attempt(
    step: Step,
    unit: Unit,
    against: str,
    reaction: str,
    label: str,
    rule: str,
    is_attack: bool = True,
) -> None:
    if is_attack:
        reveal(step, unit.id, Reveal.ATTACK)
    text = f"{unit.name} reacted: {label}"
    unseen = if_unknown(step.state, f"An unseen unit reacted: {label}")
    step.log(Reacted, unit, text, rule, target=against, reaction=reaction, if_unknown=unseen)


def log_failure(step: Step, unit: Unit, reaction: str, rule: str) -> None:
    text = f"{unit.name} failed to react"
    step.log(ReactionFailed, unit, text, rule, reaction=reaction)
