"""The tables that geometry is timed on, and a timer."""

import gc
from cmath import rect
from collections.abc import Callable, Sequence
from math import pi, sqrt, tau
from random import Random
from time import process_time
from typing import Any, NamedTuple

from game.geometry.board import Board, Kind, Piece
from game.geometry.plane import Base, overlaps_any
from game.geometry.table import Table

RADIUS = 0.5
_ROUNDS = 10


def town(sides: int = 4, area: float = 1) -> Board:
    """75 buildings to each 72 by 48 inches. By default it is the standard table, of 300 edges."""
    random, size = Random(1), (72 * sqrt(area), 48 * sqrt(area))
    plots: list[Base] = []
    while len(plots) < 75 * area:
        at = random.uniform(3, size[0] - 3), random.uniform(3, size[1] - 3)
        if not overlaps_any(plot := Base(at, random.uniform(1.7, 2.8)), plots):
            plots.append(plot)
    pieces = []
    for (x, y), radius in plots:
        turn = random.uniform(0, pi)
        corners = (rect(radius - 0.6, turn + tau * index / sides) for index in range(sides))
        pieces.append(Piece(Kind.BUILDING, tuple((x + z.real, y + z.imag) for z in corners)))
    return Board("town", size, tuple(pieces))


def models(table: Table, count: int, random: Random) -> list[Base]:
    """On open ground, none on another."""
    bases: list[Base] = []
    while len(bases) < count:
        base = Base((random.uniform(0, table.size[0]), random.uniform(0, table.size[1])), RADIUS)
        is_open = table.ground.can_stand(base) and not table.ground.roof_level(base.centre)
        if is_open and not overlaps_any(base, bases):
            bases.append(base)
    return bases


class Workload(NamedTuple):
    work: Callable[[Any], object]
    cases: Sequence[Any]


def mean_ms(*workloads: Workload) -> list[float]:
    """The mean processor time of each. They take turns, so a busy spell slows all alike."""
    seconds = [0.0] * len(workloads)
    gc.collect()
    for turn in range(_ROUNDS):
        for index, (work, cases) in enumerate(workloads):
            began = process_time()
            for case in cases[turn::_ROUNDS]:
                work(case)
            seconds[index] += process_time() - began
    return [1000 * spent / len(each.cases) for spent, each in zip(seconds, workloads, strict=True)]
