"""A10: the edge of a cloud blocks sight at every level."""

from concurrent.futures import ThreadPoolExecutor
from math import dist, pi, sqrt
from random import Random

import pytest
import shapely

from game.geometry.plane import gap, lerp, point_at
from game.geometry.sight import cache
from game.geometry.sight.cover import cover_from
from game.geometry.sight.line_of_sight import SMOKE_VIEWS, Mover
from game.geometry.stretches import WHOLE, covers
from tests.geometry.boards import (
    anywhere,
    area,
    base,
    concave_pieces,
    flat,
    line,
    near,
    table_of,
    town,
    walled_town,
)
from tests.geometry.sight import brute_force
from tests.geometry.sight.sampled_smoke import clouds_round

CLOUD = base(24, 24, 3)
SEEDS = range(4)
either_way = pytest.mark.parametrize("centres", [False, True])


def sight_in(*clouds, pieces=(), centres=False):
    return table_of(*pieces, centres=centres).sight.with_smoke(clouds)


def encounters(rng, table, count):
    """A watcher, a mover that may pass over anything, and smoke about them."""
    while count:
        watcher = base(*anywhere(rng), rng.choice([0.3, 0.5, 1.2]))
        if table.ground.can_stand(watcher):
            bend = near(rng, start := near(rng, watcher.centre, 2, 12), 2, 8)
            mover = Mover((start, bend, near(rng, bend, 1, 4)), rng.choice([0.3, 0.5, 1]))
            places = watcher.centre, start, bend, lerp(start, watcher.centre, 0.5)
            yield watcher, mover, clouds_round(rng, *places)
            count -= 1


def random_table(rng, centres):
    pieces = rng.choice([town, walled_town, concave_pieces])(rng)
    return pieces, table_of(*pieces, centres=centres)


def sampled(pieces, one, other, clouds, centres, expected):
    """Sampling can miss a narrow slit, so it tries harder before it disagrees."""
    if centres:
        return brute_force.sees(pieces, one, other, 0, 1, clouds=clouds)
    rim = 1 - 0.002 / max(one.radius, other.radius)
    tries = (brute_force.sees(pieces, one, other, rim, n, clouds=clouds) for n in (8, 60, 400))
    return expected if expected in tries else not expected


@either_way
@pytest.mark.parametrize(
    ("one", "other", "seen"),
    [
        pytest.param((10, 24), (38, 24), False, id="either side"),
        pytest.param((10, 24), (24, 24), False, id="outside and inside"),
        pytest.param((23, 24), (25, 25), True, id="both inside"),
        pytest.param((10, 20), (38, 20), True, id="past it"),
        pytest.param((20.5, 24), (24, 24), False, id="touching it from outside"),
        pytest.param((21.5, 24), (10, 24), False, id="touching it from inside"),
        pytest.param((21, 24), (10, 24), True, id="astride and outside"),
        pytest.param((21, 24), (25, 24), True, id="astride and inside"),
        pytest.param((21, 24), (38, 24), False, id="astride and beyond"),
        pytest.param((21, 24), (27, 24), True, id="both astride"),
    ],
)
def test_a10_only_the_edge_of_a_cloud_blocks(one, other, seen, centres):
    sight, one, other = sight_in(CLOUD, centres=centres), base(*one), base(*other)
    assert sight.sees(one, other) == sight.sees(other, one) == seen
    assert sight.centre_lines([one], [other])[0, 0] == seen


def test_a10_a_base_astride_the_edge_sees_by_each_part_unless_only_centres_count():
    astride, others = base(21.3, 24), [base(10, 24), base(25, 24)]
    assert sight_in(CLOUD).between([astride], others) == [[True, True]]
    assert sight_in(CLOUD, centres=True).between([astride], others) == [[False, True]]


def test_a10_smoke_blocks_at_every_level():
    towers = area("building", 8, 20, 12, 28, 3), area("hill", 36, 20, 40, 28, 2)
    sight, watcher = sight_in(CLOUD, pieces=towers), base(10, 24)
    asked = [(watcher, Mover(((x, 23), (x, 25)), 0.5, level)) for x, level in [(38, None), (32, 9)]]
    assert sight.with_smoke(()).along(asked) == [WHOLE, WHOLE]
    assert sight.along(asked) == [(), ()]


def test_a10_a_mover_is_hidden_from_just_where_the_tangent_says():
    (seen,) = sight_in(base(24, 24, 3), centres=True).along(
        [(base(19, 24), Mover(((31, 4), (31, 44)), 0.5))]
    )
    hidden = 12 * 3 / sqrt(5**2 - 3**2)
    assert flat(seen) == pytest.approx([0, 0.5 - hidden / 40, 0.5 + hidden / 40, 1], abs=1e-5)


