"""The builder's own pages: the army and a unit."""

from functools import partial

from game.editor.forces.members import has_mixed_units
from game.editor.forces.typed_data import table_at, tables_at
from game.editor.schema import field_for, game_unit_fields
from game.engine.quantities import AtLeastOne
from game.formats.key_paths import get
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.ui.armies.form import ArmyForm
from game.ui.editor.forces.abilities import ability_page
from game.ui.editor.forces.colours import colour_rows
from game.ui.editor.forces.hiding import hidden_row
from game.ui.editor.forces.lists import abilities_page, profiles_page, weapons_page
from game.ui.editor.forces.members import member_rows
from game.ui.editor.forces.profile import profile_page, stats_page
from game.ui.editor.forces.ship_weapons import (
    ship_weapon_page,
)
from game.ui.editor.forces.styles import style_rows
from game.ui.editor.form import Caption, setting
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_ARRIVES = field_for("arrives on turn", AtLeastOne)
_HIDDEN = field_for("hidden", bool)
_RESERVE = Tip("In reserve", ("It stays off the table, and arrives in its side's zone later.",))
_GROUP = Tip("Group", ("In a mission that has a group of this name, these units take its part.",))
_FIRST_RESERVE_TURN = 2
_KEYS = (
    "Tab and the arrows go from control to control, and Enter works one. Page Up and Page Down "
    "choose a unit, the digits a tab, and Esc goes back. Ctrl+Z undoes any change."
)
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
            stats_page(form, where)
        case ("profiles", str(key)):
            profile_page(form, key)
        case ("abilities", str(key)):
            ability_page(form, key)
        case ("rules", "weapons", str(name)):
            ship_weapon_page(form, name)
        case ("profiles",):
            profiles_page(form)
        case ("abilities",):
            abilities_page(form)
        case ("rules",):
            weapons_page(form)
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
    form.heading("Colour and style")
    colour_rows(form, ("colour",), form.session.preview.colour)
    style_rows(form, ("style",), form.livery)
    form.heading("How to build it")
    mixed = ", and add a sergeant or a heavy weapon" * has_mixed_units(form.ruleset)
    for step in _STEPS:
        form.note(step.format(mixed=mixed))
    form.heading("Keys")
    form.note(_KEYS)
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
    group, setter = str(entry.get("group", "")), setting((*where, "group"), "")
    form.text(Caption("Group", tip=_GROUP), group, setter, "None")
    arrives = form.committer("Reserve", setting(at, 0))
    with form.columns():
        caption = Caption("In reserve", tip=_RESERVE)
        form.flag(caption, bool(entry.get("arrives")), lambda on: arrives(_FIRST_RESERVE_TURN * on))
        if entry.get("arrives"):
            form.stat(_ARRIVES, None, entry["arrives"], setting(at), at)
    with form.columns():
        hidden_row(form, where, bool(_HIDDEN.read(entry.get("hidden"))))
    with form.columns():
        for key, spec in game_unit_fields(form.ruleset).items():
            if key in form.glossary.unit or key in entry:
                value, setter = entry.get(key, spec.default), setting((*where, key), spec.default)
                form.stat(spec, form.glossary.unit.get(key), value, setter, (*where, key))
