"""The strip above the prompt bar: the longer passes on offer, or who is passing and until when."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.engine.answers import React
from game.engine.questions import Window
from game.engine.sides import Side
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.battle.tools.tool import Tool
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import GAP, PAD, SMALL, TINY, Colour
from game.ui.toolkit.widgets import UiAction, key_label, progress_bar

HEIGHT = 30
BREAK_IN_KEY = "backspace"
_WIDEST_NAME = 130
_BREAK_IN = Tip(
    "Break in",
    (
        "Be asked again. If nothing has been learned since the last chance was passed, play goes "
        "back to it.",
        "A pass for a time ends. One that was set under J goes on after this chance.",
    ),
)


def draw_pass_bar(gui: Gui, prompt_bar: FRect, session: BattleSession, tool: Tool | None) -> None:
    rect = FRect(prompt_bar.left, prompt_bar.top - HEIGHT - 4, prompt_bar.width, HEIGHT)
    if (weapons := gui.named("weapon bar")) and weapons.rect.colliderect(rect):
        rect.bottom = weapons.rect.top - 4
    if isinstance(tool, ReactingTool) and tool.longer_passes:
        _draw_offers(gui, rect, tool.why_asked, tool.longer_passes, tool.colour)
    elif not (isinstance(session.question, Window) or session.is_umpiring):
        _draw_passers(gui, rect, session)
    if side := session.passes.paused_for:
        track = FRect(prompt_bar.left + PAD, prompt_bar.top + 1, prompt_bar.width - 2 * PAD, 4)
        progress_bar(gui, track, session.passes.share_left, theme.side_colour(side))


def _draw_offers(gui: Gui, rect: FRect, why: str, offers: Sequence[UiAction], ink: Colour) -> None:
    """At a reaction. `why` says why a player who was passing is asked."""
    widths = [_width(gui, each) for each in offers]
    lead = gui.width_of("Pass", SMALL, bold=True) + 2 * GAP
    panel = _panel(gui, "pass bar", rect, PAD + lead + sum(widths) + 3 * len(widths))
    gui.text("Pass", (panel.left + PAD, panel.centery), SMALL, theme.DIM, bold=True)
    left = panel.left + PAD + lead
    for offer, width in zip(offers, widths, strict=True):
        _draw_chip(gui, FRect(left, panel.top + 3, width, HEIGHT - 6), offer, ink)
        left += width + 3
    if why:
        width = min(gui.width_of(why, SMALL, bold=True) + 2 * PAD, rect.width)
        note = FRect(rect.topleft, (width, HEIGHT))
        if note.right + GAP > panel.left:
            note.bottomright = rect.right, rect.top - 4
        gui.panel("why asked", note, theme.PANEL, 8)
        gui.text(why, note.center, SMALL, theme.GOLD, bold=True, align=0.5, room=width - PAD)


def _draw_passers(gui: Gui, rect: FRect, session: BattleSession) -> None:
    """While no reaction is being chosen. The prompt bar has the button during a pause."""
    passes, room = session.passes, rect.copy()
    breaker = None if session.paused_window else passes.breaker(session.is_showing)
    if breaker:
        gui.bind(partial(session.break_in, breaker), BREAK_IN_KEY)
    for side, note in reversed(passes.notes().items()):
        is_paused = (window := session.paused_window) and window.side is side
        can_break_in = not (is_paused or session.match.seating.has_broken_in[side])
        action = _break_in(session, side, BREAK_IN_KEY * (side is breaker))
        name = min(gui.width_of(gui.sides[side], SMALL, bold=True) + SMALL * 1.4, _WIDEST_NAME)
        chip = _width(gui, action) if can_break_in else 0
        width = PAD + name + GAP + gui.width_of(note, SMALL) + PAD + chip + 3
        if width > room.width:
            room = rect.move(0, -HEIGHT - 4)
        panel = _panel(gui, f"passing {side}", room, width)
        draw_side_name(gui, side, (panel.left + PAD, panel.centery), SMALL, room=name + 1)
        gui.text(note, (panel.left + PAD + name + GAP, panel.centery), SMALL)
        if can_break_in:
            place = FRect(panel.right - chip - 3, panel.top + 3, chip, HEIGHT - 6)
            _draw_chip(gui, place, action, theme.side_colour(side))
        room.width -= width + GAP


def pause_buttons(session: BattleSession, window: Window) -> list[UiAction]:
    """For the prompt bar, while a window is about to be answered for a person."""
    detail = f"For {window.side.label} to decide"
    go_on = UiAction("go on", "Go on", session.passes.end_pause, "space", _what_follows(session))
    return [_break_in(session, window.side, BREAK_IN_KEY, detail), go_on]


def _what_follows(session: BattleSession) -> str:
    impending = session.runner.impending
    assert impending
    if not isinstance(react := impending.answer, React):
        return impending.reason[:1].upper() + impending.reason[1:]
    window = session.passes.paused_window
    assert window
    label = next(each.label for each in window.openings if each.at(react.at) == react)
    return f"{session.state.unit(react.unit).name}: {label}, by standing order"


def _break_in(session: BattleSession, side: Side, key: str, detail: str = "") -> UiAction:
    act = partial(session.break_in, side)
    return UiAction(
        f"break in {side}", "Break in", act, key, detail, tip=_BREAK_IN, is_main=bool(detail)
    )


def _panel(gui: Gui, name: str, room: FRect, width: float) -> FRect:
    panel = FRect(room.right - width, room.top, width, HEIGHT)
    gui.panel(name, panel, theme.PANEL, 8)
    return panel


def _width(gui: Gui, action: UiAction) -> float:
    key = gui.width_of(key_label(action.key), TINY) + GAP if action.key else 0
    return gui.width_of(action.label, SMALL, bold=True) + key + 16


def _draw_chip(gui: Gui, rect: FRect, action: UiAction, accent: Colour) -> None:
    keys = (action.key,) if action.key else ()
    is_on = gui.add(Control(action.name, rect, action.act, keys, tip=action.tip))
    gui.box(rect, theme.HOVER if is_on else theme.RAISED, 6, accent if is_on else theme.LINE)
    gui.text(action.label, (rect.left + 8, rect.centery), SMALL, bold=True)
    key_ink = theme.mix(accent, theme.TEXT, 0.45)
    gui.text(key_label(action.key), (rect.right - 8, rect.centery), TINY, key_ink, align=1)
