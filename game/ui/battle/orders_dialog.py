"""All of a side's standing orders, which its player gives in secret (F6)."""

from functools import partial

from pygame import FRect

from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Unit, Whereabouts
from game.match.seating import Asking, Preset, StandingOrder
from game.rules.fog.spotting import is_exposed
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.order_labels import RANGES, has_unseen_reactions, offered_orders, order_label
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.drop_down import DropDown, ListItem
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import UiAction, button, button_grid, heading, picker

_WIDTH, _PITCH, _MOST_ROWS = 720, 36, 7
_TOP, _SETTING = 100, 40
_OPEN_PRESETS = {
    Preset.BRISK: ("Brisk", "The best points, with no questions"),
    Preset.USUAL: ("Ask me", "At every chance to react"),
}
_HOTSEAT_PRESETS = _OPEN_PRESETS | {
    Preset.USUAL: ("Ask if seen", "Unseen units take their best point"),
    Preset.EVERY_TIME: ("Ask every time", "Even for unseen units"),
}
_ROUTINE = {Asking.IF_SEEN: "If seen", Asking.NEVER: "Never", Asking.ALWAYS: "Always"}
_NO_GAIN = (
    "Some reactions are worth what you make of them, such as a steal or a run to cover. If you "
    "are not asked, they are let go."
)
_UNASKED = (
    "If you are not asked, the usual choice is made: the first, or the one with the best odds. "
    "You are always asked while you have the screen."
)


class OrdersDialog(Dialog):
    def __init__(self, app: App, session: BattleSession, side: Side) -> None:
        super().__init__(app)
        self._session, self._side, self._state = session, side, session.state
        in_play = Whereabouts.ON_TABLE, Whereabouts.WAITING
        self._units = [u for u in self._state.units if u.side is side and u.whereabouts in in_play]
        self._list = RowList("units", _PITCH)
        self._routine = session.seen.ruleset.routine_choices * session.curtain.is_in_use

    def draw(self, gui: Gui) -> None:
        rows = min(len(self._units), _MOST_ROWS) * _PITCH
        settings = _SETTING * (1 + bool(self._routine))
        title = f"{self._side.label}'s standing orders"
        room = self.frame(gui, title, _WIDTH, _TOP + rows + settings + 64)
        heading(gui, "For the whole side", (room.left, room.top + 6))
        button_grid(gui, FRect(room.left, room.top + 20, _WIDTH, 46), self._presets(), gap=8)
        heading(gui, "When a unit could react", (room.left, room.top + _TOP - 14))
        listing = FRect(room.left, room.top + _TOP, _WIDTH, rows)
        for unit, row in self._list.rows(gui, listing, self._units):
            self._draw_unit(gui, row, unit)
        gui.box(FRect(room.left, listing.bottom + 4, _WIDTH, 1), theme.LINE)
        self._draw_settings(gui, FRect(room.left, listing.bottom + 14, _WIDTH, 32))
        if has_unseen_reactions(self._session):
            words = "The enemy sees the curtain fall, so being asked can give an unseen unit away."
            gui.text(words, (room.left, room.bottom - 19), SMALL, DIM, room=_WIDTH - 140)
        gui.bind(self.app.pop, "j")
        self.close_button(gui, room)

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
        return "seen" if is_exposed(self._state, unit) else "unseen"

    def _draw_settings(self, gui: Gui, row: FRect) -> None:
        orders = self._session.match.seating.side_orders[self._side]

        def change(name: str, value: object) -> None:
            self._session.runner.give_side_orders(self._side, evolve(orders, **{name: value}))

        label = "Ask about reactions whose odds show no gain"
        choose = partial(change, "asks_without_gain")
        yes_or_no = {True: "Yes", False: "No"}.__getitem__
        picker(
            gui, row, label, (True, False), orders.asks_without_gain, choose, _NO_GAIN, yes_or_no
        )
        if self._routine:
            label, choose = f"Ask about {self._routine}", partial(change, "routine")
            row = row.move(0, _SETTING)
            picker(
                gui, row, label, [*Asking], orders.routine, choose, _UNASKED, _ROUTINE.__getitem__
            )
