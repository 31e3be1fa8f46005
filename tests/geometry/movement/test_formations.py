from collections import Counter
from math import dist
from random import Random

import pytest

from game.geometry.movement.formations import Formation, form_up, plan_move, slots
from game.geometry.plane import centroid, length
from tests.geometry.boards import area, base, line, move_of, near, rank, squad, table_of, town

OPEN = table_of()
FIVE = (*rank(10, 20, 3), *rank(10.75, 21.5, 2))
each_formation = pytest.mark.parametrize("formation", Formation)


def planned(move, *request):
    paths = plan_move(move, *request)
    assert move.fault(paths) is None
    return [path[-1] for path in paths]


@pytest.mark.parametrize("seed", range(5))
def test_g8_every_proposal_in_a_town_is_legal_and_moves(seed):
    rng = Random(seed)
    table, moved = table_of(*town(rng)), 0
    for count in [*range(1, 11)] * 3:
        ours = squad(rng, table, count, radius=rng.choice([0.5, 0.5, 0.8]))
        here = ours[0].centre
        if rng.random() < 0.2:
            ours += squad(rng, table, 1, ours, here)
        friends = squad(rng, table, 4, ours, here)
        enemies = squad(rng, table, 4, ours + friends, here)
        move = move_of(table, *ours, friends=friends, enemies=enemies)
        via = [near(rng, here, 2, 5)] * (rng.random() < 0.3)
        ends = planned(move, near(rng, here, 6, 20), rng.choice(list(Formation)), via)
        moved += dist(centroid(ends), centroid([at for at, _ in ours])) > 1
    assert moved >= 24


def test_a_squad_keeps_its_shape_and_uses_its_whole_move():
    ends = planned(move_of(OPEN, *FIVE), (40, 20))
    assert ends == [pytest.approx((x + 6, y)) for (x, y), _ in FIVE]


@each_formation
def test_a_squad_centres_on_a_goal_in_reach(formation):
    ends = planned(move_of(OPEN, *FIVE, allowance=12), (17, 20), formation)
    assert centroid(ends) == pytest.approx((17, 20))


@pytest.mark.parametrize(
    ("formation", "ranks", "files"),
    [(Formation.LINE, 1, 4), (Formation.COLUMN, 4, 1), (Formation.BLOCK, 2, 2)],
)
def test_a_formation_has_its_ranks_and_files(formation, ranks, files):
    xs, ys = zip(*slots(FIVE[:4], formation, (20, 20), (1, 0)), strict=True)
    assert (len(set(xs)), len(set(ys))) == (ranks, files)


@each_formation
@pytest.mark.parametrize("x", [14.4, 15, 15.05])
def test_a_squad_sent_to_a_wall_stays_on_its_own_side(formation, x):
    move = move_of(table_of(line("wall", (15, 17), (15, 24))), *FIVE, allowance=12)
    ends = planned(move, (x, 20.5), formation)
    assert all(x < 15 for x, _ in ends)
    assert dist(centroid(ends), (14.5, 20.5)) < 2


def test_a_friend_on_the_goal_does_not_push_it_across_a_wall():
    table = table_of(line("wall", (15, 17), (15, 24)))
    move = move_of(table, base(10, 20), friends=[base(14, 20, 1), base(12.5, 20)], allowance=12)
    ((x, y),) = planned(move, (14.5, 20))
    assert x < 15
    assert dist((x, y), (14.5, 20)) < 2


@each_formation
def test_a_squad_files_through_a_door_of_one_base_width(formation):
    walls = line("wall", (15, 0), (15, 22)), line("wall", (15, 23), (15, 48))
    ends = planned(move_of(table_of(*walls), *FIVE, allowance=14), (19, 20), formation)
    assert all(x > 15 for x, _ in ends)


@each_formation
def test_a_squad_crosses_a_long_wall_in_a_few_moves(formation):
    table, bases = table_of(line("wall", (15, 8), (15, 48))), FIVE
    for _ in range(7):
        bases = [base(*end) for end in planned(move_of(table, *bases), (19, 20), formation)]
    assert dist(centroid([at for at, _ in bases]), (19, 20)) < 1


