"""`--set red.hidden` and `blue.hidden`, which stand for a setting of each of a side's units."""

from collections.abc import Sequence

from game.engine.records import as_key
from game.engine.sides import Side
from game.formats.overrides import SettingError, Settings
from game.formats.problems import Problem
from game.scenarios.forces import UnitSpec

SIDE_KEYS = {f"{side}.hidden": side for side in Side}


def unit_by_unit(settings: Settings, specs: Sequence[UnitSpec]) -> Settings:
    """With each side's key spelt out. A setting for one unit wins, wherever it is given."""
    spelt_out, others = dict[str, object](), dict[str, object]()
    for key, value in settings.items():
        if side := SIDE_KEYS.get(".".join(map(as_key, key.split(".")))):
            spelt_out |= _hiding(key, value, [each for each in specs if each.side is side])
        elif "*" in key and key.endswith(".hidden"):
            cause = f"there are no wildcards; for a whole side, set {' or '.join(SIDE_KEYS)}"
            raise SettingError(key, [Problem((), cause)])
        else:
            others[key] = value
    return spelt_out | others


def _hiding(key: str, value: object, specs: Sequence[UnitSpec]) -> Settings:
    """True leaves a side that hides some units as it is, so that a sweep tests its own ambush."""
    if not isinstance(value, bool):
        raise SettingError(key, [Problem((), "must be true or false")])
    if value and any(each.entry.hidden for each in specs):
        return {}
    return {f"units.{each.id}.hidden": value for each in specs}
