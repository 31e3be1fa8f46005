"""Any field of a unit, a side or the game: `expect Ash pins = 1` and `set Red ap = 2`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from game.engine.errors import InvalidInputError, suggest
from game.engine.position import Position
from game.engine.records import as_data, as_key
from game.engine.sides import Side
from game.engine.units import Unit
from game.formats.problems import Problem, Where
from game.formats.validation import validated
from game.rules.display import display_of
from game.scripting.script.terms import find_unit, matching, plain, side_named
from game.scripting.situations.context import Scene, Statement, UnmetError
from game.scripting.situations.values import SIGNS, holds, shown, value_of

_FIXED = {"board", "id", "mission", "result", "side", "stack", "units", "whereabouts"}
"""Frames rely on these, so only the rules may change them."""


def unit_facts(unit: Unit) -> dict[str, Any]:
    data = as_data(unit)
    at = list(unit.centre) if unit.on_table else None
    derived = {"status": data["whereabouts"], "wounds": unit.wounds, "at": at}
    return dict(data["profile"] | data | derived)


def side_facts(scene: Scene, side: Side) -> dict[str, Any]:
    """Its counters in the top bar, such as the bag, and its half of each field that has two."""
    gauges = (each for each in display_of(scene.ruleset).gauges(scene.state) if not each.text)
    counters = {as_key(each.label): getattr(each, side) for each in gauges}
    halves = {key: each[side] for key, each in as_data(scene.state).items() if is_by_side(each)}
    return counters | halves | {"units": len(scene.state.on_table(side))}


def game_facts(scene: Scene) -> dict[str, Any]:
    result = scene.state.result
    winner = result and (result.winner.value if result.winner else "draw")
    return as_data(scene.state) | {"winner": winner}


def is_by_side(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {*Side}


def followed(data: Any, words: list[str]) -> tuple[Where, Any]:
    """Where some words lead, and what is there. Places in a list count from 1.

    >>> followed({"models": [{"hit_die": 4}]}, ["model", "1", "hit", "die"])
    (('models', 0, 'hit_die'), 4)
    """
    if not words or data is None:
        return (), data
    key: str | int
    if isinstance(data, list):
        if not matching(r"\d{1,4}", words[0]):
            raise InvalidInputError(f"give a place in the list, from 1, before {words[0]!r}")
        key, size = int(words[0]) - 1, 1
        if key not in range(len(data)):
            return (), None
    elif isinstance(data, dict):
        key, size = _key(data, words)
    else:
        raise InvalidInputError(f"{' '.join(words)!r} is one word too many")
    where, value = followed(data[key], words[size:])
    return (key, *where), value


def _key(data: dict[str, Any], words: list[str]) -> tuple[str, int]:
    for size in range(len(words), 0, -1):
        for key in ("_".join(words[:size]), "_".join(words[:size]) + "s"):
            if key in data:
                return key, size
    raise InvalidInputError(f"there is no field {' '.join(words)!r}; {suggest(words[0], data)}")


@dataclass(frozen=True)
class Field:
    owner: str | Side | None
    """A unit's id, a side, or None for the game."""
    words: list[str]

    @classmethod
    def read(cls, text: str, start: Scene) -> Self:
        fields = [*cls._owned(text, start), cls(None, plain(text).split())]
        if found := next((each for each in fields if each._exists(start)), None):
            return found
        if fields[1:]:
            return fields[0]
        words, known = plain(text).split() or [text], game_facts(start)
        if len(words) > 1 and not any(key.startswith(words[0]) for key in known):
            hint = suggest(words[0], [*(unit.id for unit in start.state.units), *Side, *known])
            raise InvalidInputError(f"there is no unit, side or field {words[0]!r}; {hint}")
        return cls(None, words)

    @classmethod
    def _owned(cls, text: str, start: Scene) -> Iterator[Self]:
        """Each way to read it as a unit's or a side's, as a unit may be called Red or Score."""
        parts = text.replace(".", " ").split()
        for size in range(len(parts) - 1, 0, -1):
            name, words = " ".join(parts[:size]), plain(" ".join(parts[size:])).split()
            owner = re.sub(r"['\u2019]s$", "", name)
            if words and (unit := find_unit(start.state, name) or find_unit(start.state, owner)):
                yield cls(unit.id, words)
            if words and (side := side_named(owner)):
                yield cls(side, words)

    def _exists(self, start: Scene) -> bool:
        try:
            self.value(start)
        except InvalidInputError:
            return False
        return bool(self.words)

    def value(self, scene: Scene) -> Any:
        if isinstance(self.owner, Side):
            facts = side_facts(scene, self.owner)
        else:
            facts = unit_facts(scene.state.unit(self.owner)) if self.owner else game_facts(scene)
        return followed(facts, self.words)[1]


@dataclass(frozen=True)
class Compare(Statement):
    name: str
    field: Field
    sign: str
    wanted: str

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(rf"expect (.+?) ?({SIGNS})=? ?([^ =].*)", text)):
            return None
        field = Field.read(found[1], start)
        # A side's counters may not be in the top bar until the first turn begins.
        if start.state.turn or not isinstance(field.owner, Side):
            holds(field.value(start), found[2], found[3], start.state)
        return cls(found[1], field, found[2], found[3])

    def run(self, scene: Scene) -> None:
        actual = self.field.value(scene)
        if not holds(actual, self.sign, self.wanted, scene.state):
            is_counted = isinstance(actual, list) and type(value_of(self.wanted)) is int
            raise UnmetError(f"{self.name} = {shown(len(actual) if is_counted else actual)}")


@dataclass(frozen=True)
class Assign(Statement):
    field: Field
    value: Any

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r"set (.+?) ?= ?(.+)", text)):
            return None
        statement = cls(Field.read(found[1], start), value_of(found[2]))
        statement._changed(start)
        return statement

    def run(self, scene: Scene) -> None:
        scene.reach(Position.of(self._changed(scene)))

    def _changed(self, scene: Scene) -> Any:
        data, problems = as_data(scene.state), list[Problem]()
        table, words = self._place(data)
        where, _ = followed(table, words)
        if not where or where[0] in _FIXED:
            raise InvalidInputError("only the rules can change that, or it does not exist")
        for key in where[:-1]:
            table = table[key]
        table[where[-1]] = self.value
        state = validated(scene.ruleset.state_type, data, (), problems)
        if state is None:
            raise InvalidInputError(f"the value {problems[0].cause}")
        if any(unit.on_table and not unit.models for unit in state.units):
            raise InvalidInputError("a unit on the table needs a model")
        return state

    def _place(self, data: dict[str, Any]) -> tuple[Any, list[str]]:
        """A unit's own field, else its leader's, else its profile's."""
        owner, words = self.field.owner, self.field.words
        if owner is None or isinstance(owner, Side):
            return data, [*words, owner] if owner else words
        unit = next(each for each in data["units"] if each["id"] == owner)
        for table in (unit, *unit["models"][:1], unit["profile"]):
            if {words[0], f"{words[0]}s", "_".join(words)} & table.keys():
                return table, words
        return unit["profile"] | unit, words
