"""One unit's situation, as a doctrine's rules are tried against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.bots.doctrine.grammar import plain
from game.bots.doctrine.memory import Past
from game.bots.doctrine.schema import Doctrine, Playbook, Rule
from game.bots.doctrine.vocabulary import Phrasebook
from game.engine.state import State
from game.engine.units import Unit
from game.rules.shooting import LineOfFire, distance_between

IT, A_FRIEND, AN_ENEMY = PRONOUNS = "it", "a friend", "an enemy"


def names_of(unit: Unit) -> set[str]:
    return {plain(unit.id), plain(unit.name), plain(unit.kind)}


@dataclass(frozen=True)
class Case:
    state: State[Any]
    book: Phrasebook[Any, Any]
    past: Past
    playbook: Playbook
    doctrine: Doctrine
    unit: Unit
    rival: Unit | None = None
    """The enemy that it may react to, where that would be at the time."""

    @cached_property
    def enemies(self) -> list[Unit]:
        """Whom "enemy" means, the nearest first."""
        enemies = [self.rival] if self.rival else self.state.on_table(self.unit.side.other)
        return sorted(enemies, key=lambda enemy: distance_between(self.unit, enemy))

    def can_shoot(self, enemy: Unit) -> bool:
        reach = self.book.reach(self.state, self.unit)
        return bool(reach and LineOfFire(self.state, self.unit, enemy, reach).shots)

    def is_named(self, other: Unit, name: str) -> bool:
        is_friend = other.side is self.unit.side
        pronouns = {IT: other.id == self.unit.id, A_FRIEND: is_friend, AN_ENEMY: not is_friend}
        return pronouns.get(plain(name), plain(name) in names_of(other))

    def named(self, name: str) -> list[Unit]:
        return [unit for unit in self.state.units if self.is_named(unit, name)]

    def own(self, rules: tuple[Rule, ...]) -> Iterator[tuple[int, Rule]]:
        """The rules that are for this unit, each with its number."""
        for number, rule in enumerate(rules, start=1):
            if rule.units is None or any(self.is_named(self.unit, name) for name in rule.units):
                yield number, rule

    def cite(self, kind: str, number: int, rule: Rule) -> str:
        """The reason for a choice, in one line."""
        name = f" ({rule.name})" if rule.name else ""
        when = f"when {' and '.join(rule.when)}, " if rule.when else ""
        return " ".join(f"{self.doctrine.name}, {kind} {number}{name}: {when}{rule.do}".split())
