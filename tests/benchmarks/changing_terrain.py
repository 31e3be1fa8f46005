"""What it costs when a door opens, a bridge falls or dawn comes, on a map of 3,000 edges.

    python -m tests.benchmarks changing_terrain

Each figure is the processor time of one decision's questions, asked again just after the change.
It is compared with the same questions on a table that is built from nothing.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from time import process_time

from game.geometry.board import Board, DoorState, Kind, Piece
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import Base
from game.geometry.sight.limit import SightLimit
from game.geometry.table import Table, table_for
from tests.benchmarks.tables import RADIUS, models, town

NIGHT = SightLimit(18)
RIVER = Piece(Kind.WATER, ((34, -1), (36, -1), (36, 49), (34, 49)))
BRIDGES = [Piece(Kind.BRIDGE, ((33, y), (37, y), (37, y + 4), (33, y + 4))) for y in (8, 32)]
DOOR = Piece(Kind.DOOR, ((10, 24), (12, 24)))
GATE = Piece(Kind.DOOR, ((60, 24), (62, 24)), state=DoorState.LOCKED)


def questions(bases: list[Base]) -> dict[str, Callable[[Table], object]]:
    some, others = bases[:20], bases[20:]
    trips = [(a.centre, b.centre) for a, b in zip(some[:3], others, strict=False)]
    return {
        "sight": lambda table: table.sight.between(some, others),
        "overlay": lambda table: table.visibility,
        "routes": lambda table: [table.router(RADIUS).route(*trip) for trip in trips],
        "long walks": lambda table: [walking_distances(table).between(*trip) for trip in trips],
    }


def timed(table_of: Callable[[], Table], bases: list[Base]) -> list[float]:
    """The first question pays for the table."""
    milliseconds, table = [], None
    for ask in questions(bases).values():
        began = process_time()
        ask(table := table or table_of())
        milliseconds.append(1000 * (process_time() - began))
    return milliseconds


def main() -> None:
    plain, costs = town(sides=44), TerrainCosts()
    houses = (each for each in plain.terrain if not any(33 <= x <= 37 for x, _ in each.points))
    board = replace(plain, terrain=(DOOR, GATE, *BRIDGES, RIVER, *houses))
    bases = models(table_for(board, limit=NIGHT), 40, Random(1))
    timed(lambda: table_for(board, limit=NIGHT), bases)
    changes: dict[str, tuple[Board, SightLimit | None]] = {
        "a door opens": (board.with_pieces([0], state=DoorState.OPEN), NIGHT),
        "a locked door opens": (board.with_pieces([1], state=DoorState.OPEN), NIGHT),
        "a bridge falls": (board.with_pieces([2], absent=True), NIGHT),
        "dawn": (board, None),
    }
    print(f"{'ms, shared (from nothing)':26}", *(f"{name:>13}" for name in questions(bases)))
    for name, (changed, limit) in changes.items():
        shared = timed(lambda: table_for(changed, limit=limit), bases)  # noqa: B023
        fresh = timed(lambda: Table(changed, costs, False, limit=limit), bases)  # noqa: B023
        gain = sum(fresh) / sum(shared)
        cells = (f"{f'{a:.0f} ({b:.0f})':>13}" for a, b in zip(shared, fresh, strict=True))
        print(f"{name:26}", *cells, f" {gain:.1f} times as fast")


if __name__ == "__main__":
    main()
