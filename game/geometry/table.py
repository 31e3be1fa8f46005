"""`Table`, through which all geometry is asked: a board with its indexes and caches."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cache, lru_cache, partial

from propcache.api import cached_property

from game.geometry.board import Board
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.wreckage import Wreckage, WreckedGround, WreckedTerrain
from game.geometry.plane import Base
from game.geometry.sight.limit import SightLimit
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.visibility_polygon import VisibilityPolygons
from game.geometry.table_cache import clear_table_caches
from game.geometry.table_parts import VERSIONS, Going, Routers, TableParts

DEAD_GROUND = 2.0
"""The default of `rules.dead_ground`, for a board that is used outside any game (G5)."""

Clouds = tuple[Base, ...]


class Table:
    """It is derived from the board and the rules, so it is never saved.

    Smoke, wrecks and the kind of mover make views of it, which share all that they leave as it
    was. Equal views are one object, so a table or any of its parts can key a cache.
    """

    clouds: Clouds = ()
    wreckage: Wreckage = ()
    mobility = Mobility.FOOT

    def __init__(
        self,
        board: Board,
        costs: TerrainCosts,
        centres: bool,
        dead_ground: float = DEAD_GROUND,
        limit: SightLimit | None = None,
        parts: TableParts | None = None,
    ) -> None:
        self._parts = parts or TableParts()
        self._centres, self._dead_ground, self._limit = centres, dead_ground, limit
        self.size = board.size
        self.ground, router = self._parts.going(board, costs, Mobility.FOOT)
        self.router: Routers = router
        """The router for bases of a given radius."""
        self.terrain = self.ground.terrain
        self.geodesic = self._parts.geodesic(self.terrain)
        self._views = _Views(self, partial(self._parts.going, board, costs))

    @cached_property
    def sight(self) -> LineOfSight:
        return self._unlimited_sight.within(self._limit)

    @cached_property
    def visibility(self) -> VisibilityPolygons:
        return VisibilityPolygons(self.sight, self._parts.caster(self._unlimited_sight))

    @cached_property
    def _unlimited_sight(self) -> LineOfSight:
        return self._parts.sight(self.terrain, self._centres, self._dead_ground)

    def marked(self, clouds: Clouds, wreckage: Wreckage) -> "Table":
        """The same table with just these clouds and wrecks on it (A5, A10)."""
        return self._views.table(clouds, wreckage, self.mobility)

    @property
    def unmarked(self) -> "Table":
        return self.marked((), ())

    def for_mover(self, mobility: Mobility) -> "Table":
        """The same table, whose `terrain`, `ground` and routes are as this mover finds them."""
        if mobility is self.mobility:
            return self
        return self._views.table(self.clouds, self.wreckage, mobility)


class _View(Table):
    def __init__(
        self, views: "_Views", clouds: Clouds, wreckage: Wreckage, mobility: Mobility
    ) -> None:
        self._views, self.clouds, self.wreckage, self.mobility = views, clouds, wreckage, mobility
        self.size, self.geodesic = views.plain.size, views.plain.geodesic
        self.ground, self.router = views.going(wreckage, mobility)
        self.terrain = self.ground.terrain

    @cached_property
    def sight(self) -> LineOfSight:
        return self._views.sight(self.clouds, self.wreckage)

    @cached_property
    def visibility(self) -> VisibilityPolygons:
        return self._views.plain.visibility.with_smoke(self.clouds)


class _Views:
    """Each part of a table's views is kept under only what it depends on."""

    def __init__(self, plain: Table, going: Callable[[Mobility], Going]) -> None:
        self.plain, self._going = plain, going
        # Looking ahead makes many marks that never come about. They must not push out the rest.
        self._unmarked = cache(partial(_View, self, (), ()))
        self._clear = cache(self._clear_going)
        self._marked = lru_cache(maxsize=64)(partial(_View, self))
        self._wrecked = lru_cache(maxsize=24)(self._wrecked_going)
        self.sight = lru_cache(maxsize=24)(self._sight)

    def table(self, clouds: Clouds, wreckage: Wreckage, mobility: Mobility) -> Table:
        if clouds or wreckage:
            return self._marked(clouds, wreckage, mobility)
        return self.plain if mobility is Mobility.FOOT else self._unmarked(mobility)

    def going(self, wreckage: Wreckage, mobility: Mobility) -> Going:
        return self._wrecked(wreckage, mobility) if wreckage else self._clear(mobility)

    def _clear_going(self, mobility: Mobility) -> Going:
        is_plain = mobility is Mobility.FOOT
        return Going(self.plain.ground, self.plain.router) if is_plain else self._going(mobility)

    def _wrecked_going(self, wreckage: Wreckage, mobility: Mobility) -> Going:
        clear, router = self._clear(mobility)
        ground = WreckedGround(clear, WreckedTerrain(clear.terrain, wreckage))
        return Going(ground, cache(lambda radius: router(radius).among_wrecks(ground)))

    def _sight(self, clouds: Clouds, wreckage: Wreckage) -> LineOfSight:
        if not wreckage:
            return self.plain.sight.with_smoke(clouds)
        # A wreck hides nothing, so only the terrain in which cover is sought is new.
        sight = copy(self.sight(clouds, ()))
        sight.terrain = WreckedTerrain(sight.terrain, wreckage)
        return sight


@lru_cache(maxsize=4)
def table_for(
    board: Board,
    costs: TerrainCosts = TerrainCosts(),  # noqa: B008
    centres: bool = False,
    dead_ground: float = DEAD_GROUND,
    limit: SightLimit | None = None,
) -> Table:
    """Equal boards share one table, so a loaded save or a bot's copy starts with warm caches."""
    return _tables_of(board.drawing)(board, costs, centres, dead_ground, limit)


@lru_cache(maxsize=4)
def _tables_of(_drawing: Hashable) -> Callable[..., Table]:
    """The tables that one map becomes as its pieces and rules change, which share their parts."""
    clear_table_caches()
    return lru_cache(maxsize=VERSIONS)(partial(Table, parts=TableParts()))
