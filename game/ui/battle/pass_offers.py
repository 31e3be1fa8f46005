"""The longer passes that a prompt offers, and their keys."""

from functools import partial

from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.match.passing import (
    idling_on_offer,
    passes_on_offer,
    passing_span,
    reason_to_ask,
    span_of,
)
from game.match.risks import risk
from game.match.seating import Asking, Passing
from game.match.standing_orders import usual_choice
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


def chore_offer(session: BattleSession, choice: Choice) -> UiAction | None:
    """A way to be spared a choice that comes again and again."""
    if choice.is_routine:
        about = (
            "Your standing orders make this choice from now on. They take the best odds or, with "
            "none, the first option. J has you asked again."
        )
        act, label = partial(_leave_to_orders, session, choice), "Leave this to my orders"
        return UiAction("leave to orders", label, act, _UNTIL_RISK_KEY, tip=Tip(label, (about,)))
    if not (idling := idling_on_offer(session.private.state)):
        return None
    about = (
        "You idle until the turn ends, with the units that the enemy cannot shoot at and that tire "
        "least. Backspace breaks in."
    )
    act, label = partial(session.pass_for, idling), "Idle for the rest of this turn"
    return UiAction("idle out", label, act, _LONGER_KEYS[-1], tip=Tip(label, (about,)))


def _leave_to_orders(session: BattleSession, choice: Choice) -> None:
    if session.takes_input:
        orders = evolve(session.match.seating.side_orders[choice.side], routine=Asking.NEVER)
        session.runner.give_side_orders(choice.side, orders)
        session.answer(usual_choice(session.private.position, choice))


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
