"""A plot's attacks, grouped as they are resolved (DV11)."""

from collections.abc import Iterable

from game.engine.abilities import AbilityModifiers
from game.engine.records import record
from game.games.delta_vector.rules.defence import attack_terms
from game.games.delta_vector.rules.firing import Fire
from game.games.delta_vector.rules.state import Battle, Ship
from game.rules.plotting import PlannedAttack


@record
class Volley:
    """One attack: a launcher, or all the guns fired at one target from one point."""

    at: float
    target: str
    weapons: tuple[int, ...]
    abilities: tuple[AbilityModifiers, ...] = ()
    """For each weapon, as they were judged when it was plotted (DV27)."""

    def fire(self, state: Battle, ship: Ship) -> Fire:
        terms = attack_terms(state, ship, self.target)
        return Fire(ship.id, self.target, self.weapons, terms, abilities=self.abilities)


def volleys(state: Battle, ship: Ship, attacks: Iterable[PlannedAttack]) -> tuple[Volley, ...]:
    """In path order and, at one point, in the order declared."""
    groups: dict[tuple[float, str, int], list[int]] = {}
    for each in sorted(attacks, key=lambda attack: attack.at):
        launcher = each.weapon if state.weapons(ship)[each.weapon].kind == "missile" else -1
        groups.setdefault((each.at, each.target, launcher), []).append(each.weapon)
    return tuple(Volley(at, target, tuple(group)) for (at, target, _), group in groups.items())
