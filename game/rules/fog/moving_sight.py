"""Sight between a unit on the move and each of its enemies, with no more work than is needed."""

from collections.abc import Hashable, Sequence
from itertools import chain, product
from math import inf

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import Paths
from game.geometry.plane import Base
from game.geometry.sight.line_of_sight import Mover, standing_pairs
from game.geometry.stretches import Stretches, merged
from game.geometry.table_cache import table_cache
from game.rules.fields_of_fire import fields_of_view, safely_inside
from game.rules.fog.standing_sight import FEW_PAIRS, Circles


class MovingSight:
    def __init__(self, state: State, unit: Unit, paths: Paths, level: float | None) -> None:
        self._state, self._unit, self._paths, self._level = state, unit, paths, level
        radii = tuple(base.radius for base in unit.bases)
        self._movers = [Mover(*each, level) for each in zip(paths, radii, strict=True)]
        self._leaders = [each.bases[0] for each in state.known_enemies(unit.side)]
        shape = unit.outlines if unit.has_oblongs else radii
        self._views = _views_along(state.table, paths, level, shape)
        if state.rules.fog and not self._views:
            self._prefetch()

    def views(self, enemies: Sequence[Unit]) -> list[Stretches]:
        """For each enemy, the stretches over which it and the mover see each other."""
        if missing := [each for each in enemies if each.circles not in self._views]:
            watchers = [(each, inf) for each in missing]
            found = fields_of_view(self._state, watchers, self._unit, self._paths, self._level)
            self._views.update(zip((each.circles for each in missing), found, strict=True))
        return [self._views[each.circles] for each in enemies]

    def leaders_see_from(self, start: float) -> bool:
        """Whether the known enemies' leaders see the mover's all the way, as they often do."""
        views = self._state.table.sight.along([*product(self._leaders, self._movers[:1])])
        seen = merged(chain(*map(safely_inside, views)))
        return any(first <= start and last == 1 for first, last in seen)

    def _prefetch(self) -> None:
        """One batch is much quicker than several, and its answers are remembered."""
        state = self._state
        enemies = state.on_table(self._unit.side.other)
        if sum(len(each.circles) for each in enemies) * len(self._movers) > FEW_PAIRS:
            enemies = [each for each in enemies if not state.is_known(each)]
        eyes = [base for each in enemies for base in each.circles]
        state.table.sight.along(
            _pairs(self._leaders, self._movers[:1]) + _pairs(eyes, self._movers)
        )


def _pairs(eyes: Sequence[Base], movers: Sequence[Mover]) -> list[tuple[Base, Mover]]:
    """On the move, and then at its end, where the unit will next look round."""
    ends = [Base(each.path[-1], each.radius) for each in movers]
    return [*product(eyes, movers), *standing_pairs(ends, eyes)]


@table_cache(maxsize=8)
def _views_along(*move: Hashable) -> dict[Circles, Stretches]:
    """A move is looked at again after each of its pauses, and few enemies have moved by then."""
    return {}
