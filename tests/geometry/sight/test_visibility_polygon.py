from random import Random

import pytest
import shapely

from game.geometry.sight.limit import SightLimit
from game.geometry.sight.viewpoints import EdgeFilter
from tests.geometry.boards import anywhere, area, base, line, table_of, town


def touches(visible, target):
    return visible.dwithin(shapely.Point(target.centre), target.radius)


def standing(rng, table, count):
    bases = (base(*anywhere(rng), rng.choice([0.4, 0.5, 1])) for _ in range(10 * count))
    return [each for each in bases if table.ground.can_stand(each)][:count]


@pytest.mark.parametrize("seed", range(4))
def test_the_polygon_agrees_with_the_rule_at_99_5_percent_of_positions(seed):
    rng = Random(seed)
    overlapping = [area("woods", 14, 14, 26, 22), line("wall", (12, 18), (30, 19), (20, 10))]
    table = table_of(*town(rng), *overlapping, line("door", (30, 19), (33, 19)))
    agreed = []
    for watcher in standing(rng, table, 8):
        visible, targets = table.visibility.seen_by((watcher,)), standing(rng, table, 150)
        rule = table.sight.between([watcher], targets)[0]
        agreed += [touches(visible, each) == sees for each, sees in zip(targets, rule, strict=True)]
    assert sum(agreed) / len(agreed) >= 0.995


@pytest.mark.parametrize("between_centres", [False, True])
@pytest.mark.parametrize("centres", [False, True])
def test_f1_at_night_the_polygon_of_a_squad_agrees_with_the_rule(centres, between_centres):
    rng = Random(5)
    table = table_of(*town(rng), centres=centres, limit=SightLimit(12, between_centres))
    table, agreed = table.marked((base(24, 24, 2),), ()), []
    for _ in range(4):
        squad = tuple(standing(rng, table, 3))
        visible = table.visibility.seen_by(squad, 1)
        targets = [base(*anywhere(rng), 1) for _ in range(300)]
        for target in filter(table.ground.can_stand, targets):
            is_lit = touches(visible, target._replace(radius=0) if centres else target)
            agreed.append(is_lit == any(table.sight.between([target], squad)[0]))
    assert sum(agreed) / len(agreed) >= 0.995


def test_f1_one_models_range_is_not_joined_to_anothers_line_of_sight():
    table = table_of(line("wall", (22, 20), (22, 28)), limit=SightLimit(10))
    behind_the_wall, too_far = base(20, 24), base(24, 6)
    visible = table.visibility.seen_by((behind_the_wall, too_far))
    assert not touches(visible, base(26, 24))
    assert touches(visible, base(24, 16.9))
    assert touches(table.visibility.in_range([behind_the_wall]), base(26, 24))


def test_f1_a_base_that_is_out_of_range_of_the_table_sees_none_of_it():
    table = table_of(*town(Random(1)), limit=SightLimit(2))
    assert table.visibility.seen_by((base(-9, -9),)).is_empty


def test_an_area_that_is_extended_is_what_both_see():
    rng = Random(2)
    table = table_of(*town(rng))
    *friends, mover = standing(rng, table, 4)
    seen = table.visibility.seen_by
    extended = table.visibility.extended(seen(tuple(friends)), [mover], 0.5)
    assert extended.area > seen(tuple(friends)).area + 1
    assert (extended ^ seen((*friends, mover))).area < 0.1


def test_no_sight_leaks_through_the_joints_of_a_closed_room():
    walls = (
        line("wall", (10, 10), (15, 10)),
        line("wall", (15, 10), (20, 10), (20, 20)),
        line("wall", (20.005, 20), (10, 20), (10, 10)),
    )
    visible = table_of(*walls).visibility.seen_by((base(15, 15), base(10.5, 10.5)))
    assert visible.area == pytest.approx(100, abs=0.1)


def test_a_roof_is_seen_from_the_ground_but_not_what_lies_behind_it():
    visible = table_of(area("building", 20, 10, 26, 38)).visibility.seen_by((base(10, 24),))
    assert touches(visible, base(23, 24))
    assert not touches(visible, base(30, 24))


def test_with_centres_only_the_centre_sees():
    wall, watcher, point = line("wall", (20, 0), (20, 24)), base(10, 23.9), shapely.Point(40, 24)
    assert table_of(wall).visibility.seen_by((watcher,)).contains(point)
    assert not table_of(wall, centres=True).visibility.seen_by((watcher,)).contains(point)


def test_the_probe_finds_a_clear_line_past_a_corner():
    wall = line("wall", (20, 0), (20, 24.3))
    table, one, other = table_of(wall), base(10, 24), base(30, 24)
    start, end = table.visibility.clear_line(one, other)
    assert shapely.Point(start).distance(shapely.Point(one.centre)) <= one.radius + 1e-4
    assert shapely.Point(end).distance(shapely.Point(other.centre)) <= other.radius
    assert shapely.LineString([start, end]).distance(shapely.Point(20, 24.29)) < 0.011
    assert not shapely.LineString([start, end]).intersects(
        shapely.LineString([(20, 0), (20, 24.29)])
    )


def test_the_probe_names_what_blocks():
    table = table_of(line("wall", (20, 0), (20, 30)), area("rough", 22, 20, 26, 28))
    assert table.visibility.clear_line(base(10, 24), base(30, 24)) is None
    assert [
        str(each) for each, _ in table.visibility.blocking_pieces(base(10, 24), base(30, 24))
    ] == ["the wall"]


def test_a_line_can_be_probed_from_off_the_table():
    rng = Random(1)
    table = table_of(line("wall", (0.3, 0.3), (0.3, 9)), *town(rng))
    ends = [base(rng.uniform(-9, 12), rng.uniform(-9, 12)) for _ in range(40)]
    for one, other in ((one, other) for one in ends for other in ends if one != other):
        assert bool(table.visibility.clear_line(one, other)) == table.sight.sees(one, other)
    assert table.visibility.caster.from_point((-1, -1), EdgeFilter()).area > 0


@pytest.mark.parametrize("height", [1, 2])
def test_g4_a_base_on_a_roof_that_lies_across_a_wall_sees_on_both_sides(height):
    rng, wall = Random(3), line("wall", (24, 14), (24, 32), (30, 32), height=height)
    table = table_of(area("building", 20, 20, 28, 26), wall)
    for watcher in (base(23.7, 23), base(24.3, 21)):
        visible, targets = table.visibility.seen_by((watcher,)), standing(rng, table, 100)
        rule = table.sight.between([watcher], targets)[0]
        assert [touches(visible, each) for each in targets] == rule
        assert all(touches(visible, base(x, 23)) for x in (10, 38))
