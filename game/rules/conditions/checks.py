"""The names in conditions that a battle lacks, and the forms that an ability may use (A11)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any, NamedTuple

from propcache.api import cached_property

from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError, suggest
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.rules.conditions.context import (
    A_FRIEND,
    IT,
    PRONOUNS,
    TYPES,
    is_among,
    names_of,
    side_names,
)
from game.rules.conditions.grammar import (
    EVENT,
    LONGEST_PHRASE,
    PIECE,
    PLACE,
    SIDE,
    TASK,
    UNIT,
    Needs,
    Phrase,
)
from game.rules.conditions.mission import COUNTS
from game.rules.conditions.phrases import CONDITIONS, read_conditions
from game.rules.conditions.places import PLACES, as_point, standard_place

_SLIP = 0.85  # From 0 to 1: a name that is this like the language's own words is a misspelling.
_NUMERALS = {"both": "all", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_COUNTED = re.compile(rf"(all|\d{{1,4}}|{'|'.join(_NUMERALS)})(?: of)? (.+)")


class Fault(NamedTuple):
    cause: str
    name: str = ""
    """The name that nothing has, if that is the fault."""


def ability_forms(modifies_range: bool = False) -> list[str]:
    """One spelling of each condition, with its blanks, such as N, PLACE and UNIT."""
    return CONDITIONS.offered(_lacking(modifies_range))


def ability_places(modifies_range: bool = False) -> list[str]:
    """The standard places that may fill PLACE."""
    return PLACES.offered(_lacking(modifies_range))


def ability_units() -> list[str]:
    """The words that may fill UNIT in any battle, besides a profile's key."""
    return [*PRONOUNS, *(word for word in TYPES if not word.startswith("vehicle"))]


def condition_faults(
    ability: Ability, state: State | None = None, profiles: Iterable[str] = ()
) -> Iterator[str]:
    """Give `state` only for a scenario's own abilities. An army's may name what a battle lacks.

    `profiles` are keys that may be named although no unit in the battle has them.
    """
    names = NameChecker(state, frozenset(map(as_name, profiles)))
    for text in ability.when:
        phrases, unread = read_or_fault(text)
        yield from [unread.cause] if unread else []
        for phrase in phrases:
            unfit = _ability_faults(names, phrase, bool(ability.modify.range))
            yield from islice(chain(unfit, (each.cause for each in names.faults(phrase))), 1)


def read_or_fault(text: str) -> tuple[list[Phrase[bool]], Fault | None]:
    if len(text) > LONGEST_PHRASE:
        return [], Fault(
            f"a condition can have at most {LONGEST_PHRASE} characters; list its parts"
        )
    try:
        return [phrase for phrase, _ in read_conditions(text)], None
    except InvalidInputError as error:
        return [], Fault(str(error))


def _lacking(modifies_range: bool) -> Needs:
    lacking = Needs.PAST_MOVES | Needs.SECRETS
    return lacking | Needs.ENEMY_POSITION if modifies_range else lacking


def _ability_faults(names: "NameChecker", phrase: Phrase[Any], is_range: bool) -> Iterator[str]:
    if Needs.PAST_MOVES in phrase.needs:
        yield (
            f"{phrase.text!r} depends on where units have been, which only a doctrine "
            "remembers; an ability can ask where they are, as in 'within 3 of the bridge'"
        )
    if Needs.SECRETS in phrase.needs:
        yield (
            f"{phrase.text!r} asks what a side knows, which only a doctrine may: an ability "
            "shows in the enemy's odds; ask what is seen, as in 'no enemy in sight'"
        )
    places = [w for kind, w in phrase.slots if kind == PLACE and not names.is_landmark(w)]
    others = names.known(UNIT) - {IT, A_FRIEND}
    is_at_a_unit = any(not standard_place(each) and is_among(each, others) for each in places)
    if is_range and (Needs.ENEMY_POSITION in phrase.needs or is_at_a_unit):
        yield (
            f"{phrase.text!r} depends on where the enemy stands, so it cannot decide a weapon's "
            "range; modify range in an ability without this condition"
        )
    for place in filter(None, map(standard_place, places)):
        yield from _ability_faults(names, place, is_range)


