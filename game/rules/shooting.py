"""Who in a unit can shoot at whom, and whether the target has cover (G7, G14)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from game.engine.answers import Pick
from game.engine.dice import Check
from game.engine.questions import Choice, Option, Refusal
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.plane import EPSILON, Point, gap
from game.geometry.sight.cover import cover_from
from game.geometry.sight.line_of_sight import Mover
from game.rules.attacks import Attack, Hurdle
from game.rules.measuring import distance_between, is_within, nearest_first


class ModelShot(NamedTuple):
    """One model's line of fire to the nearest target model that it sees."""

    model: Model
    at: Point
    distance: float


@dataclass(frozen=True)
class LineOfFire:
    """One unit's shot at another."""

    state: State
    unit: Unit
    target: Unit
    aloft: float | None = None
    """The level of a target that is in the air, where nothing gives it cover."""

    @property
    def reach(self) -> float:
        return self.state.weapon_range(self.unit)

    @cached_property
    def _seen(self) -> list[list[bool]]:
        sight = self.state.table.sight
        if self.aloft is None:
            return sight.between(self.unit.bases, self.target.bases)
        marks = [Mover((at,), radius, self.aloft) for at, radius in self.target.bases]
        seen = iter(sight.along([(base, mark) for base in self.unit.bases for mark in marks]))
        return [[bool(next(seen)) for _ in marks] for _ in self.unit.bases]

    @cached_property
    def shots(self) -> dict[int, ModelShot]:
        """By index, the models that see a target model and have it in range."""
        if not (self.unit.on_table and self.target.on_table):
            return {}
        if not is_within(self.unit, self.target, self.reach):
            return {}
        found = {}
        for index, (base, row) in enumerate(zip(self.unit.bases, self._seen, strict=True)):
            marks = (mark for mark, seen in zip(self.target.bases, row, strict=True) if seen)
            nearest = min(((gap(base, mark), mark.centre) for mark in marks), default=None)
            if nearest and nearest[0] <= self.reach + EPSILON:
                found[index] = ModelShot(self.unit.models[index], nearest[1], nearest[0])
        return found

    @property
    def refusal(self) -> Refusal | None:
        if self.shots:
            return None
        if not self.target.on_table:
            return Refusal(f"nothing is left of {self.target.name}", "G13")
        if is_within(self.unit, self.target, self.reach) and not any(map(any, self._seen)):
            return Refusal(f"there is no sight of {self.target.name}", "G4")
        return Refusal(f"the range to {self.target.name} is too long", "G14")

    @property
    def lines(self) -> tuple[tuple[Point, Point], ...]:
        return tuple((shot.model.at, shot.at) for shot in self.shots.values())

    @cached_property
    def _exposed(self) -> list[int]:
        targets = range(len(self.target.models))
        return [index for index in targets if any(self._seen[i][index] for i in self.shots)]

    @property
    def victims(self) -> tuple[int, ...]:
        return nearest_first(self.target, self.unit, self._exposed)

    @cached_property
    def has_cover(self) -> bool:
        """Half the seen models have it, each from at least half of the shooters that see it."""
        if self.aloft is not None:
            return False
        shooters = [self.unit.bases[index] for index in self.shots]
        marks = [self.target.bases[index] for index in self._exposed]
        rows = cover_from(self.state.table.sight, shooters, marks, self.state.rules.cover_distance)
        covered = 0
        for mark, row in zip(self._exposed, rows, strict=True):
            facing = [has for i, has in zip(self.shots, row, strict=True) if self._seen[i][mark]]
            covered += 2 * sum(facing) >= len(facing)
        return 2 * covered >= len(marks)

    def attack(self, rule: str, to_hit: Iterable[Check], *hurdles: Hurdle) -> Attack:
        unit, target = self.unit.id, self.target.id
        return Attack(unit, target, rule, tuple(to_hit), hurdles, self.victims, lines=self.lines)


def at_each_enemy(state: State, unit: Unit, action: str, about: str, rule: str) -> list[Option]:
    enemies = state.on_table(unit.side.other)
    return [Option(Pick(action, target=each.id), each.name, about, rule) for each in enemies]


def has_target(state: State, unit: Unit) -> bool:
    """The nearest enemies are tried first, since they are the likeliest to be in sight."""
    enemies = sorted(state.on_table(unit.side.other), key=partial(distance_between, unit))
    return any(LineOfFire(state, unit, enemy).shots for enemy in enemies)


def target_choice(
    state: State, unit: Unit, prompt: str, rule: str, options: Iterable[Option]
) -> Choice:
    """A choice that refuses any target at which the unit has no shot."""

    def refusal(pick: Pick) -> Refusal | None:
        return LineOfFire(state, unit, state.unit(pick.target)).refusal if pick.target else None

    return Choice(unit.side, prompt, rule, tuple(options), refusal, unit=unit.id)
