"""What one unit's fire at another is worth: quickly from a range and a view, or from its dice."""

from bisect import bisect_left
from collections import Counter, defaultdict
from math import dist, inf, nextafter, prod
from typing import Any, Generic, NamedTuple, TypeVar

from game.bots.fog.ambushes import patience
from game.bots.fog.guesses import credence
from game.bots.heuristics.firing_angles import HEAD_ON, Aspect, View
from game.bots.heuristics.gunnery import Aim, Carried, Fire, Gunnery
from game.bots.heuristics.limited_loads import Loads
from game.bots.heuristics.worth import wound_cost
from game.bots.missions.posts import awaited_by
from game.engine.profiles import ModelType
from game.engine.units import Unit
from game.rules.attacks import Attack
from game.rules.hits import chance_to_wound
from game.rules.threats import outcomes_of

U = TypeVar("U", bound=Unit)

_CLOSE_RANGE = 12.0
_CLOSING_IN = 10.0  # Inches that an enemy gains before it replies.
_WORTH_REVEALING = 0.5  # The share of a volley at that range, on the best target in the open.

_Crews = list[tuple[list[Carried], int]]
"""The weapons of each set of like models, and how many models are in it."""


class _Matchup(NamedTuple):
    crews: _Crews
    limits: list[float]
    """The ranges beyond which anything changes."""
    known: dict[tuple[int, bool, View], tuple[Fire, float]]


