"""Applying abilities: which of them modify a roll or a number, and using them up (A11)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from game.engine.abilities import (
    Ability,
    AbilityModifier,
    AbilityModifiers,
    Modified,
    describe_modifier,
)
from game.engine.dice import Check
from game.engine.events import AbilityUsed
from game.engine.frames import Step
from game.engine.profiles import Profile
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Model, Unit
from game.rules.conditions.context import Context
from game.rules.conditions.phrases import all_hold
from game.rules.measuring import is_near
from game.rules.wording import count

_OF_A_SHOT = ("to_hit", "shots", "range")
"""What a weapon's ability modifies only when that weapon is fired. The rest help its carrier."""


def modifiers_for(
    context: Context, modifies: Modified, model: Model | None = None, weapon: Sequence[str] = ()
) -> AbilityModifiers:
    """What the abilities of one model, or of any in the unit, and the auras round it do now.

    `weapon` is the abilities of the weapon that is being fired. Two with one key do not add up.
    """
    if not context.state.has_abilities:
        return ()
    found: dict[str, AbilityModifier] = {}
    for owner, ability in _available(context.state, context.unit, modifies, model, weapon):
        key, amount = ability.key, getattr(ability.modify, modifies)
        if key not in found and uses_left(owner, ability) != 0 and all_hold(context, ability.when):
            found[key] = AbilityModifier(owner.id, key, ability.name, modifies, amount)
    return tuple(found.values())


def total(modifiers: Iterable[AbilityModifier]) -> float:
    return sum(each.amount for each in modifiers)


def modified(check: Check, modifiers: AbilityModifiers) -> Check:
    """A roll with abilities applied. The target's `to_be_hit` counts against it."""
    if not modifiers:
        return check
    terms = tuple(
        (each.name, int(-each.amount if each.modifies == "to_be_hit" else each.amount))
        for each in modifiers
        if each.modifies not in ("move", "range", "shots")
    )
    return evolve(check, modifiers=check.modifiers + terms, abilities=check.abilities + modifiers)


def modified_test(state: State, unit: Unit, check: Check, is_reaction: bool = False) -> Check:
    """A unit's test, helped by any of its models."""
    if not state.has_abilities:
        return check
    context = Context(state, unit, is_reacting=is_reaction)
    return modified(check, modifiers_for(context, "reaction" if is_reaction else "test"))


def use_abilities(step: Step, modifiers: Iterable[AbilityModifier]) -> None:
    """Log each ability once, and spend a use of those that are limited."""
    for unit_id, key in dict.fromkeys((each.unit, each.key) for each in modifiers):
        unit = step.state.unit(unit_id)
        ability = next(each for each in unit.abilities if each.key == key)
        text = f"{unit.name} used {ability.name}"
        if ability.uses:
            step.put(unit := evolve(unit, used=(*unit.used, key)))
            text += f", with {count(uses_left(unit, ability) or 0, 'use')} left"
        # An aura may be helping a friend that the enemy does not know to be near (F2).
        is_secret = step.state.has_fog and bool(ability.aura) and not ability.uses
        step.log(AbilityUsed, unit, text, "A11", ability=ability.name, secret=is_secret)


def uses_left(unit: Unit, ability: Ability) -> int | None:
    """None if there is no limit."""
    return max(ability.uses - unit.used.count(ability.key), 0) if ability.uses else None


def abilities_of(unit: Unit, profile: Profile) -> list[Ability]:
    """Those that a profile of a unit lists, and then those of its weapons."""
    return _defined(unit, _keys(unit, profile, with_weapons=True))


def describe_ability(ability: Ability) -> str:
    """What it does, such as '+1 to hit when reacting; 2 uses'."""
    amounts = ((each.name, getattr(ability.modify, each.name)) for each in fields(ability.modify))
    words = ", ".join(describe_modifier(name, amount) for name, amount in amounts if amount)
    words += f" when {' and '.join(ability.when)}" if ability.when else ""
    words += f', for friends within {ability.aura:g}"' if ability.aura else ""
    return words + (f"; {count(ability.uses, 'use')}" if ability.uses else "")


def _keys(unit: Unit, profile: Profile, with_weapons: bool) -> tuple[str, ...]:
    if not with_weapons:
        return profile.abilities
    if not unit.members:  # A ship's weapons are in the rules, and not in its `armament`.
        return *profile.abilities, *(each.key for each in unit.abilities)
    return *profile.abilities, *(key for weapon in profile.armament for key in weapon.abilities)


def _defined(unit: Unit, keys: Iterable[str]) -> list[Ability]:
    by_key = {each.key: each for each in unit.abilities}
    return [by_key[key] for key in dict.fromkeys(keys) if key in by_key]


def _available(
    state: State, unit: Unit, modifies: Modified, model: Model | None, weapon: Sequence[str]
) -> Iterator[tuple[Unit, Ability]]:
    """Each ability that could apply, with the unit that has it: the unit's own first."""
    if own := [each for each in unit.abilities if getattr(each.modify, modifies)]:
        profiles = [unit.profile_of(model)] if model else unit.profiles
        with_weapons = modifies not in _OF_A_SHOT
        keys = {*weapon}.union(*(_keys(unit, each, with_weapons) for each in profiles))
        yield from ((unit, each) for each in own if each.key in keys)
    friends = (each for each in state.on_table(unit.side) if each.id != unit.id)
    for friend in (unit, *friends):
        for ability in friend.abilities:
            has_aura = ability.aura and getattr(ability.modify, modifies)
            if has_aura and _is_in_aura(unit, friend, ability):
                yield friend, ability


def _is_in_aura(unit: Unit, friend: Unit, ability: Ability) -> bool:
    return any(
        is_near(unit, outline, ability.aura)
        for outline, profile in zip(friend.outlines, friend.profiles, strict=True)
        if ability.key in _keys(friend, profile, with_weapons=True)
    )
