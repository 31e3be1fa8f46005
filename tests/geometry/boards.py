"""Small boards, squads and random towns for the geometry tests."""

from cmath import rect
from math import pi

from game.geometry.board import Board, Kind, Piece
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Base
from game.geometry.sight.line_of_sight import Mover
from game.geometry.table import Table


def area(kind, left, top, right, bottom, height=1, climbable=False):
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return Piece(Kind(kind), corners, height, climbable)


def line(kind, *points, height=1):
    return Piece(Kind(kind), points, height)


def table_of(*pieces, centres=False, dead_ground=2, roads=(), limit=None):
    return Table(
        Board("test", (48, 48), pieces, roads=tuple(roads)),
        TerrainCosts(),
        centres,
        dead_ground,
        limit,
    )


def base(x, y, radius=0.5):
    return Base((x, y), radius)


def rank(x, y, count, step=(1.5, 0)):
    return tuple(base(x + index * step[0], y + index * step[1]) for index in range(count))


def move_of(table, *bases, friends=(), enemies=(), allowance=6):
    return Manoeuvre(table, bases, tuple(friends), tuple(enemies), allowance, coherency=2)


def town(rng):
    """One random piece, turned any way, in each of sixteen plots."""
    pieces = []
    kinds = ["building"] * 5 + ["wall", "wall", "barricade", "window", "woods", "rough", "hill"]
    for plot in range(16):
        centre = complex(plot % 4 * 11 + rng.uniform(6, 9), plot // 4 * 11 + rng.uniform(6, 9))
        turn = rect(1, rng.choice([0, 0, rng.uniform(0, pi)]))
        x, y, kind = rng.uniform(2, 4.5), rng.uniform(2, 4.5), rng.choice(kinds)
        outline = [(-x, -y), (x, -y), (x, y), (-x, y)]
        if kind in ("wall", "barricade", "window"):
            outline = outline[: rng.choice([2, 3, 4])]
        elif rng.random() < 0.3:
            outline[2:3] = [(x, 0), (0, 0), (0, y)]
        points = [centre + complex(*point) * turn for point in outline]
        corners = tuple((point.real, point.imag) for point in points)
        climbable = kind == "building" and rng.random() < 0.3
        pieces.append(Piece(Kind(kind), corners, rng.choice([1, 1, 2]), climbable))
    return pieces


def anywhere(rng):
    return rng.uniform(0.5, 47.5), rng.uniform(0.5, 47.5)


def near(rng, point, least, most):
    way = rect(rng.uniform(least, most), rng.uniform(0, 2 * pi))
    return point[0] + way.real, point[1] + way.imag


def squad(rng, table, count, others=(), around=None, radius=0.5):
    """A legal squad on one floor, each model a short walk from another."""
    free, bases = move_of(table, friends=others), []
    while len(bases) < count:
        if bases:
            link = rng.choice(bases).centre
            at = near(rng, link, 2 * radius, 2 * radius + 1)
        else:
            link = at = near(rng, around, 2, 9) if around else anywhere(rng)
        is_close = table.ground.leg(link, at, radius).cost < 2 * radius + 2
        if is_close and free.is_free(Base(at, radius), bases):
            bases.append(Base(at, radius))
        elif rng.random() < 0.02:
            bases = []
    return tuple(bases)


def concave_pieces(rng):
    """Concave pieces of several heights, which overlap: ragged blobs, combs and bent lines."""
    pieces = []
    for _ in range(12):
        kind = Kind(rng.choice(["woods"] * 4 + ["hill", "building"] * 2 + ["nebula", "rough"]))
        centre, turn = complex(*anywhere(rng)), rect(1, rng.uniform(0, 2 * pi))
        if rng.random() < 0.4:
            outline = [-7 - 4j, 7 - 4j]
            for x in (7, 1, -5):
                tip = rng.uniform(1, 6) * 1j
                outline += [x - 2j] * (x < 7) + [x + tip, x - 2 + tip] + [x - 2 - 2j] * (x > -5)
        else:
            outline = [rect(rng.uniform(2.5, 7), step * pi / 5) for step in range(10)]
        corners = tuple(((at := centre + each * turn).real, at.imag) for each in outline)
        pieces.append(
            Piece(kind, corners, rng.choice([1, 1, 2, 3] if kind != "woods" else [1, 1, 2]))
        )
    for _ in range(8):
        points = [anywhere(rng)]
        for _ in range(rng.choice([1, 2, 3])):
            points.append(near(rng, points[-1], 2, 7))
        kind = rng.choice(["wall", "wall", "door", "barricade", "barricade", "window"])
        pieces.append(line(kind, *points, height=rng.choice([1, 1, 2])))
    return pieces


def crowd(rng, count):
    return [Base(anywhere(rng), rng.choice([0.25, 0.5, 0.5, 1.5])) for _ in range(count)]


def walled_town(rng):
    starts = [anywhere(rng) for _ in range(15)]
    kinds = ["wall", "wall", "door"]
    return town(rng) + [line(rng.choice(kinds), at, near(rng, at, 0.3, 6)) for at in starts]


def seen_along(table, watcher, path, radius=0.5):
    return table.sight.along([(watcher, Mover(path, radius))])[0]


def flat(stretches):
    return [end for stretch in stretches for end in stretch]
