"""A column of labelled values that scrolls. What is typed takes effect at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.editor.data import Data, put
from game.editor.schema import FieldSpec, FieldType, fields_of
from game.editor.session import EditSession
from game.engine.errors import InvalidInputError
from game.formats.problems import Where
from game.ui.app import App
from game.ui.editor.dialogs import draw_flag
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Control, Sheet, Tip
from game.ui.toolkit.drop_down import DropDown, MenuItem
from game.ui.toolkit.row_list import draw_row, draw_scroll_bar
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import Action, button, heading

Setter = Callable[[Data, Any], Data]
"""From the data and a new value to the data with it. It raises if the value will not do."""
Offers = Callable[[FRect, Callable[[str], object]], object]
"""Lists what could be typed, beside a rectangle, and passes on what is picked."""

_ROW, _GAP, _LABEL = 28, 4, 104
_TEXT = theme.SMALL + 1
_LONGEST = 4000


def setting(where: Where, usual: Any = None) -> Setter:
    """The usual value is left out of the file."""
    return lambda data, value: put(data, where, None if value == usual else value)


def shown(value: Any) -> str:
    """
    >>> shown([10, 20.5]), shown(None)
    ('10, 20.5', '')
    """
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "" if value is None else str(value)


def worded(value: Any) -> str:
    return "None" if value is None else str(value).replace("_", " ").capitalize()


class Form:
    def __init__(self, app: App, session: EditSession) -> None:
        self.app, self.session = app, session
        self.scroll = 0.0
        self._sheet, self._rect, self._y = app.sheet, FRect(), 0.0
        self._height = 0.0
        self._fields: dict[str, TextField] = {}
        self._refusal = ("", "")
        """The field whose text will not do, and why."""
        self._focus = ""

    def begin(self, sheet: Sheet, rect: FRect) -> None:
        self.scroll = max(min(self.scroll, self._height - rect.height), 0)
        sheet.add(Control("form", rect, scroll=lambda by: self._go(self.scroll - by * 2 * _ROW)))
        if self._height > rect.height:
            bar = rect.move(9, 0)
            draw_scroll_bar(sheet, "form", bar, self.scroll, rect.height, self._height, self._go)
        self._sheet, self._rect, self._y = sheet, rect, rect.top - self.scroll
        self._fields = {name: each for name, each in self._fields.items() if name == sheet.focus}

    def end(self) -> None:
        self._height, sheet = self._y + self.scroll - self._rect.top, self._sheet
        focused = sheet.named(sheet.focus)
        if focused and sheet.focus != self._focus and self._rect.contains(focused.rect):
            # So that the keyboard always has a next row to go to.
            inner = self._rect.inflate(0, -4 * _ROW)
            self.scroll += focused.rect.top - focused.rect.clamp(inner).top
        self._focus = sheet.focus

    def title(self, text: str, colour: theme.Colour = theme.TEXT) -> None:
        if row := self._row(26):
            self._sheet.text(text, row.midleft, theme.LARGE, colour, bold=True, room=row.width)

    def heading(self, text: str) -> None:
        if row := self._row(24):
            heading(self._sheet, text, (row.left, row.bottom - 8))

    def note(self, text: str, colour: theme.Colour = theme.DIM) -> None:
        for line in self._sheet.wrap(text, self._rect.width, theme.SMALL) if text else ():
            if row := self._row(theme.SMALL * LEADING, 0):
                self._sheet.text(line, row.midleft, theme.SMALL, colour)
        self._y += _GAP

    def buttons(self, *actions: Action) -> None:
        if actions and (row := self._row(_ROW + 2)):
            width = (row.width + _GAP) / len(actions)
            for index, action in enumerate(actions):
                place = FRect(row.left + index * width, row.top, width - _GAP, row.height)
                button(self._sheet, place, action)

    def menu(self, name: str, label: str, menu_items: Sequence[MenuItem]) -> None:
        """A button that drops a list."""
        anchor = FRect(self._rect.left, self._y, self._rect.width, _ROW + 2)
        self.buttons(Action(name, label, partial(self.drop, anchor, menu_items)))

    def link(self, name: str, title: str, note: str, act: Callable[[], object]) -> None:
        if row := self._row(_ROW, 2):
            sheet = self._sheet
            draw_row(sheet, Control(name, row, act), ground=theme.RAISED)
            sheet.icon("right", (row.right - 11, row.centery), 10, theme.FAINT)
            at, room = (row.right - 22, row.centery), row.width / 2 - 16
            used = sheet.text(note, at, theme.TINY, theme.DIM, align=1, room=room)
            sheet.text(title, (row.left + 9, row.centery), _TEXT, room=row.width - used - 38)

    def opener(
        self,
        label: str,
        value: str,
        act: Callable[[FRect], object],
        name: str = "",
        tip: Tip | None = None,
        is_marked: bool = False,
    ) -> None:
        """A value that is changed by picking from a list."""
        if place := self._labelled(label, tip, is_marked):
            sheet, control = (
                self._sheet,
                Control(f"set {name or label}", place, partial(act, place), tip=tip),
            )
            sheet.box(place, theme.RAISED, 6, theme.GOLD if sheet.add(control) else theme.LINE)
            sheet.text(value, (place.left + 9, place.centery), _TEXT, room=place.width - 30)
            _chevron(sheet, place.right - 13, place.centery)

    def choice(
        self,
        label: str,
        options: Mapping[Any, str],
        value: Any,
        choose: Callable[[Any], object],
        name: str = "",
        tip: Tip | None = None,
        is_marked: bool = False,
    ) -> None:
        menu_items = [
            MenuItem(words, partial(choose, each), each == value) for each, words in options.items()
        ]
        now = options.get(value, shown(value))
        self.opener(label, now, lambda place: self.drop(place, menu_items), name, tip, is_marked)

    def flag(
        self,
        label: str,
        value: bool,
        choose: Callable[[bool], object],
        name: str = "",
        tip: Tip | None = None,
        is_marked: bool = False,
    ) -> None:
        if row := self._row(_ROW - 2):
            control = Control(f"set {name or label}", row, partial(choose, not value), tip=tip)
            draw_flag(self._sheet, control, label, value, theme.GOLD if is_marked else theme.DIM)

    def text(
        self,
        label: str,
        value: str,
        setter: Setter,
        name: str = "",
        placeholder: str = "",
        offers: Offers | None = None,
        is_marked: bool = False,
    ) -> None:
        name = f"set {name or label}"
        if place := self._labelled(label, None, is_marked, 52 if offers else _LABEL):
            if offers:
                place.width -= _ROW + 2
                side, pick = (
                    FRect(place.right + 2, place.top, _ROW, _ROW),
                    self.setter(label, setter),
                )
                button(self._sheet, side, Action(f"offer {name}", "", partial(offers, side, pick)))
                _chevron(self._sheet, *side.center)
            field = self._typed(name, label, value, setter)
            field.draw(self._sheet, place, placeholder)
            if self._sheet.focus == name and self._sheet.width_of(field.text) > place.width - 18:
                self.note(field.text, theme.TEXT)
        self._complain(name)

    def field(
        self,
        field: FieldSpec,
        value: Any,
        setter: Setter,
        name: str = "",
        label: str = "",
        tip: Tip | None = None,
        is_marked: bool = False,
        choices: Iterable[Any] = (),
    ) -> None:
        """Whatever suits the field's type."""
        label, choices = label or field.label, [*choices] or [*field.choices]
        name, choose = name or label, self.setter(label, setter)

        def typed(data: Data, text: str) -> Data:
            return setter(data, field.read(text))

        if field.value_type is FieldType.FLAG:
            self.flag(label, bool(value), choose, name, tip, is_marked)
        elif choices and field.value_type is not FieldType.LIST:
            options = {each: worded(each) for each in [None] * field.is_optional + choices}
            self.choice(label, options, value, choose, name, tip, is_marked)
        elif field.value_type is FieldType.NUMBER:
            self._number(f"set {name}", label, value, typed, tip, is_marked)
        else:
            if field.value_type is FieldType.LIST and field.is_optional:
                # Such a list stands for all when it is left out, and for none when it is empty.
                def choose_all(is_all: bool) -> None:
                    choose(None if is_all else [])

                every = f"All {label.lower()}"
                self.flag(every, value is None, choose_all, f"all {name}", tip, is_marked)
                if value is None:
                    return
            offers = partial(self._offer_more, value, choices) if choices else None
            self.text(label, shown(value), typed, name, offers=offers, is_marked=is_marked)

    def record(
        self,
        kind: type,
        values: Data,
        setter: Callable[[Where], Setter],
        own: Data,
        keys: Iterable[str] = (),
        choices: Mapping[str, Iterable[Any]] | None = None,
        under: Where = (),
    ) -> None:
        """`own` holds what the draft itself gives, which is marked."""
        fields = [fields_of(kind)[key] for key in keys or fields_of(kind)]
        for each in sorted(fields, key=lambda each: each.value_type is FieldType.RECORD):
            where, value = (*under, each.key), values.get(each.key)
            if each.value_type is FieldType.RECORD:
                self.heading(each.label)
                self.record(each.inner, value or {}, setter, own.get(each.key, {}), under=where)
            elif each.value_type is not FieldType.RECORDS:
                name, listed = ".".join(map(str, where)), (choices or {}).get(each.key, ())
                self.field(
                    each, value, setter(where), name, is_marked=each.key in own, choices=listed
                )

    def setter(self, label: str, setter: Setter) -> Callable[[Any], object]:
        return lambda value: self.session.commit(label, setter(self.session.data, value))

    def drop(self, anchor: FRect, menu_items: Sequence[MenuItem]) -> None:
        self.app.push(DropDown(self.app, anchor, menu_items))

    def _offer_more(
        self, value: list[Any], choices: list[Any], anchor: FRect, pick: Callable[[str], object]
    ) -> None:
        menu_items = [
            MenuItem(f"Add {each}", partial(pick, shown([*value, each]))) for each in choices
        ]
        for index, each in enumerate(value):
            menu_items.append(
                MenuItem(f"Remove {each}", partial(pick, shown(value[:index] + value[index + 1 :])))
            )
        self.drop(anchor, menu_items)

    def _number(
        self, name: str, label: str, value: Any, typed: Setter, tip: Tip | None, is_marked: bool
    ) -> None:
        def step(by: int) -> None:
            try:
                self.session.commit(
                    label, typed(self.session.data, str((value or 0) + by)), run=name
                )
            except InvalidInputError as error:
                self.app.notify(str(error))

        if place := self._labelled(label, tip, is_marked, self._rect.width - 124):
            for by, icon, left in ((-1, "minus", place.left), (1, "plus", place.right - 26)):
                action = Action(f"{icon} {name[4:]}", "", partial(step, by), icon=icon)
                button(self._sheet, FRect(left, place.top, 26, _ROW), action)
            field = self._typed(name, label, shown(value), typed)
            field.draw(self._sheet, place.inflate(-56, 0), tip=tip)
        self._complain(name)

    def _typed(self, name: str, label: str, text: str, setter: Setter) -> TextField:
        def change(text: str) -> None:
            self._refusal = ("", "")
            try:
                self.session.amend(label, lambda data: setter(data, text), field)
            except InvalidInputError as error:
                self._refusal = name, str(error)
                self.session.amend(label, lambda data: data, field)

        field = self._fields.setdefault(name, TextField(name, text, change, _LONGEST))
        return field

    def _complain(self, name: str) -> None:
        if self._refusal[0] == name == self._sheet.focus:
            self.note(self._refusal[1], theme.BAD)
        elif self._refusal[0] == name:
            self.app.notify(f"{self._refusal[1]}. It is left as it was.")
            self._refusal = ("", "")

    def _labelled(
        self, label: str, tip: Tip | None, is_marked: bool, width: float = _LABEL
    ) -> FRect | None:
        """Draws the label, and gives the room beside it."""
        if not (row := self._row(_ROW)):
            return None
        sheet, ink = self._sheet, theme.GOLD if is_marked else theme.DIM
        width = min(max(width, sheet.width_of(label, _TEXT) + 10), row.width - 110)
        sheet.add(Control(f"about {label}", FRect(row.topleft, (width, _ROW)), tip=tip))
        sheet.text(label, row.midleft, _TEXT, ink, room=width - 6)
        return FRect(row.left + width, row.top, row.width - width, _ROW)

    def _row(self, height: float, gap: float = _GAP) -> FRect | None:
        """None if it is not wholly in view."""
        row = FRect(self._rect.left, self._y, self._rect.width, height)
        self._y += height + gap
        return row if self._rect.inflate(2, 2).contains(row) else None

    def _go(self, scroll: float) -> None:
        self.scroll = scroll


def _chevron(sheet: Sheet, x: float, y: float) -> None:
    sheet.polygon([(x - 4, y - 2), (x + 4, y - 2), (x, y + 3)], theme.DIM)
