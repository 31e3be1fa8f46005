"""The Red and Blue tabs, and the page for a unit."""

from functools import partial

from game.editor.forces.typed_data import tables_at
from game.editor.mission_edits import callers_of, describe_arrival, with_call_for
from game.editor.naming import names_in, unique_name
from game.editor.renaming import users_of
from game.editor.scenario_edits import has_secret_goals, new_unit, with_formation, with_start
from game.editor.schema import FieldType, field_for, game_unit_fields
from game.engine.quantities import AtLeastOne, Facing
from game.engine.sides import Side
from game.engine.units import Unit
from game.formats.colours import as_hex
from game.formats.key_paths import Data, data_of, entries, plain, without
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.geometry.board import Edge
from game.geometry.movement.formations import Formation
from game.geometry.plane import centroid
from game.rules.wording import count, listed
from game.scenarios.hiding import describe_spotting
from game.ui.art.liveries import Livery
from game.ui.editor.forces.colours import colour_rows
from game.ui.editor.forces.hiding import hidden_row
from game.ui.editor.forces.members import member_rows
from game.ui.editor.forces.styles import style_rows
from game.ui.editor.form import Caption, as_label, setting
from game.ui.editor.pages.armies import army_rows, take_units
from game.ui.editor.pages.doctrines import doctrine_rows
from game.ui.editor.pages.goals import goal_rows
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_STARTS = {
    "table": "On the table",
    "deploys": "Its player deploys it",
    "reserve": "In reserve",
    "on call": "When it is brought on",
}
_ARRIVES = field_for("arrives on turn", AtLeastOne)
_FACING = field_for("facing", Facing)
_FACING_CAPTION = Caption("Facing (°)", "Facing", Tip("Facing", ("Clockwise from north (A6).",)))


def side_tab(page: Page, side: Side) -> None:
    preview, edge, units = page.preview, (side.value, "edge"), (side.value, "units")

    def add(profile: str) -> None:
        page.append("Add a unit", units, new_unit(page.preview, side, profile))

    def points(of: Side) -> float:
        return sum(unit.full_value for unit in preview.state.units if unit.side is of)

    page.optional_name([(side.value,)], side.label)
    edges = {each.value: as_label(each) for each in Edge}
    page.choice(Caption("Own edge"), edges, page.get(*edge), page.committer("Edge", setting(edge)))
    army_rows(page, side)
    doctrine_rows(page, (side.value, "doctrine"))
    page.heading(f"Units: {points(side):g} points to {side.other.label}'s {points(side.other):g}")
    deploy = partial(page.palette.choose_profile, side, f"A unit for {side.label}", add)
    # The buttons are above the list, so that they stay under the mouse as it grows.
    page.buttons(
        UiAction("place unit", "Place a unit…", partial(page.palette.place_unit, side)),
        UiAction("add unit", "Add to deploy…", deploy),
    )
    page.buttons(UiAction("take units", "Take from an army…", partial(take_units, page, side)))
    for where, entry in entries(preview.data, units):
        unit = preview.units.get(where)
        page.link_to(where, unit.name if unit else entry.get("name", "A unit"), _summary(unit))
    goal_rows(page, side, "goals", "Goals")
    if has_secret_goals(preview.ruleset) or page.get(side.value, "secret_goals"):
        goal_rows(page, side, "secret_goals", "Secret goals")
    page.heading("Colour and style")
    colour_rows(page, (side.value, "colour"), as_hex(page.get(side.value, "colour", default="")))
    style_rows(page, (side.value, "style"), Livery.in_battle(preview.ruleset, preview.state, side))


def _summary(unit: Unit | None) -> str:
    if not unit:
        return "see the problems"
    when = describe_arrival(unit) or ("" if unit.on_table else "deploys")
    size = count(unit.strength, "model") * (unit.strength > 1)
    return ", ".join(filter(None, (size, when, "hidden" * unit.hidden)))


