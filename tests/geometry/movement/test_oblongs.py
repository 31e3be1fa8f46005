"""Oblong and unequal bases, judged by their true outlines in Shapely (A1, A6)."""

from dataclasses import replace
from functools import partial
from itertools import combinations
from math import tau
from random import Random

import pytest
import shapely

from game.geometry.board import Passability, Road
from game.geometry.footprints import Footprint, direction
from game.geometry.movement.charges import charge, in_contact, run_at, step_clear
from game.geometry.movement.formations import Formation, form_up, plan_move, slots
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.turning import plan_with_turn
from game.geometry.plane import Base, least_gap, polar, shifted
from tests.geometry.boards import anywhere, move_of, near, table_of, walled_town


def true_shape(footprint, at, facing):
    tips = [shifted(at, direction(facing), way * footprint.overhang) for way in (1, -1)]
    return shapely.LineString(tips).buffer(footprint.radius, quad_segs=32)


def any_footprint(rng):
    width = rng.uniform(0.6, 2.2)
    return Footprint(width, width * rng.choice([1, rng.uniform(1, 2.5), rng.uniform(1, 2.5)]))


def any_unit(rng, table, others=(), around=None):
    """Up to four models of two sizes, formed up somewhere that they fit."""
    footprints = tuple(rng.choices([any_footprint(rng), any_footprint(rng)], k=rng.randint(1, 4)))
    while True:
        at, facing = near(rng, around, 2, 12) if around else anywhere(rng), rng.uniform(0, 360)
        move = move_of(table, *(Base(at, each.radius) for each in footprints), friends=others)
        move = replace(move, footprints=footprints, facings=(facing,) * len(footprints))
        wanted = slots(move.bases, Formation.BLOCK, at, direction(facing), footprints)
        if move.is_free(move.lead) and (places := form_up(move, wanted, at)):
            return replace(move, bases=tuple(move.ends([(each,) for each in places])))


def assert_truly_clear(move, paths, facings, enemy):
    facings = facings or [move.facing_after(*pair) for pair in enumerate(paths)]
    own = list(zip(move.footprints, (path[-1] for path in paths), facings, strict=True))
    theirs = zip(
        enemy.footprints, (each.centre for each in enemy.bases), enemy.facings, strict=True
    )
    shapes = [true_shape(*each).buffer(-0.05 * each[0].width) for each in (*own, *theirs)]
    assert not any(a.intersects(b) for a, b in combinations(shapes, 2))
    terrain = move.table.terrain
    solid = [each.shape for each in terrain.having(Passability.BLOCKS)]
    for shape, (_, at, _) in zip(shapes, own, strict=False):
        assert shapely.box(0, 0, *terrain.size).contains(shape)
        assert move.table.ground.roof_level(at) or not shapely.intersects(solid, shape).any()


@pytest.mark.parametrize("seed", range(20))
def test_a6_the_circles_lie_within_a_twentieth_of_a_width_of_the_true_outline(seed):
    rng = Random(seed)
    width, facing = rng.uniform(0.2, 2.4), rng.uniform(0, 360)
    footprint = Footprint(width, width * rng.uniform(1, 5))
    discs = [
        shapely.Point(at).buffer(r, quad_segs=32) for at, r in footprint.outline((9, 9), facing)
    ]
    rims = shapely.union_all(discs).exterior, true_shape(footprint, (9, 9), facing).exterior
    assert shapely.hausdorff_distance(*rims) <= 0.05 * width


@pytest.mark.parametrize("seed", range(12))
def test_a6_every_planned_move_is_legal_and_ends_truly_clear(seed):
    rng = Random(seed)
    roads = [Road((anywhere(rng), anywhere(rng)), 4)]
    table = table_of(*walled_town(rng), roads=roads).for_mover(list(Mobility)[seed % 4])
    move = any_unit(rng, table)
    enemy = any_unit(rng, table, move.circles, move.middle)
    move = replace(move, enemies=enemy.circles, allowance=rng.choice([3, 6, 10]))
    plans = [(move.closing_up, ()), (run_at(move, enemy.circles), ())]
    if paths := charge(move, enemy.circles):
        assert in_contact(table, move.circles_after(paths), enemy.circles)
        plans.append((paths, ()))
    for formation in Formation:
        goal, facing = near(rng, move.middle, 0, 12), rng.choice([None, rng.uniform(0, 360)])
        plan = partial(plan_move, goal=goal, formation=formation)
        plans.append(plan_with_turn(move, plan, goal, facing))
    for paths, facings in plans:
        assert move.fault(paths, facings) is None
        assert_truly_clear(move, paths, facings, enemy)
    assert_truly_clear(move, step_clear(move, enemy.circles, 2), move.facings, enemy)


@pytest.mark.parametrize("seed", range(25))
def test_a6_an_oblong_charges_whenever_some_straight_drive_would_make_contact(seed):
    rng, table = Random(seed), table_of()
    own, theirs = (Footprint(width, width * rng.uniform(1.2, 3)) for width in (2, 1))
    move = move_of(table, Base((24, 24), 1), allowance=4)
    move = replace(move, footprints=(own,), facings=(rng.uniform(0, 360),))
    while not move.enemies or least_gap(move.circles, move.enemies) < 0:
        move = replace(move, enemies=theirs.outline(near(rng, (24, 24), 1, 9), rng.uniform(0, 360)))
    ends = (polar((24, 24), 3.95, step * tau / 180) for step in range(180))
    gaps = [least_gap(move.outline_after(0, ((24, 24), end)), move.enemies) for end in ends]
    paths = charge(move, move.enemies)
    assert paths or min(gaps) > 0
    assert not paths or min(gaps) < 0.1
