"""Triggers, sight polygons and routes, against their peers and at ten times the size.

    python -m tests.benchmarks geometry

Every move and trip is new, and the other models stand still, as they do while a move is chosen.
Cold figures are for a table that has not been used. It exits with 1 if a target is missed.
"""

import gc
import sys
from cmath import rect
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from math import dist, tau
from pathlib import Path as File
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.board import Board
from game.geometry.footprints import Footprint
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.routes import Router
from game.geometry.movement.wreckage import Wreckage
from game.geometry.plane import Base, Path, Point, heading, lerp, offset, overlaps_any, shifted
from game.geometry.sight.line_of_sight import Mover
from game.geometry.sight.viewpoints import EdgeFilter
from game.geometry.table import Clouds, Table
from game.scenarios.boards import load_board
from game.scenarios.maps import map_text
from tests.benchmarks.tables import RADIUS, Workload, mean_ms, models, town

MOVE, SAMPLE = 12, 0.1
WARM_UP_MOVES = 200
"""Moves tried before the timing: a squad of five, dragged for under a second."""
WARM_UP_TRIPS = 2000
"""The peer's graph is built beforehand, and ours is built by being used."""
TIMES_AS_FAST = {"sampling": 8, "CGAL": 3, "pyvisgraph": 25}
TENFOLD, LOAD_SECONDS, TIMES_WARM = 12, 2, 2
CLOUD = 2.0
"""The radius of a cloud."""
SMOKE_SCREEN = "three clouds at once, along the path"


class Workloads(NamedTuple):
    warm: Workload
    cold: Workload
    peer: Workload | None


class Figure(NamedTuple):
    text: str
    is_missed: bool = False


def fresh(board: Board) -> Table:
    return Table(board, TerrainCosts(), centres=False)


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


def triggers(board: Board, watching: int = 50) -> Workloads:
    table, random = fresh(board), Random(2)
    watchers, paths = models(table, watching, random), moves(table, WARM_UP_MOVES + 300, random)

    def exact(path: Path, table: Table = table) -> object:
        return table.sight.along([(each, Mover(path, RADIUS)) for each in watchers])

    solid = shapely.MultiPolygon([shapely.Polygon(each.points) for each in board.terrain])
    shapely.prepare(solid)
    eyes = np.array([each.centre for each in watchers])[:, None]

    def sampled(path: Path) -> object:
        points = np.linspace(path[0], path[-1], round(MOVE / SAMPLE) + 1)[None]
        lines = np.stack(np.broadcast_arrays(eyes, points), axis=2).reshape(-1, 2, 2)
        return shapely.intersects(solid, shapely.linestrings(lines))

    mean_ms(Workload(exact, paths[:WARM_UP_MOVES]))
    cold = Workload(lambda pair: exact(*pair), [(path, fresh(board)) for path in paths[:5]])
    return Workloads(
        Workload(exact, paths[WARM_UP_MOVES:]), cold, Workload(sampled, paths[WARM_UP_MOVES:])
    )


def marked_triggers(board: Board) -> dict[str, Workload]:
    """Warm triggers, and those of the first move after smoke or a wreck, which is new each time."""
    table, random = fresh(board), Random(2)
    watchers, paths = models(table, 50, random), moves(table, WARM_UP_MOVES, random)

    def first_move(case: tuple[Path, Clouds, Wreckage]) -> object:
        path, clouds, wreckage = case
        sight = table.marked(clouds, wreckage).sight
        return sight.along([(each, Mover(path, RADIUS)) for each in watchers])

    def marks(path: Path) -> dict[str, tuple[Clouds, Wreckage]]:
        middle = lerp(path[0], path[1], 0.5)
        nearest = min(watchers, key=lambda each: dist(each.centre, middle)).centre
        screen = shifted(middle, heading(middle, nearest), CLOUD + 2 * RADIUS)
        row = tuple(Base(lerp(path[0], path[1], t), CLOUD) for t in (0.2, 0.5, 0.8))
        return {
            "nothing": ((), ()),
            "a wreck on the path": ((), (("a tank", Footprint(2, 4).outline(middle, 30)),)),
            "a cloud anywhere": ((Base(models(table, 1, random)[0].centre, CLOUD),), ()),
            "a cloud between the path and the watchers": ((Base(screen, CLOUD),), ()),
            "a cloud on the path": ((Base(middle, CLOUD),), ()),
            SMOKE_SCREEN: (row, ()),
        }

    mean_ms(Workload(first_move, [(path, (), ()) for path in paths]))
    # No move is used twice, because the first case to have one would warm the index for the rest.
    cases = {
        name: [(path, *marks(path)[name]) for path in moves(table, 300, random)]
        for name in marks(paths[0])
    }
    return {name: Workload(first_move, each) for name, each in cases.items()}


