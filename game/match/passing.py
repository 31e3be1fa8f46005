"""Answering for a player who has said once how long to pass for.

A pass only saves questions. A unit that its standing order lets react unasked still does.
"""

from game.bots.candidate import Candidate
from game.engine.answers import Pass
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.match.risks import risk
from game.match.seating import Passing, Prompting, Seating
from game.match.standing_orders import asking_and_unasked, can_be_asked, gains, ordered_reaction

_SPANS = {
    Prompting.RISK_OR_SHOT: "unless at risk or with a good shot",
    Prompting.RISK: "unless at risk",
    Prompting.NEVER: "until breaking in",
}


def passes_on_offer(state: State) -> list[Passing]:
    """One for each period of play that is under way, the shortest first, and then until risk."""
    periods = Ruleset.of(state).periods(state)
    return [*(Passing(name, mark) for name, mark in periods.items()), Passing()]


def idling_on_offer(state: State) -> Passing | None:
    """For a player who has only to use up what is left of the turn."""
    ruleset = Ruleset.of(state)
    turn = Passing("turn", ruleset.periods(state)["turn"], idles=True)
    return turn if ruleset.way_to_idle(state) else None


def span_of(passing: Passing) -> str:
    """
    >>> span_of(Passing("round", "1 2")), span_of(Passing())
    ('for this round', 'until at risk')
    """
    return f"for this {passing.period}" if passing.period else "until at risk"


def pass_in_force(state: State, side: Side, seating: Seating) -> Passing | None:
    """`state` is as the side knows it. No period comes twice, so a pass need not be put away."""
    passing = seating.passes[side]
    return passing if passing and evolve(passing, idles=False) in passes_on_offer(state) else None


def passing_span(state: State, side: Side, seating: Seating) -> str:
    """How long a side is passing for, in words that follow "passing". Empty if it is not."""
    if seating.has_broken_in[side]:
        return ""
    if passing := pass_in_force(state, side, seating):
        return span_of(passing)
    return _SPANS.get(seating.side_orders[side].prompting, "")


def reason_to_ask(view: Position, seating: Seating, is_away: bool = False) -> str:
    """Why a player who is passing is asked about this window all the same, if there is a reason."""
    state, window = view.state, view.question
    assert isinstance(window, Window)
    passing, orders = pass_in_force(state, window.side, seating), seating.side_orders[window.side]
    if passing.period if passing else orders.prompting is Prompting.NEVER:
        return ""
    if at_risk := risk(view, is_away):
        return at_risk
    if passing or orders.prompting is not Prompting.RISK_OR_SHOT:
        return ""
    asking, _ = asking_and_unasked(state, window, seating, is_away)
    pressing = [each for each in asking if not Ruleset.of(state).can_wait(state, each)]
    for shot, worth in gains(view, pressing, seating).items():
        forecast = view.forecast(shot)
        if worth >= orders.good_shot and forecast and forecast.spreads:
            return f"a good shot for {state.unit(shot.unit).name}"
    return ""


def is_alerted(view: Position, seating: Seating, is_away: bool) -> bool:
    """A player who has asked to be told of a risk is, even if units would react by their orders."""
    state, window = view.state, view.question
    if not (isinstance(window, Window) and passing_span(state, window.side, seating)):
        return False
    return can_be_asked(state, window, seating, is_away) and bool(
        reason_to_ask(view, seating, is_away)
    )


def passing_answer(view: Position, seating: Seating, is_away: bool = False) -> Candidate | None:
    """None if the player is not passing, or would want to know of this window."""
    state, window = view.state, view.question
    if not (window and (span := passing_span(state, window.side, seating))):
        return None
    if not isinstance(window, Window):
        passing = pass_in_force(state, window.side, seating)
        idle = Ruleset.of(state).way_to_idle(state) if passing and passing.idles else None
        return Candidate(idle, 0, f"passing {span}") if idle else None
    if reason_to_ask(view, seating, is_away):
        return None
    _, unasked = asking_and_unasked(state, window, seating, is_away)
    pressing = [each for each in unasked if not Ruleset.of(state).can_wait(state, each)]
    return ordered_reaction(view, pressing, seating) or Candidate(Pass(), 0, f"passing {span}")
