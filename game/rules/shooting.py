"""Which of a unit's weapons bear on a target, and whom they can hit (G14, A7, A9)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from propcache.api import cached_property

from game.engine.profiles import ALL_ROUND
from game.engine.questions import Refusal
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Model, ReadyWeapon, Unit
from game.geometry.arcs import Sector
from game.geometry.footprints import Outline
from game.geometry.plane import EPSILON, Base, Point, gap, least_gap
from game.geometry.sight.line_of_sight import Mover
from game.rules.armament import ready_weapons, unarmed_refusal
from game.rules.measuring import is_within, nearest_first, seen_circles, seen_outlines
from game.rules.volley_cover import has_cover_from, is_in_area_cover


class Shot(NamedTuple):
    """One weapon's line of fire to the nearest target model that it could be aimed at."""

    ready: ReadyWeapon
    model: Model
    at: Point
    distance: float
    marks: Sequence[int]
    """The indexes of the target's models that it could be aimed at, at any range."""
    is_indirect: bool = False

    @property
    def weapon(self) -> Any:
        """Of its game's own kind."""
        return self.ready.weapon


@dataclass(frozen=True)
class LineOfFire:
    """One unit's shot at another."""

    state: State
    unit: Unit
    target: Unit
    aloft: float | None = None
    """The level of a target that is in the air, where nothing gives it cover."""
    _: KW_ONLY
    is_reaction: bool = False
    firers: frozenset[int] | None = None
    """The numbers of the models that fire, if not all do."""

    @cached_property
    def weapons(self) -> Sequence[ReadyWeapon]:
        ready = ready_weapons(self.state, self.unit, self.target, self.is_reaction)
        if self.firers is None:
            return ready
        return [each for each in ready if self.unit.models[each.model].number in self.firers]

    @property
    def reach(self) -> float:
        return max((each.reach for each in self.weapons), default=0)

    @cached_property
    def shots(self) -> list[Shot]:
        """One for each weapon that bears, in the order of the models. A model may have several."""
        if not (self.unit.on_table and self.target.on_table and self.weapons):
            return []
        if not is_within(self.unit, self.target, self.reach):
            return []
        return [shot for each in self.weapons if (shot := self._shot(each))]

    def firing(self, shots: Sequence[Shot]) -> "LineOfFire":
        """The same line of fire, with only some of its shots."""
        if len(shots) == len(self.shots):
            return self
        narrowed = replace(self)
        vars(narrowed).update(shots=list(shots), _seen=self._seen)
        return narrowed

    @property
    def lines(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(dict.fromkeys((shot.model.at, shot.at) for shot in self.shots))

    @cached_property
    def victims(self) -> tuple[int, ...]:
        """The numbers of the models that any shot could be aimed at, as they would fall."""
        marks = sorted({index for shot in self.shots for index in shot.marks})
        unit = self.unit
        if self.firers is not None:
            unit = evolve(unit, models=tuple(m for m in unit.models if m.number in self.firers))
        return nearest_first(self.target, unit, marks)

    @cached_property
    def has_cover(self) -> bool:
        """From the shots that are not indirect, if there are any."""
        if self.aloft is not None:
            return False
        if not (direct := [each for each in self.shots if not each.is_indirect]):
            return self._has_area_cover
        shooters = {each.ready.model: self._shooters[each.ready.model] for each in direct}
        marks = sorted({index for each in direct for index in each.marks})
        watchers = {mark: [i for i in shooters if self._seen[i][mark]] for mark in marks}
        return has_cover_from(self.state, shooters, self.target, watchers)

    def has_cover_against(self, shot: Shot) -> bool:
        return self._has_area_cover if shot.is_indirect else self.has_cover

    @property
    def refusal(self) -> Refusal | None:
        if self.shots:
            return None
        if not self.target.on_table:
            return Refusal(f"nothing is left of {self.target.name}", "G13")
        if not self.state.is_known(self.target):
            return Refusal(f"there is no sight of {self.target.name}", "F4")
        if not self.unit.on_table:
            return Refusal(f"nothing is left of {self.unit.name}", "G13")
        return self.refusal_of(self.weapons) if self.weapons else unarmed_refusal(self.unit)

    def refusal_of(self, weapons: Sequence[ReadyWeapon]) -> Refusal:
        """Why none of some weapons bears. The cause that is nearest to a shot is given."""
        name, too_far = self.target.name, f"the range to {self.target.name} is too long"
        if not is_within(self.unit, self.target, max(each.reach for each in weapons)):
            return Refusal(too_far, "G14")
        seen = [(each, mark) for each in weapons for mark in self._known_to(each)]
        if not seen and self._is_hidden_by_smoke:
            return Refusal(f"smoke hides {name}", "A10")
        if (
            not seen
            and (limit := self.state.rules.sight_range)
            and not is_within(self.unit, self.target, limit)
        ):
            return Refusal(f'{name} is beyond the {limit:g}" that can be seen', "F1")
        if not seen:
            return Refusal(f"there is no sight of {name}", "G4")
        for ready, mark in seen:
            weapon, apart = ready.weapon, self._gap(ready.model, mark)
            if apart < weapon.min_range - EPSILON:
                least = f'the least range of {weapon.name}, {weapon.min_range:g}"'
                return Refusal(f"{name} would be inside {least}", "A7")
            if apart <= ready.reach + EPSILON:
                return Refusal(f"{name} would be outside the arc of {weapon.name}", "A7")
        return Refusal(too_far, "G14")

    @property
    def _is_hidden_by_smoke(self) -> bool:
        if not self.state.clouds:
            return False
        return any(map(any, replace(self, state=evolve(self.state, clouds=()))._seen))

    def _shot(self, ready: ReadyWeapon) -> Shot | None:
        seen = [index for index, is_seen in enumerate(self._seen[ready.model]) if is_seen]
        shot = self._aimed(ready, seen)
        if not shot and ready.weapon.indirect and (shot := self._aimed(ready, self._spotted)):
            return shot._replace(is_indirect=True)
        return shot

    def _aimed(self, ready: ReadyWeapon, marks: Sequence[int]) -> Shot | None:
        index, weapon, model = ready.model, ready.weapon, self.unit.models[ready.model]
        if weapon.min_range:
            marks = [each for each in marks if self._gap(index, each) >= weapon.min_range - EPSILON]
        if weapon.arc < ALL_ROUND:
            arc = Sector(model.at, model.facing, weapon.arc)
            marks = [each for each in marks if any(map(arc.touches, self._marks[each]))]
        if not marks:
            return None
        models = self.target.models
        apart, at = min((self._gap(index, each), models[each].at) for each in marks)
        return Shot(ready, model, at, apart, marks) if apart <= ready.reach + EPSILON else None

    def _known_to(self, ready: ReadyWeapon) -> Sequence[int]:
        if ready.weapon.indirect:
            return self._spotted
        return [index for index, is_seen in enumerate(self._seen[ready.model]) if is_seen]

    def _gap(self, shooter: int, mark: int) -> float:
        if self._are_round:
            return gap(self.unit.bases[shooter], self.target.bases[mark])
        return least_gap(self._shooters[shooter], self._marks[mark])

    @cached_property
    def _are_round(self) -> bool:
        return not (self.unit.has_oblongs or self.target.has_oblongs)

    @cached_property
    def _shooters(self) -> tuple[Outline, ...]:
        return seen_outlines(self.state, self.unit)

    @cached_property
    def _marks(self) -> tuple[Outline, ...]:
        if self.aloft is not None:
            return self.target.outlines
        return seen_outlines(self.state, self.target)

    @cached_property
    def _seen(self) -> list[list[bool]]:
        """For each of the unit's models, whether it sees each of the target's."""
        if self._are_round:
            return self._sight(self.unit.bases, self.target.bases)
        rows = iter(self._sight([*chain(*self._shooters)], [*chain(*self._marks)]))
        return [self._by_model(list(islice(rows, len(each)))) for each in self._shooters]

    @cached_property
    def _spotted(self) -> list[int]:
        """The target's models that any friend sees (A9)."""
        friends = (each for each in self.state.on_table(self.unit.side) if each.id != self.unit.id)
        eyes = [base for each in (self.unit, *friends) for base in seen_circles(self.state, each)]
        seen = self._by_model(self._sight(eyes, [*chain(*self._marks)]))
        return [index for index, is_seen in enumerate(seen) if is_seen]

    def _sight(self, watchers: Sequence[Base], marks: Sequence[Base]) -> list[list[bool]]:
        sight = self.state.table.sight
        if self.aloft is None:
            return sight.between(watchers, marks)
        flying = [Mover((at,), radius, self.aloft) for at, radius in marks]
        seen = iter(sight.along([(base, mark) for base in watchers for mark in flying]))
        return [[bool(next(seen)) for _ in marks] for _ in watchers]

    def _by_model(self, rows: Sequence[Sequence[bool]]) -> list[bool]:
        """From sight of each of the target's circles, whether any row sees each of its models."""
        columns = map(any, zip(*rows, strict=True))
        return [any(list(islice(columns, len(outline)))) for outline in self._marks]

    @cached_property
    def _has_area_cover(self) -> bool:
        marks = {index for shot in self.shots for index in shot.marks}
        covered = sum(is_in_area_cover(self.state, self.target.outlines[each]) for each in marks)
        return bool(marks) and 2 * covered >= len(marks)
