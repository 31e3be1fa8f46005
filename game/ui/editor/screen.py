"""The editor: tools on the left, the table in the middle and the inspector on the right."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from game.editor import recovery
from game.editor.background_picture import with_picture
from game.editor.data import put
from game.editor.draft import Draft
from game.editor.handles import format_inches
from game.editor.mirroring import Symmetry
from game.editor.review import Diagnostic, review
from game.editor.session import GRIDS, EditSession
from game.engine.errors import SnapfireError
from game.engine.ruleset import Ruleset
from game.formats.folders import BOARDS, own_folder
from game.games import rulesets
from game.ui.app import App, Screen
from game.ui.editor import inspector, palette, saving
from game.ui.editor.dialogs import KeyHelp
from game.ui.editor.form import Form
from game.ui.editor.pages.page import Page
from game.ui.editor.picture_tools import ScalePictureTool
from game.ui.editor.playtest import Playtester
from game.ui.editor.shortcuts import Shortcuts
from game.ui.editor.viewport import Viewport
from game.ui.manual.screen import Reference
from game.ui.toolkit import theme
from game.ui.toolkit.background import Errand
from game.ui.toolkit.controls import Control, Sheet, Tip
from game.ui.toolkit.dialogs import Options
from game.ui.toolkit.drop_down import DropDown, MenuItem
from game.ui.toolkit.file_chooser import PICTURES, choose_file
from game.ui.toolkit.widgets import Action, button, button_width

_TOP, _FOOT = 44, 26


class Editor(Screen):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.session = session = EditSession(draft, app.notify)
        self.viewport = Viewport(session)
        self.diagnostics: list[Diagnostic] = []
        """The last that were worked out, which may be a change behind."""
        self._review = Errand(review)
        self._palette = palette.Palette(app, self.viewport)
        self._playtester = Playtester(app, session)
        self._page = Page(
            Form(app, session), self.viewport, self._palette, self._playtester, self.use_file
        )
        self._inspector = inspector.Inspector(self._page)
        self._keys = Shortcuts(app, self._page, self._inspector)
        self._file_menu = FRect()

    @property
    def unsaved(self) -> str:
        kept = " The Editor will offer them again." * self.session.is_stored
        return (
            f"{self.session.draft.title} has unsaved changes.{kept}" * self.session.draft.is_changed
        )

    def close(self) -> None:
        with suppress(SnapfireError):
            recovery.store_if_missing(self.session.draft)

    def update(self, seconds: float) -> bool:
        return self.viewport.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.use_file(Path(event.file))
        elif mouse := self.app.mouse:
            self.viewport.handle(event, mouse, not self.app.sheet.at(mouse))

    def use_file(self, path: Path) -> None:
        """A picture goes under the table. Anything else is opened in this draft's place."""
        if path.suffix.lower() not in PICTURES:
            self.replace_with(Draft.open(path))
        elif self.session.commit("Lay the picture", with_picture(self.session.preview, path), ()):
            self._inspector.open_tab("table")
            self.viewport.set_tool(ScalePictureTool(self.session, self.app))

    def replace_with(self, draft: Draft) -> None:
        saving.leave(self.app, self.session.draft, partial(open_draft, self.app, draft, self))

    def draw(self, sheet: Sheet) -> None:
        whole, found = sheet.area, self._review(self.session.preview)
        self.diagnostics = self.diagnostics if found is None else found
        left = FRect(0, _TOP, palette.WIDTH, whole.height - _TOP)
        right = FRect(whole.right - inspector.WIDTH, _TOP, inspector.WIDTH, left.height)
        area = FRect(left.right, _TOP, right.left - left.right, left.height - _FOOT)
        self._keys.bind(sheet)
        self._bind_keys(sheet)
        self.viewport.draw(sheet, area, found or ())
        self._draw_foot(sheet, FRect(area.bottomleft, (area.width, _FOOT)))
        self._palette.draw(sheet, left)
        self._draw_top(sheet, FRect(0, 0, whole.width, _TOP))
        self._inspector.draw(sheet, right, self.diagnostics, found is not None)
        if self.app.screens[-1] is self and not sheet.named(self.app.focus):
            self.app.focus = ""  # Its row has gone, so the keys are the table's again.

    def _bind_keys(self, sheet: Sheet) -> None:
        for item in self._file_items():
            if item.key:
                sheet.bind(item.act, item.key)
        sheet.bind(lambda: self._inspector.next_problem(self.diagnostics), "f8")
        sheet.bind(
            lambda: self.app.push(Reference(self.app, self.session.preview.ruleset.name)), "f2"
        )

    def _draw_top(self, sheet: Sheet, rect: FRect) -> None:
        draft = self.session.draft
        sheet.box(rect, theme.PANEL)
        sheet.box(FRect(0, rect.bottom - 1, rect.width, 1), theme.LINE)
        sheet.add(Control("top", rect))
        close = partial(saving.leave, self.app, draft, self.app.pop)
        button(
            sheet,
            FRect(6, 6, 36, 32),
            Action("close", "", close, tip=Tip("Close the editor"), icon="left"),
        )
        right = rect.right - 6
        for action in reversed(self._top_buttons()):
            width = button_width(sheet, action) if action.label else 36
            place = FRect(right - width, 6, width, 32)
            button(sheet, place, action)
            self._file_menu = place if action.name == "file" else self._file_menu
            right -= width + 5
        where = draft.path.name if draft.path else "not in a file of yours yet"
        game = self.session.preview.ruleset.title if draft.is_scenario else "Map"
        state = f"{game} · {where}" + " · unsaved changes" * draft.is_changed
        sheet.text(draft.title, (52, 14), bold=True, room=right - 56)
        sheet.text(
            state,
            (52, 32),
            theme.TINY,
            theme.GOLD if draft.is_changed else theme.DIM,
            room=right - 56,
        )

    def _top_buttons(self) -> list[Action]:
        app, session = self.app, self.session

        def step(name: str, key: str, act: Callable[[], None], what: str) -> Action:
            def go() -> None:
                app.focus = ""
                self.viewport.tool.cancel_drag()
                act()

            tip, refusal = (
                Tip(f"{name.capitalize()}: {what} ({key.title()})"),
                f"There is nothing to {name}.",
            )
            return Action(name, "", go, key, refusal="" if what else refusal, tip=tip, icon=name)

        done, undone = (
            steps[-1].name if steps else "" for steps in (session.undo_stack, session.redo_stack)
        )
        grid = Tip(
            "Snapping",
            ("To the terrain's corners and edges, or else to the grid. Hold Alt to stop it.",),
        )
        mirror = Tip(
            "Mirror",
            ("Terrain, objectives and zones are drawn, changed and deleted in pairs.",),
        )
        play = Tip("Play a copy", ("Nothing is saved or changed. F5 comes back.",))
        lab = Tip("Test it in the lab", ("Bots play it many times. Esc comes back.",))
        return [
            step("undo", "ctrl+z", self._undo, done),
            step("redo", "ctrl+y", session.redo, undone),
            Action(
                "grid",
                f"Snap: {format_inches(session.grid) if session.grid else 'off'}",
                self._next_grid,
                "g",
                tip=grid,
            ),
            Action(
                "mirror",
                f"Mirror: {session.symmetry.value.lower() if session.symmetry else 'off'}",
                self._next_mirror,
                "h",
                tip=mirror,
            ),
            Action(
                "file", "File", lambda: app.push(DropDown(app, self._file_menu, self._file_items()))
            ),
            Action(
                "save",
                "Save",
                partial(saving.save, app, session.draft, self._saved),
                tip=Tip("Save (Ctrl+S)"),
            ),
            Action("lab", "Test", partial(self._try, self._playtester.test), "f6", tip=lab),
            Action(
                "play",
                "Play",
                partial(self._try, self._playtester.play),
                "f5",
                tip=play,
                is_main=True,
            ),
            Action(
                "help", "", lambda: app.push(KeyHelp(app)), "f1", tip=Tip("Keys (F1)"), icon="help"
            ),
        ]

    def _file_items(self) -> list[MenuItem]:
        app, draft = self.app, self.session.draft
        menu_items = [
            MenuItem(
                "Open…",
                lambda: choose_file(app, draft.usual_path.parent, self.use_file),
                key="ctrl+o",
            ),
            MenuItem("Save", partial(saving.save, app, draft, self._saved), key="ctrl+s"),
            MenuItem("Save as…", partial(saving.save_as, app, draft, self._saved), key="f12"),
        ]
        if draft.is_scenario:
            return [
                *menu_items,
                MenuItem(
                    "Use another map…", lambda: choose_file(app, own_folder(BOARDS), self._use_map)
                ),
                MenuItem(
                    "Save the table as a map…", lambda: saving.save_as(app, draft.table_alone())
                ),
            ]
        return menu_items + [
            MenuItem(f"Make a scenario on it: {game.title}", partial(self._make_scenario, game))
            for game in rulesets().values()
        ]

    def _use_map(self, path: Path) -> None:
        table = Draft.open(path).table_alone().data["map"]
        self.session.commit("Use another map", put(self.session.data, ("map",), table), ())

    def _make_scenario(self, game: Ruleset[Any, Any]) -> None:
        def go() -> None:
            open_draft(self.app, self.session.draft.as_scenario(game), instead_of=self)

        draft = self.session.draft
        if draft.path and draft.is_changed:
            saving.leave(self.app, draft, go)
        else:
            recovery.discard(draft)  # The scenario holds all that it did.
            go()

    def _try(self, begin: Callable[[], None]) -> None:
        if fatal := [each for each in review(self.session.preview) if each.is_error]:
            self._inspector.go_to(fatal[0])
            self.app.notify(f"It cannot be played yet. {fatal[0].text}")
        else:
            self.viewport.tool.cancel_drag()
            begin()

    def _undo(self) -> None:
        if not self.viewport.tool.undo_click():
            self.session.undo()

    def _saved(self) -> None:
        if any(each.is_error for each in review(self.session.preview)):
            self.app.notify("Saved. It cannot be played until the problems in red are mended.")

    def _next_grid(self) -> None:
        self.session.grid = GRIDS[(GRIDS.index(self.session.grid) + 1) % len(GRIDS)]

    def _next_mirror(self) -> None:
        ways = [None, *Symmetry]
        self.session.symmetry = ways[(ways.index(self.session.symmetry) + 1) % len(ways)]

    def _draw_foot(self, sheet: Sheet, rect: FRect) -> None:
        pointer = self.viewport.pointer
        sheet.box(rect, theme.NIGHT)
        sheet.add(Control("foot", rect))
        place = "{:.1f}, {:.1f}".format(*pointer.at) if pointer else ""
        sheet.text(place, (rect.right - 12, rect.centery), theme.SMALL, theme.FAINT, align=1)
        hint = "" if self.viewport.overlays.instrument else self.viewport.tool.hint(pointer)
        sheet.text(
            hint, (rect.left + 12, rect.centery), theme.SMALL + 1, theme.DIM, room=rect.width - 100
        )


def open_draft(app: App, draft: Draft, instead_of: Editor | None = None) -> Editor:
    """If changes to its file were left unsaved, by a crash for one, they are offered."""

    def recover(lost: Draft) -> None:
        open_draft(app, lost, instead_of=editor)

    editor = Editor(app, draft)
    if instead_of:
        app.back_to(instead_of)
        app.pop()
    app.push(editor)
    if not draft.is_changed and (lost := recovery.unsaved_changes(draft)):
        take, when = partial(recover, lost.draft), f"From {lost.when:%d %b, %H:%M}"
        actions = [
            Action("recover", "Bring them back", take, "return", when, is_main=True),
            Action("cancel", "Use the file as it is", app.pop, "escape"),
        ]
        app.push(Options(app, "It has unsaved changes", actions))
    return editor