@dataclass(frozen=True)
class NameChecker:
    """With no state, any name will do that is not a slip for the language's own words."""

    state: State | None
    profiles: frozenset[str] = frozenset()

    def known(self, kind: str) -> set[str]:
        """The names that may fill a kind of blank. For PLACE, units may as well."""
        return self._names[kind]

    def is_landmark(self, words: str) -> bool:
        """A name from a file wins over a standard place."""
        return as_name(words) in self._landmarks

    def faults(self, phrase: Phrase[Any]) -> Iterator[Fault]:
        for kind, words in phrase.slots:
            for fault in self.blank_faults(kind, words):
                if not fault.name:
                    yield fault
                elif meant := _corrected(phrase, fault.name, self):
                    yield Fault(f"{phrase.text!r} is not a condition; did you mean {meant!r}?")
                elif " or " in words:
                    yield Fault(f"{phrase.text!r}: there is no 'or'; write a rule for each case")
                elif self.state:
                    yield fault

    def blank_faults(self, kind: str, words: str) -> Iterator[Fault]:
        if kind not in self._names or as_name(words) in self.known(kind):
            return
        if kind == PLACE and (at := as_point(words)):
            width, height = self.state.board.size if self.state else at
            if at[0] > width or at[1] > height:
                yield Fault(f"{at[0]:g},{at[1]:g} is off the {width:g} by {height:g} table")
        elif kind == PLACE and (place := standard_place(words)):
            yield from self.faults(place)
        elif not (kind in (UNIT, PLACE) and is_among(words, self.known(UNIT))):
            more = {*self.known(UNIT), *ability_places()} if kind == PLACE else set()
            hint = suggest(as_name(words), self.known(kind) | more)
            yield Fault(f"there is no {kind.lower()} {words!r}; {hint}", words)

    @cached_property
    def _landmarks(self) -> set[str]:
        mission = self.state.mission if self.state else None
        places = (*mission.places, *mission.objectives) if mission else ()
        return {as_name(each.name) for each in places}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        sides, units = {str(each) for each in Side}, {*PRONOUNS, *TYPES, *self.profiles}
        tasks, events, pieces = set[str](), set[str](), set[str]()
        if state := self.state:
            sides.update(*(side_names(state, side) for side in Side))
            units.update(*map(names_of, state.units))
            tasks = {as_name(each.name) for each in state.mission.tasks}
            events = {as_name(each.name) for each in state.mission.events}
            pieces = {as_name(each.name) for each in state.board.terrain} - {""}
        named = {SIDE: sides, UNIT: units | sides, TASK: tasks, EVENT: events, PIECE: pieces}
        return named | {PLACE: self._landmarks | tasks | pieces}


def _corrected(phrase: Phrase[Any], words: str, names: NameChecker) -> str:
    """The phrase as it was meant, if what was read as a name is a slip for the language's words."""
    before, _, after = phrase.text.rpartition(words)
    if as_name(words) in names.known(PIECE) and after.endswith(" destroyed"):
        return f"{before}{words} is {'removed' if before else 'gone'}"
    counted = _COUNTED.fullmatch(words) if before == "after " else None
    if counted and as_name(counted[2]) in names.known(UNIT):
        number = _NUMERALS.get(counted[1], counted[1])
        if CONDITIONS.read(meant := f"after {number} of {counted[2]}{after}").form in COUNTS.forms:
            return meant
    fixed = (form for form in CONDITIONS.forms if form.islower() and form.startswith(before))
    endings = () if after else (form.removeprefix(before) for form in fixed)
    close = get_close_matches(words, [*PRONOUNS, *TYPES, *endings], n=1, cutoff=_SLIP)
    return before + close[0] + after if close else ""
