"""A game's own chances for one shot, and what one weapon does with them on average (A7-A9)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist, inf
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from game.bots.heuristics.bonuses import NO_BONUS, Bonuses, ShotBonus
from game.bots.heuristics.firing_angles import Aspect, View
from game.bots.heuristics.roles import mean_by_wounds
from game.bots.heuristics.worth import wound_worth
from game.engine.dice import Check
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.plane import Base, gap

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)

_FRIENDLY_FIRE = 1.5  # A loss to one's own blast counts this many times over.
_WIDEST_SQUAD = 10  # Inches from its centre, beyond which a bystander's models are not sought.
_USUAL_HIT, _USUAL_SAVE = Check("Hit", 5), Check("Save", 5)


def with_bonus(check: Check, bonus: int) -> Check:
    return evolve(check, modifiers=(*check.modifiers, ("", bonus))) if bonus else check


def chance_with(check: Check, bonus: int) -> float:
    return float(with_bonus(check, bonus).chance)


class Gunnery(Generic[S, U]):
    """A game subclasses this. The defaults are for one whose rules are unknown."""

    has_reaction_test: ClassVar[bool] = False
    """If not, an ability's `reaction` modifies a reaction's roll to hit (A11)."""

    def __init__(self, state: S) -> None:
        self.state, self.bonuses = state, Bonuses(state)
        self._wound_chances: dict[tuple[int, str, bool, Aspect, int], float] = {}

    def shots(self, weapon: Any) -> int:
        return int(weapon.shots)

    def range_bands(self, unit: U, weapon: Any) -> Iterable[float]:
        """The ranges beyond which the chance to hit changes."""
        return ()

    def hit_chance(self, aim: "Aim[U]", profile: Any, weapon: Any, bonus: int) -> float:
        return chance_with(_USUAL_HIT, bonus)

    def wound_chance(self, weapon: Any, victim: Any, cover: bool, save_bonus: int) -> float:
        """For one hit."""
        return 1 - chance_with(_USUAL_SAVE, save_bonus + cover)

    def loss(self, unit: U, wounds: float, hits: float, any_hit: float) -> float:
        """What it costs a unit to be shot at."""
        return wounds * wound_worth(self.state, unit)

    def mean_wound_chance(
        self, weapon: Any, target: U, cover: bool, aspect: Aspect = Aspect.FRONT, save: int = 0
    ) -> float:
        """Over the models that might take the hit."""
        key = id(weapon), target.id, cover, aspect, save
        if key not in self._wound_chances:
            self._wound_chances[key] = mean_by_wounds(
                target, lambda e: self.wound_chance(weapon, e, cover, save - aspect.save_penalty(e))
            )
        return self._wound_chances[key]

    def splash(self, unit: U, bystander: U, lands: float, wounds: float) -> float:
        """What a unit gains by a blast that may land on a bystander, and then take some wounds."""
        loss = self.loss(bystander, lands * min(wounds, bystander.wounds), lands, lands)
        return -_FRIENDLY_FIRE * loss if bystander.side is unit.side else loss

    def carried(self, unit: U, model: Model, target: U | None) -> list["Carried"]:
        """The weapons that a model can still shoot with."""
        profile = unit.profile_of(model)
        return [
            Carried(profile, weapon, left, self.bonuses.to_shoot(unit, model, slot, target))
            for slot, weapon in enumerate(profile.armament)
            if not weapon.smoke
            and (left := weapon.loads - model.spent.count(slot) if weapon.loads else inf)
        ]


class Carried(NamedTuple):
    profile: Any
    weapon: Any
    loads: float = inf
    """Those that the model has left."""
    bonus: ShotBonus = NO_BONUS


class Fire(NamedTuple):
    """On average."""

    wounds: float = 0.0
    hits: float = 0.0
    any_hit: float = 0.0
    bystanders: float = 0.0
    """The worth of what its blasts do to other units. Friends count against it."""


class Aim(NamedTuple, Generic[U]):
    """One unit's shot at another, without working out which of their models see whom."""

    gunnery: Gunnery[Any, U]
    unit: U
    target: U
    range: float
    cover: bool
    view: View

    def bears(self, carried: Carried) -> bool:
        weapon, view = carried.weapon, self.view
        is_allowed = not view.is_reaction if weapon.indirect else view.is_seen
        is_near_enough = self.range <= weapon.max_range + carried.bonus.range
        is_far_enough = not weapon.min_range or self.range >= weapon.min_range
        return bool(is_allowed and is_near_enough and is_far_enough and weapon.arc >= view.arc)

    def fire(self, carried: Carried, models: int = 1) -> Fire:
        gunnery, target, weapon = self.gunnery, self.target, carried.weapon
        defence = gunnery.bonuses.defence(target, self.unit)
        shots = max(gunnery.shots(weapon) + carried.bonus.shots, 1)
        hit = self._hit_chance(carried, -defence.to_be_hit)
        hits, bystanders = shots * models * hit, 0.0
        if weapon.blast:
            lands, circle = 1 - (1 - hit) ** shots, self._blast(weapon.blast)
            hits += models * lands * (_touched(target, circle) - 1)
            bystanders = models * sum(self._splashes(weapon, circle, lands))
        each = gunnery.mean_wound_chance(weapon, target, self.cover, self.view.aspect, defence.save)
        wounds = hits * each
        return Fire(wounds, hits, 1 - (1 - hit) ** (shots * models), bystanders)

    def damage(self, carried: Carried) -> float:
        """The worth of the wounds that one model's weapon takes, by which weapons are compared."""
        fire = self.fire(carried)
        wounds = min(fire.wounds, self.target.wounds)
        return self.gunnery.loss(self.target, wounds, 0, 0) + fire.bystanders

    def _hit_chance(self, carried: Carried, bonus: int) -> float:
        gunnery, own = self.gunnery, carried.bonus
        if self.view.is_reaction:
            bonus += own.to_hit_in_reaction + own.reaction * (not gunnery.has_reaction_test)
        else:
            bonus += own.to_hit - gunnery.state.rules.indirect_penalty * (not self.view.is_seen)
        aim = self._replace(range=self.range - own.range) if own.range else self
        return gunnery.hit_chance(aim, carried.profile, carried.weapon, bonus)

    def _blast(self, diameter: float) -> Base:
        """On the model that would fall first, as the two units stand (G14)."""
        leader, *others = (model.at for model in self.target.models)
        at = min(others, key=lambda each: dist(each, self.unit.centre), default=leader)
        return Base(at, diameter / 2)

    def _splashes(self, weapon: Any, circle: Base, lands: float) -> Iterator[float]:
        gunnery, target = self.gunnery, self.target
        for other in gunnery.state.on_table() if target.on_table else ():
            is_near = dist(other.centre, circle.centre) <= circle.radius + _WIDEST_SQUAD
            if is_near and other.id != target.id and (touched := _touched(other, circle)):
                each = gunnery.mean_wound_chance(weapon, other, cover=False)
                yield gunnery.splash(self.unit, other, lands, touched * each)


def _touched(unit: Unit, circle: Base) -> int:
    """A unit that is yet to be placed counts as one model."""
    return _outlines_touched(unit.outlines, circle) if unit.on_table else 1


@lru_cache(maxsize=2048)
def _outlines_touched(outlines: tuple[tuple[Base, ...], ...], circle: Base) -> int:
    return sum(any(gap(circle, each) <= 0 for each in outline) for outline in outlines)
