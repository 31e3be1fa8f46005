"""Bringing armies' units into a battle, without taking a name that means something else there."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from game.engine.options import Rules
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.spelling import folded
from game.engine.units import Unit
from game.rules.wording import count as counted
from game.scenarios.armies import Armies, Army
from game.scenarios.definitions import listed_weapons, weapons_of
from game.scenarios.forces import UnitSpec


class Enlisted(NamedTuple):
    rules: Rules
    """The battle's, with the weapons that fleets bring."""
    specs: list[UnitSpec]
    notes: list[str]


def enlist(armies: Armies, rules: Rules, others: Iterable[Unit | UnitSpec]) -> Enlisted:
    """`others` are the battle's own units, which keep their names."""
    specs, notes = [], []
    for side, own in named_apart(armies, others).items():
        rules, renamed = _with_weapons_of(armies[side], side, rules)
        for spec in own:
            entry = evolve(spec.entry, arrives=min(spec.entry.arrives, rules.turns))
            if entry != spec.entry:
                lasts = f"the game lasts {counted(rules.turns, 'turn')}"
                notes.append(f"{spec.name} arrives on turn {rules.turns}, because {lasts}")
            specs.append(_rearmed(spec._replace(entry=entry), renamed))
    return Enlisted(rules, specs, notes)


def named_apart(armies: Armies, others: Iterable[Unit | UnitSpec]) -> dict[Side, list[UnitSpec]]:
    """Each army's units, on its side. One whose name or id another has gets its side's in front."""
    outside = _words(others := list(others))
    outside |= {folded(u.group if isinstance(u, Unit) else u.entry.group) for u in others} - {""}
    own = {side: _words(army.forces.specs) for side, army in armies.items()}
    taken, found = outside.union(*own.values()), {}
    for side in sorted(armies, key=list(Side).index):
        rivals, specs = outside | own.get(side.other, set()), []
        for spec in armies[side].forces.specs:
            if _words([spec]) & rivals:
                spec = next(each for each in _renamings(spec, side) if not _words([each]) & taken)
                taken |= {folded(spec.id)}
            specs.append(spec._replace(side=side))
        found[side] = specs
    return found


def _words(units: Iterable[Unit | UnitSpec]) -> set[str]:
    return {folded(word) for unit in units for word in (unit.id, unit.name)}


def _renamings(spec: UnitSpec, side: Side) -> Iterator[UnitSpec]:
    name, unit_id = f"{side.label} {spec.name}", f"{side}-{spec.id}"
    yield spec._replace(name=name, id=unit_id)
    yield from (spec._replace(name=f"{name} {n}", id=f"{unit_id}-{n}") for n in count(2))


def _with_weapons_of(army: Army, side: Side, rules: Rules) -> tuple[Rules, dict[str, str]]:
    """A weapon whose name the battle gives to a different one gets its side's name in front."""
    if not (listed := listed_weapons(rules)):
        return rules, {}
    profiles = (each.profile for spec in army.forces.specs for each in spec.members)
    carried = {each.name: each for profile in profiles for each in weapons_of(profile, army.rules)}
    renamed = {}
    for name, weapon in carried.items():
        while listed.setdefault(weapon.name, weapon) != weapon:
            weapon = evolve(weapon, name=f"{side}_{weapon.name}")
            renamed[name] = weapon.name
    return evolve(rules, weapons=tuple(listed.values())), renamed


def _rearmed(spec: UnitSpec, renamed: dict[str, str]) -> UnitSpec:
    def rearmed(profile: Any) -> Any:
        return evolve(profile, weapons=tuple(renamed.get(name, name) for name in profile.weapons))

    if not renamed:
        return spec
    return spec._replace(members=tuple(evolve(m, profile=rearmed(m.profile)) for m in spec.members))
