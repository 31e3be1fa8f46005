"""What is wrong with an ability's conditions, and the forms that it may use (A11)."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError, suggest
from game.engine.state import State
from game.rules.conditions.context import A_FRIEND, IT, PRONOUNS, TYPES, names_of
from game.rules.conditions.grammar import LONGEST_PHRASE, PLACE, UNIT, Needs, Phrase, as_name
from game.rules.conditions.phrases import CONDITIONS, read_conditions
from game.rules.conditions.places import PLACES, as_point, standard_place

_SLIP = 0.88  # From 0 to 1: a name that makes a phrase this like a fixed one is a misspelling.


def ability_forms(modifies_range: bool = False) -> list[str]:
    """One spelling of each condition, with its blanks: N, PLACE and UNIT."""
    return CONDITIONS.offered(_lacking(modifies_range))


def ability_places(modifies_range: bool = False) -> list[str]:
    """The standard places that may fill PLACE."""
    return PLACES.offered(_lacking(modifies_range))


def ability_units() -> list[str]:
    """The words that may fill UNIT in any battle, besides a profile's key."""
    return [*PRONOUNS, *(word for word in TYPES if word != "vehicle")]


def condition_faults(ability: Ability, state: State | None = None) -> Iterator[str]:
    """Give `state` only for a scenario's own abilities. An army's may name what a battle lacks."""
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
            if fault := next(_faults(phrase, bool(ability.modify.range), state), None):
                yield fault


def _lacking(modifies_range: bool) -> Needs:
    return Needs.PAST_MOVES | Needs.ENEMY_POSITION if modifies_range else Needs.PAST_MOVES


def _faults(phrase: Phrase[Any], modifies_range: bool, state: State | None) -> Iterator[str]:
    if Needs.PAST_MOVES in phrase.needs:
        yield (
            f"{phrase.text!r} depends on where units have been, which only a doctrine remembers; "
            "an ability can ask where they are, as in 'within 3 of the bridge'"
        )
    if modifies_range and Needs.ENEMY_POSITION in phrase.needs:
        yield _moves_with_the_enemy(phrase.text)
    for kind, words in phrase.slots:
        if kind == UNIT:
            yield from _name_faults(phrase, kind, words, state)
        elif kind == PLACE and not (state and as_name(words) in _landmarks(state)):
            yield from _place_faults(phrase, words, modifies_range, state)


def _place_faults(
    phrase: Phrase[Any], words: str, modifies_range: bool, state: State | None
) -> Iterator[str]:
    if at := as_point(words):
        if state and (at[0] > state.board.size[0] or at[1] > state.board.size[1]):
            width, height = state.board.size
            yield f"{at[0]:g},{at[1]:g} is off the {width:g} by {height:g} table"
    elif place := standard_place(words):
        yield from _faults(place, modifies_range, state)
    else:
        yield from _name_faults(phrase, PLACE, words, state)
        if modifies_range and as_name(words) in _units(state) - {IT, A_FRIEND}:
            yield _moves_with_the_enemy(phrase.text)


def _name_faults(phrase: Phrase[Any], kind: str, words: str, state: State | None) -> Iterator[str]:
    name, known = as_name(words), _units(state)
    if name in known:
        return
    fixed = [form for form in CONDITIONS.forms if form.islower()]
    fixed += [phrase.text.replace(words, each) for each in (*PRONOUNS, *TYPES)]
    if close := get_close_matches(phrase.text, fixed, n=1, cutoff=_SLIP):
        yield f"{phrase.text!r} is not a condition; did you mean {close[0]!r}?"
    elif " or " in words:
        yield f"{phrase.text!r}: there is no 'or'; write a rule for each case"
    elif state:
        known |= {*_landmarks(state), *ability_places()} if kind == PLACE else set()
        yield f"there is no {kind.lower()} {words!r}; {suggest(name, known)}"


def _moves_with_the_enemy(text: str) -> str:
    return (
        f"{text!r} depends on where the enemy stands, so it cannot decide a weapon's range; "
        "modify range in an ability without this condition"
    )


def _units(state: State | None) -> set[str]:
    units = state.units if state else ()
    return {*PRONOUNS, *TYPES, *(name for unit in units for name in names_of(unit))}


def _landmarks(state: State) -> set[str]:
    return {as_name(each.name) for each in (*state.mission.places, *state.mission.objectives)}
