"""The context in which a doctrine's rules are tried for one unit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from propcache.api import cached_property

from game.bots.doctrine.memory import Memory
from game.bots.doctrine.schema import Doctrine, Playbook, Rule
from game.bots.doctrine.vocabulary import Vocabulary
from game.bots.doctrine.weapons import has_shot
from game.engine.events import Fired, Sighted
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.conditions.context import AN_ENEMY, Context, NamedPoint
from game.rules.conditions.location import Location
from game.rules.conditions.places import fixture


@dataclass(frozen=True, kw_only=True)
class UnitContext(Context):
    """In a reaction, its `opponent` is placed where the reaction would catch it."""

    vocabulary: Vocabulary[Any, Any]
    memory: Memory
    playbook: Playbook
    doctrine: Doctrine
    owner: str
    """The unit's id if the doctrine is its own, and empty if it is the side's."""
    guesses: Callable[[], State]
    """The position with each unknown enemy where it most likely is (F8)."""
    random: Random
    seed: int
    """For the draws that outlast this decision."""
    forcible: frozenset[str] = frozenset()
    """The enemies that it is being offered to force to act (DV6)."""

    @cached_property
    def as_placed(self) -> State:
        """Only "enemy" follows a mover: a unit that is named, or holds a place, has not moved."""
        return self.state

    @property
    def landmarks(self) -> Iterable[NamedPoint]:
        return *self.doctrine.places, *self.playbook.places, *super().landmarks

    def has_fired(self, words: str) -> bool:
        """A shot from an unseen unit is known only to be an enemy's."""
        ids = {unit.id for unit in self.named(words)}
        ids |= {""} if as_name(words) == AN_ENEMY else set()
        return any(shot.unit in ids for _, shot in self.memory.events(Fired))

    def has_made_contact(self, unit: Unit) -> bool:
        sighted = (each for _, each in self.memory.events(Sighted) if each.target == unit.id)
        if unit.hidden or not self.state.rules.fog:
            return unit.id in self.state.revealed
        return any(sighted) or unit.id in self.state.revealed or bool(self.last_shot_at(unit))

    def last_shot_at(self, unit: Unit) -> int | None:
        shots = self.memory.events(Fired)
        return max((turn for turn, shot in shots if shot.target == unit.id), default=None)

    def start(self, unit: Unit) -> Point:
        return self.memory.start(unit)

    def has_come_within(self, unit: Unit, place: Location, inches: float) -> bool:
        return any(place.is_passed(move, unit, inches) for move in self.memory.moves(unit))

    def can_shoot(self, enemy: Unit, weapon: str = "") -> bool:
        """With the weapon that some words name, or with any."""
        state, unit = self.state, self.unit
        if not (weapon and self.vocabulary.mounts(state, unit)):
            return has_shot(state, unit, enemy, weapon)
        bearing = self.vocabulary.mounts_that_bear(state, unit, enemy, self.is_reacting)
        return any(each.is_called(weapon) for each in bearing)

    def is_name(self, words: str) -> bool:
        """Whether they are the whole name of a unit or a place."""
        places = (as_name(each.name) for each in self.landmarks)
        return (
            bool(self.named(words)) or as_name(words) in places or bool(fixture(self.state, words))
        )

    def applicable(self, rules: tuple[Rule, ...]) -> Iterator[tuple[int, Rule]]:
        """The rules that are for this unit, each with its number."""
        for number, rule in enumerate(rules, start=1):
            if rule.units is None or any(self.is_named(self.unit, name) for name in rule.units):
                yield number, rule
