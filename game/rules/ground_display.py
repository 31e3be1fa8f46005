"""The cards and rings of the ground games: members, weapons, types and fields of fire (A1-A10)."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from game.engine.display import Card, CardEntry, CardMember, Fan, Ring, Stat
from game.engine.profiles import ALL_ROUND, GroundProfile, ModelType, Weapon
from game.engine.state import State
from game.engine.units import Unit
from game.rules.abilities import abilities_of, modifiers_for, total
from game.rules.armament import loads_left
from game.rules.conditions.context import Context
from game.rules.display import Display, S, U, ability_entries, aura_rings
from game.rules.wording import count, listed


class GroundDisplay(Display[S, U], ABC):
    """A game gives its own stats and its weapons' own numbers, and the rest is shared."""

    @abstractmethod
    def stats(self, state: S, unit: U, profile: Any) -> tuple[Stat, ...]:
        """Of one kind of model in a unit."""

    @abstractmethod
    def notes(self, state: S, unit: U) -> Iterable[str]:
        """The lines under its weapons."""

    def weapon_effects(self, weapon: Any) -> Iterable[str]:
        """What a hit does, such as "strike 1"."""
        return ()

    def range_bands(self, weapon: Any) -> list[tuple[str, float]]:
        """The name and the limit of each, the shortest first."""
        return [(weapon.name, weapon.max_range)]

    def card(self, state: S, unit: U) -> Card:
        """Its stats are its leader's, on which it tests (A1)."""
        shared = _shared_build(unit)
        return Card(
            self.stats(state, unit, unit.leader),
            (*filter(None, [", ".join(shared).capitalize()]), *self.notes(state, unit)),
            tuple(self._members(state, unit)),
            tuple(self._weapons(state, unit)),
            ability_entries(unit),
        )

    def rings(self, state: S, unit: U) -> Iterator[Ring]:
        """One for each band of each weapon with a load left, and one for each aura."""
        fields = fields_of_weapons(state, unit)
        for weapon, fans in fields.items():
            bands, extra = self.range_bands(weapon), max(f.reach for f in fans) - weapon.max_range
            limits = {limit: name for name, limit in reversed(bands)}
            if len(fields) > 1:  # Every band of every weapon would be a tangle.
                longest = f"{weapon.name}, at most"
                limits = {weapon.max_range: longest, bands[0][1]: weapon.name}
            for limit, name in limits.items():
                least = f'{weapon.min_range:g}" to ' if weapon.min_range else ""
                band = [f._replace(reach=f.reach - weapon.max_range + limit) for f in fans]
                if limit + extra > weapon.min_range:
                    yield Ring.over(f'{name} {least}{limit + extra:g}"', band)
        yield from aura_rings(unit)

    def _members(self, state: S, unit: U) -> Iterator[CardMember]:
        """Each living kind of model in a mixed unit, with the stats that are not its leader's."""
        leaders, shared = self.stats(state, unit, unit.leader), _shared_build(unit)
        for member, living in Counter(each.member for each in unit.models if unit.members).items():
            profile = unit.members[member].profile
            assert isinstance(profile, GroundProfile)
            stats = self.stats(state, unit, profile)
            own = [f"{each.label} {each.value}" for each in stats if each not in leaders]
            own = ["leads"] if profile is unit.leader else own
            if profile.wounds > 1:
                left = sum(each.wounds for each in unit.models if each.member == member)
                own.append(f"{left} of {living * profile.wounds} wounds")
            pace = [] if profile.move in (None, getattr(unit.leader, "move", 0)) else [profile.move]
            own += [
                *(f'move {each:g}"' for each in pace),
                *(each for each in _build(profile) if each not in shared),
            ]
            carried = [each.name for each in (*profile.armament, *abilities_of(unit, profile))]
            about = "   ".join(f"{each.label} {each.value}" for each in stats), listed(carried)
            yield CardMember(profile, living, ", ".join(own), (*about, profile.about))

    def _weapons(self, state: S, unit: U) -> Iterator[CardEntry]:
        carriers: dict[Weapon, list[tuple[str, int]]] = {}
        for model, profile in zip(unit.models, unit.profiles, strict=True):
            for slot, weapon in enumerate(profile.armament):
                carrier = profile.name, loads_left(model, slot, weapon)
                carriers.setdefault(weapon, []).append(carrier)
        for weapon, each in carriers.items():
            names, left = [*dict.fromkeys(name for name, _ in each)], sum(n for _, n in each)
            ranges = " / ".join(f'{limit:g}"' for _, limit in self.range_bands(weapon))
            own = [count(weapon.shots, "shot"), *self.weapon_effects(weapon)]
            if weapon.smoke:
                ranges, own = f'{weapon.max_range:g}"', []
            special = dict(_special_rules(state, weapon, left))
            yield CardEntry(
                f"{len(each)} × {weapon.name}" if unit.members and each[1:] else weapon.name,
                ", ".join((ranges, *own, *special)),
                (*special.values(), f"Carried by {listed(names)}." if unit.members else ""),
                is_spent=bool(weapon.loads) and not left,
            )
        if not carriers:
            yield CardEntry("Unarmed", "")


def fields_of_weapons(state: State, unit: Unit) -> dict[Weapon, list[Fan]]:
    """The ground that each model covers with each weapon that has a load left, sight apart."""
    found: dict[Weapon, list[Fan]] = {}
    context = Context(state, unit, is_attacking=True)
    for index, _, weapon, reach, _ in unit.loaded_weapons:
        model = unit.models[index]
        reach += total(modifiers_for(context, "range", model, weapon.abilities))
        fan = Fan(unit.outlines[index], max(reach, 0), weapon.min_range, model.facing, weapon.arc)
        found.setdefault(weapon, []).append(fan)
    return found


def _build(profile: Any) -> list[str]:
    """Its type, and its weaker sides."""
    words = [] if profile.model_type is ModelType.FOOT else [str(profile.model_type)]
    sides = (("flank", profile.flank), ("rear", profile.rear))
    return words + [f"{name} \N{MINUS SIGN}{penalty}" for name, penalty in sides if penalty]


def _shared_build(unit: Unit) -> list[str]:
    """What is true of all its models, and so is said only once."""
    builds = [*map(_build, unit.profiles if unit.members else ())]
    return [each for each in _build(unit.leader) if all(each in build for build in builds)]


def _special_rules(state: State, weapon: Weapon, left: int) -> Iterator[tuple[str, str]]:
    """A few words for each, and its rule."""
    if weapon.arc < ALL_ROUND:
        yield f"{weapon.arc:g}° arc", f"It fires only into the {weapon.arc:g}° ahead of it (A7)."
    if least := weapon.min_range:
        yield f'least {least:g}"', f'It cannot fire at anything nearer than {least:g}" (A7).'
    if weapon.blast:
        about = "Its first hit lays a circle that hits every model touched, friend or foe (A8)."
        yield f'{weapon.blast:g}" blast', about
    if weapon.smoke:
        yield f'{weapon.smoke:g}" smoke', "In place of a shot, a cloud that blocks sight (A10)."
    if weapon.indirect:
        penalty = f"\N{MINUS SIGN}{state.rules.indirect_penalty}"
        yield (
            "indirect",
            f"At {penalty}, it fires at what only a friend sees. It never reacts (A9).",
        )
    if weapon.loads:
        yield f"{count(left, 'load')} left", f"Each model began with {weapon.loads} (A3)."
