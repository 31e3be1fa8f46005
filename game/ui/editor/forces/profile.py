"""The page for a profile, and the rows for the stats that a unit or a member has alone."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from game.editor.forces.members import has_mixed_units
from game.editor.forces.profiles import (
    Overrides,
    is_stock,
    parent_of,
    possible_parents,
    profile_name,
    units_with,
    with_new_profile,
    without_profile,
)
from game.editor.forces.ship_weapons import ship_weapon_type
from game.editor.forces.weapons import weapon_type
from game.editor.schema import FieldType, fields_of
from game.engine.profiles import GroundProfile
from game.formats.key_paths import Data, drop, get, put
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.rules.wording import count
from game.ui.editor.forces import miniature
from game.ui.editor.forces.abilities import ability_rows
from game.ui.editor.forces.dialogs import NamePrompt
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.forces.photos import photo_rows
from game.ui.editor.forces.ship_weapons import ship_weapon_rows
from game.ui.editor.forces.weapons import weapon_rows
from game.ui.editor.form import Caption
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_SHOWN_APART = (
    "name",
    "about",
    "cost",
    "models",
    "weapon",
    "weapons",
    "abilities",
    *miniature.KEYS,
)


def profile_page(form: ForceForm[Any], key: str) -> None:
    definitions, data = form.definitions, form.session.data
    overrides, name = Overrides.of_profile(definitions, key), profile_name(definitions, key)
    where, is_games = overrides.where, is_stock(form.ruleset, key)

    def rename(data: Data, new: str) -> Data:
        return (
            overrides.with_value("name", data, new)
            if is_games
            else put(data, (*where, "name"), new)
        )

    form.title(Verbatim(name))
    origin = "One of the game's profiles: a change holds for this file alone. " * is_games
    form.note(f"{origin}Used by {count(len(units_with(data, key)), 'unit')}. Gold marks a change.")
    form.fault_notes(where)
    with form.columns():
        form.name_field("profile name", name, rename, _names(form, but=key))
        if not is_games:
            _parent_row(form, key)
    about = str(overrides.values(data).get("about", ""))
    setter = partial(overrides.with_value, "about")
    form.text(Caption("About", "profile about"), about, setter, "A line for its card")
    stat_rows(form, overrides, name, ["models"] * has_mixed_units(form.ruleset))
    form.heading("")
    _page_buttons(form, key, name, is_games)


def stats_page(form: ForceForm[Any], where: KeyPath) -> None:
    """The `stats` of a unit or of one of its members."""

    def reset() -> None:
        form.session.commit("Use the profile's stats", drop(form.session.data, where))
        form.close_page()

    overrides = form.overrides_at(where)
    assert overrides
    form.title(Verbatim(f"{overrides.source}, in this unit"))
    form.note("Gold marks what differs from the profile, for this unit alone.")
    form.fault_notes(where)
    stat_rows(form, overrides, overrides.source)
    form.heading("")
    form.buttons(UiAction("reset stats", "Use the profile's stats", reset))


def stat_rows(
    form: ForceForm[Any], overrides: Overrides, name: str, more: Iterable[str] = ()
) -> None:
    """All of a model: its photo, stats, weapons, abilities and base."""
    specs, where = fields_of(form.ruleset.profile_type), overrides.where
    nested = (FieldType.RECORD, FieldType.RECORDS)
    keys = [
        k for k, spec in specs.items() if k not in _SHOWN_APART and spec.value_type not in nested
    ]
    photo_rows(form, overrides, name)
    form.heading("Stats")
    with form.columns():
        for key in ("cost", *more, *sorted(keys, key=fields_of(GroundProfile).__contains__)):
            form.own_stat(overrides, key)
    if kind := weapon_type(form.ruleset):
        form.heading("Weapons")
        weapon_rows(form, kind, overrides)
    elif "weapons" in specs and ship_weapon_type(form.ruleset):
        form.heading("Weapons")
        ship_weapon_rows(form, overrides)
    form.heading("Abilities")
    setter, at = partial(overrides.with_value, "abilities"), (*where, "abilities")
    ability_rows(form, lambda data: overrides.values(data).get("abilities"), setter, at)
    form.heading("On the table")
    miniature.miniature_rows(form, overrides)


def _parent_row(form: ForceForm[Any], key: str) -> None:
    definitions, where, term = (
        form.definitions,
        ("profiles", key, "like"),
        form.glossary.profile["like"],
    )
    options = {each: profile_name(definitions, each) for each in possible_parents(definitions, key)}
    caption = Caption(
        term.label, "like", Tip(term.label, (term.about,)), fault=form.fault_in(where)
    )
    choose = form.committer(term.label, lambda data, like: put(data, where, like))
    form.choice(caption, options, parent_of(definitions, key) or "Nothing", choose)


def _page_buttons(form: ForceForm[Any], key: str, name: str, is_games: bool) -> None:
    session, app = form.session, form.app

    def copy(new: str) -> None:
        data, made = with_new_profile(session.data, form.definitions, new, {"like": key})
        session.commit("New profile", data)
        form.open_page(("profiles", made))

    def delete() -> None:
        if is_games:
            session.commit("Reset a profile", put(session.data, ("profiles", key), None))
        else:
            session.commit("Delete a profile", without_profile(session.data, form.definitions, key))
            form.close_page()

    if is_games:
        refusal = "Nothing is changed." * (not get(session.data, ("profiles", key)))
    else:
        users = [get(session.data, (*at, "name"), "a unit") for at in units_with(session.data, key)]
        refusal = f"First take it out of {', '.join(map(str, users[:4]))}." if users else ""
    ask = app.opener(NamePrompt, "Name the new profile", name, copy, _names(form))
    form.buttons(
        UiAction("copy profile", "New, like it…", ask),
        UiAction("remove", "Reset it all" if is_games else "Delete", delete, refusal=refusal),
    )


def _names(form: ForceForm[Any], but: str = "") -> list[str]:
    return [profile_name(form.definitions, key) for key in form.definitions.profiles if key != but]
