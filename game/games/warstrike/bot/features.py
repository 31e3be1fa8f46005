"""What tells in a WarStrike battle beyond points and fire: who is where when the scoring comes."""

from collections.abc import Callable
from math import exp, prod, tanh
from operator import mul
from typing import NamedTuple

from game.bots.heuristics.evaluation import Field
from game.engine.sides import Side
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.shooting import distance_between

_SWAY = 7.5  # Inches from an objective over which a unit's part in the fight for it fades.
_FAR = 20  # Inches beyond which it is all one.


class Edge(NamedTuple):
    """As weights, their worth in victory points. The first four share in all still on offer."""

    first: float
    waiting: float
    """It is the enemy's turn."""
    units: float
    officers: float
    """One of these is no squad."""
    sway: float
    """Its weight of models near each objective against the enemy's, in each turn left."""
    nearness: float
    """The objectives that it has someone near, in each later turn."""
    in_hand: float
    """Those that it will score in this turn."""
    in_reach: float
    """The free ones that it can run to in its next."""
    to_go: float
    """The inches between its units and their nearest objectives."""
    falling_back: float
    """The units that are likely to lose their next action."""
    pinned: float
    """What those are worth."""
    at_bay: float
    """The units on objectives that the enemy could close with and beat."""


# Fitted to the results of 2,200 games of frost-post, between veterans who often chose at random.
WEIGHTS = Edge(
    first=0.14,
    waiting=0.017,
    units=0.45,
    officers=-0.44,
    sway=0.06,
    nearness=0.4,
    in_hand=0.31,
    in_reach=0.13,
    to_go=-0.031,
    falling_back=-0.12,
    pinned=-0.19,
    at_bay=-0.54,
)


def edge(field: Field, side: Side) -> float:
    return float(sum(map(mul, WEIGHTS, _Prospects(field, side).edge())))


class _Prospects:
    def __init__(self, field: Field, side: Side) -> None:
        assert isinstance(field.state, Battle)
        self.field, self.state, self.side = field, field.state, side
        self.own, self.enemies = (self.state.on_table(each) for each in (side, side.other))
        self.stays = {f.unit.id: f.stays for fighters in field.sides.values() for f in fighters}
        self.free = {unit.id: self._freedom(unit) for unit in self.state.on_table()}

    def edge(self) -> Edge:
        field, state, side, own = self.field, self.state, self.side, self.own
        places, turns = range(len(state.mission.objectives)), field.turns_left
        suppressed = [(unit, 1 - self.free[unit.id]) for unit in own if unit.suppressed]
        nearest = {unit.id: max(min(field.to_go[unit.id], default=_FAR), 0) for unit in own}
        sway = (self._weight(own, n) - self._weight(self.enemies, n) for n in places)
        on_offer, a_side = turns * field.stake, len(state.units) / 2
        return Edge(
            first=on_offer * (state.first is side),
            waiting=on_offer * (state.current is not side),
            units=on_offer * len(own) / a_side,
            officers=on_offer * sum(unit.profile.officer for unit in own) / a_side,
            sway=turns * sum(tanh(each / 4) for each in sway),
            nearness=field.later * sum(map(self._nearness, places)),
            in_hand=sum(map(self._in_hand, places)) if state.current is side else 0,
            in_reach=sum(map(self._in_reach, places)) if self._acts_again(side) else 0,
            to_go=sum(min(each, _FAR) for each in nearest.values()),
            falling_back=sum(chance for _, chance in suppressed) * self._acts_again(side),
            pinned=field.rate * sum(field.worth[unit.id] * chance for unit, chance in suppressed),
            at_bay=sum(self._at_bay(unit) for unit in own if not nearest[unit.id]),
        )

    def _freedom(self, unit: Squad) -> float:
        """The chance that a unit keeps its ground, and chooses its next action (WS5)."""
        if not unit.suppressed:
            return self.stays[unit.id]
        if self._is_due(unit):
            return 0
        return self.stays[unit.id] * float(leadership_test(self.state, unit).chance)

    def _is_due(self, unit: Squad) -> bool:
        return unit.side is self.state.current and not unit.has_acted

    def _acts_again(self, side: Side) -> bool:
        """Whether a side has a turn after the one under way (WS1)."""
        state = self.state
        return self.field.later > 0 or (side is not state.current and side is not state.first)

    def _weight(self, units: list[Squad], place: int) -> float:
        return sum(
            unit.wounds * self._closeness(unit, place) * (0.6 if unit.suppressed else 1)
            for unit in units
        )

    def _closeness(self, unit: Squad, place: int) -> float:
        return exp(-max(self.field.to_go[unit.id][place], 0) / _SWAY)

    def _nearness(self, place: int) -> float:
        def lasts(unit: Squad) -> float:
            return self.stays[unit.id] * unit.wounds / (unit.wounds + 1.5)

        return _any_of(self.own, lambda unit: lasts(unit) * self._closeness(unit, place))

    def _at(self, units: list[Squad], place: int) -> list[Squad]:
        return [unit for unit in units if self.field.to_go[unit.id][place] <= 0]

    def _uncontested(self, place: int) -> float:
        def denies(unit: Squad) -> float:
            return (self.free if self._is_due(unit) else self.stays)[unit.id]

        return 1 - _any_of(self._at(self.enemies, place), denies)

    def _in_hand(self, place: int) -> float:
        holders = [e for e in self._at(self.own, place) if e.has_acted and not e.suppressed]
        return _any_of(holders, lambda unit: self.stays[unit.id]) * self._uncontested(place)

    def _in_reach(self, place: int) -> float:
        def arrives(unit: Squad) -> float:
            to_go = self.field.to_go[unit.id][place]
            return self.free[unit.id] * _within(to_go, self.state.rules.at_the_double, 4)

        return _any_of(self.own, arrives) * self._uncontested(place)

    def _at_bay(self, unit: Squad) -> float:
        rules = self.state.rules
        if not (self.side is not self.state.current or self._acts_again(self.side.other)):
            return 0
        # Defensive fire and attacking each add about a third to a unit's blows (WS12, WS16).
        ours = _blows(unit) * (1 if unit.action is Action.AT_THE_DOUBLE else 4 / 3)

        def beats_it(enemy: Squad) -> float:
            closes = _within(distance_between(unit, enemy), rules.advance + rules.close_range, 2.5)
            if not closes:
                return 0
            theirs = 4 / 3 * _blows(enemy)
            return closes * self.free[enemy.id] * theirs**2 / (theirs**2 + ours**2)

        return max(map(beats_it, self.enemies), default=0)


def _blows(unit: Squad) -> int:
    return len(unit.models) * unit.profile.attacks


def _any_of(units: list[Squad], chance: Callable[[Squad], float]) -> float:
    return 1 - prod(1 - chance(unit) for unit in units)


def _within(distance: float, reach: float, doubt: float) -> float:
    """The chance of covering a distance, when terrain may take up to `doubt` inches of the reach.

    >>> [_within(distance, 12, 4) for distance in (8, 10, 12)]
    [1, 0.5, 0]
    """
    return min(1, max(0, (reach - distance) / doubt))
