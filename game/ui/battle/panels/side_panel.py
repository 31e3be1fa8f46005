"""The column beside the table: the unit's card, who is waiting, the odds and the log."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.position import waiting
from game.engine.state import State
from game.engine.units import Unit
from game.match.seating import StandingOrder
from game.ui.battle.panels import unit_card
from game.ui.battle.panels.cache import PanelCache
from game.ui.battle.panels.coach import draw_coach
from game.ui.battle.panels.log import LogPanel, LogRow
from game.ui.battle.panels.odds import draw_odds
from game.ui.battle.panels.stack import draw_listing, draw_stack
from game.ui.battle.session import BattleSession, Session
from game.ui.battle.table_view import TableView
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.theme import PAD
from game.ui.toolkit.widgets import UiAction, button, following

WIDTH = 276
_ORDER_HEIGHT, _FOR_LISTINGS = 28, 44
_UNDER_CARD, _UNDER_CARD_DECIDING = 220, 400
_ORDER_LABELS = {
    StandingOrder.ASK: "Ask me before reacting",
    StandingOrder.BEST_POINT: "React at the best point",
    StandingOrder.HOLD_FIRE: "Hold fire",
}
_ABOUT_ORDERS = Tip(
    "Standing order",
    (
        "What this unit does when it could react: ask you, react at its best point, or hold fire.",
        "K changes it. Ctrl+K gives the same order to the whole side.",
    ),
)


class _Shown(NamedTuple):
    state: State
    unit: Unit | None
    odds: Tip | None
    reaction_listing: Mapping[str, Sequence[str]]
    rows: Sequence[LogRow]


class SidePanel:
    def __init__(self, open_rule: Callable[[str], object] | None = None) -> None:
        self.log = LogPanel(open_rule)
        self._cache = PanelCache()

    def draw(
        self,
        gui: Gui,
        panel: FRect,
        session: Session,
        table: TableView,
        rows: Sequence[LogRow],
        reaction_listing: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        state = session.state
        unit = table.pointed_at or (state.unit(session.selected) if session.selected else None)
        if session.seen.history and session.seen.history[-1].is_partial:
            unit = None  # Its card would show tokens that were never recorded.
        shown = _Shown(state, unit, table.odds, reaction_listing or {}, rows)
        tool = table.tool
        coached = tool.session if tool and tool.session.hint.is_asked_for else None
        draw = partial(self._draw, gui, panel, session, shown, coached)
        if coached:
            draw()
        else:
            orders = session.viewer, session.match.seating
            self._cache.draw(gui, panel, (shown, orders, self.log.back), draw)

    def _draw(
        self, gui: Gui, panel: FRect, session: Session, shown: _Shown, coached: BattleSession | None
    ) -> None:
        state, unit, odds, reaction_listing, rows = shown
        inner = panel.inflate(-2 * PAD - 4, -2 * PAD)
        gui.panel("side panel", panel)
        card = FRect(inner.topleft, (inner.width, unit_card.HEIGHT - PAD))
        y = card.bottom + 2
        if coached:
            draw_coach(gui, card.inflate(0, -6).move(0, -3), coached)
        else:
            # A long card takes room from the log, but gives way to a decision's odds and reasons.
            is_deciding = bool(odds or reaction_listing)
            card.height = max(
                inner.height - (_UNDER_CARD_DECIDING if is_deciding else _UNDER_CARD), card.height
            )
            end = unit_card.draw_unit_card(gui, card, session.seen.ruleset, state, unit) + 6
            y = end if is_deciding else max(end, y)
        if isinstance(session, BattleSession) and session.takes_standing_orders:
            is_own = bool(unit and unit.models and unit.side is session.viewer)
            if unit and is_own:
                place = FRect(inner.left, y, inner.width, _ORDER_HEIGHT)
                _draw_standing_order(gui, place, session, unit)
            if is_own or not odds:
                y += _ORDER_HEIGHT + 6
        gui.box(FRect(inner.left, y, inner.width, 1), theme.LINE)

        def below(top: float) -> FRect:
            return FRect(inner.left, top, inner.width, inner.bottom - top)

        y = draw_stack(gui, below(y + 6), waiting(state))
        if odds:
            room = below(y)
            room.height -= _FOR_LISTINGS * any(reaction_listing.values())
            y = draw_odds(gui, room, odds)
        for title, lines in reaction_listing.items():
            y = draw_listing(gui, below(y), title, lines)
        self.log.draw(gui, below(y), rows)


def _draw_standing_order(gui: Gui, rect: FRect, session: BattleSession, unit: Unit) -> None:
    give_order = session.runner.give_standing_order
    now = session.match.seating.standing_order(unit.id)
    change = partial(give_order, [unit.id], following([*StandingOrder], now))
    action = UiAction("standing order", _ORDER_LABELS[now], change, "k", tip=_ABOUT_ORDERS)
    button(gui, rect, action)
    whole_side = [each.id for each in session.state.units if each.side is unit.side]
    gui.bind(partial(give_order, whole_side, now), "ctrl+k")
