"""What is wrong with an ability's conditions, and the forms that it may use (A11)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

from propcache.api import cached_property

from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError, suggest
from game.engine.spelling import as_name
from game.engine.state import State
from game.rules.conditions.context import A_FRIEND, IT, PRONOUNS, TYPES, is_among, names_of
from game.rules.conditions.grammar import LONGEST_PHRASE, PLACE, UNIT, Needs, Phrase
from game.rules.conditions.phrases import CONDITIONS, read_conditions
from game.rules.conditions.places import PLACES, as_point, standard_place

_SLIP = 0.85  # From 0 to 1: a name that is this like the language's own words is a misspelling.


def ability_forms(modifies_range: bool = False) -> list[str]:
    """One spelling of each condition, with its blanks: N, PLACE and UNIT."""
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
    checker = _Checker(bool(ability.modify.range), state, frozenset(map(as_name, profiles)))
    for text in ability.when:
        if len(text) > LONGEST_PHRASE:
            yield f"a condition can have at most {LONGEST_PHRASE} characters; list its parts"
            continue
        try:
            phrases = [phrase for phrase, _ in read_conditions(text)]
        except InvalidInputError as error:
            yield str(error)
            continue
        for phrase in phrases:
            yield from islice(checker.faults(phrase), 1)


def _lacking(modifies_range: bool) -> Needs:
    lacking = Needs.PAST_MOVES | Needs.SECRETS
    return lacking | Needs.ENEMY_POSITION if modifies_range else lacking


@dataclass(frozen=True)
class _Checker:
    modifies_range: bool
    state: State | None
    profiles: frozenset[str]

    def faults(self, phrase: Phrase[Any]) -> Iterator[str]:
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
        if self.modifies_range and Needs.ENEMY_POSITION in phrase.needs:
            yield _moves_with_the_enemy(phrase)
        for kind, words in phrase.slots:
            if kind == UNIT:
                yield from self._name_faults(phrase, kind, words)
            elif kind == PLACE and as_name(words) not in self._landmarks:
                yield from self._place_faults(phrase, words)

    @cached_property
    def _units(self) -> set[str]:
        units = self.state.units if self.state else ()
        return {*PRONOUNS, *TYPES, *self.profiles}.union(*map(names_of, units))

    @cached_property
    def _landmarks(self) -> set[str]:
        mission = self.state.mission if self.state else None
        places = (*mission.places, *mission.objectives) if mission else ()
        return {as_name(each.name) for each in places}

    def _place_faults(self, phrase: Phrase[Any], words: str) -> Iterator[str]:
        if at := as_point(words):
            width, height = self.state.board.size if self.state else at
            if at[0] > width or at[1] > height:
                yield f"{at[0]:g},{at[1]:g} is off the {width:g} by {height:g} table"
        elif place := standard_place(words):
            yield from self.faults(place)
        else:
            yield from self._name_faults(phrase, PLACE, words)
            if self.modifies_range and is_among(words, self._units - {IT, A_FRIEND}):
                yield _moves_with_the_enemy(phrase)

    def _name_faults(self, phrase: Phrase[Any], kind: str, words: str) -> Iterator[str]:
        if is_among(words, self._units):
            return
        if meant := _corrected(phrase, words):
            yield f"{phrase.text!r} is not a condition; did you mean {meant!r}?"
        elif " or " in words:
            yield f"{phrase.text!r}: there is no 'or'; write a rule for each case"
        elif self.state:
            places = {*self._landmarks, *ability_places()} if kind == PLACE else set()
            hint = suggest(as_name(words), self._units | places)
            yield f"there is no {kind.lower()} {words!r}; {hint}"


def _corrected(phrase: Phrase[Any], words: str) -> str:
    """The phrase as it was meant, if what was read as a name is a slip for the language's words."""
    before, _, after = phrase.text.rpartition(words)
    fixed = (form for form in CONDITIONS.forms if form.islower() and form.startswith(before))
    endings = () if after else (form.removeprefix(before) for form in fixed)
    close = get_close_matches(words, [*PRONOUNS, *TYPES, *endings], n=1, cutoff=_SLIP)
    return before + close[0] + after if close else ""


def _moves_with_the_enemy(phrase: Phrase[Any]) -> str:
    return (
        f"{phrase.text!r} depends on where the enemy stands, so it cannot decide a weapon's "
        "range; modify range in an ability without this condition"
    )
