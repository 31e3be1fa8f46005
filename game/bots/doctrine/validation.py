"""Checking a doctrine for phrases that are not in its grammar, and for unknown names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

from propcache.api import cached_property

from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.contacts import CONTACTS
from game.bots.doctrine.orders import ORDERS
from game.bots.doctrine.reactions import POLICIES
from game.bots.doctrine.routes import OBJECTIVES
from game.bots.doctrine.schema import NO_PLAYBOOK, Doctrine, Landmark, Playbook, Route, Rule
from game.bots.doctrine.targets import PRIORITIES
from game.bots.doctrine.vocabulary import ReactionKind
from game.bots.ladder import BOTS
from game.engine.errors import InvalidInputError, suggest
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.formats.problems import KeyPath, Problem, unknown_name
from game.geometry.plane import Point
from game.rules.conditions.checks import NameChecker
from game.rules.conditions.context import TYPES, is_among, names_of, side_names
from game.rules.conditions.grammar import (
    EVENT,
    LONGEST_PHRASE,
    PIECE,
    PLACE,
    REACTION,
    ROUTE,
    SIDE,
    TASK,
    UNIT,
    WEAPON,
    Grammar,
    Needs,
    Phrase,
)
from game.rules.conditions.phrases import read_conditions
from game.rules.conditions.places import PLACES, as_point, standard_place

DO_PHRASES: dict[str, Grammar[Any]] = {"rules": ORDERS, "reactions": POLICIES, "contacts": CONTACTS}
"""What `do` may say, in each list of a doctrine's rules."""
_OF_A_SCENARIO = PLACE, ROUTE, UNIT, SIDE, TASK, EVENT, PIECE


@dataclass(frozen=True)
class KnownNames:
    """What a doctrine may name."""

    profiles: frozenset[str] = frozenset()
    reactions: frozenset[str] = frozenset()
    """Both sets cover every game, so that one doctrine can be written for several."""
    state: State | None = None
    playbook: Playbook = NO_PLAYBOOK
    side: Side | None = None
    doctrine: Doctrine = field(default_factory=Doctrine)
    mounts: frozenset[str] = frozenset()
    """The names of ships' weapons."""

    def units(self, side: Side | None = None) -> set[str]:
        units = self.state.units if self.state else ()
        ours = (unit for unit in units if side in (None, unit.side))
        return {*map(as_name, self.profiles), *(name for unit in ours for name in names_of(unit))}

    def known(self, kind: str) -> set[str]:
        if kind == REACTION:
            return {*map(as_name, self.reactions), *map(str, ReactionKind)}
        if kind == ROUTE:
            routes = (*self.doctrine.routes, *self.playbook.routes)
            return {OBJECTIVES, *(as_name(each.name) for each in routes)}
        if kind == WEAPON:
            units = self.state.units if self.state else ()
            return {*map(as_name, chain(self.mounts, *(unit.weapon_names for unit in units)))}
        if kind != PLACE:
            return self._of_the_battle.known(kind)
        places = (as_name(each.name) for each in (*self.doctrine.places, *self.playbook.places))
        return {*self.known(UNIT), *self._of_the_battle.known(PLACE), *places}

    def sides(self) -> set[str]:
        """The words for all the units that a rule could be for."""
        if not self.side:
            return self.known(SIDE)
        return {*side_names(self.state, self.side)} if self.state else {self.side.value}

    @cached_property
    def _of_the_battle(self) -> NameChecker:
        return NameChecker(self.state, frozenset(map(as_name, self.profiles)))

    def is_name(self, words: str) -> bool:
        return as_name(words) in self.known(PLACE) | self.known(REACTION)


def doctrine_problems(doctrine: Doctrine, names: KnownNames | None = None) -> Iterator[Problem]:
    """Without `names`, only its grammar is checked."""
    names = names and replace(names, doctrine=doctrine)
    if doctrine.otherwise not in BOTS:
        cause = f"there is no bot {doctrine.otherwise!r}; {suggest(doctrine.otherwise, BOTS)}"
        yield Problem(("otherwise",), cause)
    size = names.state.board.size if names and names.state else None
    yield from landmark_problems(doctrine.places, doctrine.routes, size)
    yield from _target_problems(doctrine.targets, names)
    for key, grammar in DO_PHRASES.items():
        for index, rule in enumerate(getattr(doctrine, key)):
            found = _rule_problems(rule, grammar, names)
            yield from (each.under(key, index) for each in found)


def name_distance(doctrine: Doctrine, names: KnownNames) -> float:
    """How far a doctrine's names are from the known ones, to guess which scenario it is for."""
    names = replace(names, doctrine=doctrine)

    def distance(kind: str, words: str) -> float:
        if kind == PLACE and (phrase := standard_place(words)):
            return sum(distance(*slot) for slot in phrase.slots)
        if kind not in _OF_A_SCENARIO or as_point(words):
            return 0
        likenesses = (SequenceMatcher(a=as_name(words), b=n).ratio() for n in names.known(kind))
        return 1 - max(likenesses, default=0)

    return sum(distance(*slot) for phrase in _phrases(doctrine) for slot in phrase.slots)


