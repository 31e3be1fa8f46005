"""The rows for a profile's weapons, in a game whose profiles hold their own (A3)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.editor.forces.profiles import Overrides
from game.editor.forces.weapons import Armament, known_weapons
from game.editor.schema import FieldSpec, fields_of
from game.engine.profiles import MOST_WEAPONS, Weapon
from game.formats.key_paths import Data
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.ui.editor.forces.abilities import ability_rows
from game.ui.editor.forces.form import NOT_INHERITED, ForceForm, remove_action, summary
from game.ui.editor.form import Setter
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

TOO_MANY_WEAPONS = f"A model can have at most {MOST_WEAPONS} weapons."
_NOT_STATS = ("name", "label", "abilities")
_MODES = "A firing mode is another weapon. A vehicle fires all that bear, and any other model one."


def weapon_rows(form: ForceForm[Any], kind: type, overrides: Overrides) -> None:
    armament, data = Armament(kind, overrides), form.session.data
    weapons = armament.weapons(data)
    if not weapons:
        form.note("It is unarmed.")
    for index, weapon in enumerate(weapons):
        place, name = (overrides.where, index), f"weapon {index + 1}"
        is_open = form.open_weapon == place
        fold = partial(setattr, form, "open_weapon", None if is_open else place)
        drop = form.change("Remove a weapon", partial(armament.without, index=index))
        remove = remove_action(name, "Take this weapon away", drop)
        title, note = str(weapon.get("name", "A weapon")), weapon_summary(form, kind, weapon)
        form.entry(name, fold, title, note, [remove], is_open=is_open)
        if is_open:
            with form.indented(reveals=form.shown_weapon != place):
                _weapon_fields(form, kind, armament, index)
        elif fault := form.fault_in(armament.where(data, index)):
            form.note(fault, theme.BAD)
    form.shown_weapon = form.open_weapon
    form.fault_notes((*overrides.where, "weapons"), has_strays=False)
    offer = partial(_offer_weapons, form, kind, armament, overrides.where)
    refusal, tip = TOO_MANY_WEAPONS * (len(weapons) >= MOST_WEAPONS), Tip("Add a weapon", (_MODES,))
    actions = [UiAction("add weapon", "Add a weapon…", offer, refusal=refusal, tip=tip)]
    if armament.is_changed(data) and overrides.source:
        reset = form.change("Reset weapons", lambda new: overrides.reset(new, "weapon", "weapons"))
        tip = Tip("Changed", (f"Go back to the weapons of {overrides.source}.",))
        actions.append(UiAction("reset weapons", "Reset weapons", reset, tip=tip))
    form.buttons(*actions)


def weapon_summary(form: ForceForm[Any], kind: type, weapon: Data) -> str:
    return summary(_stats(kind), form.glossary.weapon, weapon)


def weapon_stat_rows(
    form: ForceForm[Any],
    kind: type,
    read: Callable[[Data], Data],
    setter: Callable[[str], Setter],
    where: KeyPath,
    inherited: Data | None,
) -> None:
    """Every key of one weapon but its name. `read` finds the weapon in the draft's data."""
    weapon = read(form.session.data)
    with form.columns():
        for spec in _stats(kind):
            key, term = spec.key, form.glossary.weapon.get(spec.key)
            usual = inherited.get(key) if inherited else NOT_INHERITED
            form.stat(spec, term, weapon.get(key), setter(key), (*where, key), usual, "weapon ")
    form.fault_notes(where, has_strays=False)
    if "abilities" in fields_of(kind):
        at, set_them = (*where, "abilities"), setter("abilities")
        ability_rows(form, lambda data: read(data).get("abilities"), set_them, at, "weapon ")


def _weapon_fields(form: ForceForm[Any], kind: type, armament: Armament, index: int) -> None:
    def setter(key: str) -> Setter:
        return partial(armament.with_value, index, key)

    weapons, where = armament.weapons(form.session.data), armament.where(form.session.data, index)
    name, inherited = weapons[index].get("name", ""), armament.inherited(weapons[index].get("name"))
    others = (str(each.get("name")) for each in weapons if each is not weapons[index])
    form.name_field(
        "weapon name", str(name), setter("name"), others, form.fault_in((*where, "name"))
    )
    weapon_stat_rows(
        form, kind, lambda data: armament.weapons(data)[index], setter, where, inherited
    )


def _offer_weapons(form: ForceForm[Any], kind: type, armament: Armament, owner: KeyPath) -> None:
    def add(weapon: Data) -> None:
        form.open_weapon = owner, len(armament.weapons(form.session.data))
        form.session.commit("Add a weapon", armament.with_added(form.session.data, weapon))

    items, names = [], list[str]()
    for title, weapon in known_weapons(kind, form.definitions):
        names.append(name := weapon["name"])
        key = f"weapon {name}" + f" {names.count(name)}" * (names.count(name) > 1)
        about = weapon_summary(form, kind, weapon)
        items.append(ChooserItem(key, Verbatim(title), about, partial(add, weapon)))
    footer = "Take the one that is nearest. It is a copy: you can then rename it and change it all."
    form.app.push(Chooser(form.app, "Add a weapon", items, footer=footer))


def _stats(kind: type) -> list[FieldSpec]:
    """Its game's own keys first, since its range is among them."""
    specs = (spec for key, spec in fields_of(kind).items() if key not in _NOT_STATS)
    is_shared = issubclass(kind, Weapon)
    return sorted(specs, key=lambda spec: is_shared and spec.key in fields_of(Weapon))
