"""`Table`, through which all geometry is asked: a board with its indexes and caches."""

from functools import cache, cached_property, lru_cache, partial

from game.geometry.board import Board
from game.geometry.geodesic import GeodesicDistance
from game.geometry.movement.ground import Ground, TerrainCosts
from game.geometry.movement.routes import Router
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.visibility_polygon import VisibilityPolygons
from game.geometry.terrain import Terrain

DEAD_GROUND = 2.0
"""The default of `rules.dead_ground`, for a board that is used outside any game (G5)."""


class Table:
    """It is derived from the board and the rules, so it is never saved."""

    def __init__(
        self, board: Board, costs: TerrainCosts, centres: bool, dead_ground: float = DEAD_GROUND
    ) -> None:
        self.size = board.size
        self.terrain = Terrain.of(board)
        self._centres, self._dead_ground = centres, dead_ground
        self.ground = Ground(self.terrain, costs)
        self.geodesic = GeodesicDistance(self.terrain)
        self.router = cache(partial(Router, self.ground))
        """The router for bases of a given radius."""

    @cached_property
    def sight(self) -> LineOfSight:
        return LineOfSight(self.terrain, self._centres, self._dead_ground)

    @cached_property
    def visibility(self) -> VisibilityPolygons:
        return VisibilityPolygons(self.sight)


@lru_cache(maxsize=4)
def table_for(
    board: Board,
    costs: TerrainCosts = TerrainCosts(),  # noqa: B008
    centres: bool = False,
    dead_ground: float = DEAD_GROUND,
) -> Table:
    """Equal boards share one table, so a loaded save or a bot's copy starts with warm caches."""
    return Table(board, costs, centres, dead_ground)