def _phrases(doctrine: Doctrine) -> Iterator[Phrase[Any]]:
    """Those that can be read. A rule's `units` are read like its `targets`."""
    yield from filter(None, map(PRIORITIES.match, doctrine.targets))
    for rule in (*doctrine.rules, *doctrine.reactions, *doctrine.contacts):
        yield from filter(None, map(PRIORITIES.match, (*(rule.units or ()), *rule.targets)))
        yield from filter(None, map(ORDERS.match, alternatives(rule.do)))
        for text in rule.when:
            with suppress(InvalidInputError):
                yield from [phrase for phrase, _ in read_conditions(text)]


def landmark_problems(
    places: Iterable[Landmark], routes: Iterable[Route], size: Point | None
) -> Iterator[Problem]:
    kinds: dict[str, Iterable[Landmark | Route]] = {"places": places, "routes": routes}
    for key, listed in kinds.items():
        seen = set[str]()
        for index, each in enumerate(listed):
            if not as_name(each.name) or as_name(each.name) in seen:
                cause = f"{each.name!r} is empty or taken; give it another"
                yield Problem((key, index, "name"), cause)
            seen.add(as_name(each.name))
            for point in each.points if isinstance(each, Route) else (each.at,):
                yield from _off_table((key, index), point, size)


def _off_table(where: KeyPath, at: Point, size: Point | None) -> Iterator[Problem]:
    if size and (at[0] > size[0] or at[1] > size[1]):
        yield Problem(where, f"{at[0]:g},{at[1]:g} is off the {size[0]:g} by {size[1]:g} table")


def _rule_problems(
    rule: Rule, grammar: Grammar[Any], names: KnownNames | None
) -> Iterator[Problem]:
    orders = (("do", text) for text in alternatives(rule.do))
    for key, text in (*(("when", text) for text in rule.when), *orders):
        if len(text) > LONGEST_PHRASE:
            yield Problem((key,), f"must have at most {LONGEST_PHRASE} characters")
            continue
        try:
            phrases: list[Phrase[Any]] = (
                [phrase for phrase, _ in read_conditions(text)]
                if key == "when"
                else [grammar.read(text, names.is_name if names else None)]
            )
        except InvalidInputError as error:
            cause = str(error)
            if names and grammar is ORDERS and key == "do" and as_name(text) in names.known(TASK):
                cause = f"{text!r} is a task, and not an order; write {f'do {text}'!r}"
            yield Problem((key,), cause)
            continue
        for phrase in phrases:
            if Needs.A_FIGHT in phrase.needs:
                cause = f"{phrase.text!r} is for abilities: a doctrine decides before any fight"
                yield Problem((key,), cause)
        for kind, words in (slot for phrase in phrases for slot in phrase.slots):
            yield from _name_problems((key,), kind, words, names)
    yield from _target_problems(rule.targets, names)
    if names:
        known = names.units(names.side)
        owner = f"{names.side.label} has" if names.side else "there is"
        for name in rule.units or ():
            if not is_among(name, {*known, *TYPES, *names.sides()}):
                cause = f"{owner} no unit {name!r}; {suggest(as_name(name), known)}"
                yield unknown_name(("units",), name, cause)


def _target_problems(targets: Iterable[str], names: KnownNames | None) -> Iterator[Problem]:
    standard = PRIORITIES.forms.keys() - {UNIT}
    for words in targets:
        phrase = PRIORITIES.match(words)
        if not phrase or (names and phrase.slots and not is_among(words, names.known(UNIT))):
            known = standard | (names.units() if names else set())
            cause = f"there is no priority or unit {words!r}; {suggest(as_name(words), known)}"
            yield unknown_name(("targets",), words, cause)


def _name_problems(
    where: KeyPath, kind: str, words: str, names: KnownNames | None
) -> Iterator[Problem]:
    if not names or kind not in (*_OF_A_SCENARIO, REACTION, WEAPON):
        return
    known = names.known(kind)
    if as_name(words) in known or (kind in (PLACE, UNIT) and is_among(words, names.known(UNIT))):
        return
    if kind == PLACE:
        if point := as_point(words):
            size = names.state.board.size if names.state else None
            yield from _off_table(where, point, size)
            return
        if phrase := standard_place(words):
            for slot in phrase.slots:
                yield from _name_problems(where, *slot, names)
            return
        on_table = names.units() - {*map(as_name, names.profiles)}
        known = known - names.known(UNIT) | PLACES.forms.keys() | on_table
    elif kind == REACTION:
        known |= {form for form in POLICIES.forms if form.islower()}
    hint = suggest(as_name(words), known) if known else "the scenario has none"
    cause = f"there is no {kind.lower()} {words!r}; {hint}"
    yield unknown_name(where, words, cause)
