"""The abilities of a profile or a weapon, and the page on which one is made (A11)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.editor.forces.abilities import (
    ability_values,
    bundled_ability,
    holders,
    is_offered,
    sentence,
    with_ability_value,
    with_new_ability,
    without_ability,
)
from game.editor.forces.profiles import profile_name
from game.editor.forces.typed_data import keys_in, table_at
from game.editor.phrases.choices import AbilityChoices
from game.editor.phrases.forms import conditions_in
from game.editor.schema import fields_of
from game.engine.abilities import MOST_ABILITIES, Ability, Modify
from game.formats.key_paths import Data, get
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.rules.conditions.grammar import Subject
from game.rules.conditions.phrases import CONDITIONS
from game.scenarios.idle_abilities import why_idle
from game.scenarios.profiles import title_of
from game.ui.editor.dialogs import draw_tick
from game.ui.editor.forces.dialogs import NamePrompt
from game.ui.editor.forces.form import NOT_INHERITED, ForceForm, remove_action
from game.ui.editor.form import Caption, Setter
from game.ui.editor.phrase_rows import PhraseRows
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import UiAction, button

_PITCH = 46
_UNUSED = "No profile has it yet. Tick it on the page of one, under Abilities or on a weapon."
_TOO_MANY = f"A profile or a weapon can have at most {MOST_ABILITIES} abilities."

_OF_THE_BATTLE = {"winning", "losing", "hold", "holds"}


def ability_rows(
    form: ForceForm[Any],
    read: Callable[[Data], Any],
    setter: Setter,
    where: KeyPath,
    prefix: str = "",
) -> None:
    """Those that one owner lists. `read` finds its list in the draft's data."""
    keys = keys_in(read(form.session.data))
    for key in dict.fromkeys(keys):
        rest = [each for each in keys if each != key]
        drop = partial(form.committer("Remove an ability", setter), rest)
        ability_entry(
            form, key, prefix, remove_action(f"{prefix}ability {key}", "Take it away", drop)
        )
    form.fault_notes(where)
    ticks = form.app.opener(lambda _: AbilityTicks(form, read, setter))
    label = "This weapon's abilities…" if prefix else "Choose or make abilities…"
    form.buttons(UiAction(f"{prefix}abilities", label, ticks))


def ability_entry(form: ForceForm[Any], key: str, prefix: str = "", *actions: UiAction) -> None:
    ability = form.definitions.abilities.get(key)
    act = partial(form.open_page, ("abilities", key))
    title, note = (
        (ability.name, _effect(form, ability)) if ability else (title_of(key), "Not known")
    )
    form.entry(f"{prefix}ability {key}", act, title, note, actions)


def _effect(form: ForceForm[Any], ability: Ability) -> str:
    cause = why_idle(ability, form.ruleset)
    return f"It {cause}." if cause else sentence(ability)


def ask_for_new_ability(
    form: ForceForm[Any], like: str = "", then: Callable[[Data, str], Data] = lambda data, _: data
) -> None:
    """`then` is given the data with the new ability, and its key."""

    def make(name: str) -> None:
        data, key = with_new_ability(form.session.data, form.definitions, name, like)
        form.session.commit("New ability", then(data, key))
        form.open_page(("abilities", key))

    known = form.definitions.abilities
    name, taken = known[like].name if like else "New ability", (a.name for a in known.values())
    form.app.push(NamePrompt(form.app, "Name the new ability", name, make, taken))


def ability_page(form: ForceForm[Any], key: str) -> None:
    where, bundled = ("abilities", key), bundled_ability(key)
    values, ability = ability_values(form.session.data, key), form.definitions.abilities.get(key)

    def setter(*at: str) -> Setter:
        return partial(with_ability_value, key, at)

    def row(kind: type, *at: str) -> None:
        spec = fields_of(kind)[at[-1]]
        usual = get(bundled, at, spec.default) if bundled else NOT_INHERITED
        value, term = get(values, at, spec.default), form.glossary.ability.get(spec.key)
        form.stat(spec, term, value, setter(*at), (*where, *at), usual)

    name = str(values.get("name") or title_of(key))
    form.title(Verbatim(name))
    form.note(sentence(ability) if ability else "", theme.GOLD)
    form.fault_notes(where)
    others = (each.name for each in form.definitions.abilities.values() if each.key != key)
    form.name_field("ability name", name, setter("name"), others)
    about = str(values.get("about", ""))
    form.text(Caption("About", "ability about"), about, setter("about"), "A line for the roster")
    form.heading("What it does: a plus always helps its owner")
    form.fault_notes((*where, "modify"), has_strays=False)
    with form.columns():
        for modified in fields_of(Modify):
            if modified not in form.ruleset.unused_modifiers or get(values, ("modify", modified)):
                row(Modify, "modify", modified)
    form.heading("When")
    _condition_rows(form, key, values, setter("when"))
    form.heading("For whom, and how often")
    with form.columns():
        row(Ability, "aura")
        row(Ability, "uses")
    names = ", ".join(profile_name(form.definitions, k) for k in holders(form.definitions, key))
    form.note(f"Profiles that have it: {names}." if names else _UNUSED)
    form.heading("")
    _page_buttons(form, key, name, bool(bundled))


