"""The pages that list a file's profiles, abilities and ships' weapons."""

from functools import partial
from typing import Any

from game.editor.forces.abilities import bundled_ability, holders, is_offered
from game.editor.forces.profiles import is_stock, profile_name, units_with
from game.editor.forces.ship_weapons import ship_weapons, stock_weapons
from game.editor.forces.typed_data import table_at
from game.formats.key_paths import get
from game.rules.wording import count
from game.ui.editor.forces.abilities import ability_entry, ask_for_new_ability
from game.ui.editor.forces.dialogs import Chosen, ProfilePicker
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.forces.ship_weapons import (
    offer_new_ship_weapon,
    ship_weapon_entry,
)
from game.ui.toolkit.widgets import UiAction


def profiles_page(form: ForceForm[Any]) -> None:
    def make(chosen: Chosen) -> None:
        form.session.commit("New profile", chosen.data)
        form.open_page(("profiles", chosen.key))

    data, definitions = form.session.data, form.definitions
    form.note("A profile is one kind of model: its stats, weapons, abilities, base and photo.")
    pick = form.app.opener(lambda _: ProfilePicker(form, "Start from…", make, only_new=True))
    form.buttons(UiAction("new profile", "Make a new profile…", pick))
    for title, are_stock in (("Your own", False), ("The game's", True)):
        keys = [key for key in definitions.profiles if is_stock(form.ruleset, key) == are_stock]
        if keys:
            form.heading(title)
        for key in keys:
            profile, where = definitions.profiles[key], ("profiles", key)
            notes = [count(profile.cost, "point")]
            notes += [f"in {count(n, 'unit')}"] if (n := len(units_with(data, key))) else []
            notes += ["changed"] * bool(are_stock and get(data, where))
            name, act = profile_name(definitions, key), partial(form.open_page, where)
            form.entry(f"profile {key}", act, name, " · ".join(notes), profile=profile)


def abilities_page(form: ForceForm[Any]) -> None:
    form.note("An ability is a special rule. Give it to a profile or a weapon on that one's page.")
    new = partial(ask_for_new_ability, form)
    form.buttons(UiAction("new ability", "Make a new ability…", new))
    known = dict.fromkeys((*table_at(form.session.data, "abilities"), *form.definitions.abilities))
    offered = [k for k in known if is_offered(form.definitions, k) or holders(form.definitions, k)]
    for title, are_bundled in (("Your own", False), ("Bundled", True)):
        if keys := [key for key in offered if bool(bundled_ability(key)) == are_bundled]:
            form.heading(title)
        for key in keys:
            ability_entry(form, key)


def weapons_page(form: ForceForm[Any]) -> None:
    form.note("The weapons that ships may carry. Fit them on a profile's page.")
    form.buttons(UiAction("new weapon", "Make a new weapon…", partial(offer_new_ship_weapon, form)))
    known, stock = ship_weapons(form.ruleset, form.session.data), stock_weapons(form.ruleset)
    for title, are_stock in (("Your own", False), ("The game's", True)):
        if names := [name for name in known if (name in stock) == are_stock]:
            form.heading(title)
        for name in names:
            ship_weapon_entry(form, f"weapon {name}", name)
