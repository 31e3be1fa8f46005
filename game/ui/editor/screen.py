"""The editor's main screen: the toolbar, the palette, the viewport and the inspector."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.editor import recovery
from game.editor.background_picture import with_picture
from game.editor.draft import Draft
from game.editor.forces.profiles import profile_name
from game.editor.handles import format_inches
from game.editor.history import UndoStep
from game.editor.mirroring import Symmetry
from game.editor.naming import names_in
from game.editor.review import Diagnostic, review
from game.editor.session import GRIDS, EditSession
from game.engine.names import names_in_profile, names_in_state
from game.engine.ruleset import Ruleset
from game.formats.folders import BOARDS, own_folder
from game.formats.key_paths import put
from game.games import rulesets
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.editor import inspector, palette, saving
from game.ui.editor.dialogs import KeyHelp
from game.ui.editor.forces.photos import use_photo
from game.ui.editor.pages.mission import add_event
from game.ui.editor.pages.page import Page
from game.ui.editor.picture_tools import ScalePictureTool
from game.ui.editor.shortcuts import Shortcuts
from game.ui.editor.viewport import Viewport
from game.ui.manual.screen import ManualScreen
from game.ui.packing import ask_to_pack
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.file_chooser import PICTURES, choose_file
from game.ui.toolkit.widgets import UiAction, button, button_width, following

_TOOLBAR_HEIGHT, _STATUS_HEIGHT = 44, 26
_SNAPPING = "To the terrain's corners and edges, or else to the grid. Hold Alt to stop it."
_MIRRORING = "Terrain, objectives and zones are drawn, changed and deleted in pairs."
_TIPS = {
    "grid": Tip("Snapping", (_SNAPPING,)),
    "mirror": Tip("Mirror", (_MIRRORING,)),
    "save": Tip("Save (Ctrl+S)"),
    "lab": Tip("Test it in the lab", ("Bots play it many times. It asks how many.",)),
    "play": Tip("Play a copy", ("Nothing is saved or changed. F5 comes back.",)),
    "help": Tip("Keys (F1)"),
}


class Editor(Screen):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.session = EditSession(draft, app.notify)
        self.viewport = Viewport(self.session)
        self.diagnostics: list[Diagnostic] = []
        """From the last review that finished, which may be an edit behind."""
        self._review = BackgroundTask(review)
        self._page = Page(app, self.viewport, self.drop_file)
        self._inspector = inspector.Inspector(self._page)
        self._shortcuts = Shortcuts(app, self.viewport, self._inspector)
        self._file_menu = FRect()

    @property
    def unsaved(self) -> str:
        draft = self.session.draft
        offer = " The Editor will offer them again." if self.session.is_stored else ""
        return f"{draft.title} has unsaved changes.{offer}" if draft.is_changed else ""

    def close(self) -> None:
        self.session.close()

    def update(self, seconds: float) -> bool:
        return self.viewport.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        if mouse := self.app.mouse:
            self.viewport.handle(event, mouse, not self.app.gui.at(mouse))

    def drop_file(self, path: Path) -> None:
        """A picture is the open profile's photo, or else goes under the table.

        Anything else is opened in this draft's place.
        """
        page, where = self._page, next(iter(self.session.selection), ())
        if path.suffix.lower() not in PICTURES:
            self.replace_with(Draft.open(path))
        elif self.session.draft.is_scenario and (overrides := page.overrides_at(where)):
            is_profile = where[0] == "profiles"
            name = profile_name(page.definitions, str(where[1])) if is_profile else overrides.source
            use_photo(page, overrides, name, path)
        elif self.session.commit("Lay the picture", with_picture(self.session.preview, path), ()):
            self._inspector.open_tab("table")
            self.viewport.set_tool(ScalePictureTool(self.session, self.app))

    def replace_with(self, draft: Draft) -> None:
        saving.leave(self.app, self.session.draft, partial(open_draft, self.app, draft, self))

    def names(self) -> Iterable[str]:
        draft, preview = self.session.draft, self.session.preview
        yield from (draft.title, *names_in(draft.data), *names_in_state(preview.state))
        for profile in preview.profiles.values():
            yield from names_in_profile(profile)
        if preview.definitions:
            yield from (each.name for each in preview.definitions.abilities.values())

    def draw(self, gui: Gui) -> None:
        whole, found = gui.area, self._review(self.session.preview)
        self.diagnostics = self.diagnostics if found is None else found
        left = FRect(0, _TOOLBAR_HEIGHT, palette.WIDTH, whole.height - _TOOLBAR_HEIGHT)
        right = FRect(whole.right - inspector.WIDTH, _TOOLBAR_HEIGHT, inspector.WIDTH, left.height)
        area = FRect(left.topright, (right.left - left.right, left.height - _STATUS_HEIGHT))
        self._shortcuts.bind(gui)
        self._bind_keys(gui)
        self.viewport.draw(gui, area, found or ())
        self._draw_status_bar(gui, FRect(area.bottomleft, (area.width, _STATUS_HEIGHT)))
        self._page.palette.draw(gui, left)
        self._draw_toolbar(gui, FRect(0, 0, whole.width, _TOOLBAR_HEIGHT))
        self._inspector.draw(gui, right, self.diagnostics, found is not None)
        if self.app.screens[-1] is self and not gui.named(self.app.focus):
            self.app.focus = ""  # The focused row has gone, so keys go to the table again.

    def _bind_keys(self, gui: Gui) -> None:
        app, game = self.app, self.session.preview.ruleset.name
        for item in self._file_items():
            if item.key:
                gui.bind(item.act, item.key)
        gui.bind(lambda: self._inspector.next_problem(self.diagnostics), "f8")
        gui.bind(app.opener(ManualScreen, game), "f2")
        if self.session.draft.is_scenario:
            gui.bind(partial(add_event, self._page), "f7")

    def _draw_toolbar(self, gui: Gui, rect: FRect) -> None:
        draft = self.session.draft
        gui.panel("toolbar", rect)
        gui.box(FRect(0, rect.bottom - 1, rect.width, 1), theme.LINE)
        leave = partial(saving.leave, self.app, draft, self.app.pop)
        close = UiAction("close", "", leave, tip=Tip("Close the editor"), icon="left")
        button(gui, FRect(6, 6, 36, 32), close)
        right = rect.right - 6
        for action in reversed(self._toolbar_buttons()):
            width = button_width(gui, action) if action.label else 36
            place = FRect(right - width, 6, width, 32)
            button(gui, place, action)
            self._file_menu = place if action.name == "file" else self._file_menu
            right -= width + 5
        where = draft.path.name if draft.path else "not in a file of yours yet"
        game = self.session.preview.ruleset.title if draft.is_scenario else "Map"
        note, ink = (" · unsaved changes", theme.GOLD) if draft.is_changed else ("", theme.DIM)
        gui.text(draft.title, (52, 14), bold=True, room=right - 56)
        gui.text(f"{game} · {where}{note}", (52, 32), theme.TINY, ink, room=right - 56)

    def _toolbar_buttons(self) -> list[UiAction]:
        app, session, page, playtester = self.app, self.session, self._page, self._page.playtester
        save = partial(saving.save, app, session.draft, self._warn_of_errors)
        grid = format_inches(session.grid) if session.grid else "off"
        mirror = session.symmetry.value.lower() if session.symmetry else "off"
        buttons = [
            self._history_button("undo", "ctrl+z", self._undo, session.undo_stack),
            self._history_button("redo", "ctrl+y", session.redo, session.redo_stack),
            UiAction("grid", f"Snap: {grid}", self._next_grid, "g"),
            UiAction("mirror", f"Mirror: {mirror}", self._next_mirror, "h"),
            UiAction("file", "File", lambda: page.drop_down(self._file_menu, self._file_items())),
            UiAction("save", "Save", save),
            UiAction("lab", "Test", partial(self._playtest, self._test), "f6"),
            UiAction("play", "Play", partial(self._playtest, playtester.play), "f5", is_main=True),
            UiAction("help", "", app.opener(KeyHelp), "f1", icon="help"),
        ]
        return [replace(each, tip=_TIPS.get(each.name, each.tip)) for each in buttons]

    def _history_button(
        self, name: str, key: str, act: Callable[[], None], steps: Sequence[UndoStep]
    ) -> UiAction:
        def go() -> None:
            self.app.focus = ""
            self.viewport.tool.cancel_drag()
            act()

        return saving.history_action(name, key, go, steps)

    def _file_items(self) -> list[ListItem]:
        app, draft, then = self.app, self.session.draft, self._warn_of_errors
        open_file = partial(choose_file, app, draft.default_path.parent, self.drop_file)
        items = [
            ListItem("Open…", open_file, key="ctrl+o"),
            ListItem("Save", partial(saving.save, app, draft, then), key="ctrl+s"),
            ListItem("Save as…", partial(saving.save_as, app, draft, then), key="f12"),
        ]
        if draft.is_scenario:
            return [
                *items,
                ListItem("Share as a pack…", self._share, key="ctrl+e"),
                ListItem("Use another map…", self._choose_map),
                ListItem("Save the table as a map…", lambda: saving.save_as(app, draft.as_map())),
            ]
        return items + [
            ListItem(f"Make a scenario on it: {game.title}", partial(self._make_scenario, game))
            for game in rulesets().values()
        ]

    def _choose_map(self) -> None:
        def use(path: Path) -> None:
            table = Draft.open(path).as_map().data["map"]
            self.session.commit("Use another map", put(self.session.data, ("map",), table), ())

        choose_file(self.app, own_folder(BOARDS), use)

    def _make_scenario(self, game: Ruleset) -> None:
        def go() -> None:
            open_draft(self.app, self.session.draft.as_scenario(game), instead_of=self)

        draft = self.session.draft
        if draft.path and draft.is_changed:
            saving.leave(self.app, draft, go)
        else:
            recovery.discard(draft)  # The new scenario holds all of this draft.
            go()

    def _playtest(self, begin: Callable[[], None]) -> None:
        if errors := [each for each in review(self.session.preview) if each.is_error]:
            self._inspector.go_to(errors[0])
            self.app.notify(f"It cannot be played yet. {errors[0].text}")
        else:
            self.viewport.tool.cancel_drag()
            begin()

    def _test(self) -> None:
        self._page.playtester.test([each.text for each in review(self.session.preview)])

    def _share(self) -> None:
        """A pack is made from the file, so that is saved first."""
        draft = self.session.draft

        def pack() -> None:
            assert draft.path
            ask_to_pack(self.app, draft.path)

        if draft.path and not draft.is_changed:
            pack()
        else:
            saving.save(self.app, draft, pack)

    def _undo(self) -> None:
        if not self.viewport.tool.undo_click():
            self.session.undo()

    def _warn_of_errors(self) -> None:
        if any(each.is_error for each in review(self.session.preview)):
            self.app.notify("Saved. It cannot be played until the problems in red are mended.")

    def _next_grid(self) -> None:
        self.session.grid = following(GRIDS, self.session.grid)

    def _next_mirror(self) -> None:
        self.session.symmetry = following([None, *Symmetry], self.session.symmetry)

    def _draw_status_bar(self, gui: Gui, rect: FRect) -> None:
        pointer = self.viewport.pointer
        gui.panel("status bar", rect, theme.NIGHT)
        place = "{:.1f}, {:.1f}".format(*pointer.at) if pointer else ""
        gui.text(place, (rect.right - 12, rect.centery), theme.SMALL, theme.FAINT, align=1)
        hint = "" if self.viewport.overlays.instrument else self.viewport.tool.hint(pointer)
        at = rect.left + 12, rect.centery
        gui.text(hint, at, theme.SMALL + 1, theme.DIM, room=rect.width - 100)


@loading.saying("Opening the editor")
def open_draft(app: App, draft: Draft, instead_of: Editor | None = None) -> Editor:
    """Open an editor on it, and offer any changes to its file that were left unsaved."""
    editor = Editor(app, draft)
    if instead_of:
        app.back_to(instead_of)
        app.pop()
    app.push(editor)
    saving.offer_recovery(app, draft, partial(open_draft, app, instead_of=editor))
    return editor
