"""The editor's first screen, which offers a new draft, unsaved work and the existing files."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.editor import recovery
from game.editor.draft import Draft
from game.editor.scenario_edits import new_map, new_scenario
from game.engine.ruleset import Ruleset
from game.formats.folders import BOARDS, SCENARIOS, own_folder
from game.formats.lengths import Verbatim
from game.formats.library import bundled, own_files
from game.games import rulesets
from game.scenarios.name_clashes import name_clashes
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.editor import saving
from game.ui.editor.screen import Editor, open_draft
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.file_chooser import PICTURES, choose_file
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import UiAction, back_button, button, heading

_WIDTH, _BUTTON_WIDTH = 1040, 480
_NEW_TABLES = {"ground": ((48, 36), "grass"), "space": ((60, 40), "space")}


class _FileRow(NamedTuple):
    title: str
    note: str = ""
    open: Callable[[], object] | None = None
    """None for a heading."""
    discard: Callable[[], object] | None = None


@loading.saying("Opening the editor")
def open_editor(app: App, draft: Draft | None, to_import: Path | None = None) -> None:
    app.push(EditorHome(app))
    if draft:
        open_draft(app, draft)
    elif to_import:
        app.on_drop(to_import)


@loading.saying("Opening the editor")
def edit(app: App, path: Path) -> None:
    """Open a file in the editor that is open already, or in a new one."""
    draft = Draft.open(path)
    if editor := next((each for each in app.screens if isinstance(each, Editor)), None):
        app.back_to(editor)
        editor.replace_with(draft)
    else:
        open_draft(app, draft)


class EditorHome(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._list = RowList("files", 34, 3)
        self._rows: list[_FileRow] | None = None
        """A cache, which is cleared by anything that could change the files."""

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        room = FRect(gui.area.centerx - _WIDTH / 2, 36, _WIDTH, gui.area.height - 72)
        gui.text("Editor", (room.left, room.top + 12), theme.TITLE, bold=True)
        heading(gui, "A new scenario", (room.left, room.top + 66))
        place = FRect(room.left, room.top + 82, _BUTTON_WIDTH, 52)
        for key, game in enumerate(rulesets().values(), start=1):
            name, new = f"new {game.name}", partial(self._new, game)
            button(gui, place, UiAction(name, game.title, new, str(key), game.tagline))
            place.y += 58
        heading(gui, "Or", (room.left, place.top + 16))
        about = "Terrain alone, for a quick battle in any game"
        button(gui, place.move(0, 32), UiAction("new map", "A new map", self._new, "m", about))
        choose = partial(choose_file, self.app, own_folder(SCENARIOS), self.drop_file)
        about = "A scenario, or a Snapfire, Universal VTT or Tiled map"
        open_file = UiAction("open", "Open or import a file…", choose, "o", about)
        button(gui, place.move(0, 90), open_file)
        back_button(gui, (room.left, room.bottom - 44), 44, self.app.pop)
        left = place.right + 48
        self._draw_files(gui, FRect(left, room.top + 48, room.right - left, room.height - 48))

    def _draw_files(self, gui: Gui, rect: FRect) -> None:
        rows = self._rows = self._list_rows() if self._rows is None else self._rows
        if newest := next((each.open for each in rows if each.discard), None):
            gui.bind(newest, "return")
        for index, place in self._list.rows(gui, rect, range(len(rows))):
            row, y = rows[index], place.centery
            if not row.open:
                heading(gui, row.title, (place.left, y + 3))
                continue
            if row.discard:
                place.width -= 38
                tip = Tip("Throw it away")
                discard = UiAction(f"forget {index}", "", row.discard, tip=tip, icon="bin")
                button(gui, FRect(place.right + 4, place.top, 34, place.height), discard)
            name = f"{'recover' if row.discard else row.note} {row.title}"
            draw_row(gui, Control(name, place, row.open), bool(row.discard))
            used = gui.text(row.note, (place.right - 12, y), theme.SMALL, theme.DIM, align=1)
            gui.text(Verbatim(row.title), (place.left + 12, y), room=place.width - used - 36)

    def _list_rows(self) -> list[_FileRow]:
        clashes = name_clashes()

        def unsaved(draft: Draft, when: datetime) -> _FileRow:
            edit, discard = partial(self._edit, draft), partial(self._discard, draft)
            return _FileRow(draft.title, f"{when:%d %b, %H:%M}", edit, discard)

        def saved(path: Path, kind: str) -> _FileRow:
            note = "its name is taken" if path in clashes else kind
            return _FileRow(path.stem, note, partial(self.drop_file, path))

        lost = [unsaved(*each) for each in recovery.unsaved_work(Draft)]
        groups = {"Work that was not saved": lost}
        for title, listing in (("Yours", own_files), ("Bundled, to start from", bundled)):
            kinds = (("scenario", listing(SCENARIOS)), ("map", listing(BOARDS)))
            groups[title] = [saved(path, kind) for kind, files in kinds for path in files.values()]
        return [row for title, rows in groups.items() if rows for row in (_FileRow(title), *rows)]

    def _new(self, game: Ruleset | None = None) -> None:
        data = new_map(*_NEW_TABLES[game.setting if game else "ground"])
        self._edit(Draft.new(new_scenario(game, data["map"]) if game else data))

    def drop_file(self, path: Path) -> None:
        if path.suffix.lower() in PICTURES:
            self._edit(Draft.new(new_map(*_NEW_TABLES["ground"]))).drop_file(path)
        else:
            self._edit(Draft.open(path))

    def _edit(self, draft: Draft) -> Editor:
        self._rows = None
        return open_draft(self.app, draft)

    def _discard(self, draft: Draft) -> None:
        saving.throw_away(self.app, draft, partial(setattr, self, "_rows", None))