class Firepower(Generic[U]):
    """For one state, which it remembers. Every living model fires the weapon that suits."""

    def __init__(self, gunnery: Gunnery[Any, U]) -> None:
        self.gunnery, self.state, self.loads = gunnery, gunnery.state, Loads(gunnery)
        self._matchups: dict[tuple[str, str], _Matchup] = {}
        self._armaments: dict[tuple[str, ModelType], tuple[_Crews, list[float]]] = {}

    def worth(self, unit: U, target: U, inches: float, cover: bool, view: View = HEAD_ON) -> float:
        """`attack_worth` for a whole unit in plain view, without working out who sees whom."""
        _, limits, known = self._matchups.get((unit.id, target.id)) or self._pair(unit, target)
        found = known.get((bisect_left(limits, inches), cover, view))  # It is asked very often.
        return (found or self._estimate(unit, target, inches, cover, view))[1]

    def fire(self, unit: U, target: U, inches: float, cover: bool, view: View = HEAD_ON) -> Fire:
        return self._estimate(unit, target, inches, cover, view)[0]

    def least_shot(self, unit: U) -> float:
        """What a shot must be worth for a unit to give itself away; 0 unless it is hidden (F3).

        It is never more than the fire that the unit would then draw, unless it awaits a prize.
        """
        if not unit.hidden:
            return 0.0
        return max(self._shot_worth_revealing(unit), self._shot_worth_the_prize(unit))

    def _shot_worth_the_prize(self, unit: U) -> float:
        """More than any escort could give, and less than the prize itself will."""
        if not (prizes := awaited_by(self.state, unit)):
            return 0.0
        inches = min(_CLOSE_RANGE, self.state.weapon_range(unit))
        escorts = (each for each in self.state.on_table(unit.side.other) if each not in prizes)
        lesser = max((self.worth(unit, each, inches, False) for each in escorts), default=0)
        awaited = (self.state.unit(each.id) for each in prizes)
        prize = max(self.worth(unit, each, inches, False, View(Aspect.FLANK)) for each in awaited)
        return min(_WORTH_REVEALING * prize, lesser / _WORTH_REVEALING)

    def _shot_worth_revealing(self, unit: U) -> float:
        if not (share := patience(self.state, unit)):
            return 0.0
        enemies = self.state.on_table(unit.side.other)
        inches = min(_CLOSE_RANGE, self.state.weapon_range(unit))
        best = max((self.worth(unit, each, inches, False) for each in enemies), default=0)
        ranges = (max(dist(each.centre, unit.centre) - _CLOSING_IN, 0) for each in enemies)
        drawn = sum(self.worth(e, unit, gap, True) for e, gap in zip(enemies, ranges, strict=True))
        return share * min(_WORTH_REVEALING * best, drawn)

    def attack_worth(self, attack: Attack | None) -> float:
        """With what its blasts do to others. A mixed target's models count at their own cost."""
        if attack is None:
            return 0.0
        target, spread = self.state.unit(attack.target), attack.spread(self.state)
        wounds, hits = spread.mean, sum(attack.hit_chances)
        if target.members and (cost := wound_cost(target)):
            left = sum(each.value * chance for each, chance in outcomes_of(target, spread).items())
            wounds = (target.value - left) / cost
        worth = self.gunnery.loss(target, wounds, hits, 1 - attack.chance_of_no_hit)
        return worth + sum(self.bystander_worths(attack).values()) if attack.blasts else worth

    def bystander_worths(self, attack: Attack) -> dict[str, float]:
        """For each other unit under its blasts, what hitting that is worth to the attacker."""
        unit, chances = self.state.unit, iter(attack.hit_chances)
        worths: dict[str, float] = defaultdict(float)
        for dice in attack.dice:
            lands = 1 - prod([1 - next(chances) for _ in dice.to_hit])
            blast, wounds = attack.effects[dice.effect].blast, defaultdict[str, float](float)
            for victim in blast.victims if blast else ():
                wounds[victim.unit] += chance_to_wound(victim.hurdles)
            wounds.pop(attack.target, None)
            for other, lost in wounds.items():
                worths[other] += self.gunnery.splash(unit(attack.unit), unit(other), lands, lost)
        return worths

    def _estimate(
        self, unit: U, target: U, inches: float, cover: bool, view: View
    ) -> tuple[Fire, float]:
        crews, limits, known = self._matchups.get((unit.id, target.id)) or self._pair(unit, target)
        key = bisect_left(limits, inches), cover, view
        if found := known.get(key):
            return found
        aim = Aim(self.gunnery, unit, target, inches, cover, view)
        fires = [aim.fire(e, count) for weapons, count in crews for e in self._chosen(aim, weapons)]
        fire = _together(fires, target.wounds)
        worth = self.gunnery.loss(target, *fire[:3]) + fire.bystanders if fires else 0.0
        known[key] = fire, max(worth, 0.0) * credence(self.state, unit, target)
        return known[key]

    def _pair(self, unit: U, target: U) -> _Matchup:
        key = unit.id, target.leader.model_type
        if key not in self._armaments:
            self._armaments[key] = self._armament(unit, target)
        found = self._matchups[unit.id, target.id] = _Matchup(*self._armaments[key], {})
        return found

    def _armament(self, unit: U, target: U) -> tuple[_Crews, list[float]]:
        alike = [(model.member, model.spent) for model in unit.models]
        crews = [
            (self.gunnery.carried(unit, unit.models[alike.index(kind)], target), count)
            for kind, count in Counter(alike).items()
        ]
        limits = set[float]()
        for _, weapon, _, bonus in (each for weapons, _ in crews for each in weapons):
            bands = *self.gunnery.range_bands(unit, weapon), weapon.max_range
            limits.update(each + bonus.range for each in bands)
            if weapon.min_range:
                limits.add(nextafter(weapon.min_range, -inf))
        return crews, sorted(limits)

    def _chosen(self, aim: Aim[U], weapons: list[Carried]) -> list[Carried]:
        """Of one model's weapons, its best, or all of a vehicle's that are worth firing (A3)."""
        if not (bearing := list(filter(aim.bears, weapons))):
            return bearing
        fires_all = len(bearing) == 1 or bearing[0].profile.model_type is ModelType.VEHICLE
        if fires_all and not any(each.loads < inf or each.weapon.blast for each in bearing):
            return bearing
        kept = (self.loads.kept(aim.unit, each, aim.target).worth for each in bearing)
        gains = [(aim.damage(each) - cost, each) for each, cost in zip(bearing, kept, strict=True)]
        if not fires_all:
            gains = [max(gains, key=lambda pair: pair[0])]
        return [each for gain, each in gains if gain >= 0]


def _together(fires: list[Fire], most_wounds: int) -> Fire:
    if not fires:
        return Fire()
    if len(fires) == 1:
        wounds, hits, any_hit, bystanders = fires[0]
    else:
        wounds, hits, _, bystanders = map(sum, zip(*fires, strict=True))
        any_hit = 1 - prod(1 - each.any_hit for each in fires)
    return Fire(min(wounds, most_wounds), hits, any_hit, bystanders)
