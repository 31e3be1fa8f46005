"""Values as a script writes them, and how they are compared with the game's."""

import operator
import re
from typing import Any

from game.engine.errors import InvalidInputError
from game.engine.spelling import folded
from game.engine.state import State
from game.geometry.footprints import angle_between
from game.scripting.script.facings import read_degrees
from game.scripting.script.move_points import ROUNDING
from game.scripting.script.terms import INCHES, NUMBER, find_unit, matching

SIGNS = "!=|<=|>=|=|<|>"

_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORDS = {"yes": True, "true": True, "no": False, "false": False, "none": None}


def format_value(value: Any) -> str:
    """
    >>> [format_value(each) for each in ([1.23456, 2.0], [3], True, "get_down")]
    ['1.235,2', '[3]', 'yes', 'get_down']
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").removesuffix(".")
    if isinstance(value, list):
        items = ",".join(map(format_value, value))
        return items if len(value) > 1 else f"[{items}]"
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {format_value(each)}' for key, each in value.items())})"
    return "none" if value is None or value == "" else str(value)


def read_value(text: str) -> Any:
    """
    >>> read_value('6.5"'), read_value("3, 4"), read_value("No"), read_value("ambush")
    (6.5, [3, 4], False, 'ambush')
    """
    if (items := _items(text)) is not None:
        return [read_value(each) for each in items]
    if found := matching(rf"({NUMBER}){INCHES}", text):
        return int(found[1]) if matching(r"[-+]?\d{1,9}", found[1]) else float(found[1])
    return _WORDS.get(text.lower(), text.strip("\"'"))


def _items(text: str) -> list[str] | None:
    if "," not in text and not text.startswith("["):
        return None
    return [each.strip() for each in re.sub(r"[][()]", "", text).split(",") if each.strip()]


def compare(actual: Any, sign: str, text: str, state: State) -> bool:
    """Against one number, a list stands for its length, and a table of counts for their sum."""
    wanted = read_value(text)
    is_number = type(wanted) in (int, float)
    if isinstance(actual, list) and is_number:
        actual = len(actual)
    elif isinstance(actual, dict) and is_number and all(type(n) is int for n in actual.values()):
        actual = sum(actual.values())
    if sign not in _ORDER:
        return _same(actual, text, state) == (sign == "=")
    if not is_number:
        raise InvalidInputError(f"{sign} needs a number after it, not {text!r}")
    return type(actual) in (int, float) and _ORDER[sign](round(actual, 6), wanted)


def compare_facing(actual: float, text: str) -> bool:
    """To as many decimals as are written. A compass word will do, and -90 is 270."""
    if len(wanted := read_degrees(text)) != 1:
        raise InvalidInputError(f"a facing is degrees or a word such as 'north-east', not {text!r}")
    decimals = re.search(r"\.(\d*)", text)
    leeway = 0.5 * 0.1 ** len(decimals[1] if decimals else "")
    return angle_between(actual, wanted[0]) <= leeway + 1e-9


def _same(actual: Any, text: str, state: State) -> bool:
    wanted = read_value(text)
    if isinstance(actual, list):
        items = [] if wanted is None else _items(text)
        items = [text] if items is None else items
        pairs = zip(actual, items, strict=False)
        return len(actual) == len(items) and all(_same(a, b, state) for a, b in pairs)
    if isinstance(actual, str):
        unit = find_unit(state, text)
        is_that_unit = unit is not None and unit.id == actual
        return is_that_unit or folded(format_value(actual)) == folded(text)
    if type(actual) is float and type(wanted) in (int, float):
        decimals = re.search(r"\.(\d*)", text)
        leeway = 0.5 * 0.1 ** len(decimals[1]) if decimals else ROUNDING
        return bool(abs(actual - wanted) <= leeway + 1e-9)
    return bool(actual == wanted) and isinstance(actual, bool) == isinstance(wanted, bool)
