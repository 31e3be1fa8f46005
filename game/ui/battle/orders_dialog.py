"""All of a side's standing orders, and when its player is to be asked to react."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Unit, Whereabouts
from game.match.seating import Asking, Preset, Prompting, SideOrders, StandingOrder
from game.rules.fog.spotting import is_exposed
from game.rules.wording import count
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.order_labels import RANGES, has_unseen_reactions, offered_orders, order_label
from game.ui.battle.pass_offers import AT_RISK
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.drop_down import DropDown, ListItem
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import (
    UiAction,
    button,
    button_grid,
    button_row,
    button_width,
    heading,
    picker,
)

_WIDTH, _PITCH, _MOST_ROWS = 800, 36, 6
_TOP, _SETTING = 158, 38
_PROMPTINGS = {
    Prompting.ALWAYS: (
        "Always",
        "a",
        "At every chance",
        "Every window is put to you.",
    ),
    Prompting.RISK_OR_SHOT: (
        "When it matters",
        "m",
        "At risk, or with a good shot",
        f"You are asked if you are at risk, or if a unit has a good shot. {AT_RISK}",
    ),
    Prompting.RISK: ("At risk", "r", "Attacked, or losing ground", AT_RISK),
    Prompting.NEVER: (
        "Never",
        "n",
        "I will break in",
        "With Brisk, your units then fire at will, and you break in for anything else.",
    ),
}
_LASTS = "It lasts until you change it. Backspace breaks in on any chance that is being passed."
_GOOD_SHOTS, _PAUSES = (0, 0.1, 0.25, 0.5, 1, 2), (0, 1, 2, 3, 5, 10)
_GOOD_SHOT = "This is what its odds show, at its best point. A lesser shot is let go."
_PAUSE = (
    "Play waits this long for Backspace, and Space goes on at once. Nothing waits for a player "
    "who is behind the curtain."
)
_OPEN_PRESETS = {
    Preset.BRISK: ("Brisk", "Every unit takes its best point, unasked"),
    Preset.USUAL: ("Ask me", "No unit reacts without your word"),
}
_HOTSEAT_PRESETS = _OPEN_PRESETS | {
    Preset.USUAL: ("Ask if seen", "Unseen units take their best point"),
    Preset.EVERY_TIME: ("Ask every time", "Even for unseen units"),
}
_ROUTINE = {Asking.IF_SEEN: "If seen", Asking.NEVER: "Never", Asking.ALWAYS: "Always"}
_OPEN_ROUTINE = {Asking.IF_SEEN: "Yes", Asking.NEVER: "No"}
_NO_GAIN = (
    "Some reactions are worth what you make of them, such as a steal or a run to cover. If you "
    "are not asked, they are let go."
)
_UNASKED = (
    "If you are not asked, the usual choice is made: the first, or the one with the best odds."
)


class _Setting(NamedTuple):
    field: str
    """Of `SideOrders`."""
    label: str
    values: Sequence[Any]
    about: str
    show: Callable[[Any], str]


class OrdersDialog(Dialog):
    def __init__(self, app: App, session: BattleSession, side: Side) -> None:
        super().__init__(app)
        self._session, self._side, self._state = session, side, session.state
        self._list = RowList("units", _PITCH)

    @property
    def _orders(self) -> SideOrders:
        return self._session.match.seating.side_orders[self._side]

    def draw(self, gui: Gui) -> None:
        in_play = Whereabouts.ON_TABLE, Whereabouts.WAITING
        units = [u for u in self._state.units if u.side is self._side and u.whereabouts in in_play]
        rows = min(len(units), _MOST_ROWS) * _PITCH
        # The room for the settings is kept, so that no button moves from under the mouse.
        settings = _SETTING * (2 + bool(self._session.seen.ruleset.routine_choices))
        title = f"{self._side.label}'s standing orders"
        room = self.frame(gui, title, _WIDTH, _TOP + rows + settings + 60)
        x, y = room.topleft
        heading(gui, "Ask me to react", (x, y + 6))
        button_grid(gui, FRect(x, y + 20, _WIDTH, 46), self._promptings(), gap=8)
        heading(gui, "When a unit could react", (x, y + 86))
        button_grid(gui, FRect(x, y + 100, _WIDTH, 46), self._presets(), gap=8)
        listing = FRect(x, y + _TOP, _WIDTH, rows)
        for unit, row in self._list.rows(gui, listing, units):
            self._draw_unit(gui, row, unit)
        gui.box(FRect(x, listing.bottom + 4, _WIDTH, 1), theme.LINE)
        self._draw_settings(gui, FRect(x, listing.bottom + 14, _WIDTH, 32))
        self._draw_footer(gui, FRect(x, room.bottom - 38, _WIDTH - 140, 38))
        gui.bind(self.app.pop, "j")
        self.close_button(gui, room)

    def _draw_footer(self, gui: Gui, rect: FRect) -> None:
        session, other = self._session, self._side.other
        if has_unseen_reactions(session):
            words = "The enemy sees the curtain fall, so being asked can give an unseen unit away."
            gui.text(words, rect.midleft, SMALL, DIM, room=rect.width)
        elif other in session.match.humans and not session.curtain.is_in_use:
            switch = partial(setattr, self, "_side", other)
            actions = [UiAction("other side", f"{other.label}'s orders", switch, "o")]
            if session.curtain.is_optional:
                lower = partial(self.app.pop_then, session.share_screen, False)
                actions.append(UiAction("use curtain", "Use the curtain", lower, "c"))
            button_row(gui, rect, actions, max(button_width(gui, each) for each in actions))

    def _promptings(self) -> list[UiAction]:
        return [
            UiAction(
                f"ask {prompting}",
                label,
                partial(self._change, "prompting", prompting),
                key,
                detail,
                tip=Tip(label, (about, _LASTS)),
                is_main=prompting is self._orders.prompting,
            )
            for prompting, (label, key, detail, about) in _PROMPTINGS.items()
        ]

    def _presets(self) -> list[UiAction]:
        runner = self._session.runner
        labels = _HOTSEAT_PRESETS if has_unseen_reactions(self._session) else _OPEN_PRESETS
        return [
            UiAction(
                f"orders {preset.name.lower()}",
                label,
                partial(runner.give_preset, self._side, preset),
                str(number),
                detail,
                tip=Tip(label, ("A unit that holds its fire, or waits for a range, still does.",)),
                is_main=runner.has_preset(self._side, preset),
            )
            for number, (preset, (label, detail)) in enumerate(labels.items(), start=1)
        ]

    def _draw_unit(self, gui: Gui, row: FRect, unit: Unit) -> None:
        session, seating = self._session, self._session.match.seating
        gui.text(unit.name, row.midleft, colour=theme.side_colour(unit.side), bold=True, room=190)
        gui.text(self._status(unit), (row.left + 200, row.centery), SMALL, DIM)
        order, inches = seating.standing_order(unit.id), seating.range_of(unit.id)
        give = partial(session.runner.give_standing_order, [unit.id])
        place = FRect(row.left + 290, row.top, 260, row.height)
        items = [
            ListItem(order_label(session, each, inches), partial(give, each), each is order)
            for each in offered_orders(session)
        ]
        choose = self.app.opener(DropDown, place, items)
        button(
            gui, place, UiAction(f"order {unit.id}", order_label(session, order, inches), choose)
        )
        if order is StandingOrder.WITHIN:
            place = FRect(place.right + 8, row.top, row.right - place.right - 8, row.height)
            items = [ListItem(f'{x:g}"', partial(give, order, x), x == inches) for x in RANGES]
            choose = self.app.opener(DropDown, place, items)
            button(gui, place, UiAction(f"range {unit.id}", "Range…", choose))

    def _status(self, unit: Unit) -> str:
        if unit.hidden or not unit.on_table:
            return "hidden" if unit.hidden else "to come"
        if not self._state.has_fog:
            return ""
        return "seen" if is_exposed(self._state, unit) else "unseen"

    def _draw_settings(self, gui: Gui, row: FRect) -> None:
        orders = self._orders
        for name, label, values, about, show in self._settings():
            choose = partial(self._change, name)
            picker(gui, row, label, values, getattr(orders, name), choose, about, show)
            row = row.move(0, _SETTING)

    def _settings(self) -> list[_Setting]:
        orders, routine = self._orders, self._session.seen.ruleset.routine_choices
        if orders.prompting is Prompting.ALWAYS:
            label = "Ask about reactions whose odds show no gain"
            found = [_Setting("asks_without_gain", label, (True, False), _NO_GAIN, _yes_or_no)]
        else:
            found = []
        if orders.prompting is Prompting.RISK_OR_SHOT:
            label = "A good shot is one that takes, on average, at least"
            found.append(_Setting("good_shot", label, _GOOD_SHOTS, _GOOD_SHOT, _wounds))
        label = "Time to break in, before a chance is passed for you"
        found.append(_Setting("pause", label, _PAUSES, _PAUSE, _seconds))
        if routine:
            words = _ROUTINE if self._session.curtain.is_in_use else _OPEN_ROUTINE
            show = defaultdict(lambda: "Yes", words).__getitem__
            found.append(_Setting("routine", f"Ask about {routine}", [*words], _UNASKED, show))
        return found

    def _change(self, name: str, value: object) -> None:
        self._session.runner.give_side_orders(self._side, evolve(self._orders, **{name: value}))


def _yes_or_no(value: bool) -> str:
    return "Yes" if value else "No"


def _wounds(mean: float) -> str:
    return count(mean, "wound") if mean else "Anything"


def _seconds(seconds: float) -> str:
    return count(seconds, "second") if seconds else "None"
