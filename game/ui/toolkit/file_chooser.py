"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.engine.errors import InvalidInputError
from game.formats.folders import BOARDS, SCENARIOS, folder_name, own_folder
from game.formats.lengths import Verbatim
from game.formats.library import opened
from game.formats.packs.unpacking import SUFFIX as PACK
from game.formats.pictures import SUFFIXES, pixels
from game.importers.detection import FOREIGN_SUFFIXES
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Confirm, Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button

PICTURES = frozenset({*SUFFIXES.values(), ".jpeg"})
_SUFFIX = ".toml"
_TABLES = SCENARIOS, BOARDS
_WIDTH, _SIDEBAR, _ROW_HEIGHT, _ROWS = 780, 180, 30, 11
_FORBIDDEN = frozenset('<>:"|?*')  # In names on Windows, where the file may be sent.


def choose_picture(app: App, use: Callable[[Path], object]) -> None:
    """It opens where the last one came from, if that folder is still there."""

    def take(path: Path) -> None:
        app.prefer(picture_folder=str(path.absolute().parent))
        use(path)

    folder = _standard_folders().get("Pictures", Path.home())
    with suppress(OSError):
        if (last := app.preferences.picture_folder) and Path(last).is_dir():
            folder = Path(last)
    app.push(FileChooser(app, "Choose a picture", folder, PICTURES, take))


def choose_file(app: App, folder: Path, use: Callable[[Path], object]) -> None:
    """Another program's map is imported, just as if it had been dropped on the window."""

    def take(path: Path) -> None:
        if not app.on_drop(path):
            use(path)

    suffixes = {_SUFFIX, ".json", *FOREIGN_SUFFIXES}
    app.push(FileChooser(app, "Open a map or a scenario", folder, suffixes, take))


def choose_name(
    app: App,
    default: Path,
    use: Callable[[Path], object],
    suffix: str = _SUFFIX,
    folders: Collection[Path] = _TABLES,
) -> None:
    app.push(FileChooser(app, "Save as", default.parent, {suffix}, use, default.stem, folders))


