"""A form of a draft's labelled values. An edit is committed as soon as it is typed."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import ceil, floor
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from pygame import FRect
from typing_extensions import TypeVar

from game.editor.history import DraftSession
from game.editor.schema import FieldSpec, FieldType, fields_of
from game.editor.session import EditSession
from game.engine.errors import InvalidInputError
from game.formats.key_paths import Data, put
from game.formats.lengths import LengthUnit, Verbatim, rounded
from game.formats.problems import KeyPath
from game.ui.app import App
from game.ui.editor.dialogs import draw_flag
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.form_layout import ROW, ROW_TEXT, FormLayout
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button

Setter = Callable[[Data, Any], Data]
"""Returns the data with a new value set. Raises InvalidInputError if that is not valid."""
Suggest = Callable[[FRect, Callable[[str], object]], object]
"""Opens a list of suggestions beside a rectangle, and passes the chosen one to the callback."""

S = TypeVar("S", bound=DraftSession[Any, Any], default=EditSession)

_LABEL_WIDTH, _SHORT_LABEL_WIDTH = 104, 52
_NUMBER_WIDTH, _LEAST_VALUE_WIDTH = 124, 110
_LONGEST_TEXT = 4000


class Caption(NamedTuple):
    """A row's label, and what goes with it."""

    label: str
    name: str = ""
    """For the row's controls, if the label is not unique."""
    tip: Tip | None = None
    is_marked: bool = False
    """The draft overrides the usual value, so the label is gold."""
    reset: UiAction | None = None
    """Goes back to the usual value."""
    fault: str = ""
    """What is wrong with the value, which is shown under it."""

    @property
    def key(self) -> str:
        return self.name or self.label

    @property
    def ink(self) -> theme.Colour:
        return theme.GOLD if self.is_marked else theme.DIM


def setting(where: KeyPath, usual: Any = None) -> Setter:
    """A setter for one key. The usual value is left out of the file."""
    return lambda data, value: put(data, where, None if value == usual else value)


def as_text(value: Any) -> str:
    """
    >>> as_text([10, 20.5]), as_text(None)
    ('10, 20.5', '')
    """
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def as_label(value: Any) -> str:
    return "None" if value is None else str(value).replace("_", " ").capitalize()


