"""The records of a doctrine and of a scenario's playbook, as files and saves hold them."""

from typing import Annotated

from annotated_types import Interval, Len, MaxLen
from pydantic import BeforeValidator

from game.bots.doctrine.alternatives import alternatives, as_phrase
from game.bots.followed_rules import RuleRef
from game.engine.quantities import Chance, as_list
from game.engine.records import record
from game.engine.sides import BySide, Side
from game.rules.conditions.grammar import LONGEST_PHRASE

_Coordinate = Annotated[float, Interval(ge=0, le=1000)]
_Position = tuple[_Coordinate, _Coordinate]
_Words = Annotated[str, MaxLen(LONGEST_PHRASE)]
_OneOrMore = Annotated[tuple[_Words, ...], BeforeValidator(as_list)]


@record
class Landmark:
    name: _Words
    at: _Position


@record
class Route:
    name: _Words
    points: Annotated[tuple[_Position, ...], Len(2, 200)]


@record
class Rule:
    do: Annotated[str, MaxLen(10 * LONGEST_PHRASE), BeforeValidator(as_phrase)]
    """A phrase, or `one of` several."""
    when: _OneOrMore = ()
    """All must hold."""
    name: _Words = ""
    units: _OneOrMore | None = None
    """The units that it applies to, or None for all."""
    targets: _OneOrMore = ()
    chance: Chance = 1

    @property
    def is_drawn(self) -> bool:
        return self.chance < 1 or len(alternatives(self.do)) > 1

    def describe(self, do: str = "") -> str:
        """In words, with one of its phrases or else with all."""
        when = f"when {' and '.join(self.when)}, " if self.when else ""
        chance = f"on a chance of {self.chance:g}, " if self.chance < 1 else ""
        return f"{when}{chance}{do or self.do}"


@record
class Doctrine:
    name: _Words = ""
    about: str = ""
    otherwise: str = "veteran"
    """The bot that decides when no rule applies."""
    targets: _OneOrMore = ()
    places: tuple[Landmark, ...] = ()
    routes: tuple[Route, ...] = ()
    rules: Annotated[tuple[Rule, ...], MaxLen(200)] = ()
    reactions: Annotated[tuple[Rule, ...], MaxLen(200)] = ()
    contacts: Annotated[tuple[Rule, ...], MaxLen(200)] = ()
    """What to do when a move finds an unknown enemy (F5)."""


RULE_LISTS = "rules", "reactions", "contacts"
"""The fields of a doctrine that hold rules."""


def rule_ref(side: Side, owner: str, doctrine: Doctrine, section: str, number: int) -> RuleRef:
    rule: Rule = getattr(doctrine, section)[number - 1]
    return RuleRef(side, owner, doctrine.name, section, number, rule.name, rule.describe())


@record
class SideDoctrines:
    shared: Doctrine | None = None
    """For all of the side's units."""
    by_unit: tuple[tuple[str, Doctrine], ...] = ()
    """By the unit's id. A unit's own is tried before the shared one."""


@record
class Playbook:
    """A scenario's doctrines, and the places and routes that any doctrine may name in it.

    It is kept beside the game and never in its state, so no opponent can read it.
    """

    sides: BySide[SideDoctrines] = BySide(SideDoctrines(), SideDoctrines())
    places: tuple[Landmark, ...] = ()
    routes: tuple[Route, ...] = ()

    def has_doctrine(self, side: Side) -> bool:
        return bool(self.sides[side].shared or self.sides[side].by_unit)


NO_PLAYBOOK = Playbook()
