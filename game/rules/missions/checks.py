"""What is wrong with a mission's events and tasks: their phrases, and the names in them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from game.engine.errors import InvalidInputError
from game.engine.mission_events import PieceChange
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.spelling import as_name
from game.engine.state import State
from game.formats.overrides import SettingError
from game.formats.problems import KeyPath, Problem, unknown_name
from game.geometry.board import Kind
from game.rules.conditions.checks import Fault, NameChecker, read_or_fault
from game.rules.conditions.context import A_FRIEND, AN_ENEMY, PRONOUNS, pieces_named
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
from game.rules.conditions.places import standard_place
from game.rules.missions.effects import (
    BOTH,
    ITS_SIDE,
    THE_ENEMY,
    ChangePiece,
    Effect,
    Hit,
    Say,
    SetRule,
    effects_of,
)
from game.rules.missions.rule_changes import with_rule
from game.rules.missions.when import read_when, subject_words

MOST_EVENTS = 200
"""In a scenario; and as many tasks."""
MOST_HITS = 100
LONGEST_MESSAGE = 1000

_NO_IT = "no unit sets this event off, so there is no {!r}; name a unit, a group or a side"


def script_problems(state: State) -> Iterator[Problem]:
    """Each at its key in a scenario's file."""
    names, mission = NameChecker(state), state.mission
    yield from _name_problems("events", [each.name for each in mission.events])
    yield from _name_problems("tasks", [each.name for each in mission.tasks])
    for index, event in enumerate(mission.events):
        unread = list(_listed(("events", index, "when"), event.when, partial(_when_faults, names)))
        yield from unread
        has_it = bool(unread) or read_when(event.when).has_it
        yield from _listed(("events", index, "do"), event.do, partial(_do_faults, names, has_it))
        for key in ("when", "do"):
            if not getattr(event, key):
                yield Problem(("events", index, key), "must have 1 or more entries")
    for index, task in enumerate(mission.tasks):
        yield from _listed(("tasks", index, "units"), task.units, partial(_worker_faults, names))
        yield from _listed(("tasks", index, "do"), task.do, partial(_do_faults, names, True))


def _name_problems(key: str, names: Sequence[str]) -> Iterator[Problem]:
    known = [as_name(each) for each in names]
    for index, name in enumerate(known):
        if not name or name in known[:index]:
            cause = f"{names[index]!r} is empty or taken; give it another"
            yield Problem((key, index, "name"), cause)


def _listed(
    where: KeyPath, phrases: Sequence[str], faults: Callable[[str], Iterable[Fault]]
) -> Iterator[Problem]:
    for index, text in enumerate(phrases):
        at = (*where, index) if phrases[1:] else where
        for cause, name in faults(text):
            yield unknown_name(at, name, cause) if name else Problem(at, cause)


def _when_faults(names: NameChecker, text: str) -> Iterator[Fault]:
    phrases, fault = read_or_fault(text)
    if fault:
        name = re.sub("^(not )?(after )?", "", text.strip(), flags=re.I)
        is_a_trigger = "after " in text.lower().removesuffix(name.lower())
        endings = {EVENT: "happens" if is_a_trigger else "has happened", TASK: "is done"}
        meant = [
            f"{text} {end}" for kind, end in endings.items() if as_name(name) in names.known(kind)
        ]
        yield Fault(f"{text!r} is not a condition; did you mean {meant[0]!r}?") if meant else fault
    for phrase in phrases:
        yield from islice(_condition_faults(names, phrase), 1)


def _condition_faults(names: NameChecker, phrase: Phrase[bool]) -> Iterator[Fault]:
    if Needs.A_FIGHT in phrase.needs or phrase.text == "reacting":
        yield Fault(f"{phrase.text!r} is not for an event, which waits until a fight is over")
    if as_name(words := subject_words(phrase)) in (A_FRIEND, AN_ENEMY):
        yield Fault(f"an event has no side, so {words!r} means nothing; write red or blue")
    for kind, words in phrase.slots:
        if kind == PLACE:
            yield from _past_place_faults(names, words)
    yield from names.faults(phrase)


def _past_place_faults(names: NameChecker, words: str) -> Iterator[Fault]:
    if place := not names.is_landmark(words) and standard_place(words):
        if Needs.PAST_MOVES in place.needs:
            yield Fault(f"only a doctrine knows {words!r}; name a place, or give a point")
        for inner in (each for kind, each in place.slots if kind == PLACE):
            yield from _past_place_faults(names, inner)


def _worker_faults(names: NameChecker, words: str) -> Iterator[Fault]:
    if as_name(words) in PRONOUNS:
        yield Fault(f"{words!r} means nothing here; name a unit, a group or a side")
    yield from names.blank_faults(UNIT, words)


def _do_faults(names: NameChecker, has_it: bool, text: str) -> Iterator[Fault]:
    assert names.state
    if len(text) > (longest := LONGEST_MESSAGE if as_name(text[:4]) == "say" else LONGEST_PHRASE):
        yield Fault(f"is longer than the limit of {longest} characters")
        return
    try:
        (effect,) = effects_of(names.state, [text])
    except InvalidInputError as error:
        yield Fault(str(error))
        return
    faults = chain(_blank_faults(names, has_it, effect), _effect_faults(names.state, effect))
    if fault := next(faults, None):
        is_joined = fault.name and " and " in fault.name
        yield Fault("has more than one effect; list them in [ ]") if is_joined else fault


def _blank_faults(names: NameChecker, has_it: bool, effect: Effect) -> Iterator[Fault]:
    blanks = {UNIT: "unit", PLACE: "place", PIECE: "piece", SIDE: "side"}
    given = {kind: getattr(effect, field, "") for kind, field in blanks.items()}
    if isinstance(effect, Say) and effect.to != BOTH:
        given[SIDE] = effect.to
    for kind, words in given.items():
        relative = (ITS_SIDE, THE_ENEMY) if kind == SIDE else PRONOUNS
        if kind != PIECE and as_name(words) in relative:
            yield from [Fault(_NO_IT.format(words))] * (not has_it)
        elif words:
            yield from _past_place_faults(names, words) if kind == PLACE else ()
            yield from names.blank_faults(kind, words)


def _effect_faults(state: State, effect: Effect) -> Iterator[Fault]:
    match effect:
        case Hit(times=times) if times not in range(1, MOST_HITS + 1):
            yield Fault(f"a unit is hit a whole number of times, from 1 to {MOST_HITS}")
        case ChangePiece(change, piece) if change not in (PieceChange.REMOVE, PieceChange.PLACE):
            kinds = [state.board.terrain[each].kind for each in pieces_named(state.board, piece)]
            if Kind.DOOR not in kinds:
                yield Fault(f"{piece!r} is no door, so it can only be removed or placed")
        case SetRule(key, value):
            yield from _rule_faults(state, key, value)


def _rule_faults(state: State, key: str, value: str) -> Iterator[Fault]:
    try:
        changed = evolve(state, rules=with_rule(state.rules, key, value))
    except SettingError as error:
        yield Fault(str(error.naming("set")))
        return
    faults = Ruleset.of(state).faults
    yield from (Fault(each.message) for each in faults(changed) if each not in faults(state))
