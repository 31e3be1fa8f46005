"""The whole score sheet: each point, what is in hand, and the ways to score."""

from pygame import FRect

from game.engine.mission import Aim
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.reports.mission_summary import describe_length
from game.reports.score_summary import caveats, outlook, why_it_was_won
from game.rules.display import display_of
from game.rules.goals import describe_goal, times_scored
from game.rules.score_sheet import ScoreSheet
from game.ui.app import App
from game.ui.battle.panels.scoreboard import SCORE_KEY
from game.ui.battle.score_lines import HEADING, ROW, draw_score_column, score_rows
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.scrolling import ScrollView

_WIDTH, _GUTTER, _TALLEST, _LEAD, _FOOT = 800, 36, 400, 34, 52
_AT_THE_END = Aim.HOLD, Aim.REACH, Aim.SURVIVE
_IN_HAND = (
    "Points in an outline are in hand: a side would score them if the battle ended with this turn, "
    "and nothing else changed."
)


class ScoreDialog(Dialog):
    def __init__(self, app: App, state: State, sheet: ScoreSheet) -> None:
        super().__init__(app)
        self._sheet, self._view = sheet, ScrollView("score sheet")
        self._rows = {side: score_rows(state, sheet, side) for side in Side}
        self._lead = why_it_was_won(state, sheet) if state.result else outlook(sheet)
        destroyed = " to ".join(f"{sheet.destroyed[side]:.0f}" for side in Side)
        notes = [f"{each}." for each in _standing_rules(Ruleset.of(state), state)]
        notes.append(f"Enemy value destroyed, which breaks a tie: {destroyed}.")
        self._notes = " ".join([_IN_HAND] * (not state.result) + notes + [*caveats(state)])

    def draw(self, gui: Gui) -> None:
        whole = HEADING + ROW * max(map(len, self._rows.values()))
        height, notes = min(whole, _TALLEST), gui.height_of(self._notes, _WIDTH, theme.SMALL, 5)
        room = self.frame(gui, "The score", _WIDTH, _LEAD + height + 12 + notes + _FOOT)
        gui.text(self._lead, (room.left, room.top + 6), colour=theme.GOLD, room=room.width)
        view = FRect(room.left, room.top + _LEAD, room.width, height)
        self._view.draw(gui, view, whole, lambda rect: self._draw_columns(gui, rect))
        at = room.left, view.bottom + 12
        gui.paragraph(self._notes, at, _WIDTH, theme.SMALL, theme.DIM, max_lines=5)
        gui.bind(self.app.pop, SCORE_KEY, "return")
        self.close_button(gui, room)

    def _draw_columns(self, gui: Gui, rect: FRect) -> None:
        place = FRect(rect.topleft, ((rect.width - _GUTTER) / 2, rect.height))
        for side in Side:
            draw_score_column(gui, place, self._sheet, side, self._rows[side])
            place.left = place.right + _GUTTER


def ways_to_score(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    goals = [
        f"{goal.points:g} for {side.label}{' at the end' * (goal.aim in _AT_THE_END)}: "
        + describe_goal(state, goal)
        + (f" ({times} so far)" if (times := times_scored(state, side, goal)) else "")
        for side in Side
        for goal in state.mission.forces[side].goals
    ]
    return *_standing_rules(ruleset, state), *goals, describe_length(state)


def _standing_rules(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    held = ["Each objective held scores a point a turn (G16)"] * bool(state.mission.objectives)
    return *display_of(ruleset).scoring, *held