def test_a_goal_in_a_closed_room_leads_round_other_things_to_its_wall():
    room = line("wall", (20, 16), (28, 16), (28, 24), (20, 24), (20, 16))
    move = move_of(table_of(room, area("building", 12, 19, 14, 21)), base(10, 20), allowance=12)
    assert planned(move, (22, 20)) == [pytest.approx((19.5, 20), abs=0.05)]


@each_formation
def test_a_squad_climbs_only_a_climbable_building(formation):
    for climbable in (True, False):
        table = table_of(area("building", 15, 16, 23, 25, climbable=climbable))
        ends = planned(move_of(table, *FIVE, allowance=14), (18, 20), formation)
        assert {table.ground.roof_level(end) for end in ends} == {int(climbable)}
        assert centroid(ends)[0] > 12.5


@each_formation
def test_a_squad_on_a_bare_roof_goes_to_its_edge(formation):
    ends = planned(move_of(table_of(area("building", 8, 16, 17, 25)), *FIVE), (30, 20), formation)
    assert 16.5 < max(x for x, _ in ends) <= 17


@each_formation
def test_a_goal_off_the_table_leads_to_its_edge(formation):
    ends = planned(move_of(OPEN, *FIVE, allowance=14), (-30, 20), formation)
    assert min(x for x, _ in ends) < 0.6


def test_a_squad_goes_by_way_of_its_waypoints():
    move = move_of(table_of(area("building", 15, 18, 17, 26)), *FIVE, allowance=30)
    direct, round_about = (plan_move(move, (22, 20), via=via) for via in ([], [(16, 30)]))
    assert move.fault(direct) is move.fault(round_about) is None
    assert all(max(y for _, y in path) < 24 for path in direct)
    assert all(max(y for _, y in path) > 28 for path in round_about)


def test_a_split_squad_gathers_on_the_way():
    move = move_of(OPEN, *rank(10, 20, 3), base(12, 27))
    paths = plan_move(move, (16, 24))
    assert not move.coherency_shortfall(move.ends(paths))
    assert min(map(length, paths)) > 2


def test_forming_up_keeps_to_the_ground_allowed():
    move = move_of(table_of(line("wall", (20, 0), (20, 48))), *FIVE, friends=[base(18, 11)])
    wanted = slots(FIVE, Formation.LINE, (19, 10), (0, 1))
    places = form_up(move, wanted, (19, 10), lambda each: each.centre[1] <= 11)
    assert all(x < 20 and y <= 11 for x, y in places)
    bases = [base(*place) for place in places]
    assert (move.standing_fault(bases), move.coherency_shortfall(bases)) == (None, 0)


def test_a_huge_squad_in_a_narrow_zone_does_not_go_back_to_places_ruled_out():
    bases = [each for y in range(6) for each in rank(10, 10 + 1.5 * y, 10)]
    move, refused = move_of(OPEN, *bases), Counter()

    def allowed(each):
        refused[each] += (is_outside := abs(each.centre[1] - 24) > 2)
        return not is_outside

    places = form_up(move, slots(bases, Formation.BLOCK, (36, 24), (0, 1)), (36, 24), allowed)
    formed = [base(*place) for place in places]
    assert (move.standing_fault(formed), move.coherency_shortfall(formed)) == (None, 0)
    assert max(refused.values()) <= 2  # Once in formation, and once in the search.


def test_forming_up_fails_where_there_is_no_room():
    move = move_of(table_of(line("wall", (0, 2), (2, 2), (2, 0))), *FIVE)
    assert form_up(move, slots(FIVE, Formation.BLOCK, (1, 1), (1, 0)), (1, 1)) is None


@each_formation
def test_a_big_squad_gets_down_from_a_tall_roof(formation):
    table = table_of(area("building", 18, 18, 28, 28, height=2, climbable=True))
    bases = [each for y in (22, 23.5) for each in rank(20, y, 5)]
    for _ in range(5):
        bases = [base(*end) for end in planned(move_of(table, *bases), (23, 10), formation)]
    assert {table.ground.roof_level(at) for at, _ in bases} == {0}
