"""The context in which a doctrine's rules are tried for one unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.bots.doctrine.grammar import as_name
from game.bots.doctrine.memory import Memory
from game.bots.doctrine.schema import Doctrine, Playbook, Rule
from game.bots.doctrine.vocabulary import Vocabulary
from game.engine.state import State
from game.engine.units import Unit
from game.rules.measuring import distance_between
from game.rules.shooting import LineOfFire

IT, A_FRIEND, AN_ENEMY = PRONOUNS = "it", "a friend", "an enemy"


def names_of(unit: Unit) -> set[str]:
    return {as_name(unit.id), as_name(unit.name), as_name(unit.kind)}


@dataclass(frozen=True)
class UnitContext:
    state: State
    vocabulary: Vocabulary[Any, Any]
    memory: Memory
    playbook: Playbook
    doctrine: Doctrine
    unit: Unit
    opponent: Unit | None = None
    """The enemy that it may react to, placed where the reaction would catch it."""

    @cached_property
    def enemies(self) -> list[Unit]:
        """The units that "enemy" can mean, the nearest first."""
        enemies = [self.opponent] if self.opponent else self.state.on_table(self.unit.side.other)
        return sorted(enemies, key=lambda enemy: distance_between(self.unit, enemy))

    @cached_property
    def friends(self) -> list[Unit]:
        return [each for each in self.state.on_table(self.unit.side) if each.id != self.unit.id]

    def can_shoot(self, enemy: Unit) -> bool:
        line = LineOfFire(self.state, self.unit, enemy)
        return bool(line.reach and line.shots)

    def is_named(self, other: Unit, name: str) -> bool:
        is_friend = other.side is self.unit.side
        pronouns = {IT: other.id == self.unit.id, A_FRIEND: is_friend, AN_ENEMY: not is_friend}
        return pronouns.get(as_name(name), as_name(name) in names_of(other))

    def named(self, name: str) -> list[Unit]:
        return [unit for unit in self.state.units if self.is_named(unit, name)]

    def applicable(self, rules: tuple[Rule, ...]) -> Iterator[tuple[int, Rule]]:
        """The rules that are for this unit, each with its number."""
        for number, rule in enumerate(rules, start=1):
            if rule.units is None or any(self.is_named(self.unit, name) for name in rule.units):
                yield number, rule

    def reason(self, kind: str, number: int, rule: Rule) -> str:
        """The line in the log that explains a choice by this rule."""
        name = f" ({rule.name})" if rule.name else ""
        when = f"when {' and '.join(rule.when)}, " if rule.when else ""
        return " ".join(f"{self.doctrine.name}, {kind} {number}{name}: {when}{rule.do}".split())