def test_a10_a_mover_is_seen_from_inside_while_any_of_its_base_is_inside():
    (seen,) = sight_in(CLOUD).along([(base(24, 26), Mover(((14, 24), (34, 24)), 0.5))])
    assert flat(seen) == pytest.approx([6.502 / 20, 13.498 / 20])


def test_a10_a_cloud_within_another_has_an_edge_of_its_own():
    sight = sight_in(base(24, 24, 8), CLOUD)
    assert sight.between([base(18, 24)], [base(24, 24), base(20, 20)]) == [[False, True]]


def test_a10_a_cloud_that_a_base_covers_hides_nothing():
    assert sight_in(base(24, 24, 1)).sees(base(24, 24, 2), base(10, 24))


@either_way
@pytest.mark.parametrize(
    ("width", "seen"), [(-0.5, False), (0, False), (0.01, False), (0.02, True)]
)
def test_g6_no_sight_slips_between_a_cloud_and_what_it_meets(width, seen, centres):
    top, middle = 27 + width, 27 + width / 2
    one, other = base(10, middle), base(38, middle)
    for sight in (
        sight_in(CLOUD, base(24, top + 2, 2), centres=centres),
        sight_in(CLOUD, pieces=[line("wall", (24, top), (24, 40))], centres=centres),
        sight_in(CLOUD, pieces=[area("building", 20, top, 28, 40)], centres=centres),
    ):
        assert sight.sees(one, other) == sight.centre_lines([one], [other])[0, 0] == seen
        assert bool(sight.along([(one, Mover(((38, 25), (38, 29)), 0.5))])[0]) == seen


def test_g7_a_model_whose_centre_is_hidden_by_smoke_has_cover():
    sight, shooter, targets = sight_in(CLOUD), base(10, 24), [base(21.3, 24), base(20.7, 24)]
    assert sight.between([shooter], targets) == [[True, True]]
    assert cover_from(sight, [shooter], targets, 1) == [[True], [False]]
    assert cover_from(sight, [base(25, 24)], [base(23, 24)], 1) == [[False]]


def test_the_clouds_in_the_way_are_named_unless_terrain_hides_anyway():
    sight = sight_in(CLOUD, base(5, 5, 2), pieces=[line("wall", (30, 0), (30, 48))])
    assert sight.clouds_between(base(10, 24), base(29, 24)) == [CLOUD]
    assert sight.clouds_between(base(10, 24), base(38, 24)) == []


def test_no_clouds_is_the_plain_object_and_the_same_clouds_are_one_view():
    table = table_of(*town(Random(1)))
    for plain in (table.sight, table.visibility):
        view = plain.with_smoke((CLOUD,))
        assert plain.with_smoke(()) is view.with_smoke(()) is plain
        assert plain.with_smoke((CLOUD,)) is view
        for x in range(SMOKE_VIEWS):
            plain.with_smoke((base(x, 5, 2),))
        assert plain.with_smoke((CLOUD,)) is not view


def test_smoke_rebuilds_nothing_and_leaves_plain_sight_as_it_was(monkeypatch):
    table, one, other = table_of(line("wall", (2, 2), (9, 2))), base(10, 24), base(38, 24)
    clear = table.visibility.seen_by((one,))
    for index in ("line_of_sight.Blockers", "visibility_polygon.ShadowCaster"):
        monkeypatch.delattr(f"game.geometry.sight.{index}")
    assert not table.sight.with_smoke((CLOUD,)).sees(one, other)
    assert table.visibility.with_smoke((CLOUD,)).seen_by((one,)).area < clear.area
    assert table.sight.sees(one, other)
    assert table.visibility.seen_by((one,)) is clear


def test_what_smoke_cannot_change_is_not_worked_out_again(monkeypatch):
    plain = table_of(line("wall", (30, 0), (30, 48))).sight
    watchers, targets = [base(10, 24)], [base(10, 40), base(38, 24)]
    assert plain.between(watchers, targets) == [[True, False]]
    monkeypatch.delattr("game.geometry.sight.line_of_sight.local_boundary")
    assert plain.with_smoke((CLOUD,)).between(watchers, targets) == [[True, False]]


@either_way
@pytest.mark.parametrize("seed", SEEDS)
def test_sight_along_a_path_agrees_with_dense_sampling(seed, centres):
    rng, hidden_by_smoke = Random(seed), 0
    pieces, table = random_table(rng, centres)
    for watcher, mover, clouds in encounters(rng, table, 8):
        (seen,) = table.sight.with_smoke(clouds).along([(watcher, mover)])
        for fraction in ((step + rng.random()) / 8 for step in range(8)):
            place, is_seen = (
                base(*point_at(mover.path, fraction), mover.radius),
                covers(seen, fraction),
            )
            if table.ground.can_stand(place) and gap(watcher, place) > 0:
                assert is_seen == sampled(pieces, watcher, place, clouds, centres, is_seen)
                hidden_by_smoke += table.sight.sees(watcher, place) and not is_seen
    assert hidden_by_smoke


