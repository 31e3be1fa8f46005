"""Reading and writing the parts of a step: names, numbers, points and distances along a move."""

import re
from collections.abc import Iterable, Sequence

from game.engine.errors import InvalidInputError, suggest
from game.engine.sides import Side
from game.engine.spelling import folded
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path, Point, length

NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?"
INCHES = r"(?:\s?(?:\"|”|″|''|inches\b|inch\b|in\b))?"
POINT = rf"[(\[]?{NUMBER}\s?,\s?{NUMBER}[)\]]?"
POINTS = rf"{POINT}(?:\s{POINT})*"
ALONG = rf"{NUMBER}(?:\s?%|{INCHES})"

_LARGEST = 10_000


def matching(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def numbers(text: str) -> list[float]:
    found = [float(each) for each in re.findall(NUMBER, text, re.IGNORECASE)]
    if any(abs(each) > _LARGEST for each in found):
        raise InvalidInputError(f"a number here is over the limit of {_LARGEST}")
    return found


def points(text: str | None) -> tuple[Point, ...]:
    found = numbers(text or "")
    return tuple(zip(found[::2], found[1::2], strict=True))


def format_points(*places: Point) -> str:
    """Points, with every digit that they have.

    >>> format_points((1.0, 2.5), (0.1 + 0.2, 4))
    '1,2.5 0.30000000000000004,4'
    """
    return " ".join(",".join(repr(float(n)).removesuffix(".0") for n in at) for at in places)


def move_length(paths: Sequence[Path]) -> float:
    """How far a move goes: as far as its longest path."""
    return max(map(length, paths), default=0.0)


def find_unit(state: State, name: str) -> Unit | None:
    """By its id, or else by a name that no other unit has. `@id` is always an id."""
    units: Sequence[Unit] = state.units
    first, _, rest = name.partition(" ")
    if exact := next((unit for unit in units if f"@{unit.id}" == first), None):
        return None if rest else exact
    for found in (
        [unit for unit in units if unit.id == name],
        [unit for unit in units if folded(unit.id) == folded(name)],
        [unit for unit in units if folded(unit.name) == folded(name)],
    ):
        if len(found) == 1:
            return found[0]
    return None


def unit_named(state: State, name: str) -> Unit:
    if unit := find_unit(state, name):
        return unit
    hint = suggest(name, (unit.id for unit in state.units))
    raise InvalidInputError(f"there is no unit {name!r}; {hint}")


def unit_or_side(state: State, name: str) -> Unit | Side:
    """A unit may be called Red, and then the side is `side Red`."""
    side = side_named(name)
    if side and (folded(name) != side or not find_unit(state, name)):
        return side
    return unit_named(state, name)


def side_named(name: str) -> Side | None:
    word = folded(name).removeprefix("side ")
    return Side(word) if word in tuple(Side) and not name.startswith("@") else None


def format_side(state: State, side: Side) -> str:
    return f"side {side.label}" if find_unit(state, side.label) else side.label


def format_unit(state: State, unit_id: str) -> str:
    """How a step refers to a unit: by name, or else by id, or as `@id` if both are ambiguous."""
    for name in (state.unit(unit_id).name, unit_id):
        is_words = name == unit_id or re.fullmatch(r"\w+(?:[ '-]\w+)*", name)
        is_taken = _KEYWORDS & {*name.lower().split()} or side_named(name) or matching(ALONG, name)
        if is_words and not is_taken and (found := find_unit(state, name)) and found.id == unit_id:
            return name
    return f"@{unit_id}"


def format_name(name: str) -> str:
    """A task, an event or a piece, without the marks that would end a step or a script.

    >>> format_name("Door #2: the vault's")
    "Door 2 the vault's"
    """
    return " ".join(re.sub(r"[:#]|''+", " ", name).split())


def comma_list(items: Iterable[str], most: int = 12) -> str:
    found = list(dict.fromkeys(items))
    more = f" and {len(found) - most} more" if len(found) > most else ""
    return ", ".join(found[:most]) + more or "none"


_KEYWORDS = {
    *("after", "and", "are", "at", "event", "events", "expect", "is"),
    *("log", "may", "no", "only", "or", "set", "with", "without"),
}
