"""The language of an event's or a task's `do` (M2). A phrase is read to data, and never run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from game.engine.errors import InvalidInputError
from game.engine.identity_cache import identity_cache
from game.engine.mission_events import PieceChange
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Unit
from game.rules.conditions.context import side_named
from game.rules.conditions.grammar import Grammar


@dataclass(frozen=True)
class Say:
    words: str
    to: str = ""
    """A side, or "both". If empty, whoever witnesses the event."""


@dataclass(frozen=True)
class BringOn:
    unit: str
    place: str = ""


@dataclass(frozen=True)
class Reveal:
    unit: str


@dataclass(frozen=True)
class Hit:
    unit: str
    times: float = 1


@dataclass(frozen=True)
class ChangePiece:
    change: PieceChange
    piece: str


@dataclass(frozen=True)
class Score:
    points: float
    side: str


@dataclass(frozen=True)
class SetRule:
    key: str
    """As `--set` spells it, such as "rules.sight_range"."""
    value: str


@dataclass(frozen=True)
class EndGame:
    pass


Effect = Say | BringOn | Reveal | Hit | ChangePiece | Score | SetRule | EndGame

BOTH = "both"
ITS_SIDE, THE_ENEMY = "its side", "enemy"

EFFECTS: Grammar[Effect] = Grammar("an effect")
EFFECTS.form("say TEXT to SIDE")(Say)
EFFECTS.form("say TEXT")(Say)
EFFECTS.form("bring on UNIT at PLACE", "bring UNIT on at PLACE")(BringOn)
EFFECTS.form("bring on UNIT", "bring UNIT on")(BringOn)
EFFECTS.form("reveal UNIT")(Reveal)
EFFECTS.form("hit UNIT N times", "hit UNIT N time")(Hit)
EFFECTS.form("hit UNIT once")(Hit)
EFFECTS.form("hit UNIT twice")(partial(Hit, times=2))
for _change in PieceChange:
    _synonyms = {PieceChange.SHUT: ["close PIECE"], PieceChange.OPEN: ["unlock PIECE"]}.get(
        _change, []
    )
    EFFECTS.form(f"{_change} PIECE", *_synonyms)(partial(ChangePiece, _change))
EFFECTS.form(
    "score POINTS for SIDE", "score POINTS points for SIDE", "score POINTS point for SIDE"
)(Score)
EFFECTS.form("set KEY = VALUE")(SetRule)
EFFECTS.form("end the game", "end game")(EndGame)

# These two keep their case and punctuation, which a grammar's blanks do not.
_QUOTE = "[\"'“”„«»\u2018\u2019]"
_SAY = re.compile(
    rf"say\s*(?:{_QUOTE}(.*){_QUOTE}(?:\s+to\s+([^\"“”]+?))?\.?|\s+(?!{_QUOTE}|\s)(.+))",
    re.I | re.S,
)
_SET = re.compile(r"set\s+(?:rules\.)?([^=]+?)\s*=\s*(.+)", re.I | re.S)


@lru_cache(maxsize=1024)
def read_effect(text: str, names: frozenset[str] = frozenset()) -> Effect:
    """`names` are those of the battle's units, in case one has "at" in it.

    >>> read_effect('Say "To the bridge!" to Blue'), read_effect("set sight_range = 0")
    (Say(words='To the bridge!', to='blue'), SetRule(key='rules.sight_range', value='0'))
    """
    if said := _SAY.fullmatch(text.strip()):
        if not (words := (said[1] or said[3] or "").strip()):
            raise InvalidInputError(f'{text!r} says nothing; write say "TEXT"')
        return Say(words, (said[2] or "").lower())
    if re.match(r"\s*say\b", text, re.I):
        raise InvalidInputError(f'{text!r} must be say "TEXT"; list any other effect after it')
    if setting := _SET.fullmatch(text.strip()):
        return SetRule(f"rules.{setting[1]}", setting[2])
    return EFFECTS.read(text, lambda words: as_name(words) in names)()


def effects_of(state: State, phrases: Iterable[str]) -> list[Effect]:
    """Those of an event or a task in this battle."""
    names = unit_names(state.units)
    return [read_effect(each, names) for each in phrases]


@identity_cache
def unit_names(units: tuple[Unit, ...]) -> frozenset[str]:
    """With those of their groups, as `read_effect` takes them."""
    return frozenset(as_name(name) for unit in units for name in (unit.name, unit.group))


def side_meant(state: State, words: str, it: Side | None) -> Side | None:
    """`it` is the side of the unit that set the event off, or did the task."""
    relative = {ITS_SIDE: it, THE_ENEMY: it.other} if it else {}
    return side_named(state, words) or relative.get(as_name(words))
