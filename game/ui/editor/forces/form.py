"""A form over a draft's forces, with the rows that its pages share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.editor.forces.faults import Fault
from game.editor.forces.glossary import Glossary, Term, glossary_of
from game.editor.forces.members import kind_of, members_of
from game.editor.forces.profiles import Overrides, profile_name
from game.editor.forces.typed_data import table_at
from game.editor.naming import checked_name
from game.editor.schema import FieldSpec, FieldType, fields_of
from game.engine.profiles import Profile
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.key_paths import Data, drop
from game.formats.lengths import LengthUnit, Verbatim
from game.formats.problems import KeyPath
from game.scenarios.definitions import Definitions
from game.ui.app import App
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.editor.form import Caption, PropertyForm, S, Setter, as_label
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import draw_row
from game.ui.toolkit.widgets import UiAction, button

ENTRY_HEIGHT, ICON_BUTTON = 42, 28
_LEAST_BODY = 150
NOT_INHERITED: Any = object()


class ForceForm(PropertyForm[S], ABC):
    def __init__(self, app: App, session: S) -> None:
        super().__init__(app, session)
        self.open_weapon: tuple[KeyPath, int] | None = None
        """Whose weapon is unfolded, and which."""
        self.shown_weapon: tuple[KeyPath, int] | None = None
        """The one that was unfolded when the form was last drawn."""

    @property
    @abstractmethod
    def definitions(self) -> Definitions: ...

    @property
    @abstractmethod
    def faults(self) -> Sequence[Fault]: ...

    @property
    def ruleset(self) -> Ruleset:
        return self.definitions.ruleset

    @property
    def glossary(self) -> Glossary:
        return glossary_of(self.ruleset)

    def open_page(self, where: KeyPath) -> None:
        """`("profiles", KEY)`, `("abilities", KEY)` or `("rules", "weapons", NAME)`."""
        self.session.select(where)

    def close_page(self) -> None:
        """What it showed has been deleted."""
        self.session.select()

    @property
    def livery(self) -> Livery:
        """In which its models are shown."""
        return Livery.of(self.ruleset, Side.RED)

    def draw_portrait(self, profile: Profile, gui: Gui, rect: FRect) -> None:
        draw_portrait(self.livery, profile, gui, rect)

    def overrides_at(self, where: KeyPath) -> Overrides | None:
        """What a page changes, if it is a profile's, or that of a unit's or a member's stats."""
        if where[:1] == ("profiles",) and where[1:]:
            return Overrides.of_profile(self.definitions, str(where[1]))
        if where[-1:] != ("stats",) or not (owner := table_at(self.session.data, *where[:-1])):
            return None
        kind = kind_of(members_of(self.definitions, owner)[0])
        if not (profile := self.definitions.profiles.get(kind)):
            return None
        if where[-3] == "members":  # The whole unit's stats reach it first.
            shared = table_at(self.session.data, *where[:-3], "stats")
            profile = self.definitions.with_stats(profile, shared, (), [])
        return Overrides.of_stats(where, profile)._replace(
            source=profile_name(self.definitions, kind)
        )

    def change(self, step: str, edit: Callable[[Data], Data]) -> Callable[[], object]:
        """A callback that makes an edit, as an undo step of this name."""
        return lambda: self.session.commit(step, edit(self.session.data))

    def fault_in(self, where: KeyPath) -> str:
        inside = (each for each in self.faults if each.where[: len(where)] == where)
        return next((each.text for each in inside if not each.is_stray_key), "")

    def fault_notes(self, where: KeyPath, has_strays: bool = True) -> None:
        """The faults of a whole table, and the keys anywhere in it that have no field."""
        for each in self.faults:
            if each.where == where and not each.is_stray_key:
                self.note(each.text, theme.BAD if each.is_error else theme.GOLD)
            elif each.is_stray_key and has_strays and each.where[: len(where)] == where:
                self.note(each.text, theme.BAD)
                remove = self.change("Remove a key", partial(drop, where=each.where))
                self.buttons(UiAction(f"remove key {each.where}", "Remove that key", remove))

    def name_field(
        self, key: str, name: str, setter: Setter, taken: Iterable[str] = (), fault: str = ""
    ) -> None:
        others = list(taken)
        caption = Caption("Name", key, fault=fault)
        self.text(caption, name, lambda data, typed: setter(data, checked_name(typed, others)))

    def stat(
        self,
        spec: FieldSpec,
        term: Term | None,
        given: Any,
        setter: Setter,
        where: KeyPath,
        inherited: Any = NOT_INHERITED,
        prefix: str = "",
    ) -> None:
        """The row or rows for one key. One that differs from what is `inherited` can be reset."""
        term, value = term or Term(), spec.read(given)
        spec = spec._replace(title=term.label)
        caption = self.caption(spec, term, value, setter, where, inherited, prefix)
        if value is None and term.usual:
            value = spec.read(getattr(self.definitions.rules, term.usual))
        if term.parts and isinstance(value, list) and len(value) == len(term.parts):
            self._parts(spec, term, value, setter, caption, inherited)
        else:
            self.field(spec, value, setter, caption)

    def caption(
        self,
        spec: FieldSpec,
        term: Term,
        value: Any,
        setter: Setter,
        where: KeyPath,
        inherited: Any = NOT_INHERITED,
        prefix: str = "",
    ) -> Caption:
        label, name, reset = term.label or spec.label, prefix + spec.key, None
        if inherited is not NOT_INHERITED and value != spec.read(inherited):
            usual = shown(spec, inherited) or "the usual"
            act = self.change(f"Reset {label}", lambda data: setter(data, inherited))
            reset = UiAction(f"reset {name}", "", act, tip=Tip(f"Changed. Go back to {usual}"))
        tip = Tip(label, (term.about,)) if term.about else None
        return Caption(label, name, tip, bool(reset), reset, self.fault_in(where))

    def own_stat(self, overrides: Overrides, key: str) -> None:
        """The row for one key of a profile."""
        self.stat(*self._own(overrides, key))

    def own_caption(self, overrides: Overrides, key: str) -> Caption:
        return self.caption(*self._own(overrides, key))

    def entry(
        self,
        name: str,
        act: Callable[[], object],
        title: str,
        note: str,
        actions: Sequence[UiAction] = (),
        profile: Profile | None = None,
        spare: float = 0,
        is_open: bool = False,
        tip: Tip | None = None,
    ) -> FRect | None:
        """A row of a list, with small buttons at its right. Returns `spare` room before them."""
        gui, tools = self.gui, len(actions) * (ICON_BUTTON + 4)
        beside = tools + (spare + 4) * bool(spare)
        is_stacked = self._rect.width - beside < _LEAST_BODY  # The buttons then go underneath.
        if not (row := self.row(ENTRY_HEIGHT + (ICON_BUTTON + 8) * is_stacked)):
            return None
        body = FRect(row.topleft, (row.width - beside * (not is_stacked), ENTRY_HEIGHT))
        draw_row(gui, Control(name, body, act, tip=tip), is_open, theme.RAISED)
        left = body.left + 10
        if profile:
            self.draw_portrait(profile, gui, FRect(body.left + 6, body.top + 5, 32, 32))
            left += 36
        room = body.right - left - 22
        gui.text(Verbatim(title), (left, body.top + 13), theme.SMALL + 1, bold=True, room=room)
        gui.text(note, (left, body.top + 30), theme.SMALL, theme.DIM, room=room)
        gui.icon("minus" if is_open else "right", (body.right - 12, body.centery), 10, theme.FAINT)
        top = body.bottom + 3 if is_stacked else row.centery - ICON_BUTTON / 2
        for index, action in enumerate(actions):
            left = row.right - tools + 4 + index * (ICON_BUTTON + 4)
            button(gui, FRect(left, top, ICON_BUTTON, ICON_BUTTON), action)
        return FRect(row.right - beside + 4, top, spare, ICON_BUTTON)

    def _own(
        self, overrides: Overrides, key: str
    ) -> tuple[FieldSpec, Term, Any, Setter, KeyPath, Any]:
        spec, term = (
            fields_of(self.ruleset.profile_type)[key],
            self.glossary.profile.get(key, Term()),
        )
        value = spec.read(overrides.values(self.session.data).get(key))
        inherited = overrides.inherited.get(key) if overrides.source else NOT_INHERITED
        return (
            spec,
            term,
            value,
            partial(overrides.with_value, key),
            (*overrides.where, key),
            inherited,
        )

    def _parts(
        self,
        spec: FieldSpec,
        term: Term,
        values: list[Any],
        setter: Setter,
        whole: Caption,
        inherited: Any,
    ) -> None:
        def set_part(index: int, data: Data, value: Any) -> Data:
            return setter(data, [*values[:index], value, *values[index + 1 :]])

        for index, label in enumerate(term.parts):
            part, set_it = spec.part(index, label), partial(set_part, index)
            usual = inherited[index] if isinstance(inherited, list) else NOT_INHERITED
            named = part._replace(key=f"{whole.key} {index + 1}")
            caption = self.caption(named, Term(label, term.about), values[index], set_it, (), usual)
            self.field(
                part, values[index], set_it, caption._replace(fault=whole.fault * (not index))
            )


def shown(spec: FieldSpec, value: Any) -> str:
    """A value as it is written in a sentence."""
    if isinstance(value, list):
        return (" × " if spec.key == "base" else " / ").join(shown(spec, each) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{round(value, 2):g}" + '"' * bool(spec.unit(LengthUnit.INCHES))
    return as_label(value) if spec.value_type is FieldType.CHOICE else str(value or "")


def summary(specs: Iterable[FieldSpec], terms: Mapping[str, Term], values: Data) -> str:
    """The values that are not a field's default, such as 'Range 24" · Shots 3'."""
    words = []
    for spec in specs:
        if (value := spec.read(values.get(spec.key))) != spec.default:
            label = terms.get(spec.key, Term()).label or spec.label
            name, _, unit = label.removesuffix(")").partition(" (")
            if isinstance(value, bool):
                words.append(name if value else f"{name}: no")
            else:
                name = "" if spec.value_type is FieldType.CHOICE else name
                words.append(f"{name} {shown(spec, value)} {unit}".strip())
    return " · ".join(words)


def remove_action(name: str, tip: str, act: Callable[[], object], refusal: str = "") -> UiAction:
    return UiAction(f"remove {name}", "", act, refusal=refusal, tip=Tip(tip), icon="cross")
