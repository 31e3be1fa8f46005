"""Any field of a unit, a side or the game: `expect Ash pins = 1` and `set Red ap = 2`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from game.engine.errors import InvalidInputError, suggest
from game.engine.records import as_data, as_key
from game.engine.sides import Side
from game.engine.spelling import folded
from game.formats.key_paths import get
from game.formats.problems import KeyPath, Problem
from game.formats.validation import validated
from game.rules.display import display_of
from game.scripting.script.facings import read_degrees
from game.scripting.script.terms import find_unit, matching, side_named
from game.scripting.situations.context import ScriptContext, Statement, StatementError
from game.scripting.situations.unit_fields import counted_words, unit_fields
from game.scripting.situations.values import (
    SIGNS,
    compare,
    compare_facing,
    format_value,
    read_value,
)

_FIXED = {
    *("board", "mission", "progress", "result", "stack", "units"),
    *("id", "members", "side", "whereabouts"),
}
"""Frames rely on these, so only the rules may change them."""
KNOWLEDGE = {"hidden", "in_sight", "monitors", "revealed", "sightings"}
"""These follow from the set-up and from what has been seen since (F3, F4)."""


def _side_fields(ctx: ScriptContext, side: Side) -> dict[str, Any]:
    """Its counters in the top bar, such as the bag, and its value of each by-side field."""
    gauges = (each for each in display_of(ctx.ruleset).gauges(ctx.state) if not each.text)
    counters = {as_key(each.label): getattr(each, side) for each in gauges}
    halves = {key: each[side] for key, each in as_data(ctx.state).items() if is_by_side(each)}
    return counters | halves | {"units": len(ctx.state.on_table(side))}


def game_fields(ctx: ScriptContext) -> dict[str, Any]:
    result = ctx.state.result
    winner = result and (result.winner.value if result.winner else "draw")
    return as_data(ctx.state) | {"winner": winner}


def is_by_side(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {*Side}


def _follow_path(data: Any, words: list[str]) -> tuple[KeyPath, Any]:
    """The path that some words name in the data, and the value there. Lists count from 1.

    >>> _follow_path({"models": [{"hit_die": 4}]}, ["model", "1", "hit", "die"])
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
    where, value = _follow_path(data[key], words[size:])
    return (key, *where), value


def _settable_path(table: dict[str, Any], words: list[str]) -> KeyPath:
    """Empty if the words lead through something that is not there, such as a missing weapon."""
    where, _ = _follow_path(table, words)
    spelt = [word for key in where for word in str(key).split("_")]
    return where if len(spelt) == len(words) and where[0] not in _FIXED | KNOWLEDGE else ()


def _key(data: dict[str, Any], words: list[str]) -> tuple[str, int]:
    for size in range(len(words), 0, -1):
        for key in ("_".join(words[:size]), "_".join(words[:size]) + "s"):
            if key in data:
                return key, size
    raise InvalidInputError(f"there is no field {' '.join(words)!r}; {suggest(words[0], data)}")


@dataclass(frozen=True)
class FieldPath:
    owner: str | Side | None
    """A unit's id, a side, or None for the game."""
    words: list[str]

    @classmethod
    def read(cls, text: str, start: ScriptContext) -> Self:
        fields = [*cls._owned(text, start), cls(None, folded(text).split())]
        if found := next((each for each in fields if each._exists(start)), None):
            return found
        if fields[1:]:
            return fields[0]
        words, known = folded(text).split() or [text], game_fields(start)
        if len(words) > 1 and not any(key.startswith(words[0]) for key in known):
            hint = suggest(words[0], [*(unit.id for unit in start.state.units), *Side, *known])
            raise InvalidInputError(f"there is no unit, side or field {words[0]!r}; {hint}")
        return cls(None, words)

    @classmethod
    def _owned(cls, text: str, start: ScriptContext) -> Iterator[Self]:
        """Each way to read it as a unit's or a side's, as a unit may be called Red or Score."""
        parts = text.replace(".", " ").split()
        for size in range(len(parts) - 1, 0, -1):
            name, words = " ".join(parts[:size]), folded(" ".join(parts[size:])).split()
            owner = re.sub(r"['\u2019]s$", "", name)
            if words and (unit := find_unit(start.state, name) or find_unit(start.state, owner)):
                yield cls(unit.id, words)
            if words and (side := side_named(owner)):
                yield cls(side, words)

    def _exists(self, start: ScriptContext) -> bool:
        try:
            self.value(start)
        except InvalidInputError:
            return False
        return bool(self.words)

    def value(self, ctx: ScriptContext) -> Any:
        if isinstance(self.owner, Side):
            return _follow_path(_side_fields(ctx, self.owner), self.words)[1]
        if not self.owner:
            return _follow_path(game_fields(ctx), self.words)[1]
        fields = unit_fields(ctx.state, ctx.state.unit(self.owner))
        return _follow_path(fields, counted_words(fields, self.words))[1]

    @property
    def is_facing(self) -> bool:
        return self.words[-1] == "facing"


