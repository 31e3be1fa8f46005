"""Edits to a draft's mission: its events, groups and reserves, and naming what is clicked."""

from collections.abc import Iterable

from game.editor.items import Category, Item, marker_item
from game.editor.naming import names_in, piece_names, unique_name
from game.editor.phrases.forms import effects_in
from game.editor.placement import add_items
from game.editor.preview import DraftPreview
from game.editor.renaming import renamed
from game.engine.errors import InvalidInputError
from game.engine.spelling import as_name, is_same_name
from game.engine.units import Unit
from game.formats.key_paths import Data, append, entries, get, plain, put, unit_entries
from game.formats.problems import KeyPath
from game.geometry.plane import Point
from game.rules.conditions.grammar import UNIT
from game.rules.missions.effects import unit_names

EVENTS: KeyPath = ("events",)
TASKS: KeyPath = ("tasks",)
NEW_EVENT: Data = {"name": "Event", "when": [], "do": []}


def with_event(data: Data, event: Data) -> tuple[Data, KeyPath]:
    """Add it under a name of its own, and say where it went."""
    taken = (each["name"] for _, each in entries(data, EVENTS))
    return append(data, EVENTS, event | {"name": unique_name(event["name"], taken)})


def with_call_for(preview: DraftPreview, data: Data, where: KeyPath) -> Data:
    """With an event that brings a unit on, unless something does already."""
    name = preview.units[where].name
    if callers_of(preview, where):
        return data
    event = {"name": f"Arrival of {name}", "when": "turn 2", "do": f"bring on {name}"}
    return with_event(put(data, (*where, "name"), name), event)[0]


def callers_of(preview: DraftPreview, where: KeyPath) -> list[KeyPath]:
    """The events and tasks that bring a unit on, by its name or its group's."""
    unit = preview.units[where]
    scripts = (each for key in (EVENTS, TASKS) for each in entries(preview.data, key))
    calls = (
        (at, e) for at, each in scripts for e in effects_in(each.get("do"), names_for(preview))
    )
    named = ((at, each.fill(UNIT)) for at, each in calls if each.form.startswith("bring on"))
    own = {*map(as_name, (unit.id, unit.name, unit.group))}
    return list(dict.fromkeys(at for at, words in named if as_name(words) in own))


def describe_arrival(unit: Unit) -> str:
    return "on call" if unit.is_on_call else f"turn {unit.arrives}" if unit.arrives else ""


def names_for(preview: DraftPreview) -> frozenset[str]:
    """Those of its units and groups, by which an effect is read."""
    return unit_names(preview.state.units)


def groups_in(data: Data) -> dict[str, list[KeyPath]]:
    """The `group` key of each member, by the group's name as its first member spells it."""
    groups: dict[str, list[KeyPath]] = {}
    for where, unit in unit_entries(data):
        if name := unit.get("group", "").strip():
            known = next((each for each in groups if is_same_name(each, name)), name)
            groups.setdefault(known, []).append((*where, "group"))
    return groups


def with_group(units: Iterable[KeyPath], data: Data, name: str) -> Data:
    """Put units in a group, or with no name in none. If they were a whole group, it is renamed."""
    keys, name = [(*each, "group") for each in units], name.strip()
    if name and any(is_same_name(name, each) for each in names_in(data, with_groups=False)):
        raise InvalidInputError(f"Something else is called {name}")
    if name and any({*keys} == {*members} for members in groups_in(data).values()):
        return renamed(data, keys, name)
    for key in keys:
        data = put(data, key, name or None)
    return data


def name_for(data: Data, item: Item) -> tuple[Data, str]:
    """The name by which a phrase can mean an item. A piece that has none is given one."""
    if item.category is not Category.TERRAIN or item.entry.get("name"):
        return data, item.label
    name = unique_name(item.label, [*names_in(data), *piece_names(data)])
    return put(data, (*item.where, "name"), name), name


def with_new_place(data: Data, at: Point) -> tuple[Data, str]:
    place = marker_item(Category.PLACE, {"name": "Place", "at": plain(at)})
    data, (where,) = add_items(data, [place])
    return data, get(data, (*where, "name"))
