"""A tutorial: the battle screen, with a card beside the table and marks on what to click."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from pygame import FRect

from game.bots.bot import HUMAN
from game.engine.answers import React
from game.engine.records import as_key
from game.engine.sides import BySide
from game.match.match import Match
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import load_scenario
from game.scripting.script.terms import find_unit, move_length
from game.training.tutorials import PLAYER_SIDE, TutorialMatch, bundled_tutorials
from game.ui.app import App
from game.ui.battle.panels import prompt_bar
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.carrying import CarryingTool
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.battle.tools.tool import Tool, button_name
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import ButtonMenu
from game.ui.toolkit.widgets import UiAction
from game.ui.training import tutorial_card, tutorial_cues
from game.ui.training.tutorial_session import TutorialSession

_OPPONENT = "recruit"
_PLAYERS = BySide(_OPPONENT, _OPPONENT).having(PLAYER_SIDE, HUMAN)
_NEXT = "next step"


class TutorialScreen(BattleScreen):
    indent = tutorial_card.WIDTH + 10
    session: TutorialSession

    def __init__(self, app: App, match: TutorialMatch, play: Callable[[Match], object]) -> None:
        super().__init__(app, match, TutorialSession(match))
        self._card = tutorial_card.TutorialCard(self.session, self._open_rule)
        self._match, self._tutorial, self._begin = match, match.tutorial, play
        self._has_ended = False
        self._drop_cue = lru_cache(maxsize=1)(
            lambda tool: tutorial_cues.drop_cue(tool, self.session.progress)
        )

    @property
    def cue(self) -> tutorial_cues.Cue | None:
        tool, wanted = self.table.tool, self.session.progress.wanted
        if isinstance(tool, CarryingTool):
            return self._drop_cue(tool)
        leeway = self.session.step.leeway
        return tutorial_cues.cue_for(tool, wanted, leeway) if tool and wanted else None

    @property
    def _done(self) -> tuple[str, ...]:
        """The tutorials that have been completed, counting this one."""
        return tuple(sorted({*self.app.preferences.tutorials_done, self._tutorial.scenario.name}))

    def update(self, seconds: float) -> bool:
        is_busy = super().update(seconds)
        has_ended = self.session.progress.is_finished and not self.session.playback
        had_ended, self._has_ended = self._has_ended, has_ended
        if has_ended and not had_ended:
            self.show_result()
            self.app.prefer(tutorials_done=self._done)
        return is_busy

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        super().draw(gui)
        area, session = self.area, self.session
        height = area.height - prompt_bar.HEIGHT - 30
        card = FRect(area.left + 10, area.top + 10, tutorial_card.WIDTH, height)
        self._card.draw(gui, card)
        if not session.playback:
            self._draw_marks(gui)

    def shows_names(self) -> bool:
        """Always, because the card uses them."""
        return True

    def table_buttons(self) -> list[UiAction]:
        return []

    def set_tool(self, tool: Tool | None) -> None:
        """The odds are those of the step's reaction, and the player slides it to its point."""
        super().set_tool(tool)
        if not (isinstance(tool, ReactingTool) and (wanted := self.session.progress.wanted)):
            return
        tool.favoured = button_name(wanted)
        if isinstance(wanted, React):
            self.session.selected = wanted.unit
            start = tool.question.done
            if (wanted.at - start) * move_length(tool.question.paths) > self.session.step.leeway:
                tool.at = start

    def annotate(self, scene: Scene) -> None:
        """White for what the card mentions, and green for what to click."""
        if self.session.playback:
            return
        for unit in filter(None, (find_unit(scene.state, n) for n in self.session.step.show)):
            if unit.on_table:
                tutorial_cues.draw_unit_frame(scene, unit.id, theme.WHITE)
        if cue := self.cue:
            tutorial_cues.draw_cue(scene, cue)

    def idle_buttons(self) -> list[UiAction]:
        """A card that is only read gets its Next button in the prompt bar, like any answer."""
        session = self.session
        if not session.pause:
            return super().idle_buttons()
        to_come = [each.title for each in session.progress.steps[session.number :]]
        act = self.show_result if session.progress.is_finished else session.go_on
        label, detail = ("Next", to_come[0]) if to_come else ("Finish", "")
        actions = [UiAction(_NEXT, label, act, "return", detail)]
        if rules := session.step.rules:
            read = partial(self._open_rule, rules[0])
            actions.append(UiAction("read on", "Read the rules", read, "f3", ", ".join(rules)))
        return actions

    def menu_actions(self) -> list[UiAction]:
        resume, *rest = super().menu_actions()
        again = UiAction("again", "Start again", lambda: self._begin(self._tutorial.match()))
        return [resume, again, *rest]

    def show_result(self) -> None:
        app, done = self.app, self._done
        actions = [
            UiAction(
                "next tutorial",
                f"Learn {each.subject}",
                partial(self._begin, each.match()),
                "n",
                each.scenario.state.mission.title,
            )
            for each in bundled_tutorials()
            if each.scenario.name not in done
        ][:1]
        if self._battles:
            about = f"The smallest, against the {_OPPONENT}"
            actions.insert(0, UiAction("battle", "Fight a battle", self._fight, "b", about))
        if self.session.seen.question:
            about = f"Against the {_OPPONENT}, with no script"
            actions.insert(0, UiAction("play on", "Play on from here", self._play_on, "p", about))
        actions.append(UiAction("leave", "Main menu", app.back_to_menu, "m"))
        app.push(ButtonMenu(app, "Tutorial complete", actions))

    def _draw_marks(self, gui: Gui) -> None:
        """On the top bar and the prompt bar, as `annotate` does on the table."""
        shown, cue = self.session.step.show, self.cue
        for control in gui.controls:
            if as_key(control.name) in (as_key(f"gauge {name}") for name in shown):
                tutorial_cues.draw_frame(gui, control.rect.inflate(16, -8), theme.WHITE)
        if name := cue.button if cue else _NEXT:
            tutorial_cues.draw_button_frame(gui, name)

    def _play_on(self) -> None:
        self._begin(self._match.played_on(_PLAYERS))

    @property
    def _battles(self) -> tuple[Path, ...]:
        return bundled_of_kind("battle").get(self._match.game.ruleset.name, ())

    def _fight(self) -> None:
        battle = min(map(load_scenario, self._battles), key=lambda each: each.models)
        self._begin(Match.begin(battle, _PLAYERS))
