"""What abilities do to a ship's numbers and rolls (A11, DV26-DV28).

They are judged when an attack is plotted or a reaction is attempted, and its frames carry the
result. So nothing that happens before the dice are rolled can change the odds that were shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from game.engine.abilities import AbilityModifier, AbilityModifiers, Modified
from game.engine.records import evolve
from game.games.delta_vector.rules.state import Battle, Ship, Weapon
from game.geometry.plane import EPSILON
from game.rules.abilities import modifiers_for, total
from game.rules.conditions.context import Context

Claims = Iterable[AbilityModifiers]
"""The abilities of some rolls or moves to come. Each group will spend one use of each in it."""


class Claimant:
    """A frame that holds abilities which have been judged, and not yet used (DV28)."""

    def claims(self) -> Claims:
        raise NotImplementedError


def claims_of(frames: Iterable[object]) -> Iterator[AbilityModifiers]:
    return chain(*(each.claims() for each in frames if isinstance(each, Claimant)))


def joined(groups: Iterable[AbilityModifiers]) -> AbilityModifiers:
    return tuple(chain(*groups))


def for_thrust(state: Battle, ship: Ship, claims: Claims = ()) -> AbilityModifiers:
    return _judged("move", state, ship, claims=claims)


def for_initiative(state: Battle, ship: Ship) -> AbilityModifiers:
    return _judged("test", state, ship)


def for_contest(state: Battle, ship: Ship, enemy: Ship, claims: Claims) -> AbilityModifiers:
    return _judged("reaction", state, ship, enemy, is_reacting=True, claims=claims)


def for_saves(state: Battle, ship: Ship, enemy: Ship, claims: Claims) -> AbilityModifiers:
    """Of its shields, or its point defence."""
    return _judged("save", state, ship, enemy, is_reacting=True, claims=claims)


def for_range(
    state: Battle,
    ship: Ship,
    weapon: Weapon,
    enemy: Ship | None,
    is_reacting: bool = False,
    claims: Claims = (),
) -> AbilityModifiers:
    return _judged("range", state, ship, enemy, weapon, is_reacting, claims)


def for_dice(
    state: Battle,
    ship: Ship,
    weapon: Weapon,
    enemy: Ship,
    is_reacting: bool = False,
    claims: Claims = (),
) -> AbilityModifiers:
    """How many dice a weapon rolls at an enemy, and what they need."""
    return (
        *_judged("shots", state, ship, enemy, weapon, is_reacting, claims),
        *_judged("to_hit", state, ship, enemy, weapon, is_reacting, claims),
        *_judged("to_be_hit", state, enemy, ship, claims=claims),
    )


def thrust_with(ship: Ship, abilities: Iterable[AbilityModifier]) -> float:
    return max(ship.profile.thrust + total(abilities), 0)


def lasting_thrust(state: Battle, ship: Ship) -> float:
    """What a ship can count on in later turns: its Thrust without any limited ability."""
    if not state.has_abilities:
        return ship.profile.thrust
    return thrust_with(ship, (e for e in for_thrust(state, ship) if not _is_limited(state, e)))


def weapon_with(weapon: Weapon, abilities: AbilityModifiers) -> Weapon:
    """The weapon with the range and the shots that these give it."""
    if not abilities:
        return weapon
    further, more = (total(e for e in abilities if e.modifies == m) for m in ("range", "shots"))
    shots = max(weapon.shots + int(more), 1)
    return evolve(weapon, range=max(weapon.range + further, 0), shots=shots)


def weapon_now(state: Battle, ship: Ship, weapon: Weapon) -> Weapon:
    """The weapon as the ship's card shows it, before it has a target."""
    if not state.has_abilities:
        return weapon
    more = _judged("shots", state, ship, weapon=weapon)
    return weapon_with(weapon, for_range(state, ship, weapon, None) + more)


def needed(state: Battle, abilities: AbilityModifiers, excess: float) -> AbilityModifiers:
    """Without any bonus to a length that is not needed to go `excess` inches past the usual.

    Those with no limit are drawn on first.
    """
    lengths = [each for each in abilities if each.modifies in ("move", "range")]
    kept = [each for each in lengths if each.amount < 0]
    for each in sorted(lengths, key=lambda each: _is_limited(state, each)):
        if each.amount > 0 and excess > total(kept) + EPSILON:
            kept.append(each)
    return tuple(each for each in abilities if each in kept or each not in lengths)


def worth_claiming(state: Battle, abilities: AbilityModifiers, excess: float) -> AbilityModifiers:
    """Those that are needed, and those with no limit, since the target may yet evade further."""
    kept = needed(state, abilities, excess)
    return tuple(each for each in abilities if each in kept or not _is_limited(state, each))


def _is_limited(state: Battle, modifier: AbilityModifier) -> bool:
    return any(e.uses for e in state.unit(modifier.unit).abilities if e.key == modifier.key)


def _judged(
    modifies: Modified,
    state: Battle,
    ship: Ship,
    enemy: Ship | None = None,
    weapon: Weapon | None = None,
    is_reacting: bool = False,
    claims: Claims = (),
) -> AbilityModifiers:
    """`weapon` is the one that the ship fires. `claims` are any that no frame holds yet."""
    if not state.has_abilities:
        return ()
    if claimed := _claimed(chain(claims_of((*state.stack, *state.activation.second)), claims)):
        ship = _having_used(ship, claimed)
        state = state.having(*(_having_used(state.unit(each), claimed) for each in claimed))
    context = Context(state, ship, enemy, is_reacting=is_reacting, is_attacking=bool(weapon))
    return modifiers_for(context, modifies, weapon=weapon.abilities if weapon else ())


def _claimed(claims: Claims) -> dict[str, list[str]]:
    """For each ship, an ability's key for each use that is spoken for."""
    found = defaultdict(list)
    for group in claims:
        for unit, key in dict.fromkeys((each.unit, each.key) for each in group):
            found[unit].append(key)
    return found


def _having_used(ship: Ship, claimed: dict[str, list[str]]) -> Ship:
    return evolve(ship, used=(*ship.used, *claimed.get(ship.id, ())))