class ExpectField(Statement):
    pattern = rf"expect (.+?) ?({SIGNS})=? ?([^ =].*)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.name, self.sign, self.wanted = found.groups()
        self.field = FieldPath.read(self.name, start)
        # A side's counters may not be in the top bar until the first turn begins.
        if start.state.turn or not isinstance(self.field.owner, Side):
            self._holds(self.field.value(start), start)

    def _holds(self, actual: Any, ctx: ScriptContext) -> bool:
        if self.field.is_facing and self.sign in ("=", "!=") and actual is not None:
            return compare_facing(actual, self.wanted) == (self.sign == "=")
        return compare(actual, self.sign, self.wanted, ctx.state)

    def run(self, ctx: ScriptContext) -> None:
        actual = self.field.value(ctx)
        if not self._holds(actual, ctx):
            is_counted = isinstance(actual, list) and type(read_value(self.wanted)) is int
            found = len(actual) if is_counted else actual
            raise StatementError(f"{self.name} = {format_value(found)}")


class SetField(Statement):
    pattern = r"set (.+?) ?= ?(.+)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.field, self.value = FieldPath.read(found[1], start), read_value(found[2])
        if self.field.is_facing and len(degrees := read_degrees(found[2])) == 1:
            self.value = degrees[0] % 360
        self._changed(start)

    def run(self, ctx: ScriptContext) -> None:
        ctx.advance_to(ctx.position.edited(self._changed(ctx)))

    def _changed(self, ctx: ScriptContext) -> Any:
        data, problems = as_data(ctx.state), list[Problem]()
        tables, words = self._places(data)
        paths = [(table, _settable_path(table, words)) for table in tables]
        if not any(where for _, where in paths):
            raise InvalidInputError("only the rules can change that, or it does not exist")
        for table, where in paths:
            if where:
                get(table, where[:-1])[where[-1]] = self.value
        state = validated(ctx.ruleset.state_type, data, (), problems)
        if state is None:
            raise InvalidInputError(f"the value {problems[0].cause}")
        if state.rules.fog != ctx.state.rules.fog:
            raise InvalidInputError("fog is part of the set-up; write 'fog = true' under [rules]")
        if any(unit.on_table and not unit.models for unit in state.units):
            raise InvalidInputError("a unit on the table needs a model")
        return state

    def _places(self, data: dict[str, Any]) -> tuple[list[Any], list[str]]:
        """The tables to change: for a unit, its own, its models' or its profiles'."""
        owner, words = self.field.owner, self.field.words
        if owner is None or isinstance(owner, Side):
            return [data], [*words, owner] if owner else words
        unit = next(each for each in data["units"] if each["id"] == owner)
        models = unit["models"] if self.field.is_facing else unit["models"][:1]
        profiles = [unit["profile"], *(member["profile"] for member in unit["members"])]
        for tables in ([unit], models, profiles):
            if tables and {words[0], f"{words[0]}s", "_".join(words)} & tables[0].keys():
                return tables, words
        return [unit["profile"] | unit], words
