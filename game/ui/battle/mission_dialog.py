"""The mission on one page: a briefing, the goals, the tasks, the reserves and the ending (M6)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.formats.lengths import Verbatim
from game.reports.mission_summary import (
    ending_section,
    goal_sections,
    reserve_section,
    scoring_section,
    task_section,
)
from game.ui.app import App
from game.ui.battle.mission_page import MissionPage, Prose
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction, button, button_width

MISSION_KEY, OTHER_MISSION_KEY = "i", "f4"

_WIDTH, _TALLEST, _FOOT = 1000, 530, 56


class MissionView(NamedTuple):
    """What somebody at the screen may be told."""

    ruleset: Ruleset
    state: State
    """An observed one."""
    readers: Sequence[Side] = ()
    """The sides whose briefings they may read."""
    messages: Sequence[str] = ()
    private_messages: Sequence[str] = ()
    """For the one reader, of two players who share the screen."""
    is_shared: bool = False
    """The other player may be looking, so what is private stays covered until it is asked for."""
    secrets: State | None = None
    """The reader's own view, if it has a secret objective that `state` lacks."""


def mission_button(open_it: Callable[[], object], key: str = MISSION_KEY) -> UiAction:
    about = "The briefing, the goals, the tasks, the reserves, and how the battle ends."
    return UiAction(
        "mission", "", open_it, key, tip=Tip(f"Mission ({key.upper()})", (about,)), icon="flag"
    )


class MissionDialog(Dialog):
    def __init__(self, app: App, view: MissionView) -> None:
        super().__init__(app)
        self._view = view
        forces = view.state.mission.forces
        has_private = view.private_messages or any(forces[s].briefing for s in view.readers)
        has_secret = view.secrets and view.ruleset.secret_goals(view.secrets)
        self._cover(view.is_shared and bool(has_private or has_secret))

    def draw(self, gui: Gui) -> None:
        state = self._view.state
        height = min(self._page.height(gui, _WIDTH), _TALLEST)
        room = self.frame(gui, state.mission.title, _WIDTH, height + _FOOT)
        self._page.draw(gui, FRect(room.topleft, (_WIDTH, height)))
        if state.has_fog and state.turn and not state.result:
            words = "An unknown unit may have done more than is shown here."
            gui.text(words, (room.left, room.bottom - 19), theme.SMALL, theme.DIM)
        gui.bind(self.app.pop, MISSION_KEY, OTHER_MISSION_KEY)
        right = room.right
        for action in self._actions():
            width = max(button_width(gui, action), 130)
            button(gui, FRect(right - width, room.bottom - 38, width, 38), action)
            right -= width + 8

    def _actions(self) -> list[UiAction]:
        if not self._is_covered:
            return [UiAction("close", "Close", self.app.pop, "return", is_main=True)]
        label, read = f"Read it as {self._view.readers[0].label}", partial(self._cover, False)
        return [
            UiAction("read briefing", label, read, "return", is_main=True),
            UiAction("close", "Close", self.app.pop, "escape"),
        ]

    def _cover(self, is_covered: bool) -> None:
        view, state = self._view, self._view.state
        self._is_covered = is_covered
        goals = goal_sections(view.ruleset, state, None if is_covered else view.secrets)
        about = Prose("The battle", [*filter(None, [state.mission.about])], theme.DIM)
        told = self._covering() if is_covered else self._private()
        self._page = MissionPage(
            [*(told or [about]), *goals],
            [
                task_section(state),
                reserve_section(state),
                scoring_section(view.ruleset, state),
                ending_section(state),
            ],
            last=Prose("Messages, the newest first", view.messages[::-1]),
        )

    def _covering(self) -> list[Prose]:
        side = self._view.readers[0]
        words = f"For {side.label} only. Ask {side.other.label} to look away, and then press Enter."
        return [Prose(f"{side.label}'s briefing", [words], theme.GOLD)]

    def _private(self) -> list[Prose]:
        view, forces = self._view, self._view.state.mission.forces
        told = [
            Prose(f"{side.label}'s briefing", [Verbatim(forces[side].briefing.strip())])
            for side in view.readers
            if forces[side].briefing
        ]
        private = Prose("Private messages, the newest first", view.private_messages[::-1])
        return told + [private] * bool(private.paragraphs)