def marked_figures(board: Board) -> Iterator[Figure]:
    workloads = marked_triggers(board)
    gc.freeze()  # As the window does. Otherwise one case pays for a search of every case's data.
    spent = dict(zip(workloads, mean_ms(*workloads.values()), strict=True))
    gc.unfreeze()
    warm = spent.pop("nothing")
    for name, ms in spent.items():
        text = f"triggers after {name}: {ms / warm:.2f} times the warm figure"
        if name == SMOKE_SCREEN:
            yield Figure(text)
        else:
            yield Figure(f"{text} (target {TIMES_WARM})", ms > TIMES_WARM * warm)


def polygons(board: Board) -> tuple[Workload, Workload | None]:
    table = fresh(board)
    points = [each.centre for each in models(table, 201, Random(3))]
    see = partial(table.visibility.caster.from_point, edge_filter=EdgeFilter())
    see(points.pop())
    ours = Workload(see, points)
    if not find_spec("pyvispoly"):
        return ours, None
    import pyvispoly as cgal

    def ring(corners: tuple[Point, ...]) -> object:
        return cgal.Polygon([cgal.Point(*each) for each in corners])

    rim = ring(tuple(shapely.box(0, 0, *board.size).exterior.coords[:-1]))
    holes = [ring(each.points[::-1]) for each in board.terrain]
    peer = cgal.VisibilityPolygonCalculator(cgal.PolygonWithHoles(rim, holes))
    spots = [cgal.Point(*each) for each in points]
    return ours, Workload(peer.compute_visibility_polygon, spots)


def routes(board: Board, crowd: int = 100, with_peer: bool = False) -> Workloads:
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

    def route(ends: tuple[Point, Point], router: Router = router) -> object:
        return router.route(*ends, enemies)

    mean_ms(Workload(route, [trip() for _ in range(WARM_UP_TRIPS)]))
    trips = [trip() for _ in range(200)]
    unused = [(ends, fresh(board).router(RADIUS)) for ends in trips[: 5 if with_peer else 0]]
    warm, cold = Workload(route, trips), Workload(lambda pair: route(*pair), unused)
    if not (with_peer and find_spec("pyvisgraph")):
        return Workloads(warm, cold, None)
    import pyvisgraph as peer

    graph = peer.VisGraph()
    graph.build([[peer.Point(*at) for at in each.points] for each in board.terrain], status=False)
    theirs = Workload(lambda ends: graph.shortest_path(*(peer.Point(*at) for at in ends)), trips)
    return Workloads(warm, cold, theirs)


def load_seconds(board: Board) -> float:
    """From the map's file to a table that has answered for sight, light and a route."""
    one, other = models(fresh(board), 2, Random(5))
    with TemporaryDirectory() as folder:
        (file := File(folder, "town.toml")).write_text(map_text(board), "utf-8")
        began = process_time()
        table = fresh(load_board(file))
    table.sight.sees(one, other)
    table.visibility.seen_by((one,))
    table.router(RADIUS).route(one.centre, other.centre)
    return process_time() - began


def against(name: str, ours: Workload, theirs: Workload | None, peer: str) -> Figure:
    if theirs is None:
        return Figure(f"{name}: {mean_ms(ours)[0]:.2f} ms; {peer} is not installed")
    (our_ms, their_ms), target = mean_ms(ours, theirs), TIMES_AS_FAST[peer]
    times = f"{their_ms / our_ms:.1f} times as fast (target {target})"
    text = f"{name}: {our_ms:.2f} ms; {peer} {their_ms:.2f} ms, so {times}"
    return Figure(text, their_ms < target * our_ms)


def tenfold(name: str, standard: Workloads, larger: Workloads) -> Figure:
    before, after = mean_ms(standard.warm, larger.warm)
    text = f"{name}: {after / before:.1f} times the time (target {TENFOLD})"
    return Figure(text, after > TENFOLD * before)


def figures() -> Iterator[Figure]:
    standard, larger = town(), {"finer outlines": town(sides=40), "a wider table": town(area=10)}
    for name, workloads, peer in (
        ("triggers", triggers(standard), "sampling"),
        ("a route", routes(standard, with_peer=True), "pyvisgraph"),
    ):
        yield against(name, workloads.warm, workloads.peer, peer)
        yield Figure(f"{name}, cold: {mean_ms(workloads.cold)[0]:.2f} ms")
    yield from marked_figures(standard)
    for name, board in {"300 edges": standard, "3,000 edges": larger["finer outlines"]}.items():
        yield against(f"sight polygon, {name}", *polygons(board), "CGAL")
    for name, board in larger.items():
        seconds = load_seconds(board)
        text = f"loading 3,000 edges, by {name}: {seconds:.2f} s (target {LOAD_SECONDS})"
        yield Figure(text, seconds > LOAD_SECONDS)
        yield tenfold(f"triggers, tenfold by {name}", triggers(standard), triggers(board))
        yield tenfold(f"a route, tenfold by {name}", routes(standard), routes(board))
    yield tenfold("triggers, tenfold by models", triggers(standard), triggers(standard, 500))
    yield tenfold("a route, tenfold by models", routes(standard), routes(standard, 1000))


def main() -> int:
    misses = 0
    for text, is_missed in figures():
        print(f"{text}: MISSED" if is_missed else text, flush=True)
        misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
