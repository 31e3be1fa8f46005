"""A dialog that lists things to choose from, each with its description."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.row_list import RowList, draw_row

_WIDTH, _ROW_HEIGHT, _PICTURE_WIDTH = 720, 66, 72


class ChooserItem(NamedTuple):
    name: str
    title: str
    about: str
    act: Callable[[], object]
    note: str = ""
    """A few words at the right, such as a cost."""
    picture: Callable[[Gui, FRect], object] | None = None
    tip: Tip | None = None
    refusal: str = ""
    """Why it cannot be chosen."""

    @staticmethod
    def refused(name: str, title: str, why: str) -> "ChooserItem":
        return ChooserItem(name, title, "", lambda: None, refusal=why)


class Chooser(Dialog):
    def __init__(
        self, app: App, title: str, items: Sequence[ChooserItem], chosen: str = "", footer: str = ""
    ) -> None:
        super().__init__(app)
        self._title, self._items, self._chosen, self._footer = title, items, chosen, footer
        self._list = RowList("entries", _ROW_HEIGHT)
        self._list.reveal(next((n for n, each in enumerate(items) if each.name == chosen), 0))
        self._previous_focus = app.focus

    def names(self) -> Iterable[str]:
        return (item.title for item in self._items)

    def draw(self, gui: Gui) -> None:
        rows = min(len(self._items) or 1, int((gui.area.height - 190) / _ROW_HEIGHT))
        room = self.frame(gui, self._title, _WIDTH, rows * _ROW_HEIGHT + 46)
        listed = FRect(room.topleft, (room.width, rows * _ROW_HEIGHT))
        for number, item in enumerate(self._items[:9], start=1):
            gui.bind(partial(self._choose, item), str(number))
        for index, row in self._list.rows(gui, listed, range(len(self._items))):
            self._draw_item(gui, row, self._items[index], index + 1)
        if not self._items:
            gui.text("There are none yet.", listed.center, colour=theme.DIM, align=0.5)
        at = room.left, room.bottom - 36
        gui.paragraph(self._footer, at, room.width - 144, theme.SMALL, theme.DIM, max_lines=2)
        self.close_button(gui, room)

    def _draw_item(self, gui: Gui, row: FRect, item: ChooserItem, number: int) -> None:
        tip = Tip(item.title, (item.refusal,)) if item.refusal else item.tip
        control = Control(item.name, row, partial(self._choose, item), tip=tip)
        about, ink = (item.refusal, theme.BAD) if item.refusal else (item.about, theme.DIM)
        draw_row(gui, control, item.name == self._chosen, theme.RAISED)
        left = row.left + 34
        if number < 10:  # The first nine have a key.
            at = row.left + 17, row.centery
            gui.text(str(number), at, theme.SMALL, theme.GOLD, bold=True, align=0.5)
        if item.picture:
            item.picture(gui, FRect(left, row.top + 5, _PICTURE_WIDTH, row.height - 10))
            left += _PICTURE_WIDTH + 12
        room = row.right - left - 14
        lines = min(len(gui.wrap(about, room, theme.SMALL)), 2)
        y = row.top + (14 if lines > 1 else 21)
        note = gui.text(item.note, (row.right - 14, y), theme.SMALL, theme.GOLD, align=1)
        gui.text(item.title, (left, y), bold=True, room=room - note - 12)
        gui.paragraph(about, (left, y + 9), room, theme.SMALL, ink, max_lines=2)

    def _choose(self, item: ChooserItem) -> None:
        if item.refusal:
            self.app.notify(item.refusal)
            return
        self.app.pop()
        self.app.focus = self._previous_focus
        item.act()
