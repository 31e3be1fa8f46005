"""The buttons for standing orders, and those that only a battle with secrets has."""

from collections.abc import Callable
from functools import partial

from game.engine.sides import Side
from game.engine.units import Unit
from game.match.seating import Preset
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.enemy_list import EnemyList
from game.ui.battle.orders_dialog import OrdersDialog
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_BRISK = Tip(
    "Brisk orders",
    (
        "Your units react at their best points, and routine choices are made for you.",
        "A unit that holds its fire, or waits for a range, still does. J changes any of it.",
    ),
)
_SHARE = Tip(
    "Share the screen",
    (
        "Only the secret objectives are hidden in this battle. Yours is shown while it is your "
        "decision and you hold O, so have the other player look away then.",
        "Standing orders (J) can bring the curtain back.",
    ),
)


def fog_buttons(app: App, session: BattleSession, show: Callable[[Unit], object]) -> list[UiAction]:
    """For the column beside the table. `show` is given an enemy that is chosen from its list."""
    side, buttons = session.viewer, []
    if side and session.state.has_fog:
        listing = app.opener(EnemyList, session.state, side.other, show)
        tip = Tip("Enemy units (Q)", ("The enemy's list, and when each unit was last seen.",))
        buttons.append(UiAction("enemy list", "", listing, "q", tip=tip, icon="hidden"))
    if session.takes_standing_orders:
        about = "When you are asked to react, and what your units do if you are not."
        tip = Tip("Standing orders (J)", (about,))
        orders = app.opener(OrdersDialog, session, side or _passer(session))
        buttons.append(UiAction("standing orders", "", orders, "j", tip=tip, icon="radio"))
    if session.is_behind_curtain and not session.is_umpiring and not session.state.result:
        tip = Tip(
            "See it again (L)", ("Replay all that you witnessed since you last handed over.",)
        )
        buttons.append(UiAction("recap", "", session.repeat_recap, "l", tip=tip, icon="play"))
    return buttons


def _passer(session: BattleSession) -> Side:
    """Of two people who share the screen, while neither is being asked."""
    return session.passes.breaker(session.is_showing) or session.match.humans[0]


def handover_buttons(
    app: App, session: BattleSession, hand_over: Callable[[], object]
) -> list[UiAction]:
    """For the prompt bar, when the other player is to decide."""
    buttons = [
        UiAction("hand over", "Hand over", hand_over, "return", "Lower the curtain", is_main=True)
    ]
    if (side := session.viewer) and session.takes_standing_orders:
        orders, detail = app.opener(OrdersDialog, session, side), "For while you are away"
        buttons.append(UiAction("give orders", "Standing orders", orders, "j", detail))
        if not session.runner.has_preset(side, Preset.BRISK):
            brisk = partial(session.runner.give_preset, side, Preset.BRISK)
            detail = "React at the best points, unasked"
            buttons.append(UiAction("brisk", "Fewer curtains", brisk, "n", detail, tip=_BRISK))
    return buttons


def share_button(session: BattleSession) -> UiAction | None:
    """For the curtain, which both players see."""
    if not session.curtain.is_optional:
        return None
    detail = "No more curtains: hold O to see your objective"
    share = partial(session.share_screen, True)
    return UiAction("share screen", "Share the screen", share, "s", detail, tip=_SHARE)


def view_buttons(session: BattleSession) -> list[UiAction]:
    """For the prompt bar, while two bots play in fog."""
    match = session.match
    if match.humans or match.is_redacted or not session.state.has_fog:
        return []
    views = {None: "Everything"} | {side: f"What {side.label} knows" for side in Side}
    return [
        UiAction(
            f"view {side or 'all'}",
            label,
            partial(session.watch, side),
            str(number),
            is_main=side is match.at_screen,
        )
        for number, (side, label) in enumerate(views.items(), start=1)
    ]