class FileChooser(Dialog):
    """It saves if it is given a `name` to suggest, and else opens. A full path may be typed."""

    takes_armies = True

    def __init__(
        self,
        app: App,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        use: Callable[[Path], object],
        name: str = "",
        folders: Collection[Path] = _TABLES,
    ) -> None:
        """`folders` are the bundled ones of the kinds of file that are wanted."""
        super().__init__(app)
        self._title, self._use, self._is_saving = title, use, bool(name)
        self._suffixes = {*suffixes, PACK} if _SUFFIX in suffixes and not name else suffixes
        self._name = TextField("file name", name, max_length=1000, submits=True)
        self._list = RowList("files", _ROW_HEIGHT, 2)
        self._listed = {f"Your {folder_name(each)}": own_folder(each) for each in folders}
        ours = self._listed | {f"Bundled {folder_name(each)}": each for each in folders if not name}
        self._places = (ours if _SUFFIX in suffixes else {}) | _standard_folders()
        self._thumbnail = BackgroundTask(_thumbnail)
        self._open_folder(folder)

    def drop_file(self, path: Path) -> None:
        if self._is_saving:
            super().drop_file(path)
        else:
            self._choose(path)

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self._title, _WIDTH, _ROWS * _ROW_HEIGHT + 112)
        gui.focus = self.app.focus = self.app.focus or self._name.name
        left, width = room.left + _SIDEBAR + 12, room.width - _SIDEBAR - 12
        self._name.draw(gui, FRect(left, room.bottom - 38, width - 256, 38), "A name or a path")
        verb = "Save" if self._is_saving else "Open"
        confirm = UiAction("confirm", verb, self._submit, "return", is_main=True)
        cancel = UiAction("cancel", "Cancel", self.app.pop, "escape")
        button(gui, FRect(room.right - 248, room.bottom - 38, 124, 38), confirm)
        button(gui, FRect(room.right - 116, room.bottom - 38, 116, 38), cancel)
        for index, (title, folder) in enumerate(self._places.items()):
            row = FRect(room.left, room.top + index * 34, _SIDEBAR, 32)
            control = Control(f"place {title}", row, partial(self._open_folder, folder))
            draw_row(gui, control, folder == self._folder)
            gui.text(title, (row.left + 12, row.centery), room=row.width - 20)
        up = UiAction("up", "Up", partial(self._open_folder, self._folder.parent))
        button(gui, FRect(left, room.top, 52, 32), up)
        path = _tail(gui, str(self._folder), width - 66)
        gui.text(Verbatim(path), (left + 62, room.top + 16), colour=theme.DIM)
        listed = FRect(left, room.top + 40, width, _ROWS * _ROW_HEIGHT)
        highlighted = self._draw_files(gui, listed)
        if highlighted and highlighted.suffix.lower() in PICTURES:
            place = FRect(room.left, room.bottom - _SIDEBAR, _SIDEBAR, _SIDEBAR)
            if picture := self._thumbnail(highlighted, gui.px(_SIDEBAR)):
                gui.stamp(picture, place.center)
        if self._is_saving and _SUFFIX in self._suffixes:
            words = f"Only files in {' and '.join(self._listed)} appear in the menus."
            if self._folder in self._listed.values():
                words = "Files in this folder appear in the menus."
            gui.text(words, (left, listed.bottom + 16), theme.SMALL, theme.DIM)

    def _draw_files(self, gui: Gui, rect: FRect) -> Path | None:
        """Returns the one under the mouse, or else the one with the focus."""
        highlighted = None
        gui.box(rect.inflate(0, 6), theme.NIGHT, 8)
        if not self._files:
            gui.text("Nothing here.", rect.center, colour=theme.FAINT, align=0.5)
        for (is_file, name), row in self._list.rows(gui, rect.inflate(-6, 0), self._files):
            control = Control(f"file {name}", row, partial(self._click, name))
            is_on = draw_row(gui, control, ground=theme.NIGHT)
            if is_on and (gui.is_hovered(row) or not highlighted):
                highlighted = self._folder / name
            label, colour = (name, theme.TEXT) if is_file else (f"{name}/", theme.GOLD)
            gui.text(
                Verbatim(label), (row.left + 10, row.centery), colour=colour, room=row.width - 16
            )
        return highlighted

    def _open_folder(self, folder: Path) -> None:
        self._folder, self._list.first = Path(os.path.normpath(folder.absolute())), 0
        found = []
        with suppress(OSError), os.scandir(folder) as listed:
            for each in (each for each in listed if not each.name.startswith(".")):
                with suppress(OSError):
                    if each.is_dir() or Path(each.name).suffix.lower() in self._suffixes:
                        found.append((not each.is_dir(), each.name))
        self._files = sorted(found, key=lambda each: (each[0], each[1].casefold()))

    def _click(self, name: str) -> None:
        if self._is_saving and (True, name) in self._files:
            self._name.text = name
        else:
            self._choose(self._folder / name)

    def _submit(self) -> None:
        if not (typed := self._name.text.strip().strip('"')):
            self.app.notify("Type a name, or click a file.")
            return
        try:
            path = self._folder / Path(typed).expanduser()
            default = min(self._suffixes) if self._is_saving else _SUFFIX
            lacks_suffix = default in self._suffixes and path.suffix.lower() != default
            if path.is_dir():
                self._name.text = ""
            elif lacks_suffix and (self._is_saving or not path.exists()):
                path = path.with_name(path.name + default)
            self._choose(path)
        except (OSError, RuntimeError, ValueError):
            self.app.notify(f"{typed} cannot be a file's name.")

    def _choose(self, path: Path) -> None:
        if path.is_dir():
            self._open_folder(path)
        elif self._is_saving and (marks := _FORBIDDEN.intersection(path.name)):
            self.app.notify(f"A file's name cannot hold {' or '.join(sorted(marks))}")
        elif self._is_saving and path.exists():
            text = f"There is a {path.name} there already."
            replace = partial(self.app.pop_then, self._use, path)
            self.app.push(Confirm(self.app, "Replace it?", text, "Replace it", replace))
        elif self._is_saving or path.exists():
            self.app.pop_then(self._use, path if self._is_saving else opened(path))
        else:
            self.app.notify(f"There is no {path}")


def _thumbnail(picture: Path, longest: int) -> pygame.Surface | None:
    try:
        return pygame.image.frombytes(*pixels(picture, longest), "RGBA")
    except InvalidInputError:
        return None


def _standard_folders() -> dict[str, Path]:
    inner = (Path.home() / name for name in ("Desktop", "Documents", "Downloads", "Pictures"))
    existing = {each.name: each for each in inner if each.is_dir()}
    return {"Home": Path.home(), **existing, "Current folder": Path.cwd()}


def _tail(gui: Gui, text: str, room: float) -> str:
    """As much of the end of a path as fits."""
    cuts = (f"…{text[start:]}" if start else text for start in range(len(text)))
    return next((each for each in cuts if gui.width_of(each) <= room), "…")