class PropertyForm(FormLayout, Generic[S]):
    def __init__(self, app: App, session: S) -> None:
        super().__init__(app)
        self.session = session
        self._fields: dict[str, TextField] = {}
        self._error = ("", "")
        """The name of the field whose text is not valid, and the reason."""

    def turn_page(self, scroll: float = 0) -> None:
        super().turn_page(scroll)
        self._fields = {}

    def begin(self, gui: Gui, rect: FRect) -> None:
        super().begin(gui, rect)
        self._fields = {name: each for name, each in self._fields.items() if name == gui.focus}

    def opener(
        self,
        caption: Caption,
        value: str,
        act: Callable[[FRect], object],
        beside: UiAction | None = None,
        label_width: float = _LABEL_WIDTH,
    ) -> None:
        """A value that opens a list or a dialog when it is clicked, and perhaps a small button."""
        if place := self._labelled(caption, label_width):
            place.width -= (ROW + 4) * bool(beside)
            self.value_opener(place, caption, value, act)
            if beside:
                button(self.gui, FRect(place.right + 4, place.top, ROW, ROW), beside)
        self._show_fault(caption)

    def value_opener(
        self, place: FRect, caption: Caption, value: str, act: Callable[[FRect], object]
    ) -> None:
        """As `opener`, in a row that has been laid out already."""
        gui = self.gui
        control = Control(f"set {caption.key}", place, partial(act, place), tip=caption.tip)
        gui.box(place, theme.RAISED, 6, theme.GOLD if gui.add(control) else theme.LINE)
        gui.text(value, (place.left + 9, place.centery), ROW_TEXT, room=place.width - 30)
        _chevron(gui, place.right - 13, place.centery)

    def choice(
        self,
        caption: Caption,
        options: Mapping[Any, str],
        value: Any,
        choose: Callable[[Any], Any],
        beside: UiAction | None = None,
        label_width: float = _LABEL_WIDTH,
    ) -> None:
        items = [ListItem(text, partial(choose, k), k == value) for k, text in options.items()]
        text = next((text for key, text in options.items() if key == value), as_text(value))
        self.opener(caption, text, lambda place: self.drop_down(place, items), beside, label_width)

    def flag(self, caption: Caption, value: bool, choose: Callable[[bool], object]) -> None:
        if row := self._next_cell(ROW - 2):
            toggle = partial(choose, not value)
            control = Control(f"set {caption.key}", row, toggle, tip=caption.tip)
            draw_flag(self.gui, control, caption.label, value, caption.ink)
            self._draw_reset(caption, row.right - 24, row.centery)
        self._show_fault(caption)

    def text(
        self,
        caption: Caption,
        value: str,
        setter: Setter,
        placeholder: str = "",
        suggest: Suggest | None = None,
        is_long: bool = False,
    ) -> None:
        """What outgrows its field is also shown under it, as it is typed or if `is_long`."""
        gui, name = self.gui, f"set {caption.key}"
        width = _SHORT_LABEL_WIDTH if suggest or is_long else _LABEL_WIDTH
        room = self._cell_width - width - 18 - (ROW + 2) * bool(suggest)
        if place := self._labelled(caption, width):
            if suggest:
                place.width -= ROW + 2
                arrow = FRect(place.right + 2, place.top, ROW, ROW)
                act = partial(suggest, arrow, self.committer(caption.label, setter))
                button(gui, arrow, UiAction(f"offer {name}", "", act))
                _chevron(gui, *arrow.center)
            field = self._text_field(name, caption.label, value, setter)
            field.draw(gui, place, placeholder)
            value = field.text
        if (is_long or gui.focus == name) and gui.width_of(value) > room:
            self.note(Verbatim(value), theme.TEXT if gui.focus == name else theme.DIM)
        self._show_fault(caption)

    def field(
        self,
        spec: FieldSpec,
        value: Any,
        setter: Setter,
        caption: Caption | None = None,
        choices: Iterable[Any] = (),
    ) -> None:
        """Whichever kind of row suits the field's type."""
        caption, choices = caption or Caption(spec.label), [*choices] or [*spec.choices]
        choose, is_list = self.committer(caption.label, setter), spec.value_type is FieldType.LIST
        chosen = self.app.preferences.lengths
        if (unit := spec.unit(chosen)) and chosen is not LengthUnit.INCHES:
            label = f"{caption.label.removesuffix(' inches')} ({unit})"
            caption = caption._replace(label=label, name=caption.key)

        def set_text(data: Data, text: str) -> Data:
            return setter(data, spec.parse(text, chosen, value))

        if is_list and spec.is_optional:
            # Such a list means "all" when it is left out, and "none" when it is empty.
            every = Caption(f"All {caption.label.lower()}", f"all {caption.key}", *caption[2:])
            self.flag(every, value is None, lambda is_all: choose(None if is_all else []))
            if value is None:
                return
        if spec.value_type is FieldType.FLAG:
            self.flag(caption, bool(value), choose)
        elif choices and not is_list:
            options = {each: as_label(each) for each in [None] * spec.is_optional + choices}
            self.choice(caption, options, value, choose)
        elif spec.value_type is FieldType.NUMBER:
            place = self._labelled(caption, self._cell_width - _NUMBER_WIDTH)
            self.stepper(place, caption, spec.show(value, chosen), set_text)
        else:
            suggest = partial(self._suggest_entries, value, choices) if choices else None
            self.text(caption, spec.show(value, chosen), set_text, suggest=suggest)

    def record(
        self,
        kind: type,
        values: Data,
        setter_at: Callable[[KeyPath], Setter],
        own: Data,
        keys: Iterable[str] = (),
        choices: Mapping[str, Iterable[Any]] = MappingProxyType({}),
        under: KeyPath = (),
    ) -> None:
        """A row for each of a record's fields. Those that the draft sets, in `own`, are marked."""
        fields = [fields_of(kind)[key] for key in keys or fields_of(kind)]
        for each in sorted(fields, key=lambda each: each.value_type is FieldType.RECORD):
            where, value = (*under, each.key), values.get(each.key)
            if each.value_type is FieldType.RECORD:
                self.heading(each.label)
                self.record(each.inner, value or {}, setter_at, own.get(each.key, {}), under=where)
            elif each.value_type is not FieldType.RECORDS:
                caption = Caption(each.label, ".".join(map(str, where)), is_marked=each.key in own)
                self.field(each, value, setter_at(where), caption, choices.get(each.key, ()))

    def stepper(self, place: FRect | None, caption: Caption, shown: str, set_text: Setter) -> None:
        """A number between a minus and a plus, in a row that has been laid out already."""
        name = f"set {caption.key}"
        # Inches seldom come to whole centimetres, so there the first step is to a whole number.
        is_metric = self.app.preferences.lengths is not LengthUnit.INCHES

        def step(by: int) -> None:
            try:
                number = float(shown or 0)
                stepped = floor(number) + 1 if by > 0 else ceil(number) - 1
                data = set_text(
                    self.session.data, str(stepped if is_metric else rounded(number + by, 6))
                )
                self.session.commit(caption.label, data, merge_key=name)
            except InvalidInputError as error:
                self.app.notify(str(error))
            except (ValueError, OverflowError):  # A file may hold anything there.
                self.app.notify("Type a number.")

        if place:
            for by, icon, left in ((-1, "minus", place.left), (1, "plus", place.right - 26)):
                action = UiAction(f"{icon} {caption.key}", "", partial(step, by), icon=icon)
                button(self.gui, FRect(left, place.top, 26, place.height), action)
                if by < 0:  # So that Tab goes from left to right.
                    field = self._text_field(name, caption.label, shown, set_text)
                    field.draw(self.gui, place.inflate(-56, 0), tip=caption.tip)
        self._show_fault(caption)

    def committer(self, step: str, setter: Setter) -> Callable[[Any], object]:
        """A callback that sets its argument in the draft, as an undo step of this name."""
        return lambda value: self.session.commit(step, setter(self.session.data, value))

    def _suggest_entries(
        self, value: list[Any], choices: list[Any], anchor: FRect, pick: Callable[[str], object]
    ) -> None:
        lists = [(f"Add {each}", [*value, each]) for each in choices]
        lists += [(f"Remove {each}", value[:n] + value[n + 1 :]) for n, each in enumerate(value)]
        self.drop_down(anchor, [ListItem(text, partial(pick, as_text(new))) for text, new in lists])

    def _text_field(self, name: str, label: str, text: str, setter: Setter) -> TextField:
        def change(text: str) -> None:
            self._error = ("", "")
            try:
                self.session.amend(label, lambda data: setter(data, text), field)
            except InvalidInputError as error:
                self._error = name, str(error)
                self.session.amend(label, lambda data: data, field)

        field = self._fields.setdefault(name, TextField(name, text, change, _LONGEST_TEXT))
        return field

    def _show_fault(self, caption: Caption) -> None:
        name, fault = f"set {caption.key}", caption.fault
        if self._error[0] == name == self.gui.focus:
            fault = self._error[1]
        elif self._error[0] == name:
            self.app.notify(f"{self._error[1]}. It is left as it was.")
            self._error = ("", "")
        if fault:
            self._note_under_cell(fault, theme.BAD)

    def _draw_reset(self, caption: Caption, right: float, y: float) -> None:
        if action := caption.reset:
            place = FRect(right - 22, y - 11, 22, 22)
            is_on = self.gui.add(Control(action.name, place, action.act, tip=action.tip))
            if is_on:
                self.gui.box(place, theme.HOVER, 5)
            ink = theme.TEXT if is_on else caption.ink
            self.gui.icon(action.icon or "undo", place.center, 13, ink)

    def _labelled(self, caption: Caption, width: float = _LABEL_WIDTH) -> FRect | None:
        """Draw the label of a new row, and return the space for its value."""
        if not (row := self._next_cell(ROW)):
            return None
        gui, label = self.gui, caption.label
        extra = 22 * bool(caption.reset)
        width = max(width, gui.width_of(label, ROW_TEXT) + 10 + extra)
        width = min(width, row.width - _LEAST_VALUE_WIDTH)
        gui.add(Control(f"about {label}", FRect(row.topleft, (width, ROW)), tip=caption.tip))
        gui.text(label, row.midleft, ROW_TEXT, caption.ink, room=width - 6 - extra)
        self._draw_reset(caption, row.left + width - 2, row.centery)
        return FRect(row.left + width, row.top, row.width - width, ROW)


def _chevron(gui: Gui, x: float, y: float) -> None:
    gui.polygon([(x - 4, y - 2), (x + 4, y - 2), (x, y + 3)], theme.DIM)
