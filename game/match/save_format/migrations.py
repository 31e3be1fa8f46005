"""What brings the data of an older save up to today's format."""

from collections.abc import Callable
from contextlib import suppress

from game.formats.key_paths import Data
from game.formats.limits import LONGEST_LIST
from game.geometry.board import Edge
from game.scenarios.forces import far_edge_facing

_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)
"""Validation will say what is wrong with such a save."""


def _from_format_1(save: Data) -> Data:
    for key in ("start", "state"):
        with suppress(*_DAMAGE):
            save |= _take_playbook_and_drill(save[key]["mission"])
        with suppress(*_DAMAGE):
            _rules_from_format_1(save[key]["rules"])
        with suppress(*_DAMAGE):
            for frame in save[key]["stack"]:
                for attack in frame.get("attacks", ()):
                    _attack_from_format_1(attack)
        with suppress(*_DAMAGE):
            _face_the_far_edge(save[key])
    with suppress(*_DAMAGE):
        save["bot_seed"] = save["dice"]["seed"]  # So that the bots go on as they would have.
    with suppress(*_DAMAGE):
        for doctrine in save["doctrines"].values():
            _doctrine_from_format_1(doctrine)
    return save


def _rules_from_format_1(rules: Data) -> None:
    # A game goes on under the house numbers that it began with.
    rules["dead_ground"] = 0
    # No unit of format 1 is touched by these.
    rules |= {"road_speed": 1.5, "front_arc": 90, "rear_arc": 90}
    rules |= {"indirect_penalty": 2, "smoke_turns": 1}
    rules |= {"sight_range": 0, "fog": False, "spotting_range": 6, "open_ground_spotting": 3}
    rules |= {"wipe_out": True, "extra_turn_chance": 0}
    for reaction in rules.get("reactions", ()):
        _drop_if_empty(reaction, "units", "enemy_orders")
        if reaction["name"] == "run_to_cover":
            reaction["to_cover"] = True


def _attack_from_format_1(attack: Data) -> None:
    """All its dice were alike. Its `hurdles` were those still to come, for `wounds` hits."""
    attack["dice"] = [{"to_hit": attack.pop("to_hit")}]
    attack["effects"] = [{"hurdles": attack.pop("hurdles")}]
    hits, wounds = attack.pop("hits", None), attack.pop("wounds", 0)
    if hits is not None and max(hits, wounds) <= LONGEST_LIST:
        attack |= {"struck": [attack["target"]] * hits, "hits": [{}] * wounds}


def _face_the_far_edge(state: Data) -> None:
    for unit in state["units"]:
        facing = far_edge_facing(Edge(state["mission"]["forces"][unit["side"]]["edge"]))
        for model in unit["models"]:
            model["facing"] = facing


def _take_playbook_and_drill(mission: Data) -> Data:
    """Format 1 kept them in each state's mission. They are now keys of the save itself."""
    playbook: Data = {"sides": {}} | {key: mission.pop(key, []) for key in ("places", "routes")}
    drill = mission.pop("drill", None)
    for side, force in mission["forces"].items():
        shared, by_unit = force.pop("doctrine", None), force.pop("unit_doctrines", [])
        playbook["sides"][side] = {"shared": shared, "by_unit": by_unit}
        with suppress(*_DAMAGE):
            if drill and drill.get("side", "red") == side and force.get("goals"):
                force["must_meet_goal"] = True
            for doctrine in shared, *dict(by_unit).values():
                _doctrine_from_format_1(doctrine)
    return {"playbook": playbook, "drill": drill}


def _doctrine_from_format_1(doctrine: Data | None) -> None:
    for rule in (*doctrine["rules"], *doctrine["reactions"]) if doctrine else ():
        _drop_if_empty(rule, "units")


def _drop_if_empty(entry: Data, *keys: str) -> None:
    """An empty list stood for all, which is now said by leaving it out."""
    for key in keys:
        if entry.get(key) == []:
            del entry[key]


MIGRATIONS: dict[int, Callable[[Data], Data]] = {1: _from_format_1}
"""For each older format, what turns its data into the next format's."""
