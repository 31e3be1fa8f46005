"""The rows in which conditions and effects are chosen, and their blanks filled in (A11, M1, M2)."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from annotated_types import Interval
from pygame import FRect

from game.editor.phrases.choices import Choices
from game.editor.phrases.forms import FilledForm, as_value
from game.editor.schema import FieldSpec, field_for, fields_of
from game.engine.errors import InvalidInputError
from game.engine.quantities import AtLeastOne
from game.engine.records import Unitless, as_key
from game.engine.spelling import is_same_name
from game.formats.key_paths import Data, plain
from game.formats.overrides import parse_value
from game.rules.conditions.grammar import (
    EVENT,
    KEY,
    NUMBER,
    PIECE,
    PLACE,
    POINTS,
    SIDE,
    TASK,
    TEXT,
    UNIT,
    VALUE,
)
from game.ui.editor.forces.form import ICON_BUTTON, ForceForm, remove_action
from game.ui.editor.form import Caption, Setter
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction, button, button_grid

Picker = Callable[[str, str, Setter], object]
"""Given a form and a blank, has the user click the table, and sets the name of what is there."""

_DISTANCE = field_for("distance", Annotated[float, Interval(ge=0.01, le=1000)])
_POINTS = field_for("points", Annotated[float, Interval(ge=-9999, le=9999), Unitless("points")])
_COUNTED = {"turn N": "turn", "N turns": "turns", "N times": "hits", "N points": "points"}
_LABELS = {UNIT: "Who", PLACE: "Where", PIECE: "Piece", TASK: "Task", EVENT: "Event"}
_LABELS |= {SIDE: "Side", KEY: "Rule", TEXT: "Words"}
_ON_THE_TABLE = (UNIT, PLACE, PIECE)
_LACKING = {
    UNIT: "No unit waits off the table. Add one with Add to deploy, on its side's tab.",
    TASK: "There is no task yet. F4 places one.",
    EVENT: "There is no other event yet.",
}
_NOT_WIDTH, _BLANK_LABEL = 66, 62


@dataclass(frozen=True)
class PhraseRows:
    """A list of conditions or of effects. `setter` takes the whole list, as a file holds it."""

    form: ForceForm[Any]
    noun: str
    phrases: Sequence[FilledForm]
    groups: Mapping[str, Sequence[str]]
    """The forms that each button offers, by its label."""
    choices: Choices
    setter: Setter
    picker: Picker | None = None

    def draw(self) -> None:
        for index, phrase in enumerate(self.phrases):
            self._phrase_row(index, phrase)
            with self.form.indented() if phrase.fills else nullcontext(), self.form.columns():
                for blank in range(len(phrase.fills)):
                    self._blank_row(index, blank)

    def draw_buttons(self, about: str) -> None:
        """They add a phrase. The last word of a button's label names its control."""
        if row := self.form.row(30):
            actions, width = [], row.width / len(self.groups)
            for number, (label, forms) in enumerate(self.groups.items()):
                anchor = FRect(row.left + number * width, row.top, width, row.height)
                offer = partial(self._offer, len(self.phrases), forms, anchor)
                name = f"add {self.noun} {label.split()[-1].lower()}"
                actions.append(UiAction(name, f"+ {label}", offer, tip=Tip(label, (about,))))
            button_grid(self.form.gui, row, actions, gap=4)

    def _put(self, index: int, data: Data, *new: FilledForm) -> Data:
        phrases = self.phrases
        return self.setter(data, as_value([*phrases[:index], *new, *phrases[index + 1 :]]))

    def _change(self, index: int, *new: FilledForm) -> Callable[[], object]:
        step = self.noun.capitalize() if new else f"Remove the {self.noun}"
        return self.form.change(step, lambda data: self._put(index, data, *new))

    def _phrase_row(self, index: int, phrase: FilledForm) -> None:
        if not (row := self.form.row(ICON_BUTTON)):
            return
        gui, name = self.form.gui, f"{self.noun} {index + 1}"
        lead = FRect(row.topleft, (_NOT_WIDTH, row.height))
        if self.noun == "condition":
            tip = Tip("Whether it must hold, or must not", ("Click to change it.",))
            word = ("and" if index else "if") + " not" * (not phrase.holds)
            action = UiAction(f"not {name}", word, self._change(index, phrase.negated()), tip=tip)
        else:
            refusal, lead.width = "" if index else "It is done first.", ICON_BUTTON
            earlier = self.form.change("Earlier", partial(self._earlier, index))
            tip = Tip("Do it earlier")
            action = UiAction(f"earlier {name}", "", earlier, refusal=refusal, tip=tip, icon="up")
        button(gui, lead, action)
        place = FRect(lead.right + 4, row.top, row.right - lead.right - ICON_BUTTON - 8, row.height)
        forms = [form for group in self.groups.values() for form in group]
        caption, text = Caption(name, tip=Tip(str(phrase))), str(replace(phrase, holds=True))
        self.form.value_opener(place, caption, text, partial(self._offer, index, forms))
        drop = remove_action(name, f"Remove this {self.noun}", self._change(index))
        button(gui, FRect(place.right + 4, row.top, ICON_BUTTON, row.height), drop)

    def _earlier(self, index: int, data: Data) -> Data:
        phrases = list(self.phrases)
        phrases.insert(index - 1, phrases.pop(index))
        return self.setter(data, as_value(phrases))

    def _offer(self, index: int, forms: Sequence[str], anchor: FRect) -> None:
        old = self.phrases[index] if index < len(self.phrases) else None

        def choose(form: str) -> None:
            if not (old and old.form == form):
                self._complete(index, self.choices.new(form, old))

        items = [
            ListItem(_listed(f), partial(choose, f), bool(old and old.form == f)) for f in forms
        ]
        self.form.drop_down(anchor, items)

    def _complete(self, index: int, phrase: FilledForm) -> None:
        """Put it in the list. If nothing could fill a blank, the table is clicked first."""
        empty = next((n for n, words in enumerate(phrase.fills) if not words), None)
        if empty is None:
            self._change(index, phrase)()
            if TEXT in phrase.blanks:
                self.form.app.focus = f"set {self.noun} {index + 1} text"
        elif phrase.blanks[empty] in (PLACE, PIECE) and self.picker:
            self.picker(
                phrase.form, phrase.blanks[empty], partial(self._fill, index, phrase, empty)
            )
        else:
            self.form.app.notify(_LACKING[phrase.blanks[empty]])

    def _fill(self, index: int, phrase: FilledForm, blank: int, data: Data, value: Any) -> Data:
        words = str(value).lower() if isinstance(value, bool) else str(value).strip()
        if not words:
            raise InvalidInputError("It needs some words")
        phrase = phrase.filled(blank, words)
        if phrase.blanks[blank] == KEY:  # The old value would not suit another rule.
            now = plain(getattr(self.form.definitions.rules, words.removeprefix("rules.")))
            return self._fill(index, phrase, blank + 1, data, now)
        return self._put(index, data, phrase)

    def _blank_row(self, index: int, blank: int) -> None:
        form, phrase = self.form, self.phrases[index]
        kind, words = phrase.slots[blank]
        name, setter = (
            f"{self.noun} {index + 1} {kind.lower()}",
            partial(self._fill, index, phrase, blank),
        )
        if kind in (NUMBER, POINTS):
            spec = _number_spec(phrase, kind)
            form.field(spec, spec.read(words), setter, Caption(spec.label, name))
        elif kind == TEXT:
            form.text(Caption(_LABELS[kind], name), words, setter, is_long=True)
        elif kind == VALUE:
            key = as_key(phrase.fill(KEY).removeprefix("rules."))
            spec = fields_of(type(form.definitions.rules)).get(key) or field_for(key, str)
            form.field(spec, spec.read(parse_value(words)), setter, Caption("Becomes", name))
        else:
            self._name_row(Caption(_LABELS[kind], name), phrase, blank, setter)

    def _name_row(self, caption: Caption, phrase: FilledForm, blank: int, setter: Setter) -> None:
        (kind, words), form = phrase.slots[blank], self.form
        options = self.choices.options(phrase.form, kind)
        chosen = next((each for each in options if is_same_name(each, words)), words)
        pick = None
        if self.picker and kind in _ON_THE_TABLE and not (kind == UNIT and "bring" in phrase.form):
            act, tip = partial(self.picker, phrase.form, kind, setter), Tip("Click it on the table")
            pick = UiAction(f"pick {caption.key}", "", act, tip=tip, icon="pointer")
        choose = form.committer(caption.label, setter)
        form.choice(caption, options, chosen, choose, pick, _BLANK_LABEL)


def _number_spec(phrase: FilledForm, kind: str) -> FieldSpec:
    if kind == POINTS:
        return _POINTS
    key = next((key for words, key in _COUNTED.items() if words in phrase.form), "how many")
    return _DISTANCE if phrase.measures else field_for(key, AtLeastOne)


def _listed(form: str) -> str:
    """
    >>> _listed("after UNIT comes within N of PLACE")
    'after [unit] comes within … of [place]'
    """
    plain_blanks = dict.fromkeys((NUMBER, POINTS, TEXT, VALUE), "…") | {KEY: "[rule]"}
    words = (plain_blanks.get(w, f"[{w.lower()}]") if w.isupper() else w for w in form.split())
    return " ".join(words)
