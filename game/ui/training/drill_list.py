"""Choosing a drill: each game's, with the stars that have been won."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from pygame import FRect

from game.engine.names import names_in_state
from game.match.loading import new_match
from game.rules.wording import count
from game.scenarios.loading import Scenario
from game.training.drills import DrillRecord, drill_of, list_drills, most_stars, records
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.board.objectives import draw_objectives
from game.ui.board.table_pictures import preview_scene
from game.ui.board.units import draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import UiAction, back_button, button, heading
from game.ui.training.drill import DrillScreen, solution_action
from game.ui.training.drill_result import draw_stars

_MARGIN, _LIST, _FOOT, _BUTTON = 28, 380, 48, 220
_WORDS = 190  # The room for what is written under the table.


class DrillList(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drills, self._problems = list_drills()
        self._rows: list[str | Scenario] = []
        for title, own in groupby(self._drills, lambda each: each.ruleset.title):
            self._rows += [title, *own]
        self._list = RowList("drills", 42, 4)
        self._records, self._is_stale = records(), False
        self.chosen: Scenario | None = None
        for each in reversed(self._drills):
            if not (self.chosen and self._record(each).wins):
                self._choose(each)

    def names(self) -> Iterable[str]:
        return (name for drill in self._drills for name in names_in_state(drill.state))

    def draw(self, gui: Gui) -> None:
        if self._is_stale and self.app.screens[-1] is self:
            self._records, self._is_stale = records(), False
        area = gui.area.inflate(-2 * _MARGIN, -2 * _MARGIN)
        top, foot = area.top + 44, area.bottom - _FOOT
        gui.box(gui.area, theme.NIGHT)
        width = gui.text("Drills", (area.left, area.top + 16), theme.TITLE, bold=True)
        won = sum(self._record(each).stars for each in self._drills)
        most = sum(most_stars(drill_of(each)) for each in self._drills)
        at = area.left + width + 20, area.top + 20
        gui.text(f"{won} of {most} stars", at, colour=theme.GOLD)
        place = FRect(area.left, top, _LIST, foot - top - 12)
        for entry, row in self._list.rows(gui, place, self._rows):
            self._draw_row(gui, row, entry)
        back_button(gui, (area.left, foot), _FOOT, self.app.pop)
        if self._problems:
            label = f"{count(len(self._problems), 'file')} left out"
            explain = self.app.opener(Message, label, "\n".join(self._problems))
            why = UiAction("problems", label, explain)
            button(gui, FRect(area.left + 138, foot, _LIST - 138, _FOOT), why)
        if not (chosen := self.chosen):
            return
        left = place.right + _MARGIN
        self._draw_brief(gui, FRect(left, area.top, area.right - left, foot - area.top), chosen)
        start = UiAction("start", "Start the drill", self._start, "return", is_main=True)
        button(gui, FRect(area.right - _BUTTON, foot, _BUTTON, _FOOT), start)
        solution = solution_action(self.app, chosen, "s")
        button(gui, FRect(area.right - 2 * _BUTTON - 8, foot, _BUTTON, _FOOT), solution)
        gui.bind(partial(self._step, -1), "up")
        gui.bind(partial(self._step, 1), "down")

    def _draw_row(self, gui: Gui, row: FRect, entry: str | Scenario) -> None:
        if isinstance(entry, str):
            heading(gui, entry, (row.left + 2, row.bottom - 12))
            return
        is_chosen, most = entry is self.chosen, most_stars(drill_of(entry))
        act = self._start if is_chosen else partial(self._choose, entry)
        draw_row(gui, Control(f"drill {entry.name}", row, act), is_chosen)
        stars = row.right - 12 - most * 22
        title, room = entry.state.mission.title, stars - row.left - 24
        gui.text(title, (row.left + 14, row.centery), bold=True, room=room)
        draw_stars(gui, self._record(entry).stars, most, (stars, row.centery), 20)

    def _draw_brief(self, gui: Gui, rect: FRect, scenario: Scenario) -> None:
        state, record, drill = scenario.state, self._record(scenario), drill_of(scenario)
        scene, picture = preview_scene(gui, scenario, rect, _WORDS, side=drill.side)
        with gui.clipped(picture):
            draw_objectives(scene)
            draw_units(scene)
        x, y = rect.left, picture.bottom + 24
        used = gui.text(state.mission.title, (x, y), 22, bold=True, room=rect.width / 2)
        facts = f"You are {drill.side.label}, and have {count(state.rules.turns, 'turn')}."
        if record.attempts:
            facts += f" Passed {record.wins} of {count(record.attempts, 'attempt')}."
        gui.text(facts, (x + used + 18, y + 3), colour=theme.DIM, room=rect.width - used - 18)
        y = gui.paragraph(state.mission.about, (x, y + 20), rect.width, max_lines=2) + 20
        for index, words in enumerate((drill.goal, *(merit.name for merit in drill.merits))):
            across, down = divmod(index, 3)
            left, level = x + across * rect.width / 2, y + down * 26
            gui.icon("star", (left + 8, level), 15, theme.GOLD)
            room = rect.width / (1 if len(drill.merits) < 3 else 2) - 34
            gui.text(words, (left + 26, level), bold=not index, room=room)

    def _record(self, scenario: Scenario) -> DrillRecord:
        return self._records.get(scenario.name, DrillRecord())

    def _choose(self, scenario: Scenario) -> None:
        self.chosen = scenario
        self._list.reveal(next(n for n, row in enumerate(self._rows) if row is scenario))

    def _step(self, by: int) -> None:
        now = next(n for n, each in enumerate(self._drills) if each is self.chosen)
        self._choose(self._drills[(now + by) % len(self._drills)])

    @loading.saying("Setting out the battle")
    def _start(self) -> None:
        assert self.chosen
        self._is_stale = True
        self.app.push(DrillScreen(self.app, new_match(self.chosen)))