def _page_buttons(form: ForceForm[Any], key: str, name: str, is_bundled: bool) -> None:
    def delete() -> None:
        form.session.commit("Delete an ability", without_ability(form.session.data, key))
        if not is_bundled:
            form.close_page()
            form.app.notify(f"{name} is deleted, and nothing has it any more. Undo brings it back.")

    is_changed = table_at(form.session.data, "abilities", key) or not is_bundled
    broken = "It has a fault." * (key not in form.definitions.abilities)
    copy = partial(ask_for_new_ability, form, key)
    label = "Reset it all" if is_bundled else "Delete"
    form.buttons(
        UiAction("copy ability", "Copy as new…", copy, refusal=broken),
        UiAction("remove", label, delete, refusal="Nothing is changed." * (not is_changed)),
    )


class AbilityTicks(Dialog):
    def __init__(self, form: ForceForm[Any], read: Callable[[Data], Any], setter: Setter) -> None:
        super().__init__(form.app)
        self._form, self._read, self._setter = form, read, setter
        self._list = RowList("entries", _PITCH, 4)
        self._had = self._keys

    @property
    def _keys(self) -> list[str]:
        return keys_in(self._read(self._form.session.data))

    def draw(self, gui: Gui) -> None:
        definitions = self._form.definitions
        known = (
            ability
            for key, ability in definitions.abilities.items()
            if key in self._had or is_offered(definitions, key)
        )
        abilities = sorted(known, key=lambda each: bool(bundled_ability(each.key)))
        shown = min(len(abilities), int((gui.area.height - 180) / _PITCH))
        room = self.frame(gui, "Abilities", 640, shown * _PITCH + 50)
        listed = FRect(room.topleft, (room.width, shown * _PITCH))
        for ability, row in self._list.rows(gui, listed, abilities):
            self._draw_ability(gui, row, ability)
        refusal = _TOO_MANY * (len(self._keys) >= MOST_ABILITIES)
        new = UiAction("new ability", "Make a new one…", self._new, "n", refusal=refusal)
        button(gui, FRect(room.left, room.bottom - 38, 200, 38), new)
        self.close_button(gui, room)

    def _draw_ability(self, gui: Gui, row: FRect, ability: Ability) -> None:
        keys = self._keys
        is_set = ability.key in keys
        ticked = [each for each in keys if each != ability.key] + [ability.key] * (not is_set)
        tick = self._form.change(ability.name, lambda data: self._setter(data, ticked))
        refusal = _TOO_MANY * (not is_set and len(keys) >= MOST_ABILITIES)
        is_on = draw_row(
            gui, Control(f"tick {ability.key}", row, tick, (), refusal), False, theme.RAISED
        )
        draw_tick(gui, (row.left + 22, row.centery), is_set, is_on)
        left, room = row.left + 44, row.width - 54
        gui.text(Verbatim(ability.name), (left, row.top + 13), bold=True, room=room)
        gui.text(
            _effect(self._form, ability), (left, row.top + 31), theme.SMALL, theme.DIM, room=room
        )

    def _new(self) -> None:
        keys = self._keys
        self.app.pop()
        ask_for_new_ability(self._form, then=lambda data, key: self._setter(data, [*keys, key]))


def _condition_rows(form: ForceForm[Any], key: str, values: Data, setter: Setter) -> None:
    conditions, of_range = conditions_in(values.get("when")), bool(get(values, ("modify", "range")))
    choices = AbilityChoices(form.definitions, form.session.data, of_range)
    groups: dict[str, list[str]] = {"The unit": [], "Enemy": [], "Battle": []}
    for each in choices.conditions:
        is_general = CONDITIONS.subject_of(each) is not Subject.IT or _OF_THE_BATTLE & {
            *each.split()
        }
        groups["Battle" if is_general else "Enemy" if "enemy" in each else "The unit"].append(each)
    rows = PhraseRows(form, "condition", conditions, groups, choices, setter)
    if not conditions:
        form.note("Always. Add a condition if it should hold only at times.")
    rows.draw()
    form.fault_notes(("abilities", key, "when"))
    rows.draw_buttons("Add a condition. The ability applies only when all of them hold.")
