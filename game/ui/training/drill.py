"""The drill screen: a battle with its goal and merits on show, and a key to try again."""

from dataclasses import replace

from pygame import FRect

from game.engine.state import State
from game.match.loading import new_match
from game.match.match import Match
from game.scenarios.loading import Scenario
from game.training import drills
from game.training.drill_solutions import keep_as_solution, solve
from game.ui import loading
from game.ui.app import App
from game.ui.battle.mission_dialog import OTHER_MISSION_KEY
from game.ui.battle.screen import BattleScreen
from game.ui.board.overlays import GUTTER
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.widgets import UiAction, button
from game.ui.training.drill_result import DrillResult, draw_merit

_BUTTON = 122


class DrillScreen(BattleScreen):
    headroom = 52
    is_temporary = True
    mission_key = OTHER_MISSION_KEY  # Its advice has the usual one.
    hint_tip = Tip("Hint (H)", (*BattleScreen.hint_tip.lines, "The attempt then sets no record."))

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app, match)
        self._drill = drills.drill_of(match)
        self._unrecorded = "it did not begin at the start" if _has_begun(match) else ""
        self._has_seen_solution = False
        self._ending: State | None = None
        """How the attempt first ended. Undoing and ending it again is not a new attempt."""
        self._note = ""

    def draw(self, gui: Gui) -> None:
        super().draw(gui)
        area = self.area
        strip = FRect(area.left + GUTTER + 10, area.top + 6, area.width - GUTTER - 20, 44)
        gui.panel("drill", strip, radius=8)
        right = strip.right
        for action in reversed(self._buttons()):
            right -= _BUTTON + theme.GAP
            button(gui, FRect(right, strip.top + 6, _BUTTON, 32), action)
        if self._is_coached:
            right -= self._draw_coached(gui, right - 14, strip) + 14
        left, room = strip.left + 14, right - strip.left - 24
        gui.text(self._drill.goal, (left, strip.top + 13), bold=True, room=room)
        # Graded on what has been shown, so that no merit gives away a roll still to be animated.
        merits = drills.grade(self._drill, self.session.state, self.session.told).merits
        for result in merits:
            left += draw_merit(gui, result, (left, strip.top + 32), room / len(merits) - 20) + 20

    def show_result(self) -> None:
        seen, is_first = self.session.seen, self._ending is None
        grade, unrecorded = drills.grade_of(self.session.match), self._why_unrecorded()
        if is_first:
            self._ending = seen.state
            self._note = f"Not recorded: {unrecorded}." if unrecorded else self._against_best(grade)
        note = self._note if seen.state == self._ending else "Not recorded: it had already ended."
        actions = self._result_actions(grade)
        match = self.session.match
        self.app.push(
            DrillResult(self.app, match, self._switch_to, note, actions, self._is_coached)
        )
        if is_first and not unrecorded:
            drills.record_attempt(seen.state.mission.name, grade.stars)

    def menu_actions(self) -> list[UiAction]:
        resume, *others = super().menu_actions()
        return [resume, UiAction("retry", "Try again", self._restart), self._solution(), *others]

    @property
    def _is_coached(self) -> bool:
        return self.session.hint.has_advised or self._has_seen_solution

    def _why_unrecorded(self) -> str:
        if self.session.hint.has_advised:
            return "the coach gave a hint"
        if self._has_seen_solution:
            return "the solution was shown during it"
        return self._unrecorded or drills.why_unrecorded(self.session.match)

    def _against_best(self, grade: drills.Grade) -> str:
        record = drills.records().get(self.session.seen.state.mission.name)
        best = record.stars if record else 0
        if grade.stars > best:
            return "Your best yet."
        return f"Your best is {best} of {drills.most_stars(self._drill)}." if best else ""

    def _draw_coached(self, gui: Gui, right: float, strip: FRect) -> float:
        """Returns its width."""
        gui.text("Coached", (right, strip.top + 13), colour=theme.GOOD, bold=True, align=1)
        return gui.text("sets no record", (right, strip.top + 32), theme.SMALL, theme.DIM, align=1)

    def _buttons(self) -> list[UiAction]:
        title, hint = self.session.seen.state.mission.title, self._drill.hint
        advise = self.app.opener(Message, title, hint)
        again = Tip("Try again", ("From the start, with new dice.",))
        return [
            *[UiAction("advice", "Advice", advise, "i")] * bool(hint),
            UiAction("retry", "Try again", self._restart, "t", tip=again),
        ]

    def _result_actions(self, grade: drills.Grade) -> list[UiAction]:
        app, seen = self.app, self.session.seen
        following = _next_drill(seen.state.mission.name)
        goes_on = bool(following and grade.is_won)
        solution, retry = self._solution("s"), self._restart
        if grade.is_won and not (self._drill.solution.strip() or self._unrecorded):
            solution = UiAction("keep", "Keep as solution", self._keep, "s", "For the drill's file")
        return [
            solution,
            UiAction("see table", "See the table", app.pop, "escape"),
            UiAction("leave", "Leave", self._leave, "m"),
            UiAction(
                "next",
                "Next drill",
                lambda: self._switch_to(new_match(following)) if following else None,
                "return" if goes_on else "n",
                following.state.mission.title if following else "",
                "" if following else "This is the last one.",
                is_main=goes_on,
            ),
            UiAction("retry", "Try again", retry, "t", "With new dice", is_main=not goes_on),
        ]

    def _solution(self, key: str = "") -> UiAction:
        match = self.session.match
        action = solution_action(self.app, match.scenario_from(match.game.start), key)
        if self._ending:
            return action

        def watch() -> None:
            action.act()
            self._has_seen_solution = True

        return replace(action, act=watch, detail="The attempt then sets no record")

    def _keep(self) -> None:
        path = keep_as_solution(self.session.match)
        text = f"Copy the lines of {path} into the [drill] table of the drill's file."
        self.app.push(Message(self.app, "Solution written", text))


def screen_for(app: App, match: Match) -> BattleScreen:
    """A drill that was saved part of the way through goes on as a battle, which can be saved."""
    is_drill = match.drill and not _has_begun(match)
    return (DrillScreen if is_drill else BattleScreen)(app, match)


def _has_begun(match: Match) -> bool:
    return any(entry.is_decision for entry in match.game.history)


def solution_action(app: App, scenario: Scenario, key: str = "") -> UiAction:
    drill = drills.drill_of(scenario)

    @loading.saying("Playing the solution")
    def watch() -> None:
        app.push(screen := ReplayScreen(app, solve(scenario), play_on))
        screen.session.is_playing = True

    def play_on(match: Match) -> None:
        app.back_to_menu()
        app.push(DrillScreen(app, match))

    refusal = "" if drill.solution.strip() else "Its author has given none."
    return UiAction("solution", "Solution", watch, key, "Watch it done", refusal)


def _next_drill(name: str) -> Scenario | None:
    listed = drills.list_drills().scenarios
    names = [each.name for each in listed[:-1]]
    return listed[names.index(name) + 1] if name in names else None
