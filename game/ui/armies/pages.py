"""The builder's own pages: the army, a unit, and the lists of profiles, abilities and weapons."""

from functools import partial

from game.editor.forces.abilities import bundled_ability
from game.editor.forces.members import has_mixed_units
from game.editor.forces.profiles import is_stock, profile_name, units_with
from game.editor.forces.ship_weapons import ship_weapons, stock_weapons
from game.editor.forces.typed_data import table_at, tables_at
from game.editor.schema import field_for, game_unit_fields
from game.engine.quantities import AtLeastOne
from game.formats.key_paths import drop, get
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.rules.wording import count
from game.ui.armies.colours import colour_rows
from game.ui.armies.form import ArmyForm
from game.ui.editor.forces.abilities import ability_entry, ability_page, ask_for_new_ability
from game.ui.editor.forces.dialogs import Chosen, ProfilePicker
from game.ui.editor.forces.members import member_rows
from game.ui.editor.forces.profile import profile_page, stat_rows
from game.ui.editor.forces.ship_weapons import (
    offer_new_ship_weapon,
    ship_weapon_entry,
    ship_weapon_page,
)
from game.ui.editor.form import Caption, setting
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_ARRIVES = field_for("arrives on turn", AtLeastOne)
_RESERVE = Tip("In reserve", ("It stays off the table, and arrives in its side's zone later.",))
_FIRST_RESERVE_TURN = 2
_STEPS = (
    "1. Add a unit, on the left: one of the game's, or one of your own from a quick start.",
    "2. On the unit's page, set how many models it has{mixed}.",
    "3. Click a model to change its stats, weapons and abilities, or to give it a photo.",
    "4. Play saves the army and takes it to a battle.",
)


def draw_page(form: ArmyForm, where: KeyPath) -> None:
    match where:
        case ("units", int(index)):
            _unit_page(form, index)
        case ("units", *_):
            _stats_page(form, where)
        case ("profiles", str(key)):
            profile_page(form, key)
        case ("abilities", str(key)):
            ability_page(form, key)
        case ("rules", "weapons", str(name)):
            ship_weapon_page(form, name)
        case ("profiles",):
            _profiles_page(form)
        case ("abilities",):
            _abilities_page(form)
        case ("rules",):
            _weapons_page(form)
        case _:
            _army_page(form)


def _army_page(form: ArmyForm) -> None:
    draft = form.session.draft
    form.title(Verbatim(draft.title))
    form.note(f"An army for {form.ruleset.title}. It can be fielded in any battle of that game.")
    form.name_field("army name", draft.title, setting(("name",)))
    about, setter = str(draft.data.get("about", "")), setting(("about",), "")
    form.text(Caption("About", "army about"), about, setter, "A line for its roster")
    form.fault_notes((), has_strays=False)
    form.fault_notes(("rules",))
    form.heading("Colour")
    colour_rows(form)
    form.heading("How to build it")
    mixed = ", and add a sergeant or a heavy weapon" * has_mixed_units(form.ruleset)
    for step in _STEPS:
        form.note(step.format(mixed=mixed))
    form.heading("File")
    where = "It is saved in" if draft.path else "It will be saved in"
    form.note(Verbatim(f"{where} {draft.default_path}"))


def _unit_page(form: ArmyForm, index: int) -> None:
    session, where = form.session, ("units", index)
    entry, name = table_at(session.data, *where), session.unit_name(where)
    form.title(Verbatim(name))
    form.fault_notes(where)
    others, fault = session.unit_names(but=where), form.fault_in((*where, "name"))
    form.name_field("unit name", name, setting((*where, "name")), others, fault)
    form.heading("Models" if has_mixed_units(form.ruleset) else "Profile")
    member_rows(form, where)
    members = range(len(tables_at(entry, "members")))
    for at in ((*where, "stats"), *((*where, "members", n, "stats") for n in members)):
        if get(session.data, at) and (title := form.title_of_page(at)):
            form.link(f"open {at}", title, "its own stats", partial(form.open_page, at))
    form.heading("In a battle")
    _battle_rows(form, where)
    form.heading("")
    is_first, is_last = index == 0, index == len(session.data["units"]) - 1
    up, down = (partial(session.move_unit, index, by) for by in (-1, 1))
    copy, remove = (partial(act, index) for act in (session.duplicate_unit, session.remove_unit))
    form.buttons(
        UiAction("move up", "Move up", up, "", "", "It is first." * is_first, Tip("Ctrl+Up")),
        UiAction("move down", "Move down", down, "", "", "It is last." * is_last, Tip("Ctrl+Down")),
        UiAction("duplicate", "Duplicate", copy, tip=Tip("Ctrl+D")),
        UiAction("remove", "Remove", remove, tip=Tip("Delete")),
    )


def _battle_rows(form: ArmyForm, where: KeyPath) -> None:
    entry, at = table_at(form.session.data, *where), (*where, "arrives")
    arrives = form.committer("Reserve", setting(at, 0))
    with form.columns():
        caption = Caption("In reserve", tip=_RESERVE)
        form.flag(caption, bool(entry.get("arrives")), lambda on: arrives(_FIRST_RESERVE_TURN * on))
        if entry.get("arrives"):
            form.stat(_ARRIVES, None, entry["arrives"], setting(at), at)
    with form.columns():
        for key, spec in game_unit_fields(form.ruleset).items():
            if key in form.glossary.unit or key in entry:
                value, setter = entry.get(key, spec.default), setting((*where, key), spec.default)
                form.stat(spec, form.glossary.unit.get(key), value, setter, (*where, key))


def _stats_page(form: ArmyForm, where: KeyPath) -> None:
    def reset() -> None:
        form.session.commit("Use the profile's stats", drop(form.session.data, where))
        form.close_page()

    overrides = form.overrides_at(where)
    assert overrides
    form.title(Verbatim(form.title_of_page(where)))
    form.note("Gold marks what differs from the profile, for this unit alone.")
    form.fault_notes(where)
    stat_rows(form, overrides, overrides.source)
    form.heading("")
    form.buttons(UiAction("reset stats", "Use the profile's stats", reset))


def _profiles_page(form: ArmyForm) -> None:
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


def _abilities_page(form: ArmyForm) -> None:
    form.note("An ability is a special rule. Give it to a profile or a weapon on that one's page.")
    new = partial(ask_for_new_ability, form)
    form.buttons(UiAction("new ability", "Make a new ability…", new))
    known = dict.fromkeys((*table_at(form.session.data, "abilities"), *form.definitions.abilities))
    for title, are_bundled in (("Your own", False), ("Bundled", True)):
        if keys := [key for key in known if bool(bundled_ability(key)) == are_bundled]:
            form.heading(title)
        for key in keys:
            ability_entry(form, key)


def _weapons_page(form: ArmyForm) -> None:
    form.note("The weapons that this fleet's ships may carry. Fit them on a profile's page.")
    form.buttons(UiAction("new weapon", "Make a new weapon…", partial(offer_new_ship_weapon, form)))
    known, stock = ship_weapons(form.ruleset, form.session.data), stock_weapons(form.ruleset)
    for title, are_stock in (("Your own", False), ("The game's", True)):
        if names := [name for name in known if (name in stock) == are_stock]:
            form.heading(title)
        for name in names:
            ship_weapon_entry(form, f"weapon {name}", name)
