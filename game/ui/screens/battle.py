"""The battle: the table, and the panels round it."""

from functools import partial

import pygame
from pygame import FRect

from game.engine.position import Position, waiting
from game.engine.questions import Window
from game.files.saves import Match
from game.files.shelf import save_as_new
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.board.view import TableView
from game.ui.controls import Control, Sheet, Tip, key_name
from game.ui.panels import prompt_bar, unit_card
from game.ui.panels.log import Log, Row, shown_rows
from game.ui.panels.stack import draw_listing, draw_stack, roll_call
from game.ui.panels.top_bar import draw_top_bar
from game.ui.screens.dialogs import Help, Options, Settings
from game.ui.screens.result import ResultDialog
from game.ui.screens.saved_games import SavedGames
from game.ui.sitting import Sitting
from game.ui.theme import PAD
from game.ui.tools import tool_for
from game.ui.widgets import Action

_TOP, _SIDE, _FRAME = 42, 276, 4


class BattleScreen(Screen):
    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self.sitting = Sitting(match)
        self.table = TableView(self.sitting)
        self._prompt = prompt_bar.PromptBar()
        self._log = Log()
        self._asked: Position | None = None
        self._roll_call: dict[str, list[str]] = {}
        self._has_shown_result = self.sitting.is_over

    def update(self, seconds: float) -> bool:
        sitting = self.sitting
        is_busy = sitting.update(seconds, self.app.preferences.speed)
        if sitting.warning:
            self.app.on_error(sitting.warning)
            sitting.warning = ""
        elif sitting.is_over and not self._has_shown_result:
            self._show_result()
        self._has_shown_result = sitting.is_over
        event = sitting.playback.event
        if event and event.unit and (unit := sitting.state.unit(event.unit)).on_table:
            self.table.camera.reveal(unit.centre)
        return self.table.backdrop.update(seconds) or is_busy

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and key_name(event) == "o":
            self.table.is_peeking = event.type == pygame.KEYDOWN
        elif mouse := self.app.mouse:
            self.table.handle(event, mouse, not self.app.sheet.at(mouse))

    def close(self) -> None:
        self.sitting.close()

    def draw(self, sheet: Sheet) -> None:
        self._follow_question()
        sitting, table, whole = self.sitting, self.table, sheet.area
        area = FRect(0, _TOP, whole.width - _SIDE, whole.height - _TOP)
        bar = FRect(
            area.left + 10, area.bottom - prompt_bar.HEIGHT - 10, area.width - 20, prompt_bar.HEIGHT
        )
        table.camera.look_through(
            FRect(area.left + 4, area.top, area.width - 8, bar.top - area.top)
        )
        rows, hovered, logged = shown_rows(sitting), self._prompt.hovered, self._log.hovered
        marked = (hovered.unit,) if hovered else (logged.unit, logged.target) if logged else ()

        table.bind_keys(sheet)
        sheet.bind(self._back, "escape")
        sheet.bind(self._save, "ctrl+s")
        table.draw(
            sheet, area, [row.event for row in rows], hovered, marked, self.app.preferences.names
        )
        draw_top_bar(sheet, FRect(0, 0, whole.width, _TOP), sitting, self._top_buttons())
        self._draw_side(sheet, FRect(area.right, _TOP, _SIDE, area.height), rows)
        self._prompt.draw(sheet, bar, sitting, table.tool, self._idle_buttons())
        if question := sitting.question:
            width = sheet.px(_FRAME)
            pygame.draw.rect(
                sheet.surface, theme.side_colour(question.side), sheet.surface.get_rect(), width
            )

    def _follow_question(self) -> None:
        question = self.sitting.question
        asked = self.sitting.game.position if question else None
        if asked is not self._asked:
            self._asked = asked
            state = self.sitting.state
            self._roll_call = roll_call(state, question) if isinstance(question, Window) else {}
            self.table.take_up(tool_for(self.sitting, question) if question else None)

    def _draw_side(self, sheet: Sheet, panel: FRect, rows: list[Row]) -> None:
        sitting, state = self.sitting, self.sitting.state.seen_by(None)
        sheet.box(panel, theme.PANEL)
        sheet.add(Control("side panel", panel))
        inner = panel.inflate(-2 * PAD - 4, -2 * PAD)
        unit = self.table.pointed_at or (state.unit(sitting.selected) if sitting.selected else None)
        card = FRect(inner.topleft, (inner.width, unit_card.HEIGHT - PAD))
        unit_card.draw_unit_card(sheet, card, sitting.game.ruleset, state, unit)
        sheet.box(FRect(inner.left, card.bottom + 2, inner.width, 1), theme.LINE)

        def below(y: float) -> FRect:
            return FRect(inner.left, y, inner.width, inner.bottom - y)

        y = draw_stack(sheet, below(card.bottom + 8), waiting(state))
        for title, lines in self._roll_call.items():
            y = draw_listing(sheet, below(y), title, lines)
        self._log.draw(sheet, below(y), rows)

    def _top_buttons(self) -> list[Action]:
        sitting, app = self.sitting, self.app
        no_redo = "" if sitting.game.can_redo else "There is nothing to redo."
        helping = partial(app.push, Help(app, sitting.game.ruleset))
        return [
            Action(
                "undo",
                "",
                sitting.undo,
                "ctrl+z",
                "",
                sitting.undo_refusal,
                Tip("Undo (Ctrl+Z)"),
                "undo",
            ),
            Action("redo", "", sitting.redo, "ctrl+y", "", no_redo, Tip("Redo (Ctrl+Y)"), "redo"),
            Action("help", "", helping, "f1", tip=Tip("Help (F1)"), icon="help"),
            Action("menu", "", self._open_menu, "f10", tip=Tip("Menu (F10)"), icon="menu"),
        ]

    def _idle_buttons(self) -> list[Action]:
        if self.sitting.playback:
            return [Action("skip", "Skip", self.sitting.playback.skip, "escape")]
        return [Action("result", "Result", self._show_result, "return")] * self.sitting.is_over

    def _back(self) -> None:
        """Out of a waypoint, then out of an order that is not yet carried out, then to the menu."""
        sitting, tool = self.sitting, self.table.tool
        if tool and tool.back():
            return
        is_mid_order = tool and tool.question.unit and sitting.undoer is tool.question.side
        if is_mid_order and not sitting.undo_refusal and not sitting.game.practice:
            sitting.undo()
        else:
            self._open_menu()

    def _save(self) -> None:
        self.app.notify(f"Saved as {save_as_new(self.sitting.match).name}")

    def _play(self, match: Match) -> None:
        self.app.back_to_menu()
        self.app.push(BattleScreen(self.app, match))

    def _show_result(self) -> None:
        self.app.push(ResultDialog(self.app, self.sitting.match, self._play))

    def _open_menu(self) -> None:
        app = self.app
        actions = [
            Action("resume", "Resume", app.pop, is_main=True),
            Action("save", "Save", self._save),
            Action("load", "Load a game", lambda: app.push(SavedGames(app, self._play))),
            Action("settings", "Settings", lambda: app.push(Settings(app))),
            Action(
                "leave", "Main menu", app.back_to_menu, detail="The game is saved automatically"
            ),
        ]
        app.push(Options(app, "Paused", actions))
