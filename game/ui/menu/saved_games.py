"""The save browser: a list with thumbnails, and the chosen save beside it."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.engine.names import names_in_state
from game.engine.sides import Side
from game.formats.folders import saves_folder
from game.formats.lengths import Verbatim
from game.match import save_folder, saves
from game.match.autosave import is_autosave
from game.match.match import Match
from game.reports.battle_summary import force_beside, player
from game.rules.wording import count
from game.ui import loading
from game.ui.app import App
from game.ui.menu.save_cards import SaveCard, card_of, draw_thumbnail
from game.ui.menu.save_filter import SaveFilter
from game.ui.packing import ask_to_pack
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.dialogs import Confirm, Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, FAINT, SMALL, TINY
from game.ui.toolkit.widgets import UiAction, button

_ROWS, _PITCH = 6, 82
_LIST, _BAR, _TICK = 590, 44, 34
_DOUBLE_CLICK = 0.4
_PACK_TIP = Tip("Share as a pack", ("One file, with its pictures. Like a save, it holds secrets.",))


class SavedGames(Dialog):
    def __init__(self, app: App, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self._play = play
        self._all = tuple(save_folder.saved_games())
        self._paths = list(self._all)
        """Those on show."""
        self._own = {path for path in self._all if not _is_example(path)}
        self._ticked: set[Path] = set()
        self._filter = SaveFilter(self._search_again)
        self._is_searching = False
        self._list = RowList("saves", _PITCH)
        self._chosen = 0
        self._clicked_at = -1.0

    def update(self, seconds: float) -> bool:
        """The clock stops in an idle window, so it is kept awake to time a double click."""
        return self.app.now < self._clicked_at + _DOUBLE_CLICK

    def names(self) -> Iterable[str]:
        chosen = self._paths[self._chosen : self._chosen + 1]
        for card in map(card_of, chosen):
            yield from (card.title, card.path.stem)
            yield from names_in_state(card.preview.state) if card.preview else ()

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "Saved games", 1040, _BAR + _ROWS * _PITCH + 48)
        if self._is_searching and (found := self._filter.found(self._all)) is not None:
            self._paths, self._is_searching = found, False
        self._filter.draw(gui, FRect(room.topleft, (room.width, _BAR - 10)))
        rows = FRect(room.left, room.top + _BAR, _LIST, _ROWS * _PITCH)
        for index, row in self._list.rows(gui, rows, range(len(self._paths))):
            self._draw_row(gui, row, index)
        if self._paths:
            beside = FRect(rows.right + 24, rows.top, room.width - _LIST - 24, rows.height - 6)
            self._draw_chosen(gui, beside, card_of(self._paths[self._chosen]))
        else:
            words = "There are no saved games yet. Each battle is saved as you play it."
            if self._all:
                words = "Searching…" if self._is_searching else "No save fits."
            gui.text(words, (room.centerx, rows.centery), colour=DIM, align=0.5)
        steps = ("up", "down", 1), ("page up", "page down", _ROWS), ("home", "end", len(self._all))
        for back, onward, step in steps:
            gui.bind(partial(self._step, -step), back)
            gui.bind(partial(self._step, step), onward)
        gui.bind(self._find, "ctrl+f")
        self._draw_foot(gui, FRect(room.left, room.bottom - 38, room.width - 146, 38))
        self.close_button(gui, room)

    def _draw_foot(self, gui: Gui, rect: FRect) -> None:
        own = self._own.intersection(self._paths)
        label = "Tick none" if own and self._ticked == own else "Tick all"
        tick = partial(self._tick_only, set() if self._ticked == own else own)
        tip = Tip("To delete several at once", ("Space ticks one.",))
        refusal = "" if own else "None of your saves is on show."
        action = UiAction("tick all", label, tick, "ctrl+a", refusal=refusal, tip=tip)
        button(gui, FRect(rect.topleft, (150, rect.height)), action)
        words = f"{len(self._paths)} of " if len(self._paths) < len(self._all) else ""
        words += count(len(self._all), "save")
        words += f", {len(self._ticked)} ticked" if self._ticked else ""
        left = rect.left + 166
        left += gui.text(words, (left, rect.centery), SMALL) + 16
        gui.text(
            Verbatim(saves_folder()), (left, rect.centery), SMALL, FAINT, room=rect.right - left
        )

    def _draw_row(self, gui: Gui, row: FRect, index: int) -> None:
        card = card_of(self._paths[index])
        if not _is_example(card.path):
            self._draw_tick(gui, FRect(row.left + 4, row.centery - 10, 20, 20), card.path)
        row = FRect(row.left + _TICK, row.top, row.width - _TICK, row.height)
        control = Control(f"save {card.path.name}", row, partial(self._pick, index))
        draw_row(gui, control, index == self._chosen)
        draw_thumbnail(gui, card, FRect(row.left + 6, row.top + 6, 96, row.height - 12))
        left, right = row.left + 116, row.right - 14
        room = right - left - gui.text(card.when, (right, row.top + 19), SMALL, DIM, align=1)
        gui.text(Verbatim(card.title), (left, row.top + 19), bold=True, room=room - 12)
        colour = DIM if card.preview else theme.BAD
        gui.text(Verbatim(card.status), (left, row.top + 40), SMALL, colour, room=right - left)
        name = "Autosave" if is_autosave(card.path) else card.path.stem
        name = f"Example: {name}" if _is_example(card.path) else name
        if card.preview:
            name += "  ·  " + " v ".join(player(card.preview, side) for side in Side)
        gui.text(Verbatim(name), (left, row.top + 59), TINY, FAINT, room=right - left)

    def _draw_tick(self, gui: Gui, box: FRect, path: Path) -> None:
        is_ticked = path in self._ticked
        control = Control(f"tick {path.name}", box.inflate(12, 40), partial(self._tick, path))
        edge = theme.GOLD if gui.add(control) or is_ticked else FAINT
        gui.box(box, theme.GOLD if is_ticked else theme.NIGHT, 4, edge)
        if is_ticked:
            gui.icon("check", box.center, 14, theme.NIGHT)

    def _draw_chosen(self, gui: Gui, rect: FRect, card: SaveCard) -> None:
        if preview := card.preview:
            draw_thumbnail(gui, card, FRect(rect.topleft, (rect.width, 304)))
            for side, y in zip(Side, (rect.top + 328, rect.top + 354), strict=True):
                who = ": ".join(filter(None, (player(preview, side), force_beside(preview, side))))
                colour, points = theme.side_colour(side), f"{preview.state.score[side]:g}"
                draw_side_name(gui, side, (rect.left, y), words=Verbatim(who), room=rect.width - 60)
                gui.text(points, (rect.right, y), theme.LARGE, colour, bold=True, align=1)
            status = preview.sides.convert(preview.summary.status)
            for words, y, ink in ((status, 384, DIM), (card.path.name, 406, FAINT)):
                gui.text(words, (rect.left, rect.top + y), SMALL, ink, room=rect.width)
        else:
            gui.paragraph(card.problem, rect.topleft, rect.width, colour=theme.BAD, max_lines=20)
        gui.bind(partial(self._tick, card.path), "space")
        kept = "An example cannot be deleted." * (_is_example(card.path) and not self._ticked)
        label = "Open" if card.is_over else "Play"
        tip = Tip(f"Delete {'those that are ticked' if self._ticked else 'it'} (Del)")
        broken = "" if card.preview else card.status
        actions = (
            UiAction("open", label, self._open, "return", refusal=broken, is_main=True),
            UiAction("replay", "Replay", self._replay, "r", refusal=broken),
            UiAction("pack", "Share", self._pack, "s", refusal=broken, tip=_PACK_TIP),
            UiAction("delete", "", self._ask_to_delete, "delete", "", kept, tip, "bin"),
        )
        left, wide = rect.left, (rect.width - 68) / 3
        for action, width in zip(actions, (wide + 20, wide, wide - 20, 44), strict=True):
            button(gui, FRect(left, rect.bottom - 44, width, 44), action)
            left += width + 8

    def _step(self, by: int) -> None:
        self._chosen = max(min(self._chosen + by, len(self._paths) - 1), 0)
        self._list.reveal(self._chosen)
        self.app.focus = ""

    def _find(self) -> None:
        self.app.focus = self._filter.field.name

    def _search_again(self) -> None:
        """The ticks go too, so that nothing is deleted unseen."""
        self._paths, self._ticked, self._is_searching = [], set(), True
        self._chosen = self._list.first = 0

    def _tick(self, path: Path) -> None:
        if not _is_example(path):
            self._ticked ^= {path}

    def _tick_only(self, paths: set[Path]) -> None:
        self._ticked, self.app.focus = paths, ""

    def _pick(self, index: int) -> None:
        is_again = index == self._chosen and self.update(0)
        self._chosen, self._clicked_at, self.app.focus = index, self.app.now, ""
        if is_again or not card_of(self._paths[index]).preview:
            self._open()

    @loading.saying("Opening the save")
    def _open(self) -> None:
        self._play(saves.load(self._paths[self._chosen]))

    @loading.saying("Opening the replay")
    def _replay(self) -> None:
        self.app.push(ReplayScreen(self.app, saves.load(self._paths[self._chosen]), self._play))

    def _pack(self) -> None:
        path = self._paths[self._chosen]
        stem = save_folder.file_stem(saves.load(path)) if is_autosave(path) else path.stem
        ask_to_pack(self.app, path, stem)

    def _ask_to_delete(self) -> None:
        paths = self._ticked or {self._paths[self._chosen]}
        if len(paths) == 1:
            card, title = card_of(*paths), "Delete this save?"
            text = f"{card.title}, in the file {card.path.name}, will be gone for good."
        else:
            title = f"Delete {len(paths)} saves?"
            text = "All that are ticked will be gone for good."
            if by_hand := sum(not is_autosave(path) for path in paths):
                text += f" You may have saved or named {by_hand} of them yourself."
        self.app.push(Confirm(self.app, title, text, "Delete", partial(self._delete, paths)))

    def _delete(self, paths: set[Path]) -> None:
        gone = set()
        try:
            for path in paths:
                save_folder.delete(path)
                gone.add(path)
        finally:
            self._all = tuple(path for path in self._all if path not in gone)
            self._paths = [path for path in self._paths if path not in gone]
            self._ticked = self._ticked - gone
            self._step(0)


def _is_example(path: Path) -> bool:
    return path.parent != saves_folder()
