"""Telling a scenario, an army, a map and a doctrine apart by their keys, and finding its game."""

from game.bots.doctrine.files import is_doctrine
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.formats.documents import Document
from game.formats.key_paths import Data
from game.games import ruleset_named

_ARMY_KEYS = {"units", "profiles", "abilities", "colour", "style"}
_NOT_AN_ARMYS = {"red", "blue", "map", "size", "scenario", "script"}


def is_army(data: Data) -> bool:
    is_doctrines_slip = "ruleset" not in data and isinstance(data.get("rules"), list)
    return bool(_ARMY_KEYS & data.keys()) and not (_NOT_AN_ARMYS & data.keys() or is_doctrines_slip)


def is_scenario(data: Data) -> bool:
    return bool({"ruleset", "red", "blue"} & data.keys()) and not is_army(data)


def kind_of(document: Document) -> str:
    """`army`, `scenario`, `map` or `doctrine`; nothing if it has too few keys to tell."""
    data = document.data
    if is_army(data):
        return "army"
    if "size" in data and "ruleset" not in data:
        return "map"
    if is_doctrine(document):
        return "doctrine"
    return "scenario" if _NOT_AN_ARMYS & data.keys() else ""


def ruleset_in(document: Document) -> Ruleset:
    """The game that a file's `ruleset` key names, in any spelling."""
    with document.errors_at("ruleset"):
        return ruleset_named(as_key(str(document.data.get("ruleset", ""))).replace("_", "-"))
