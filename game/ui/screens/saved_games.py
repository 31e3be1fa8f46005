"""The save browser: a list with thumbnails, and the chosen save beside it."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.sides import Side
from game.files import saves, shelf
from game.files.autosave import is_autosave
from game.files.folders import saves_folder
from game.lab.battle_figures import player
from game.ui import theme
from game.ui.app import App
from game.ui.controls import Control, Sheet, Tip
from game.ui.row_list import RowList, draw_row
from game.ui.save_cards import Card, card_of, draw_thumbnail
from game.ui.screens.dialogs import Confirm, Dialog
from game.ui.screens.replay import ReplayScreen
from game.ui.theme import DIM, FAINT, SMALL, TINY
from game.ui.widgets import Action, button

_ROWS, _PITCH = 6, 82
_LIST = 560
_DOUBLE_CLICK = 0.4


class SavedGames(Dialog):
    def __init__(self, app: App, play: Callable[[saves.Match], None]) -> None:
        super().__init__(app)
        self._play = play
        self._paths = shelf.saved_games()
        self._list = RowList("saves", _PITCH)
        self._chosen = 0
        self._clicked_at = -1.0

    def update(self, seconds: float) -> bool:
        """The clock stops in an idle window, so it is kept awake to time a double click."""
        return self.app.now < self._clicked_at + _DOUBLE_CLICK

    def draw(self, sheet: Sheet) -> None:
        room = self.frame(sheet, "Saved games", 1040, _ROWS * _PITCH + 48)
        rows = FRect(room.topleft, (_LIST, _ROWS * _PITCH))
        for index, row in self._list.rows(sheet, rows, len(self._paths)):
            self._draw_row(sheet, row, index)
        if self._paths:
            beside = FRect(rows.right + 24, room.top, room.width - _LIST - 24, rows.height - 6)
            self._draw_chosen(sheet, beside, card_of(self._paths[self._chosen]))
        else:
            words = "There are no saved games yet. Each battle is saved as you play it."
            sheet.text(words, (room.centerx, rows.centery), colour=DIM, align=0.5)
        far = len(self._paths)
        steps = {
            "up": -1,
            "down": 1,
            "page up": -_ROWS,
            "page down": _ROWS,
            "home": -far,
            "end": far,
        }
        for key, step in steps.items():
            sheet.bind(partial(self._step, step), key)
        sheet.text(str(saves_folder()), (room.left, room.bottom - 19), SMALL, FAINT, room=880)
        self.close_button(sheet, room)

    def _draw_row(self, sheet: Sheet, row: FRect, index: int) -> None:
        card = card_of(self._paths[index])
        control = Control(f"save {card.path.name}", row, partial(self._pick, index))
        draw_row(sheet, control, index == self._chosen)
        draw_thumbnail(sheet, card, FRect(row.left + 6, row.top + 6, 96, row.height - 12))
        left, right = row.left + 116, row.right - 14
        room = right - left - sheet.text(card.when, (right, row.top + 19), SMALL, DIM, align=1)
        sheet.text(card.title, (left, row.top + 19), bold=True, room=room - 12)
        colour = DIM if card.glance else theme.BAD
        sheet.text(card.status, (left, row.top + 40), SMALL, colour, room=right - left)
        name = "Autosave" if is_autosave(card.path) else card.path.stem
        name = f"Example: {name}" if _is_example(card) else name
        sheet.text(name, (left, row.top + 59), TINY, FAINT, room=right - left)

    def _draw_chosen(self, sheet: Sheet, rect: FRect, card: Card) -> None:
        if glance := card.glance:
            draw_thumbnail(sheet, card, FRect(rect.topleft, (rect.width, 304)))
            for side, y in zip(Side, (rect.top + 328, rect.top + 354), strict=True):
                who = f"{player(glance, side)}: {glance.state.mission.forces[side].name}"
                colour, points = theme.side_colour(side), f"{glance.state.score[side]:g}"
                sheet.text(who, (rect.left, y), colour=colour, bold=True, room=rect.width - 60)
                sheet.text(points, (rect.right, y), theme.LARGE, colour, bold=True, align=1)
            for words, y, ink in ((glance.summary.status, 384, DIM), (card.path.name, 406, FAINT)):
                sheet.text(words, (rect.left, rect.top + y), SMALL, ink, room=rect.width)
        else:
            sheet.paragraph(card.problem, rect.topleft, rect.width, colour=theme.BAD, most=20)
        kept = "An example cannot be deleted." * _is_example(card)
        label, tip = "Open" if card.is_over else "Play", Tip("Delete (Del)")
        broken = "" if card.glance else card.status
        actions = (
            Action("open", label, self._open, "return", refusal=broken, is_main=True),
            Action("replay", "Replay", self._replay, "r", refusal=broken),
            Action("delete", "", self._ask_to_delete, "delete", "", kept, tip, "bin"),
        )
        left, wide = rect.left, (rect.width - 60) / 2
        for action, width in zip(actions, (wide, wide, 44), strict=True):
            button(sheet, FRect(left, rect.bottom - 44, width, 44), action)
            left += width + 8

    def _step(self, by: int) -> None:
        self._chosen = max(min(self._chosen + by, len(self._paths) - 1), 0)
        self._list.reveal(self._chosen)
        self.app.focus = ""

    def _pick(self, index: int) -> None:
        is_again = index == self._chosen and self.update(0)
        self._chosen, self._clicked_at, self.app.focus = index, self.app.now, ""
        if is_again or not card_of(self._paths[index]).glance:
            self._open()

    def _open(self) -> None:
        self._play(saves.load(self._paths[self._chosen]))

    def _replay(self) -> None:
        self.app.push(ReplayScreen(self.app, saves.load(self._paths[self._chosen]), self._play))

    def _ask_to_delete(self) -> None:
        card = card_of(self._paths[self._chosen])
        text = f"{card.title}, in the file {card.path.name}, will be gone for good."
        self.app.push(Confirm(self.app, "Delete this save?", text, "Delete", self._delete))

    def _delete(self) -> None:
        shelf.delete(self._paths[self._chosen])
        del self._paths[self._chosen]
        self._step(0)


def _is_example(card: Card) -> bool:
    return card.path.parent != saves_folder()
