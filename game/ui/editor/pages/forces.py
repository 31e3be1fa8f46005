"""The pages for a side and for each of its units."""

from functools import partial
from typing import Any

from game.editor.data import Data, append, data_of, entries, get, put
from game.editor.naming import names_in, unique_name
from game.editor.scenario_edits import has_secret_goals, new_unit, with_formation, with_start
from game.editor.schema import FieldType, field_for, game_unit_fields
from game.engine.records import as_key
from game.engine.sides import Side
from game.engine.units import AtLeastOne, Unit
from game.formats.problems import Where
from game.geometry.board import Edge
from game.geometry.movement.formations import Formation
from game.geometry.plane import centroid
from game.rules.wording import count
from game.ui.editor.form import Setter, setting, worded
from game.ui.editor.pages.battle import goal_rows
from game.ui.editor.pages.doctrines import doctrine_rows
from game.ui.editor.pages.page import Page
from game.ui.editor.pages.rules import profile_rows, stat_keys
from game.ui.editor.palette import choose_profile
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import Action

_STARTS = {"table": "On the table", "deploys": "Its player deploys it", "reserve": "In reserve"}
_MODELS, _ARRIVES = field_for("models", AtLeastOne), field_for("arrives on turn", AtLeastOne)


def side_tab(page: Page, side: Side) -> None:
    form, session, preview = page.form, page.session, page.session.preview
    form.text(
        "Name",
        page.get(side.value, "name", default=""),
        setting((side.value, "name"), ""),
        placeholder=side.label,
    )
    edges = {edge.value: worded(edge) for edge in Edge}
    form.choice(
        "Own edge",
        edges,
        page.get(side.value, "edge"),
        form.setter("Edge", setting((side.value, "edge"))),
    )
    doctrine_rows(page, (side.value, "doctrine"))
    ours, theirs = (
        sum(u.full_value for u in preview.state.units if u.side is each)
        for each in (side, side.other)
    )
    form.heading(f"Units: {ours:g} points to {side.other.label}'s {theirs:g}")
    deploy = partial(
        choose_profile,
        page.app,
        session,
        side,
        f"A unit for {side.label}",
        partial(_add_waiting, page, side),
    )
    # Above the list, so that they stay under the mouse as it grows.
    form.buttons(
        Action("place unit", "Place a unit…", partial(page.palette.place_unit, side)),
        Action("add unit", "Add to deploy…", deploy),
    )
    for where, entry in entries(session.data, (side.value, "units")):
        unit = preview.units.get(where)
        page.link(where, unit.name if unit else entry.get("name", "A unit"), _summary(unit))
    goal_rows(page, side, "goals", "Goals")
    if has_secret_goals(preview.ruleset) or page.get(side.value, "secret_goals"):
        goal_rows(page, side, "secret_goals", "Secret goals")


def _summary(unit: Unit | None) -> str:
    if not unit:
        return "see the problems"
    when = f"turn {unit.arrives}" if unit.arrives else "" if unit.on_table else "deploys"
    return ", ".join(filter(None, (count(unit.strength, "model") * (unit.strength > 1), when)))


def _add_waiting(page: Page, side: Side, profile: str) -> None:
    session = page.session
    session.commit(
        "Add a unit",
        append(session.data, (side.value, "units"), new_unit(session.preview, side, profile))[0],
    )


def unit_page(page: Page, where: Where) -> None:
    form, session, preview = page.form, page.session, page.session.preview
    side, entry, unit = Side(str(where[0])), page.get(*where), preview.units.get(where)
    name, kind = unit.name if unit else entry.get("name", ""), as_key(entry["profile"])
    form.title(name or "A unit", theme.side_colour(side))
    page.name(where, name)
    use = form.setter("Profile", lambda data, key: put(data, (*where, "profile"), key))
    choose = partial(choose_profile, page.app, session, side, f"{name}'s profile", use, kind)
    form.opener(
        "Profile",
        preview.profiles[kind].name if kind in preview.profiles else kind,
        lambda _: choose(),
    )
    if unit:
        _placing(page, where, unit)
    doctrine_rows(page, (*where, "doctrine"))
    if where in session.items:
        page.arranging()
    else:
        form.buttons(
            Action("duplicate", "Duplicate", partial(_duplicate, page, where, name)),
            Action("remove", "Delete", session.delete),
        )
    if unit:
        _stats(page, where, unit)
        _state(page, where, unit, is_vector=False)
    elif entry.get("stats"):
        form.buttons(
            Action(
                "reset stats",
                "Use the profile's stats",
                partial(form.setter("Stats", setting((*where, "stats"))), None),
            )
        )


def _placing(page: Page, where: Where, unit: Unit) -> None:
    form, session, entry = page.form, page.session, page.get(*where)

    def start(data: Data, how: str) -> Data:
        middle = session.on_grid(centroid(session.preview.state.mission.forces[unit.side].zone))
        keys: dict[str, Data] = {
            "table": {"at": middle},
            "reserve": {"arrives": min(2, session.preview.state.rules.turns)},
        }
        return data if how == now else with_start(data, where, **keys.get(how, {}))

    now = "table" if unit.on_table else "reserve" if unit.arrives else "deploys"
    if session.preview.ruleset.setting != "space" or unit.strength > 1:  # A ship is one model.
        form.field(_MODELS, unit.strength, lambda data, to: with_formation(data, where, models=to))
    form.choice("Starts", _STARTS, now, form.setter("Starts", start))
    if unit.arrives:
        form.field(_ARRIVES, unit.arrives, setting((*where, "arrives")))
    if unit.on_table and unit.strength > 1:
        shapes = {each.value: worded(each) for each in Formation if each is not Formation.KEEP}
        shape = (
            "Model by model"
            if entry.get("positions")
            else entry.get("formation", Formation.BLOCK.value)
        )
        form.choice(
            "Formation",
            shapes,
            shape,
            form.setter("Formation", lambda data, new: with_formation(data, where, formation=new)),
        )
    _state(page, where, unit, is_vector=True)


def _stats(page: Page, where: Where, unit: Unit) -> None:
    form, preview = page.form, page.session.preview
    usual = data_of(preview.profiles[unit.kind])

    def setter(at: Where) -> Setter:
        return setting((*where, "stats", *at), get(usual, at))

    form.heading(f"Stats of this unit alone: {unit.full_value:g} points")
    profile_rows(
        page, data_of(unit.profile), setter, page.get(*where, "stats", default={}), stat_keys(page)
    )
    page.link(("profiles", unit.kind), f"Change every {preview.profiles[unit.kind].name}")


def _state(page: Page, where: Where, unit: Unit, is_vector: bool) -> None:
    """What only this game's units have. A vector, which has a grip on the table, is shown first."""
    fields = [
        f
        for f in game_unit_fields(page.session.preview.ruleset).values()
        if (f.value_type is FieldType.VECTOR) == is_vector
    ]
    values: dict[str, Any] = data_of(unit)
    if fields and not is_vector:
        page.form.heading("As the battle begins")
    for each in fields:
        is_given = page.get(*where, each.key) is not None
        page.form.field(
            each,
            values.get(each.key),
            setting((*where, each.key), each.default),
            is_marked=is_given,
        )


def _duplicate(page: Page, where: Where, name: str) -> None:
    session = page.session
    entry = {key: value for key, value in page.get(*where).items() if key != "id"}
    data, place = append(
        session.data,
        where[:-1],
        entry | {"name": unique_name(name, [name, *names_in(session.data)])},
    )
    session.commit("Duplicate", data, [place])
