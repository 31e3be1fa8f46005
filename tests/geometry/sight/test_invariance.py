"""Sight and cover follow the ground, however it was cut into pieces or turned over."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
import shapely
from shapely.ops import split

from game.geometry.plane import Base, lerp, point_at
from game.geometry.sight.cover import cover_from
from game.geometry.sight.line_of_sight import Mover
from game.geometry.stretches import covers
from tests.geometry.boards import anywhere, area, base, concave_pieces, flat, near, table_of, town
from tests.geometry.sight import brute_force

SEEDS = range(4)


def crowd(rng, table, count):
    """Bases that can stand where they are."""
    bases = (Base(anywhere(rng), rng.choice([0.3, 0.5, 0.5, 1])) for _ in range(10 * count))
    return [each for each in bases if table.ground.can_stand(each)][:count]


def walk(rng):
    start = anywhere(rng)
    return Mover((start, bend := near(rng, start, 2, 8), near(rng, bend, 1, 4)), 0.5)


def cut_up(rng, pieces):
    """Each piece in two or more, which touch or overlap."""
    found = []
    for piece in pieces:
        if piece.kind in brute_force.AREAS:
            shape = shapely.Polygon(piece.points)
            at = shape.point_on_surface().coords[0]
            far = near(rng, at, 50, 50)
            parts = list(split(shape, shapely.LineString([far, lerp(far, at, 2)])).geoms)
            if rng.random() < 0.3:
                parts += shapely.get_parts(shape & shapely.Point(at).buffer(2, 2)).tolist()
            found += [replace(piece, points=tuple(each.exterior.coords[:-1])) for each in parts]
        else:
            for a, b in pairwise(piece.points):
                middle = lerp(a, b, rng.uniform(0.1, 0.9))
                found += [replace(piece, points=(end, middle)) for end in (a, b)]
    rng.shuffle(found)
    return found


def answers(table, bases):
    """Levels, and for each pair None if hidden, or else whether there is cover."""
    seen, cover = table.sight.between(bases, bases), cover_from(table.sight, bases, bases, 1)
    pairs = [
        [has if sees else None for sees, has in zip(*rows, strict=True)]
        for rows in zip(seen, cover, strict=True)
    ]
    return [table.sight.viewpoint(each).level for each in bases], pairs


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_or_merging_pieces_changes_no_answer(seed, centres):
    rng = Random(seed)
    pieces = rng.choice([concave_pieces, concave_pieces, town])(rng)
    whole, cut = (table_of(*each, centres=centres) for each in (pieces, cut_up(rng, pieces)))
    bases = crowd(rng, whole, 30)
    assert answers(cut, bases) == answers(whole, bases)
    pairs = [(watcher, walk(rng)) for watcher in bases]
    for ours, theirs in zip(cut.sight.along(pairs), whole.sight.along(pairs), strict=True):
        assert flat(ours) == pytest.approx(flat(theirs), abs=1e-4)


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_mirroring_changes_no_answer_even_on_the_edge_of_a_roof(seed, centres):
    rng = Random(seed)
    pieces = [
        *concave_pieces(rng),
        area("building", 10, 10, 20, 20, 3),
        area("woods", 20, 12, 24, 18),
    ]
    table = table_of(*pieces, centres=centres)
    roofs = [each.points for each in pieces if each.kind == "building"]
    edges = [
        lerp(a, b, rng.choice([0, 0.4])) for roof in roofs for a, b in pairwise(roof + roof[:1])
    ]
    bases = crowd(rng, table, 15) + [base(*at) for at in edges[-14:]]
    for flip in (lambda x, y: (48 - x, y), lambda x, y: (x, 48 - y), lambda x, y: (y, x)):
        flipped = [replace(each, points=tuple(flip(*at) for at in each.points)) for each in pieces]
        image = table_of(*flipped, centres=centres)
        images = [Base(flip(*at), radius) for at, radius in bases]
        assert answers(image, images) == answers(table, bases)


@pytest.mark.parametrize("at", [(10, 15), (20, 15), (15, 10), (15, 20), (10, 10), (20, 20)])
def test_g5_every_edge_of_a_roof_is_on_the_roof(at):
    table = table_of(area("building", 10, 10, 20, 20, 2))
    assert table.ground.can_stand(base(*at))
    assert table.ground.roof_level(at) == table.sight.viewpoint(base(*at)).level == 2


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_sight_is_mutual(seed, centres):
    rng = Random(seed)
    table = table_of(*concave_pieces(rng), centres=centres)
    bases = crowd(rng, table, 30)
    pairs = [(one, Mover((at,), radius)) for one in bases for at, radius in bases]
    queries = [bool(seen) for seen in table.sight.along(pairs)]
    assert queries == [seen for row in table.sight.between(bases, bases) for seen in row]
    lines = table.sight.centre_lines(bases, bases)
    assert (lines == lines.T).all()
    assert not centres or lines.ravel().tolist() == queries


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_agrees_with_brute_force(seed):
    rng = Random(seed)
    pieces = concave_pieces(rng)
    table, centres = table_of(*pieces), table_of(*pieces, centres=True).sight
    for one in crowd(rng, table, 60):
        other = base(*near(rng, one.centre, 3, 20))
        if (seen := table.sight.sees(one, other)) != brute_force.sees(pieces, one, other, 0.99, 8):
            assert seen == brute_force.sees(pieces, one, other, scale=0.997, samples=120)
        assert centres.sees(one, other) == brute_force.sees(pieces, one, other, 0, 1)


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_mover_is_seen_exactly_where_it_would_be_standing(seed, centres):
    rng = Random(seed)
    table = table_of(*concave_pieces(rng), centres=centres)
    for _ in range(15):
        mover, fractions = walk(rng), [(step + rng.random()) / 60 for step in range(60)]
        watcher = base(*near(rng, mover.path[0], 3, 18))
        (seen,) = table.sight.along([(watcher, mover)])
        places = [base(*point_at(mover.path, t)) for t in fractions]
        assert [covers(seen, t) for t in fractions] == table.sight.between([watcher], places)[0]


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_polygon_and_the_probe_agree_with_the_rule(seed, centres):
    rng = Random(seed)
    table, agreed = table_of(*concave_pieces(rng), centres=centres), []
    for watcher in crowd(rng, table, 6):
        targets = [each for _ in range(200) if table.ground.can_stand(each := base(*anywhere(rng)))]
        visible, rule = (
            table.visibility.seen_by((watcher,)),
            table.sight.between([watcher], targets)[0],
        )
        spots = shapely.points([each.centre for each in targets])
        agreed += (shapely.dwithin(visible, spots, 0 if centres else 0.5) == rule).tolist()
        for target, seen in zip(targets[:15], rule, strict=False):
            assert bool(table.visibility.clear_line(watcher, target)) == seen
            assert seen or table.visibility.blocking_pieces(watcher, target)
    assert sum(agreed) / len(agreed) >= 0.995
