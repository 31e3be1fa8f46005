"""The strip above the prompt bar: the longer passes on offer, or who is passing and until when."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

from pygame import FRect

from game.engine.questions import Choice, Window
from game.engine.sides import Side
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.orders_dialog import OrdersDialog
from game.ui.battle.pass_offers import chore_offer
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.battle.tools.tool import Tool
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import GAP, PAD, SMALL, TINY, Colour
from game.ui.toolkit.widgets import UiAction, key_label, progress_bar

_HEIGHT, _PITCH = 30, 34
BREAK_IN_KEY = "backspace"
_WIDEST_NAME = 130
_FROM_NOW_ON = Tip(
    "Pass from now on",
    ("Choose to be asked only when you are at risk or have a good shot, or not at all.",),
)
_BREAK_IN = Tip(
    "Break in",
    (
        "Be asked again. If nothing has been learned since the last chance was passed, play goes "
        "back to it.",
        "A pass for a time ends. One that was set under J goes on after this chance.",
    ),
)


class PassBar:
    """It lies over the table, at whichever end hides fewer models."""

    def __init__(self, app: App, session: BattleSession) -> None:
        self._app, self._session = app, session
        self._panels: list[FRect] = []
        self._scene: Scene | None = None
        self._chore: tuple[Choice | None, UiAction | None] = None, None

    def mark_table(self, scene: Scene) -> None:
        """Labels and captions keep off the places that it last took."""
        if self._session.paused_window and (paused := self._session.passes.on_show):
            paused.draw(scene)
        self._scene = scene
        for panel in self._panels:
            scene.reserve(panel)

    def draw(self, gui: Gui, prompt_bar: FRect, tool: Tool | None) -> None:
        session, self._panels = self._session, []
        if session.is_umpiring:
            return
        row = FRect(prompt_bar.left, prompt_bar.top - _PITCH, prompt_bar.width, _HEIGHT)
        if (weapons := gui.named("weapon bar")) and weapons.rect.colliderect(row):
            row.top = weapons.rect.top - _PITCH
        if isinstance(tool, ReactingTool) and tool.longer_passes:
            self._draw_offers(gui, row, tool)
        elif session.takes_standing_orders and not isinstance(session.question, Window):
            self._draw_chore(gui, row)
            self._draw_passers(gui, row)
        if side := session.passes.paused_for:
            track = FRect(prompt_bar.left + PAD, prompt_bar.top + 1, prompt_bar.width - 2 * PAD, 4)
            progress_bar(gui, track, session.passes.share_left, theme.side_colour(side))

    def _draw_offers(self, gui: Gui, row: FRect, tool: ReactingTool) -> None:
        orders = self._app.opener(OrdersDialog, self._session, tool.question.side)
        lasting = UiAction("pass from now on", "from now on…", orders, "j", tip=_FROM_NOW_ON)
        offers = *tool.longer_passes, lasting
        widths = [_width(gui, each) + 3 for each in offers]
        lead = PAD + gui.width_of("Pass", SMALL, bold=True) + 2 * GAP
        panel = self._panel(gui, "pass bar", row, lead + sum(widths))
        gui.text("Pass", (panel.left + PAD, panel.centery), SMALL, theme.DIM, bold=True)
        for offer, left in zip(offers, accumulate([panel.left + lead, *widths]), strict=False):
            _draw_chip(gui, left, panel, offer, tool.colour)
        if why := tool.why_asked:
            note = self._panel(gui, "why asked", row, gui.width_of(why, SMALL, bold=True) + 2 * PAD)
            gui.text(why, note.center, SMALL, theme.GOLD, bold=True, align=0.5, room=note.width)

    def _draw_chore(self, gui: Gui, row: FRect) -> None:
        session, choice = self._session, self._session.question
        if not isinstance(choice, Choice):
            return
        if choice is not self._chore[0]:
            self._chore = choice, chore_offer(session, choice)
        if offer := self._chore[1]:
            panel = self._panel(gui, "chore", row, _width(gui, offer) + 6)
            _draw_chip(gui, panel.left + 3, panel, offer, theme.side_colour(choice.side))

    def _draw_passers(self, gui: Gui, row: FRect) -> None:
        """During a pause, the prompt bar has the button."""
        session, is_paused = self._session, bool(self._session.paused_window)
        breaker = session.passes.breaker(session.is_showing)
        if breaker and not is_paused:
            gui.bind(partial(session.break_in, breaker), BREAK_IN_KEY)
        if not (breaker and (note := session.passes.notes().get(breaker))):
            return
        has_button = not (is_paused or session.match.seating.has_broken_in[breaker])
        action = _break_in(session, breaker)
        name = min(gui.width_of(gui.sides[breaker], SMALL, bold=True) + SMALL * 1.4, _WIDEST_NAME)
        words = PAD + name + GAP + gui.width_of(note, SMALL) + PAD
        panel = self._panel(gui, "passing", row, words + (_width(gui, action) + 3) * has_button)
        draw_side_name(gui, breaker, (panel.left + PAD, panel.centery), SMALL, room=name + 1)
        gui.text(note, (panel.left + PAD + name + GAP, panel.centery), SMALL)
        if has_button:
            _draw_chip(gui, panel.left + words, panel, action, theme.side_colour(breaker))

    def _panel(self, gui: Gui, name: str, row: FRect, width: float) -> FRect:
        """A second one goes above the first."""
        top, width = row.top - _PITCH * len(self._panels), min(width, row.width)
        places = (FRect(left, top, width, _HEIGHT) for left in (row.right - width, row.left))
        models = self._scene.footprints(self._scene.state.on_table()) if self._scene else []
        panel = min(places, key=lambda each: len(each.collidelistall(models)))
        gui.panel(name, panel, theme.PANEL, 8)
        self._panels.append(panel)
        return panel


def pause_buttons(session: BattleSession, window: Window) -> list[UiAction]:
    """For the prompt bar, while a window is about to be answered for a person."""
    detail = f"For {window.side.label} to decide"
    go_on = UiAction("go on", "Go on", session.passes.end_pause, "space")
    return [replace(_break_in(session, window.side), detail=detail, is_main=True), go_on]


def _break_in(session: BattleSession, side: Side) -> UiAction:
    act = partial(session.break_in, side)
    return UiAction(f"break in {side}", "Break in", act, BREAK_IN_KEY, tip=_BREAK_IN)


def _width(gui: Gui, action: UiAction) -> float:
    key = gui.width_of(key_label(action.key), TINY) + GAP if action.key else 0
    return gui.width_of(action.label, SMALL, bold=True) + key + 16


def _draw_chip(gui: Gui, left: float, panel: FRect, action: UiAction, accent: Colour) -> None:
    rect = FRect(left, panel.top + 3, _width(gui, action), panel.height - 6)
    keys = (action.key,) if action.key else ()
    is_on = gui.add(Control(action.name, rect, action.act, keys, tip=action.tip))
    gui.box(rect, theme.HOVER if is_on else theme.RAISED, 6, accent if is_on else theme.LINE)
    gui.text(action.label, (rect.left + 8, rect.centery), SMALL, bold=True)
    key_ink = theme.mix(accent, theme.TEXT, 0.45)
    gui.text(key_label(action.key), (rect.right - 8, rect.centery), TINY, key_ink, align=1)
