"""The column beside the table: the unit's card, who is waiting, the odds and the log."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.position import waiting
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.formats.lengths import Verbatim
from game.geometry.plane import Point
from game.match.seating import StandingOrder
from game.rules.measuring import gap_to
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.order_labels import RANGES, offered_orders, order_label
from game.ui.battle.panels import unit_card
from game.ui.battle.panels.cache import PanelCache
from game.ui.battle.panels.coach import draw_coach
from game.ui.battle.panels.forces import ForcesPanel, forces_height
from game.ui.battle.panels.log import LogPanel, LogView
from game.ui.battle.panels.odds import draw_odds, odds_heights
from game.ui.battle.panels.stack import (
    LEAST_LISTING,
    draw_listing,
    draw_stack,
    listing_height,
    stack_height,
)
from game.ui.battle.session import Session
from game.ui.battle.table_view import TableView
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, PAD, SMALL
from game.ui.toolkit.widgets import UiAction, button, following, icon_action

_NARROWEST, _WIDEST, _TALL = 296, 360, 810
_ORDER_HEIGHT = 26
_MARKER_REACH = 0.45
_LEAST_LOG, _USUAL_LOG = 150, 180  # The least holds a volley's two rolls and its casualties.
_ABOUT_ORDERS = Tip(
    "Standing order",
    (
        "What this unit does when it could react: ask you, react at its best point, or hold fire.",
        "K changes it. Ctrl+K gives the same order to the whole side.",
    ),
)
_ABOUT_SECRET_ORDERS = Tip(
    "Standing order",
    (
        "What this unit does when it could react. The enemy is not told.",
        "K changes it. Ctrl+K gives the same order to the whole side, and J shows them all.",
    ),
)


def width_in(window: FRect) -> float:
    """It takes a share of whatever a wide window has to spare."""
    return min(_NARROWEST + round((window.width - theme.SMALLEST_WINDOW[0]) / 4), _WIDEST)


class _Shown(NamedTuple):
    state: State
    unit: Unit | None
    odds: Tip | None
    reaction_listing: Mapping[str, Sequence[str]]
    log: LogView
    told: int


class SidePanel:
    def __init__(self, open_rule: Callable[[str], object] | None = None) -> None:
        self.log = LogPanel(open_rule)
        self._forces = ForcesPanel()
        self._cache = PanelCache()
        self._pointed: tuple[str, ...] = ()

    @property
    def marked(self) -> tuple[str, ...]:
        """The units that whatever is pointed at in it is about."""
        return self._pointed or self.log.marked

    def draw(
        self,
        gui: Gui,
        panel: FRect,
        session: Session,
        table: TableView,
        reaction_listing: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        state = session.state
        unit = table.pointed_at or _marked_at(state, table.pointer)
        unit = unit or (state.unit(session.selected) if session.selected else None)
        if session.seen.history and session.seen.history[-1].is_partial:
            unit = None  # Its card would show tokens that were never recorded.
        log = LogView(session.log, tuple(session.match.humans), session.is_mid_action)
        unit = unit if unit and unit.models else None
        shown = _Shown(state, unit, table.odds, reaction_listing or {}, log, len(session.told))
        tool = table.tool
        coached = tool.session if tool and tool.session.hint.is_asked_for else None
        draw = partial(self._draw, gui, panel, session, table, shown, coached)
        if coached:
            draw()
        else:
            orders = session.viewer, session.match.seating, len(log.log.pending)
            self._cache.draw(gui, panel, (shown, orders, self.log.arrangement), draw)

    def _draw_overview(
        self, gui: Gui, rect: FRect, session: Session, table: TableView, has_card: bool
    ) -> float:
        """The battle's name and its forces, for which a small window has room only with no card."""
        state, y = session.state, rect.top
        if not has_card:
            title, about = Verbatim(state.mission.title), state.mission.about
            y = gui.paragraph(title, rect.topleft, rect.width, theme.LARGE, bold=True, max_lines=2)
            gui.add(
                Control(
                    "battle",
                    FRect(rect.topleft, (rect.width, y - rect.top)),
                    tip=Tip(title, (about,)),
                )
            )
            if not state.turn:
                y = gui.paragraph(about, (rect.left, y + 2), rect.width, SMALL, DIM, max_lines=7)
            y += 6
        room = FRect(rect.left, y, rect.width, 0)
        y = self._forces.draw(gui, room, session.seen.ruleset, state, table.show_unit)
        self._pointed = self._forces.pointed
        return y

    def _draw(
        self,
        gui: Gui,
        panel: FRect,
        session: Session,
        table: TableView,
        shown: _Shown,
        coached: BattleSession | None,
    ) -> None:
        state, unit, odds, reaction_listing, log, _ = shown
        inner = panel.inflate(-2 * PAD - 4, -2 * PAD)
        gui.panel("side panel", panel)
        stack, listings = waiting(state), {k: v for k, v in reaction_listing.items() if v}
        self._pointed, is_tall = (), panel.height >= _TALL
        if has_forces := is_tall or not (unit or coached or odds or listings):
            top = self._draw_overview(gui, inner, session, table, is_tall and bool(state.turn))
            inner = FRect(inner.left, top, inner.width, inner.bottom - top)
        for_odds = odds_heights(odds)
        first_lines = sum(listing_height(gui, inner.width, each) for each in listings.values())
        # The log's room is set aside first. Each part above it leaves the next ones theirs.
        floor = inner.bottom - _LEAST_LOG

        def room(top: float, spared: float) -> FRect:
            return FRect(inner.left, top, inner.width, max(floor - spared - top, 0))

        card = FRect(inner.topleft, (inner.width, unit_card.HEIGHT - PAD))
        y = card.bottom + 2
        if coached:
            y = draw_coach(gui, card.inflate(0, -6).move(0, -3), coached) + 8
        elif not unit:
            y = inner.top
        else:
            under = for_odds.with_modifiers + first_lines or _USUAL_LOG - _LEAST_LOG
            under += _ORDER_HEIGHT + 18 + stack_height(gui, inner.width, stack)
            card.height = max(room(card.top, under).height, unit_card.BRIEF_HEIGHT)
            y = unit_card.draw_unit_card(gui, card, session.seen.ruleset, state, unit) + 6
        if isinstance(session, BattleSession) and session.takes_standing_orders:
            is_own = bool(unit and unit.models and unit.side is session.viewer)
            if unit and is_own:
                place = FRect(inner.left, y, inner.width, _ORDER_HEIGHT)
                _draw_standing_order(gui, place, session, unit)
                y += _ORDER_HEIGHT + 6
        gui.box(FRect(inner.left, y, inner.width, 1), theme.LINE)
        for_listings = LEAST_LISTING * len(listings)
        y, waits = draw_stack(gui, room(y + 6, for_odds.least + for_listings), stack)
        self._pointed += waits
        if odds:
            # A listing's first line comes before the modifiers, but after the chart.
            has_room = room(y, first_lines).height >= for_odds.with_chart
            y = draw_odds(gui, room(y, first_lines if has_room else for_listings), odds)
        for title, lines in listings.items():
            for_listings -= LEAST_LISTING
            y = draw_listing(gui, room(y, for_listings), title, lines)
        y = self.log.draw(gui, FRect(inner.left, y, inner.width, inner.bottom - y), log)
        if not has_forces and y + PAD < (top := inner.bottom - forces_height(state, inner.width)):
            spare = FRect(inner.left, top, inner.width, 0)
            self._draw_overview(gui, spare, session, table, has_card=True)


