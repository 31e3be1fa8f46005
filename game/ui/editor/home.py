"""The way into the editor: something new, work that was never saved, or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pygame
from pygame import FRect

from game.editor import recovery
from game.editor.draft import Draft
from game.editor.scenario_edits import new_map, new_scenario
from game.engine.ruleset import Ruleset
from game.formats.folders import BOARDS, SCENARIOS, own_folder
from game.formats.library import bundled, own_files
from game.games import rulesets
from game.scenarios.name_clashes import name_clashes
from game.ui.app import App, Screen
from game.ui.editor.screen import Editor, open_draft
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Sheet, Tip
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.file_chooser import PICTURES, choose_file
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import Action, button, heading

_WIDTH, _LEFT = 1040, 480
_TABLES = {"ground": ((48, 36), "grass"), "space": ((60, 40), "space")}


class _Row(NamedTuple):
    title: str
    note: str = ""
    open: Callable[[], object] | None = None
    """A heading has none."""
    forget: Callable[[], object] | None = None


def open_editor(app: App, draft: Draft | None, to_import: Path | None = None) -> None:
    app.push(EditorHome(app))
    if draft:
        open_draft(app, draft)
    elif to_import:
        app.on_drop(to_import)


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
        self._rows: list[_Row] | None = None
        """Forgotten whenever something is done that could change the files."""

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))

    def draw(self, sheet: Sheet) -> None:
        app = self.app
        sheet.box(sheet.area, theme.NIGHT)
        room = FRect(sheet.area.centerx - _WIDTH / 2, 36, _WIDTH, sheet.area.height - 72)
        sheet.text("Editor", (room.left, room.top + 12), theme.TITLE, bold=True)
        heading(sheet, "A new scenario", (room.left, room.top + 66))
        place = FRect(room.left, room.top + 82, _LEFT, 52)
        for number, game in enumerate(rulesets().values(), start=1):
            button(
                sheet,
                place,
                Action(
                    f"new {game.name}",
                    game.title,
                    partial(self._begin, game),
                    str(number),
                    game.tagline,
                ),
            )
            place.y += 58
        heading(sheet, "Or", (room.left, place.top + 16))
        choose = partial(choose_file, app, own_folder(SCENARIOS), self._open)
        button(
            sheet,
            place.move(0, 32),
            Action(
                "new map",
                "A new map",
                self._begin,
                "m",
                "Terrain alone, for a quick battle in any game",
            ),
        )
        button(
            sheet,
            place.move(0, 90),
            Action(
                "open",
                "Open or import a file…",
                choose,
                "o",
                "A scenario, or a Snapfire, Universal VTT or Tiled map",
            ),
        )
        button(
            sheet,
            FRect(room.left, room.bottom - 44, 130, 44),
            Action("back", "Back", app.pop, "escape"),
        )
        self._draw_files(
            sheet,
            FRect(room.left + _LEFT + 48, room.top + 48, _WIDTH - _LEFT - 48, room.height - 48),
        )

    def _draw_files(self, sheet: Sheet, rect: FRect) -> None:
        rows = self._rows = self._listed() if self._rows is None else self._rows
        if newest := next((each.open for each in rows if each.forget), None):
            sheet.bind(newest, "return")
        for index, place in self._list.rows(sheet, rect, len(rows)):
            row = rows[index]
            if not row.open:
                heading(sheet, row.title, (place.left, place.centery + 3))
                continue
            if row.forget:
                place.width -= 38
                action = Action(
                    f"forget {index}", "", row.forget, tip=Tip("Throw it away"), icon="bin"
                )
                button(sheet, FRect(place.right + 4, place.top, 34, place.height), action)
            draw_row(
                sheet,
                Control(
                    f"{row.note} {row.title}" if not row.forget else f"recover {row.title}",
                    place,
                    row.open,
                ),
                bool(row.forget),
            )
            used = sheet.text(
                row.note, (place.right - 12, place.centery), theme.SMALL, theme.DIM, align=1
            )
            sheet.text(row.title, (place.left + 12, place.centery), room=place.width - used - 36)

    def _listed(self) -> list[_Row]:
        unsaved = [
            _Row(
                draft.title,
                f"{when:%d %b, %H:%M}",
                partial(self._edit, draft),
                partial(self._forget, draft),
            )
            for draft, when in recovery.unsaved_work()
        ]
        clashes = name_clashes()
        groups = {"Work that was not saved": unsaved}
        for title, listing in (("Yours", own_files), ("Bundled, to start from", bundled)):
            groups[title] = [
                _Row(
                    path.stem,
                    "its name is taken" if path in clashes else kind,
                    partial(self._open, path),
                )
                for kind, folder in (("scenario", SCENARIOS), ("map", BOARDS))
                for path in listing(folder).values()
            ]
        return [row for title, rows in groups.items() if rows for row in (_Row(title), *rows)]

    def _begin(self, game: Ruleset[Any, Any] | None = None) -> None:
        data = new_map(*_TABLES[game.setting if game else "ground"])
        self._edit(Draft.new(new_scenario(game, data["map"]) if game else data))

    def _open(self, path: Path) -> None:
        if path.suffix.lower() in PICTURES:
            self._edit(Draft.new(new_map(*_TABLES["ground"]))).use_file(path)
        else:
            self._edit(Draft.open(path))

    def _edit(self, draft: Draft) -> Editor:
        self._rows = None
        return open_draft(self.app, draft)

    def _forget(self, draft: Draft) -> None:
        def forget() -> None:
            recovery.discard(draft)
            self._rows = None

        text = f"The unsaved changes to {draft.title} will be gone for good."
        self.app.push(Confirm(self.app, "Throw it away?", text, "Throw it away", forget))
