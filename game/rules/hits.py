"""What a hit must get past, and which model takes it (G14, A2, A8)."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from game.engine.dice import Check
from game.engine.records import record
from game.engine.state import State
from game.geometry.plane import Base, Point


@record
class Hurdle:
    """A roll that each hit must get past, such as a save or a roll to wound."""

    check: Check
    is_save: bool = True
    """The target rolls, and a pass stops the hit. Otherwise the attacker must pass to go on."""

    @property
    def lets_through(self) -> float:
        return float(1 - self.check.chance if self.is_save else self.check.chance)


Hurdles = tuple[Hurdle, ...]


def chance_to_wound(hurdles: Hurdles) -> float:
    return prod(each.lets_through for each in hurdles)


@record
class Victim:
    """A model, and the hurdles of a hit on it."""

    unit: str
    model: int
    hurdles: Hurdles


@record
class Blast:
    at: Point
    diameter: float
    victims: tuple[Victim, ...]

    @property
    def circle(self) -> Base:
        return Base(self.at, self.diameter / 2)


@record
class Effect:
    """What the hits of one kind of weapon do."""

    hurdles: Hurdles
    exceptions: tuple[Victim, ...] = ()
    """The target's models that have other hurdles."""
    blast: Blast | None = None
    """What each such weapon's first hit does instead."""

    def hurdles_for(self, model: int) -> Hurdles:
        return next((each.hurdles for each in self.exceptions if each.model == model), self.hurdles)


@record
class Hit:
    """One that has been scored, and that no hurdle has stopped."""

    effect: int = 0
    """Its place in the attack's `effects`."""
    victim: Victim | None = None
    """A blast hits certain models. Any other hit goes to the first of the target that stands."""
    cleared: int = 0
    """How many hurdles it has got past."""


class WoundsLeft(dict[tuple[str, int], int]):
    """By unit and model, while attacks that are made at the same moment are rolled in turn."""

    def __init__(self, state: State) -> None:
        self._state = state

    def __missing__(self, key: tuple[str, int]) -> int:
        unit = self._state.unit(key[0])
        for model in unit.models:
            self.setdefault((unit.id, model.number), model.wounds)
        return self.setdefault(key, 0)


class Batch(NamedTuple):
    """Hits that are sure to face the same hurdle, and so are rolled together (A2)."""

    unit: str
    hurdle: Hurdle
    hits: list[int]
    """Their places among the attack's."""


class Allocation(NamedTuple):
    wounds: list[tuple[str, int]]
    """The unit and the model of each that has been dealt so far."""
    batch: Batch | None
    """What must be rolled next."""


def allocate(
    hits: Sequence[Hit],
    effects: Sequence[Effect],
    target: str,
    victims: Sequence[int],
    left: WoundsLeft,
) -> Allocation:
    """Deal the hits that have cleared their hurdles, taking each from `left`."""

    def taker(hit: Hit) -> tuple[str, int] | None:
        if hit.victim:
            model = hit.victim.unit, hit.victim.model
            return model if left[model] else None
        return next(((target, each) for each in victims if left[target, each]), None)

    wounds: list[tuple[str, int]] = []
    for index, hit in enumerate(hits):
        if hit.cleared >= len(effects[hit.effect].hurdles):
            if model := taker(hit):
                left[model] -= 1
                wounds.append(model)
        elif not wounds or taker(hit):  # It is rolled even if a simultaneous attack left no one.
            uneven = victims if any(each.exceptions for each in effects) else ()
            queue = [each for each in uneven for _ in range(left[target, each])]
            return Allocation(wounds, _batch(hits, index, effects, target, queue))
    return Allocation(wounds, None)


def _batch(
    hits: Sequence[Hit], first: int, effects: Sequence[Effect], target: str, queue: list[int]
) -> Batch:
    """`queue` has a model's number for each wound that can still be taken, in order."""

    def faced(index: int) -> set[tuple[str, Hurdle]]:
        hit, effect = hits[index], effects[hits[index].effect]
        if hit.victim:
            return {(hit.victim.unit, hit.victim.hurdles[hit.cleared])}
        # Each hit before it may wound or not, so it may reach any of this many wounds.
        takers = queue[: index - first + 1] if effect.exceptions else ()
        lists = [effect.hurdles_for(each) for each in takers] or [effect.hurdles]
        return {(target, each[hit.cleared]) for each in lists}

    ((unit, hurdle),), last = faced(first), first + 1
    while last < len(hits) and (
        (hits[last] is hits[first] and not effects[hits[first].effect].exceptions)
        or (hits[last].cleared == hits[first].cleared and faced(last) == {(unit, hurdle)})
    ):
        last += 1
    return Batch(unit, hurdle, list(range(first, last)))
