"""The prompt bar: the question, in the colour of the player who must answer it, and its buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.reports.battle_summary import player, verdict
from game.training.manual import rule_text
from game.ui.battle.session import Session
from game.ui.battle.tools.tool import Tool
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import GAP, PAD, SMALL
from game.ui.toolkit.widgets import UiAction, button, button_width

HEIGHT = 74
_WIDEST = 300
_SEPARATOR = "  ·  "


class PromptBar:
    def __init__(self, open_rule: Callable[[str], object]) -> None:
        self._open_rule = open_rule
        self.hovered: UiAction | None = None
        self._first = 0
        """The first button on show, when there are too many to fit."""
        self._names: list[str] = []

    def draw(
        self, gui: Gui, rect: FRect, session: Session, tool: Tool | None, idle: Sequence[UiAction]
    ) -> None:
        """`idle` are the buttons for when no human is being asked."""
        colour = tool.colour if tool else theme.DIM
        fill = theme.faded(theme.mix(theme.PANEL, colour, 0.08), 0.95)
        gui.box(rect, fill, 10, colour if tool else theme.LINE)
        gui.add(Control("prompt bar", rect))
        left, y = rect.left + PAD, rect.top + 16
        if tool:
            who, what = tool.title
            left += gui.text(who, (left, y), colour=colour, bold=True, room=190) + 10
            joint = _SEPARATOR if ":" in what else ": "
            words = what if tool.subject in what else f"{what}{joint}{tool.subject}"
            room = rect.width * 0.55
            size = gui.size_to_fit(words, room, SMALL, bold=True)
            left += gui.text(words, (left, y), size, bold=True, room=room) + 8
            left += self._rule_link(gui, tool.rule, left, y) + 12
            rest = FRect(left, y - 12, rect.right - PAD - left, 24)
            if not tool.draw_extra(gui, rest):
                hint = _fitted(gui, tool.hint, rest.width)
                gui.text(hint, rest.midright, SMALL, theme.DIM, align=1, room=rest.width)
        else:
            ink = theme.TEXT if session.pause else theme.DIM
            room = rect.width - 2 * PAD
            gui.text(_status(session), (left, y), colour=ink, bold=bool(session.pause), room=room)
        row = FRect(rect.left + PAD, rect.top + 30, rect.width - 2 * PAD, 38)
        self._buttons(gui, row, tool.actions() if tool else idle, colour if tool else theme.GOLD)

    def _rule_link(self, gui: Gui, rule: str, left: float, y: float) -> float:
        """Returns its width."""
        if not rule:
            return 0
        rect = FRect(left, y - 10, gui.width_of(rule, theme.TINY, bold=True) + 14, 20)
        tip = Tip(f"Rule {rule}", (rule_text(rule), "Click or press F3 to read it all."))
        is_on = gui.add(Control("rule", rect, partial(self._open_rule, rule), ("f3",), tip=tip))
        gui.box(rect, theme.HOVER if is_on else theme.RAISED, 5)
        gui.text(rule, rect.center, theme.TINY, theme.GOLD, bold=True, align=0.5)
        return rect.width

    def _buttons(
        self, gui: Gui, row: FRect, actions: Sequence[UiAction], colour: theme.Colour
    ) -> None:
        self.hovered = None
        if (names := [action.name for action in actions]) != self._names:
            self._names, self._first = names, 0
        # Numbered choices run from the left; those with keys of their own stay at the right.
        choices = [each for each in actions if not each.key or each.key.isdecimal()]
        fixed = [each for each in actions if each not in choices]
        widths = {each.name: min(button_width(gui, each), _WIDEST) for each in actions}
        places, right = [], row.right
        for action in reversed(fixed if choices else ()):
            right -= widths[action.name] + GAP
            places.append((action, right + GAP))
        choices = choices or fixed
        is_crowded = sum(widths[each.name] + GAP for each in choices) > right - row.left + GAP
        left, shown = row.left, self._first * is_crowded
        for action in choices[shown:]:
            if is_crowded and left + widths[action.name] > right - 40 and left > row.left:
                break
            places.append((action, left))
            left, shown = left + widths[action.name] + GAP, shown + 1
        if is_crowded:
            turn = partial(setattr, self, "_first", shown % len(choices))
            more = UiAction("more", "", turn, "m", icon="right", tip=Tip("More choices (M)"))
            button(gui, FRect(right - 34, row.top, 32, row.height), more)
        for action in actions:
            if action.key and not action.refusal and all(action is not each for each, _ in places):
                gui.bind(action.act, action.key)
        for action, x in places:
            if button(gui, FRect(x, row.top, widths[action.name], row.height), action, colour):
                self.hovered = action
                # The tip goes above the bar, so that the question can still be read.
                gui.tip = gui.tip and (gui.tip[0], gui.tip[1].move(0, -30))


def _fitted(gui: Gui, hint: str, room: float) -> str:
    """Without as many of its last parts as must go, so that none is cut off in mid-word."""
    while _SEPARATOR in hint and gui.width_of(hint, SMALL) > room:
        hint = hint.rpartition(_SEPARATOR)[0]
    return hint


def _status(session: Session) -> str:
    if session.playback:
        return session.playback.caption[0]
    if session.pause:
        return session.pause_prompt
    if result := session.seen.state.result:
        return f"{verdict(session.match)}: {result.reason}"
    asked = session.decider
    return f"{player(session.match, asked)}: thinking…" if asked else ""
