"""The costly parts of a table, shared by all the tables that one map becomes in play (M2, M3).

Each part is kept under only what it depends on. So a door that opens keeps the routes of foot, a
bridge that falls keeps sight, and dawn keeps everything. No answer depends on what was shared.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from game.geometry.board import Board, Cover, Sight
from game.geometry.geodesic import WALLS, GeodesicDistance
from game.geometry.keyed import Keyed
from game.geometry.movement.changed_ground import ChangedGround
from game.geometry.movement.ground import Ground, TerrainCosts
from game.geometry.movement.mobility import Mobility, RestrictedTerrain
from game.geometry.movement.roads import Roads
from game.geometry.movement.routes import Router
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.shadow_casting import ShadowCaster
from game.geometry.terrain import Feature, Terrain

VERSIONS = 12
"""How many versions of each part are kept. Undo and a replay go back to earlier ones."""

Routers = Callable[[float], Router]


class Going(NamedTuple):
    """The table as one kind of mover finds it."""

    ground: Ground
    router: Routers


class TableParts:
    def __init__(self) -> None:
        kept = lru_cache(maxsize=VERSIONS)
        self.terrain = kept(Terrain.of)
        self.going = kept(self._going)
        self.caster = kept(ShadowCaster)
        self._routers = kept(_routers_after_change)
        self._geodesic = kept(_geodesic)
        self._sight = kept(_sight)
        self._first: dict[tuple[TerrainCosts, Mobility], Going] = {}

    def geodesic(self, terrain: Terrain) -> GeodesicDistance:
        return self._geodesic(_keyed_by(terrain, lambda each: each.kind in WALLS))

    def sight(self, terrain: Terrain, centres: bool, dead_ground: float) -> LineOfSight:
        """At any range. Its own terrain may differ in water and bridges, which it never reads."""
        return self._sight(_keyed_by(terrain, _bears_on_sight), centres, dead_ground)

    def _going(self, board: Board, costs: TerrainCosts, mobility: Mobility) -> Going:
        terrain = self.terrain(board)
        roads = Roads(board.roads) if board.roads and mobility.uses_roads else None
        if mobility is not Mobility.FOOT:
            terrain = RestrictedTerrain(terrain, mobility, roads)
        if not (first := self._first.get((costs, mobility))):
            ground = Ground(terrain, costs, mobility, roads)
            going = Going(ground, cache(partial(Router, ground)))
            return self._first.setdefault((costs, mobility), going)
        # Always from the first, so that a long run of changes builds no chain.
        changed = ChangedGround(first.ground, terrain)
        if not changed.changes:
            return Going(changed, first.router)
        differences = frozenset(each.key for each in changed.changes)
        return Going(changed, self._routers(first.router, Keyed(differences, changed)))


def _keyed_by(terrain: Terrain, matters: Callable[[Feature], bool]) -> Keyed[Terrain]:
    return Keyed(tuple(each.key for each in terrain.features if matters(each)), terrain)


def _bears_on_sight(feature: Feature) -> bool:
    return feature.traits.sight is not Sight.FREE or feature.traits.cover is not Cover.NONE


def _geodesic(terrain: Keyed[Terrain]) -> GeodesicDistance:
    return GeodesicDistance(terrain.value)


def _sight(terrain: Keyed[Terrain], centres: bool, dead_ground: float) -> LineOfSight:
    return LineOfSight(terrain.value, centres, dead_ground)


def _routers_after_change(first: Routers, ground: Keyed[ChangedGround]) -> Routers:
    return cache(lambda radius: first(radius).after_change(ground.value))
