"""The fewest turns in which a unit could make a journey. No way of playing is quicker."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, partial
from math import inf

from shapely.geometry.base import BaseGeometry

from game.engine.options import Rules
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.arrays import Floats
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.walking_distance import walking_distances

_LEEWAY = 1.1  # A walk is estimated a few per cent too long.


class TravelTimes:
    """Any of `rules` may come to be in force."""

    def __init__(self, ruleset: Ruleset, state: State, rules: Sequence[Rules]) -> None:
        self._ruleset, self._state = ruleset, state
        self._variants = [evolve(state, rules=each) for each in rules]
        self._too_many = max(each.turns for each in rules) + 2
        self._range, self._from = cache(self._greatest_travel), cache(self._distances_from)

    def fewest_moves(
        self, unit: Unit, start: BaseGeometry, end: BaseGeometry, is_on_a_roof: bool
    ) -> int:
        """Of a turn each. If the game is too short, it is just more than the game has."""
        if self._is_hastened(unit):
            return 0
        table = self._state.table.for_mover(unit.mobility)
        straight = self._moves_for(unit, start.distance(end) / table.ground.top_speed)
        if straight in (0, self._too_many) or is_on_a_roof or self._has_short_cuts(unit):
            return straight
        walks = walking_distances(table, unit.radius)
        distances = self._from(start, unit.mobility, unit.radius)
        walk = distances[walks.nodes_in(end.buffer(walks.pitch))].min(initial=inf)
        return straight if walk == inf else max(straight, self._moves_for(unit, walk))

    def _moves_for(self, unit: Unit, inches: float) -> int:
        moves = range(self._too_many)
        return bisect_left(moves, inches / _LEEWAY, key=partial(self._range, unit.id))

    def _greatest_travel(self, unit_id: str, turns: int) -> float:
        unit, travel = self._state.unit(unit_id), self._ruleset.greatest_travel
        return max(travel(each, unit, turns) for each in self._variants) if turns else 0

    def _distances_from(self, start: BaseGeometry, mover: Mobility, radius: float) -> Floats:
        """In inches of a move, of which a road takes fewer and slow going more."""
        walks = walking_distances(self._state.table.for_mover(mover), radius)
        nodes = walks.nodes_in(start.buffer(walks.pitch))
        return walks.from_nodes(dict.fromkeys(nodes.tolist(), 0.0))

    def _is_hastened(self, unit: Unit) -> bool:
        """An ability may lengthen its move, on conditions that are not judged."""
        friends = (each for each in self._state.units if each.side is unit.side)
        given = (a for each in friends for a in each.abilities if a.aura or each.id == unit.id)
        return any(each.modify.move > 0 for each in given)

    def _has_short_cuts(self, unit: Unit) -> bool:
        """Whether it has ways that a walk at ground level does not."""
        climbs = unit.mobility.climbs and any(each.climbable for each in self._state.board.terrain)
        jumps = self._ruleset.jump_range(self._state, unit) > 0
        return climbs or jumps or self._ruleset.setting != "ground"
