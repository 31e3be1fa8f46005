"""The weapons that a ship names, and the page for one of a fleet's weapons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.editor.forces.profiles import Overrides
from game.editor.forces.ship_weapons import (
    WEAPONS,
    own_weapons,
    ship_weapon_type,
    ship_weapons,
    stock_weapons,
    with_new_ship_weapon,
    with_ship_weapon_value,
    without_ship_weapon,
)
from game.editor.forces.typed_data import keys_in
from game.engine.profiles import MOST_WEAPONS
from game.formats.key_paths import Data
from game.formats.lengths import Verbatim
from game.scenarios.profiles import title_of
from game.ui.editor.forces.dialogs import NamePrompt
from game.ui.editor.forces.form import ForceForm, remove_action
from game.ui.editor.forces.weapons import TOO_MANY_WEAPONS, weapon_stat_rows, weapon_summary
from game.ui.editor.form import Setter
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.widgets import UiAction


def ship_weapon_rows(form: ForceForm[Any], overrides: Overrides) -> None:
    carried = keys_in(overrides.values(form.session.data).get("weapons"))

    def with_carried(names: list[str], data: Data) -> Data:
        return overrides.with_value("weapons", data, names)

    def with_added(data: Data, name: str) -> Data:
        return with_carried([*carried, name], data)

    def add(name: str) -> None:
        form.session.commit("Add a weapon", with_added(form.session.data, name))

    if not carried:
        form.note("It is unarmed.")
    for index, name in enumerate(carried):
        rest, key = carried[:index] + carried[index + 1 :], f"weapon {index + 1}"
        drop = form.change("Remove a weapon", partial(with_carried, rest))
        ship_weapon_entry(form, key, name, remove_action(key, "Take this weapon away", drop))
    form.fault_notes((*overrides.where, "weapons"))
    full = TOO_MANY_WEAPONS * (len(carried) >= MOST_WEAPONS)
    offer = partial(_offer, form, "Add a weapon", add)
    new = partial(offer_new_ship_weapon, form, with_added)
    form.buttons(
        UiAction("add weapon", "Add a weapon…", offer, refusal=full),
        UiAction("new weapon", "Make a new one…", new, refusal=full),
    )


def ship_weapon_entry(form: ForceForm[Any], key: str, name: str, *actions: UiAction) -> None:
    weapon = ship_weapons(form.ruleset, form.session.data).get(name)
    note = weapon_summary(form, _kind(form), weapon) if weapon else "Not known"
    form.entry(
        key, partial(form.open_page, (*WEAPONS, name)), _labels(form).get(name, name), note, actions
    )


def offer_new_ship_weapon(
    form: ForceForm[Any], then: Callable[[Data, str], Data] = lambda data, _: data
) -> None:
    """`then` is given the data with the new weapon, and its name."""
    _offer(form, "Start from…", partial(_ask_name, form, then))


def ship_weapon_page(form: ForceForm[Any], name: str) -> None:
    ruleset, labels = form.ruleset, _labels(form)
    own, stock = own_weapons(form.session.data).get(name), stock_weapons(ruleset).get(name)
    where = own[0] if own else (*WEAPONS, name)

    def setter(key: str) -> Setter:
        return partial(with_ship_weapon_value, ruleset, name, key)

    def delete() -> None:
        form.session.commit(
            "Delete a weapon", without_ship_weapon(ruleset, form.session.data, name)
        )
        if not stock:
            form.close_page()
            form.app.notify(f"{labels[name]} is deleted, and no ship has it. Undo brings it back.")

    form.title(Verbatim(labels[name]))
    form.note(
        "One of the game's weapons. What you change holds for this file alone." if stock else ""
    )
    form.fault_notes(where)
    others = (label for key, label in labels.items() if key != name)
    form.name_field(
        "weapon name", labels[name], setter("label"), others, form.fault_in((*where, "label"))
    )
    weapon_stat_rows(
        form, _kind(form), lambda data: ship_weapons(ruleset, data)[name], setter, where, stock
    )
    form.heading("")
    copy = partial(_ask_name, form, lambda data, _: data, name)
    refusal = "Nothing is changed." * (not own)
    form.buttons(
        UiAction("copy weapon", "Copy as new…", copy),
        UiAction("remove", "Reset it all" if stock else "Delete", delete, refusal=refusal),
    )


def _offer(form: ForceForm[Any], title: str, use: Callable[[str], object]) -> None:
    labels, kind = _labels(form), _kind(form)
    items = [
        ChooserItem(
            f"weapon {name}", labels[name], weapon_summary(form, kind, each), partial(use, name)
        )
        for name, each in ship_weapons(form.ruleset, form.session.data).items()
    ]
    form.app.push(Chooser(form.app, title, items))


def _ask_name(form: ForceForm[Any], then: Callable[[Data, str], Data], like: str) -> None:
    def make(label: str) -> None:
        data, name = with_new_ship_weapon(form.ruleset, form.session.data, like, label)
        form.session.commit("New weapon", then(data, name))
        form.open_page((*WEAPONS, name))

    labels = _labels(form)
    form.app.push(NamePrompt(form.app, "Name the new weapon", labels[like], make, labels.values()))


def _labels(form: ForceForm[Any]) -> dict[str, str]:
    known = ship_weapons(form.ruleset, form.session.data)
    return {name: str(each.get("label") or title_of(name)) for name, each in known.items()}


def _kind(form: ForceForm[Any]) -> type:
    kind = ship_weapon_type(form.ruleset)
    assert kind
    return kind