@either_way
@pytest.mark.parametrize("seed", SEEDS)
def test_a_mover_is_seen_exactly_where_it_would_be_standing_and_sees_back(seed, centres):
    rng = Random(seed)
    _, table = random_table(rng, centres)
    for watcher, mover, clouds in encounters(rng, table, 12):
        sight, level = table.sight.with_smoke(clouds), rng.choice([None, None, 2])
        (seen,) = sight.along([(watcher, mover._replace(level=level))])
        beside = [end + step for end in flat(seen) for step in (-1e-4, 1e-4) if 0 < end < 1]
        fractions = [*beside, *(rng.random() for _ in range(25))]
        places = [base(*point_at(mover.path, each), mover.radius) for each in fractions]
        standing = sight.along([(watcher, Mover((at,), radius, level)) for at, radius in places])
        assert [covers(seen, each) for each in fractions] == list(map(bool, standing))

        places = [each for each in places if table.ground.can_stand(each)]
        there = sight.along([(watcher, Mover((at,), radius)) for at, radius in places])
        back = sight.along([(each, Mover((watcher.centre,), watcher.radius)) for each in places])
        assert there == back
        lines = sight.centre_lines([watcher], places)
        assert (lines == sight.centre_lines(places, [watcher]).T).all()
        assert not centres or lines[0].tolist() == list(map(bool, there))


@either_way
def test_warm_caches_and_threads_change_no_answer(centres, monkeypatch):
    rng = Random(7)
    pieces, table = random_table(rng, centres)
    cases = list(encounters(rng, table, 12))
    watchers = [watcher for watcher, _, _ in cases]

    def triggers(case):
        _, mover, clouds = case
        seen = table.sight.with_smoke(clouds).along([(each, mover) for each in watchers])
        return [end for each in seen for end in flat(each)]

    cold = list(map(triggers, cases))
    monkeypatch.setattr(cache, "QUERIES_BEFORE_CACHING", 0)
    monkeypatch.setattr(cache, "_EDGES_PER_BATCH", 1e9)
    table = table_of(*pieces, centres=centres)
    table.sight.along([(each, mover) for each in watchers for _, mover, _ in cases])
    with ThreadPoolExecutor(3) as threads:
        for warm, expected in zip(threads.map(triggers, cases * 2), cold * 2, strict=True):
            assert warm == pytest.approx(expected, abs=1e-7)


@either_way
@pytest.mark.parametrize("seed", range(2))
def test_the_polygon_and_the_probe_agree_with_the_rule(seed, centres):
    rng, agreed = Random(seed), []
    _, table = random_table(rng, centres)
    for watcher, _, clouds in encounters(rng, table, 5):
        sight, polygons = table.sight.with_smoke(clouds), table.visibility.with_smoke(clouds)
        targets = [base(*near(rng, watcher.centre, 2, 14)) for _ in range(150)]
        targets = [each for each in targets if table.ground.can_stand(each)]
        rule, spots = (
            sight.between([watcher], targets)[0],
            shapely.points([at for at, _ in targets]),
        )
        visible = polygons.seen_by((watcher,))
        agreed += (shapely.dwithin(visible, spots, 0 if centres else 0.5) == rule).tolist()
        for target, seen in zip(targets[:10], rule, strict=False):
            ends = polygons.clear_line(watcher, target)
            assert bool(ends) == seen
            if ends:
                assert dist(ends[0], watcher.centre) < watcher.radius + 0.02
                assert dist(ends[1], target.centre) < target.radius + 0.02
    assert sum(agreed) / len(agreed) >= 0.995


def test_each_of_a_squad_lights_its_own_side_of_a_cloud_at_the_tables_edge():
    polygons = table_of().visibility.with_smoke((base(1, 24, 4),))
    inside, astride, outside = base(2, 24), base(5, 24), base(20, 24)
    cloud = shapely.Point(1, 24).buffer(4) & shapely.box(0, 0, 48, 48)
    assert (polygons.seen_by((inside,)) ^ cloud).area < 0.1
    assert (polygons.seen_by((outside,)) & cloud).area < 0.1
    both = polygons.seen_by((astride,))
    assert (cloud - both).area < 0.1
    assert both.contains(shapely.Point(40, 24))
    assert not both.contains(shapely.Point(1, 30))
    assert (cloud - polygons.seen_by((outside, inside))).area < 0.1


@pytest.mark.parametrize("cloud", [base(24, 24, 0.5), base(26.5, 24, 3)])
def test_no_light_leaks_from_a_base_that_touches_the_edge_from_inside(cloud):
    visible = table_of().visibility.with_smoke((cloud,)).seen_by((base(24, 24),))
    assert visible.area == pytest.approx(pi * cloud.radius**2, rel=0.02)
