"""Triggers, sight polygons and routes, against their peers and at ten times the size."""

from cmath import rect
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from math import tau
from random import Random

import numpy as np
import shapely

from game.geometry.board import Board
from game.geometry.ground import Going
from game.geometry.plane import Path, Point, offset, overlaps_any, shifted
from game.geometry.sight import Mover
from game.geometry.stances import Stance
from game.geometry.table import Table
from tests.benchmarks.tables import RADIUS, each_ms, models, town

MOVE, SAMPLE = 12, 0.1


def fresh(board: Board) -> Table:
    return Table(board, Going(), centres=False)


def moves(table: Table, count: int, random: Random) -> list[Path]:
    """Legal straight moves, each new, so that no answer is simply remembered."""
    found: list[Path] = []
    while len(found) < count:
        (start, _), way = models(table, 1, random)[0], rect(MOVE, random.uniform(0, tau))
        if not table.ground.obstacle_on(
            path := (start, shifted(start, (way.real, way.imag))), RADIUS
        ):
            found.append(path)
    return found


def triggers_ms(board: Board, watching: int = 50) -> tuple[float, float, float]:
    """Exact with the watchers known, as in play; exact from cold; and sampled centre lines."""
    table, random = fresh(board), Random(2)
    watchers, paths = models(table, watching, random), moves(table, 130, random)

    def exact(path: Path, table: Table = table) -> object:
        return table.sight.along([(each, Mover(path, RADIUS)) for each in watchers])

    solid = shapely.MultiPolygon([shapely.Polygon(each.points) for each in board.terrain])
    shapely.prepare(solid)
    eyes = np.array([each.centre for each in watchers])[:, None]

    def sampled(path: Path) -> object:
        points = np.linspace(path[0], path[-1], round(MOVE / SAMPLE) + 1)[None]
        lines = np.stack(np.broadcast_arrays(eyes, points), axis=2).reshape(-1, 2, 2)
        return shapely.intersects(solid, shapely.linestrings(lines))

    cold = each_ms(lambda pair: exact(*pair), [(path, fresh(board)) for path in paths[:5]])
    each_ms(exact, paths[:30])
    return each_ms(exact, paths[30:]), cold, each_ms(sampled, paths[30:60])


def polygon_ms(board: Board) -> tuple[float, float | None]:
    table = fresh(board)
    points = [each.centre for each in models(table, 61, Random(3))]
    see = partial(table.light.from_point, blocking=table.sight.blockers.between(Stance(), Stance()))
    see(points.pop())
    ours = each_ms(see, points)
    if not find_spec("pyvispoly"):
        return ours, None
    import pyvispoly as cgal

    def ring(corners: tuple[Point, ...]) -> object:
        return cgal.Polygon([cgal.Point(*each) for each in corners])

    rim = ring(tuple(shapely.box(0, 0, *board.size).exterior.coords[:-1]))
    holes = [ring(each.points[::-1]) for each in board.terrain]
    peer = cgal.VisibilityPolygonCalculator(cgal.PolygonWithHoles(rim, holes))
    spots = [cgal.Point(*each) for each in points]
    return ours, each_ms(peer.compute_visibility_polygon, spots)


def route_ms(board: Board, crowd: int = 100, with_peer: bool = False) -> tuple[float, float | None]:
    """Between any two places on the standard table's area. Half of the models are enemies."""
    table, random = fresh(board), Random(4)
    enemies = models(table, crowd // 2, random)
    router = table.router(RADIUS)

    def trip() -> tuple[Point, Point]:
        while True:
            ends = models(table, 2, random)
            across, down = offset(ends[0].centre, ends[1].centre)
            is_free = not any(overlaps_any(each, enemies) for each in ends)
            if is_free and abs(across) < 72 and abs(down) < 48:
                return ends[0].centre, ends[1].centre

    # The graph is built as it is used.
    each_ms(lambda ends: router.route(*ends, enemies), [trip() for _ in router.waypoints[::2]])
    trips = [trip() for _ in range(100)]
    ours = each_ms(lambda ends: router.route(*ends, enemies), trips)
    if not (with_peer and find_spec("pyvisgraph")):
        return ours, None
    import pyvisgraph as peer

    graph = peer.VisGraph()
    graph.build([[peer.Point(*at) for at in each.points] for each in board.terrain], status=False)
    return ours, each_ms(lambda ends: graph.shortest_path(*(peer.Point(*at) for at in ends)), trips)


def _against(ours: float, theirs: float | None, peer: str) -> str:
    if theirs is None:
        return f"{ours:.2f} ms; {peer} is not installed"
    return f"{ours:.2f} ms; {peer} {theirs:.2f} ms, so {theirs / ours:.1f} times as fast"


def figures() -> Iterator[str]:
    standard, larger = town(), {"finer outlines": town(sides=40), "a wider table": town(area=10)}
    triggers, cold, sampled = triggers_ms(standard)
    yield f"triggers: {_against(triggers, sampled, 'sampling')}; cold {cold:.2f} ms"
    for name, board in {"300 edges": standard, "3,000 edges": larger["finer outlines"]}.items():
        yield f"sight polygon, {name}: {_against(*polygon_ms(board), 'CGAL')}"
    route, theirs = route_ms(standard, with_peer=True)
    yield f"route: {_against(route, theirs, 'pyvisgraph')}"
    tenfold = {name: (triggers_ms(each)[0], route_ms(each)[0]) for name, each in larger.items()}
    tenfold["more models"] = triggers_ms(standard, 500)[0], route_ms(standard, 1000)[0]
    for name, (one, other) in tenfold.items():
        yield f"tenfold, by {name}: triggers x{one / triggers:.1f}, a route x{other / route:.1f}"


if __name__ == "__main__":
    for line in figures():
        print(line, flush=True)