def _marked_at(state: State, point: Point | None) -> Unit | None:
    """The unknown enemy whose last-seen marker is under the pointer (F4)."""
    for sighting in state.sightings if point else ():
        unit: Unit = state.unit(sighting.unit)
        is_shown = sighting.is_marked and unit.whereabouts is Whereabouts.UNKNOWN
        if point and is_shown and gap_to(unit, point) < _MARKER_REACH:
            return unit
    return None


def _draw_standing_order(gui: Gui, rect: FRect, session: BattleSession, unit: Unit) -> None:
    give_order, seating = session.runner.give_standing_order, session.match.seating
    now, inches = seating.standing_order(unit.id), seating.range_of(unit.id)
    orders = [*dict.fromkeys((*offered_orders(session), now))]
    change = partial(give_order, [unit.id], following(orders, now))
    if now is StandingOrder.WITHIN:
        rect = FRect(rect.topleft, (rect.width - rect.height - 4, rect.height))
        further = next((each for each in RANGES if each > inches), RANGES[0])
        widen = partial(give_order, [unit.id], now, further)
        action = icon_action("rings", widen, "shift+k", "Change the range (Shift+K)")
        button(gui, FRect(rect.right + 4, rect.top, rect.height, rect.height), action)
    label = order_label(session, now, inches)
    tip = _ABOUT_SECRET_ORDERS if session.has_secret_orders else _ABOUT_ORDERS
    button(gui, rect, UiAction("standing order", label, change, "k", tip=tip))
    whole_side = [each.id for each in session.state.units if each.side is unit.side]
    far = inches if now is StandingOrder.WITHIN else None
    gui.bind(partial(give_order, whole_side, now, far), "ctrl+k")
