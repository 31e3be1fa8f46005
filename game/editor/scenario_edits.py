"""Edits to a draft's scenario: its game, units, goals and patrols."""

from typing import Any

from game.editor.forces.profiles import profile_name
from game.editor.items import Item, unit_item
from game.editor.naming import names_in, unique_name
from game.editor.preview import DraftPreview, stock_profiles
from game.editor.schema import fields_of
from game.engine.mission import Aim
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.units import Member
from game.formats.key_paths import Data, get, put, unit_entries, without
from game.formats.problems import KeyPath
from game.formats.text import slug
from game.geometry.board import Edge
from game.geometry.movement.formations import Formation, slots
from game.geometry.plane import Point, centroid, heading, rounded, shifted
from game.rules.missions.tasks import workers
from game.rules.placing import placed
from game.scenarios.forces import UnitEntry, UnitSpec
from game.scenarios.profiles import resolve_profiles

_START_KEYS = ("at", "positions", "formation", "arrives", "edge")
_KEYS_OF_EVERY_GAME = ("name", "id", "at", "arrives", "edge", "group", "hidden", "doctrine")
_RULES_OF_EVERY_GAME = (
    *("fog", "sight_range", "spotting_range", "open_ground_spotting"),
    *("wipe_out", "extra_turn_chance"),
)
_GOAL_AREA = ((-4, -4), (4, -4), (4, 4), (-4, 4))  # A new goal's area, round its centre.
_SHOOT_ON_CONTACT = {"when": "enemy in sight and enemy in range", "do": "shoot"}


def new_map(size: Point, mat: str) -> Data:
    return put({}, ("map",), {"name": "New table", "size": size, "mat": mat})


def new_scenario(ruleset: Ruleset, table: Data) -> Data:
    width, height = table["size"]
    red, blue = (Edge.WEST, Edge.EAST) if width >= height else (Edge.NORTH, Edge.SOUTH)
    sides = {"red": {"edge": red.value}, "blue": {"edge": blue.value}}
    return {"name": "New scenario", "ruleset": ruleset.name, **sides, "map": table}


def new_unit(preview: DraftPreview, side: Side, profile: str) -> Data:
    assert preview.definitions
    taken = [*names_in(preview.data), *(unit.name for unit in preview.state.units)]
    name = unique_name(f"{side.label} {profile_name(preview.definitions, profile)}", taken)
    return {"name": name, "profile": profile}


def unit_to_place(preview: DraftPreview, side: Side, profile: str) -> Item:
    """A new unit, in a block round the origin, that faces away from its side's edge."""
    entry = new_unit(preview, side, profile)
    entry["at"] = [0, 0]
    where, members = (side.value, "units", 0), (Member(profile, preview.profiles[profile]),)
    spec = UnitSpec("", entry["name"], side, UnitEntry(profile), members, (), {}, where)
    unit = spec.to_unit(preview.ruleset, preview.state.mission.forces[side].edge, [])
    assert unit
    middle = preview.size[0] / 2, preview.size[1] / 2
    facing = heading(preview.state.mission.forces[side].edge.nearest(middle, preview.size), middle)
    places = slots(
        unit.bases, Formation.BLOCK, (0, 0), facing, [p.footprint for p in unit.profiles]
    )
    return unit_item(preview, placed(unit, places), entry, where)


def with_ruleset(preview: DraftPreview, ruleset: Ruleset) -> Data:
    """The same battle in another game. Each unit gets the profile nearest in points; armies go."""
    data = without(preview.data, "rules", "profiles", "abilities")
    for key in _RULES_OF_EVERY_GAME:
        data = put(data, ("rules", key), get(preview.data, ("rules", key)))
    for side in Side:
        data = put(data, (side.value, "army"), None)
    profiles = resolve_profiles(ruleset, stock_profiles(ruleset), [])
    for where, entry in unit_entries(data):
        worth = unit.full_value if (unit := preview.units.get(where)) else 0
        distance = {key: abs(each.cost * each.models - worth) for key, each in profiles.items()}
        kept = {key: entry[key] for key in _KEYS_OF_EVERY_GAME if key in entry}
        if entry.get("positions"):
            kept["at"] = rounded(centroid(entry["positions"]), 2)
        data = put(data, where, kept | {"profile": min(distance, key=distance.__getitem__)})
    return put(data, ("ruleset",), ruleset.name)


def new_goal(preview: DraftPreview, side: Side, aim: Aim, at: Point) -> Data:
    """With whatever its aim needs: the far edge, the place `at`, an area round it, or a task."""
    edges, state = [*Edge], preview.state
    tasks = sorted(state.mission.tasks, key=lambda task: not workers(state, task, side))
    needs: dict[Aim, Data] = {
        Aim.LEAVE: {"edge": edges[edges.index(preview.state.mission.forces[side].edge) - 2]},
        Aim.HOLD: {"at": at},
        Aim.REACH: {"zone": [shifted(at, corner) for corner in _GOAL_AREA]},
        Aim.TASK: {"task": tasks[0].name} if tasks else {},
    }
    return {"aim": aim} | needs.get(aim, {})


def with_drill(data: Data, is_drill: bool) -> Data:
    data = put(data, ("kind",), "drill" if is_drill else None)
    return put(data, ("drill",), {"goal": "Win the battle."} if is_drill else None)


def has_secret_goals(ruleset: Ruleset) -> bool:
    return type(ruleset).secret_goals is not Ruleset.secret_goals


def with_start(data: Data, where: KeyPath, **how: Any) -> Data:
    """Set how a unit starts: `at` a place, when it `arrives`, or else deployed by its player."""
    entry = get(data, where)
    is_counted = entry.get("positions") and "members" not in entry
    size = {"models": len(entry["positions"])} if is_counted else {}
    return put(data, where, size | without(entry, *_START_KEYS) | how)


def with_formation(data: Data, where: KeyPath, **changes: Any) -> Data:
    """Change a unit's size or formation. Models that were placed one by one form up again."""
    if places := get(data, (*where, "positions")):
        data = with_start(data, where, at=rounded(centroid(places), 2))
    for key, value in changes.items():
        is_usual = value == fields_of(UnitEntry)[key].default
        data = put(data, (*where, key), None if is_usual else value)
    return data


def patrols(data: Data, unit: KeyPath, route: str) -> bool:
    rules = get(data, (*unit, "doctrine", "rules"), ())
    return any(slug(str(get(each, ("do",)))) == slug(f"patrol {route}") for each in rules)


def with_patrol(unit: KeyPath, route: str, data: Data, is_patrolling: bool) -> Data:
    """A unit with no doctrine of its own gets one that walks the route until it sees the enemy."""
    where, default = (*unit, "doctrine"), {"rules": [_SHOOT_ON_CONTACT]}
    own = get(data, where) if isinstance(get(data, where), dict) else default
    rules = [r for r in own.get("rules", ()) if not str(r.get("do")).lower().startswith("patrol ")]
    if is_patrolling:
        # It goes before the first rule that has no condition, or it would never be reached.
        first = next((n for n, each in enumerate(rules) if not each.get("when")), len(rules))
        rules.insert(first, {"do": f"patrol {route}"})
    own = own | {"rules": rules}
    return put(data, where, None if own == default else own)
