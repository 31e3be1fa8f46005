"""The longer passes that a reaction's prompt offers, and their keys."""

from functools import partial

from game.engine.position import Position
from game.engine.questions import Window
from game.match.passing import passes_on_offer, passing_span, reason_to_ask, span_of
from game.match.risks import risk
from game.match.seating import Passing
from game.ui.battle.battle_session import BattleSession
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

AT_RISK = (
    "At risk is: an attack is declared on you; an enemy closes to assault; or it goes for an "
    "objective, a task or its exit."
)
_UNTIL_RISK_KEY, _SHORTEST_KEY = "n", "shift+space"
_LONGER_KEYS = "ctrl+space", "ctrl+shift+space"
_MEANWHILE = "Backspace breaks in. A unit with a standing order to react still does."


def pass_offers(session: BattleSession) -> list[UiAction]:
    *timed, until_risk = passes_on_offer(session.private.state)
    # The turn keeps its key when a shorter period is not on offer, as for an unknown enemy's shot.
    keys = (_SHORTEST_KEY, *_LONGER_KEYS) if timed[1:] else _LONGER_KEYS
    offers = [
        _offer(session, each, key, "You are not asked again in it, even if you are attacked.")
        for each, key in zip(timed, (*keys, *[""] * len(timed)), strict=False)
    ]
    about = f"Each chance is let go, until one finds you at risk. {AT_RISK}"
    return [*offers, _offer(session, until_risk, _UNTIL_RISK_KEY, about)]


def why_asked(session: BattleSession, view: Position) -> str:
    """For a player who is passing, and is asked all the same."""
    window, seating = view.question, session.match.seating
    if not (isinstance(window, Window) and passing_span(view.state, window.side, seating)):
        return ""
    reason = reason_to_ask(view, seating)
    return reason and (f"At risk: {reason}" if risk(view) else reason[0].upper() + reason[1:])


def _offer(session: BattleSession, passing: Passing, key: str, about: str) -> UiAction:
    span = span_of(passing)
    return UiAction(
        f"pass {passing.period or 'until risk'}",
        span.removeprefix("for "),
        partial(session.pass_for, passing),
        key,
        tip=Tip(f"Pass {span}", (about, _MEANWHILE)),
    )