def unit_page(page: Page, where: KeyPath) -> None:
    preview = page.preview
    side, entry, unit = Side(str(where[0])), page.get(*where), preview.units.get(where)
    name = unit.name if unit else entry.get("name", "")

    def duplicate() -> None:
        copy = without(entry, "id") | {"name": unique_name(name, [name, *names_in(preview.data)])}
        page.append("Duplicate", where[:-1], copy, selects=True)

    page.title(name or "A unit", theme.side_colour(side))
    page.name_row(where, name)
    page.group_row([where])
    page.heading(f"Models: {count(unit.full_value, 'point')}" if unit else "Models")
    member_rows(page, where, lambda data: with_formation(data, where))
    _own_stats_links(page, where)
    if unit:
        page.heading("Where it begins")
        _start_rows(page, where, unit)
        _state_rows(page, where, unit, are_vectors=True)
    doctrine_rows(page, (*where, "doctrine"))
    if where in page.session.items:
        page.arrange_rows()
    else:
        delete = UiAction("remove", "Delete", page.session.delete)
        page.buttons(UiAction("duplicate", "Duplicate", duplicate), delete)
    if unit:
        _state_rows(page, where, unit, are_vectors=False)
    page.named_by(name)


def _own_stats_links(page: Page, where: KeyPath) -> None:
    """One for each member of a mixed unit, and one for the whole unit if it has any."""
    members = range(len(tables_at(page.session.data, *where, "members")))
    places = [(*where, "members", number, "stats") for number in members]
    if not places or page.get(*where, "stats"):
        places.insert(0, (*where, "stats"))
    for at in places:
        if overrides := page.overrides_at(at):
            whose = f"its {overrides.source}" if "members" in at else "this unit alone"
            page.link_to(at, Verbatim(f"Stats of {whose}"), "changed" if page.get(*at) else "")


def _start_rows(page: Page, where: KeyPath, unit: Unit) -> None:
    state, entry = page.preview.state, page.get(*where)
    start = "table" if unit.on_table else "reserve" if unit.arrives else "deploys"
    start, callers = "on call" if unit.is_on_call else start, callers_of(page.preview, where)

    def choose_start(new: str) -> None:
        if new == "deploys" and callers:
            users = listed(users_of(page.session.data, callers))
            page.app.notify(
                f"It is brought on by {users}, so it waits. Take that effect away first."
            )
        else:
            page.committer("Starts", set_start)(new)

    def set_start(data: Data, new: str) -> Data:
        keys: dict[str, Data] = {
            "table": {"at": page.session.on_grid(centroid(state.mission.forces[unit.side].zone))},
            "reserve": {"arrives": min(2, state.rules.turns)},
        }
        edge = {"edge": entry["edge"]} if "edge" in entry and new != "table" else {}
        data = data if new == start else with_start(data, where, **keys.get(new, {}), **edge)
        return with_call_for(page.preview, data, where) if new == "on call" else data

    def set_formation(data: Data, new: str) -> Data:
        return with_formation(data, where, formation=new)

    page.choice(Caption("Starts"), _STARTS, start, choose_start)
    if start == "reserve":
        page.field(_ARRIVES, unit.arrives, setting((*where, "arrives")))
    for each in () if unit.on_table else callers:
        page.link_to(each, Verbatim(page.get(*each, "name")), "brings it on")
    if not unit.on_table or "edge" in entry:
        edges = {None: "Its side's zone"} | {each.value: f"The {each} edge" for each in Edge}
        choose = page.committer("Edge", setting((*where, "edge")))
        page.choice(Caption("Comes on at"), edges, entry.get("edge"), choose)
    hidden_row(page, where, unit.hidden)
    if unit.hidden and unit.on_table:
        page.note(f"It {describe_spotting(state, unit)}.")
    if unit.facing_matters or "facing" in entry:
        facing = (*where, "facing")
        page.field(_FACING, plain(unit.models[0].facing), setting(facing), _FACING_CAPTION)
    if unit.on_table and unit.strength > 1:
        shapes = {each.value: as_label(each) for each in Formation if each is not Formation.KEEP}
        formation = entry.get("formation", Formation.BLOCK.value)
        shape = "Model by model" if entry.get("positions") else formation
        page.choice(Caption("Formation"), shapes, shape, page.committer("Formation", set_formation))


def _state_rows(page: Page, where: KeyPath, unit: Unit, are_vectors: bool) -> None:
    """The fields that this game adds to a unit. Vectors go higher on the page than the rest."""
    fields, values = game_unit_fields(page.preview.ruleset).values(), data_of(unit)
    shown = [each for each in fields if (each.value_type is FieldType.VECTOR) == are_vectors]
    if shown and not are_vectors:
        page.heading("As the battle begins")
    for each in shown:
        caption = Caption(each.label, is_marked=page.get(*where, each.key) is not None)
        page.field(each, values.get(each.key), setting((*where, each.key), each.default), caption)
