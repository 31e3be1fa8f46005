"""The standing orders that a player may give, and what the window calls them."""

from game.match.seating import StandingOrder
from game.ui.battle.battle_session import BattleSession

RANGES = (3.0, 6.0, 9.0, 12.0, 15.0, 18.0, 24.0, 30.0, 36.0)
_LABELS = {
    StandingOrder.ASK: "Ask me before reacting",
    StandingOrder.BEST_POINT: "React at the best point",
    StandingOrder.HOLD_FIRE: "Hold fire",
    StandingOrder.WITHIN: 'React once within {inches:g}"',
    StandingOrder.ALWAYS_ASK: "Ask me, even if unseen",
}


def offered_orders(session: BattleSession) -> list[StandingOrder]:
    orders = [StandingOrder.ASK, StandingOrder.BEST_POINT, StandingOrder.HOLD_FIRE]
    orders += [StandingOrder.WITHIN] * session.has_secret_orders
    return orders + [StandingOrder.ALWAYS_ASK] * has_unseen_reactions(session)


def has_unseen_reactions(session: BattleSession) -> bool:
    """Whether units may have to react while their player is behind the curtain, unasked (F6)."""
    return session.curtain.is_in_use and session.seen.state.has_fog


def order_label(session: BattleSession, order: StandingOrder, inches: float) -> str:
    if order is StandingOrder.ASK and has_unseen_reactions(session):
        return "Ask if seen, else best point"
    return _LABELS[order].format(inches=inches)
