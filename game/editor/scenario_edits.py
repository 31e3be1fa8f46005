"""Changes to a draft's game, units and profiles."""

from copy import deepcopy
from typing import Any

from game.editor.data import Data, drop, entries, get, put
from game.editor.items import Item, unit_item
from game.editor.naming import names_in, unique_name
from game.editor.preview import DraftPreview, stock_profiles, stock_rules
from game.editor.schema import fields_of
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.problems import Where
from game.formats.text import slug
from game.geometry.board import Edge
from game.geometry.movement.formations import Formation, slots
from game.geometry.plane import Point, centroid, heading
from game.rules.moving import placed
from game.scenarios.forces import UnitEntry, UnitSpec
from game.scenarios.profiles import resolve_profiles

_PLACING = ("at", "positions", "formation", "arrives")
_ANY_GAME = ("name", "id", "at", "arrives", "doctrine")


def new_map(size: Point, mat: str) -> Data:
    return put({}, ("map",), {"name": "New table", "size": size, "mat": mat})


def new_scenario(ruleset: Ruleset[Any, Any], table: Data) -> Data:
    width, height = table["size"]
    red, blue = (Edge.WEST, Edge.EAST) if width >= height else (Edge.NORTH, Edge.SOUTH)
    sides = {"red": {"edge": red.value}, "blue": {"edge": blue.value}}
    return {"name": "New scenario", "ruleset": ruleset.name, **sides, "map": table}


def new_unit(preview: DraftPreview, side: Side, profile: str) -> Data:
    name = unique_name(f"{side.label} {preview.profiles[profile].name}", names_in(preview.data))
    return {"name": name, "profile": profile}


def unit_to_place(preview: DraftPreview, side: Side, profile: str) -> Item:
    """Formed up round the origin, with its back to its own edge."""
    entry = new_unit(preview, side, profile)
    entry["at"] = [0, 0]
    where, stats = (side.value, "units", 0), preview.profiles[profile]
    spec = UnitSpec("", entry["name"], side, UnitEntry(profile), stats, {}, where)
    unit = spec.to_unit(preview.ruleset, [])
    assert unit
    middle = preview.size[0] / 2, preview.size[1] / 2
    facing = heading(preview.state.mission.forces[side].edge.nearest(middle, preview.size), middle)
    places = slots(unit.bases, Formation.BLOCK, (0, 0), facing)
    return unit_item(preview, placed(unit, places), entry, where)


def with_ruleset(preview: DraftPreview, ruleset: Ruleset[Any, Any]) -> Data:
    """The same battle in another game, each unit becoming the nearest there in points."""
    data = drop(drop(preview.data, ("rules",)), ("profiles",))
    profiles = resolve_profiles(ruleset, deepcopy(stock_profiles(ruleset)), [])
    for side in Side:
        for where, entry in entries(data, (side.value, "units")):
            unit = preview.units.get(where)
            worth = unit.full_value if unit else 0
            distance = {key: abs(each.cost * each.models - worth) for key, each in profiles.items()}
            kept = {key: entry[key] for key in _ANY_GAME if key in entry}
            if entry.get("positions"):
                kept["at"] = [round(each, 2) for each in centroid(entry["positions"])]
            data = put(data, where, kept | {"profile": min(distance, key=distance.__getitem__)})
    return put(data, ("ruleset",), ruleset.name)


def has_secret_goals(ruleset: Ruleset[Any, Any]) -> bool:
    return type(ruleset).secret_goals is not Ruleset.secret_goals


def with_start(data: Data, where: Where, **how: Any) -> Data:
    """With `at`, with `arrives`, or with neither for a unit that its player deploys."""
    entry = get(data, where)
    size = {"models": len(entry["positions"])} if entry.get("positions") else {}
    kept = {key: value for key, value in entry.items() if key not in _PLACING}
    return put(data, where, size | kept | how)


def with_formation(data: Data, where: Where, **changes: Any) -> Data:
    """A unit whose models were placed one by one stands round their middle, to change its size."""
    if places := get(data, (*where, "positions")):
        data = with_start(data, where, at=[round(each, 2) for each in centroid(places)])
    for key, value in changes.items():
        is_usual = value == fields_of(UnitEntry)[key].default
        data = put(data, (*where, key), None if is_usual else value)
    return data


def with_new_profile(preview: DraftPreview, like: str) -> tuple[Data, str]:
    key = unique_name(like, preview.profiles, "_")
    name = unique_name(
        preview.profiles[like].name, (each.name for each in preview.profiles.values())
    )
    return put(preview.data, ("profiles", key), {"like": like, "name": name}), key


def count_uses(data: Data, profile: str) -> int:
    units = [each["profile"] for side in Side for _, each in entries(data, (side.value, "units"))]
    copies = [str(each.get("like", "")) for each in data.get("profiles", {}).values()]
    return [*map(as_key, units + copies)].count(profile)


def with_listed_rule(data: Data, key: str, name: str) -> tuple[Data, Where]:
    """Where the scenario's changes to a named entry, such as a reaction, are or would go."""
    listed = get(data, ("rules", key), [])
    index = next((n for n, each in enumerate(listed) if each.get("name") == name), len(listed))
    if index == len(listed):
        data = put(data, ("rules", key), [*listed, {"name": name}])
    return data, ("rules", key, index)


def is_stock_rule(preview: DraftPreview, key: str, name: str) -> bool:
    return any(each["name"] == name for each in stock_rules(preview.ruleset).get(key, ()))


def patrols(data: Data, unit: Where, route: str) -> bool:
    rules = get(data, (*unit, "doctrine", "rules"), ())
    return any(slug(str(get(each, ("do",)))) == slug(f"patrol {route}") for each in rules)


def with_patrol(data: Data, unit: Where, route: str, does: bool) -> Data:
    """A unit with no doctrine of its own gets one that walks the route until it sees the enemy."""
    where, contact = (
        (*unit, "doctrine"),
        {"when": "enemy in sight and enemy in range", "do": "shoot"},
    )
    own = get(data, where) if isinstance(get(data, where), dict) else {"rules": [contact]}
    rules = [r for r in own.get("rules", ()) if not str(r.get("do")).lower().startswith("patrol ")]
    if does:
        # After those with a condition, and before any that would always come first.
        first = next((n for n, each in enumerate(rules) if not each.get("when")), len(rules))
        rules.insert(first, {"do": f"patrol {route}"})
    is_idle = own | {"rules": rules} == {"rules": [contact]}
    return put(data, where, None if is_idle else own | {"rules": rules})
