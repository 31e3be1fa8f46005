"""Where a draft's phrases and goals name things, and putting another name there."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.targets import PRIORITIES
from game.bots.doctrine.validation import DO_PHRASES
from game.editor.naming import doctrine_keys, names_in
from game.editor.phrases.forms import conditions_in, effects_in, text_pattern
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.formats.key_paths import Data, entries, get, goal_entries, put
from game.formats.problems import KeyPath
from game.rules.conditions.grammar import PLACE, TASK, UNIT, Grammar
from game.rules.conditions.places import standard_place

SITE, GOAL_UNIT = "SITE", "GOAL UNIT"
"""Kinds of blank that no phrase has: a task's `at`, and a goal's `unit`."""

_Slots = list[tuple[str, str]]
_Reader = Callable[[str], _Slots]
_STAND_IN = "qzx"  # A name that no phrase holds.


class Mention(NamedTuple):
    where: KeyPath
    """The text's place in the draft."""
    kind: str
    words: str


def mentions_in(data: Data) -> list[Mention]:
    texts = _texts(data)
    return [Mention(at, *slot) for at, read in texts for slot in _slots(read, get(data, at))]


def mentions_of(data: Data, name: str, kinds: Collection[str]) -> list[Mention]:
    found = mentions_in(data)
    return [each for each in found if each.kind in kinds and is_same_name(each.words, name)]


def reworded(data: Data, old: str, new: str, kinds: Collection[str]) -> Data:
    """With a new name in each blank of these kinds that has the old one."""
    for where, read in list(_texts(data)):
        text = get(data, where)
        if (changed := _reworded(text, read, old, new, kinds)) != text:
            data = put(data, where, changed)
    return data


def _reworded(text: str, read: _Reader, old: str, new: str, kinds: Collection[str]) -> str:
    """A name may also be a word of the language, as in "patrol Patrol". So each place where it
    occurs is tried with a stand-in, to see whether the phrase takes that for a name."""

    def is_name(found: re.Match[str]) -> bool:
        tried = text[: found.start()] + _STAND_IN + text[found.end() :]
        return any(kind in kinds and words == _STAND_IN for kind, words in _slots(read, tried))

    slots = _slots(read, text)
    spellings = {words for kind, words in slots if kind in kinds and is_same_name(words, old)}
    if not spellings:
        return text
    pattern = "|".join(map(text_pattern, sorted(spellings, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{pattern})(?!\w)",
        lambda found: new if is_name(found) else found[0],
        text,
        flags=re.IGNORECASE,
    )


def _slots(read: _Reader, text: str) -> _Slots:
    """With those inside a place, as in "cover at the barn"."""
    slots = read(text)
    for kind, words in slots:  # It grows as it is read.
        if kind == PLACE and (inner := standard_place(words.lower())):
            slots += inner.slots
    return slots


def _texts(data: Data) -> Iterator[tuple[KeyPath, _Reader]]:
    names = frozenset(map(as_name, (*names_in(data), _STAND_IN)))
    for owner, readers in _owners(data, names):
        for key, read in readers.items():
            yield from ((where, read) for where in _strings(get(data, (*owner, key)), *owner, key))


def _owners(data: Data, names: frozenset[str]) -> Iterator[tuple[KeyPath, dict[str, _Reader]]]:
    """Each table that has phrases, with a reader for each of its keys."""

    def whole(kind: str) -> _Reader:
        return lambda text: [(kind, text)]

    def when(text: str) -> _Slots:
        return [slot for each in conditions_in(text) for slot in each.slots]

    def do(text: str) -> _Slots:
        return [slot for each in effects_in(text, names) for slot in each.slots]

    def phrases(grammar: Grammar[Any], text: str) -> _Slots:
        try:
            read = [grammar.read(t, lambda w: as_name(w) in names) for t in alternatives(text)]
        except InvalidInputError:
            return []
        return [slot for each in read for slot in each.slots]

    for where, _ in entries(data, ("events",)):
        yield where, {"when": when, "do": do}
    for where, _ in entries(data, ("tasks",)):
        yield where, {"at": whole(SITE), "units": whole(UNIT), "do": do}
    for where, _ in (each for side in Side for each in goal_entries(data, side)):
        yield where, {"unit": whole(GOAL_UNIT), "task": whole(TASK)}
    for key in data.get("abilities", ()):
        yield ("abilities", key), {"when": when}
    targets: dict[str, _Reader] = {"targets": partial(phrases, PRIORITIES)}
    for doctrine in doctrine_keys(data):
        yield doctrine, targets
        for key, grammar in DO_PHRASES.items():
            readers = {"when": when, "units": whole(UNIT)} | targets
            readers["do"] = partial(phrases, grammar)
            yield from ((at, readers) for at, _ in entries(data, (*doctrine, key)))


def _strings(value: Any, *where: str | int) -> Iterator[KeyPath]:
    if isinstance(value, str):
        yield where
    elif isinstance(value, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(item, *where, key)
