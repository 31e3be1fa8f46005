"""Undo's button, and asking the opponent to allow what undo alone may not take back."""

from functools import partial
from itertools import islice

from game.match.replay import turn_name
from game.match.take_backs import PastDecision
from game.training.explanations import describe_answer
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.widgets import UiAction, icon_action

_MOST_OFFERED = 9  # Each has a number key.
_PRACTICE = (
    "A bot allows that only in a practice game, which can be rewound as often as you like. "
    "The log marks each rewind."
)


class _PrivateConfirm(Confirm):
    """It covers the table, so that the player who is behind the curtain can come and read it."""

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        super().draw(gui)


def undo_button(app: App, session: BattleSession) -> UiAction:
    if session.undo_refusal and _may_ask(session):
        ask = _ask_person if len(session.match.humans) == 2 else _ask_bot
        return icon_action(
            "undo", partial(ask, app, session), "ctrl+z", "Ask to take back (Ctrl+Z)"
        )
    return icon_action("undo", session.undo, "ctrl+z", "Undo (Ctrl+Z)", session.undo_refusal)


def _may_ask(session: BattleSession) -> bool:
    """Not before the result has been shown, nor once the battle is over and has no secrets."""
    if session.is_temporary or session.is_showing or not session.seen.question:
        return False
    return session.runner.take_backs.can_ask


def _ask_bot(app: App, session: BattleSession) -> None:
    def rewind() -> None:
        session.match.game.practice = True
        session.undo()

    text = f"{session.undo_refusal} {_PRACTICE}"
    app.push(Confirm(app, "Make this a practice game?", text, "Practise, and rewind", rewind))


def _ask_person(app: App, session: BattleSession) -> None:
    decisions = islice(session.runner.take_backs.decisions(), _MOST_OFFERED)
    items = [_item(app, session, each) for each in decisions]
    footer = f"{session.undo_refusal} The other player can agree to go further."
    app.push(Chooser(app, "Take back which decision?", items, footer=footer))


def _item(app: App, session: BattleSession, decision: PastDecision) -> ChooserItem:
    played, side, asked, answer = decision
    about = f"{side.label}, {turn_name(asked.state.turn).lower()}"
    seek = partial(_seek_agreement, app, session, decision)
    return ChooserItem(f"decision {played}", describe_answer(asked, answer), about, seek)


def _seek_agreement(app: App, session: BattleSession, decision: PastDecision) -> None:
    """It tells nothing of the decision, which may be a secret."""
    side = decision.side
    text = (
        f"{side.label} would like to take back a decision, and all that has followed it. "
        "The dice will be rolled afresh, and the log will mark the place."
    )
    if decision.asked.state.unknown_enemies(side):
        text += f" Whatever {side.label} found out since cannot be taken back."
    kind = _PrivateConfirm if session.is_behind_curtain else Confirm
    agree = partial(session.take_back, decision)
    app.push(kind(app, f"{side.other.label}: do you agree?", text, "I agree", agree))
