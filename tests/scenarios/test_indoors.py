"""A quick battle on an indoor map is fought in its rooms, and is fair by walking distance."""

from functools import cache

import pytest
import shapely

from game import api
from game.bots.heuristics.destinations import assign_destinations
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.games import ruleset_named
from game.geometry.board import Board, Edge
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import length
from game.geometry.table import table_for
from game.scenarios.generator import Style, generate
from game.scenarios.quick_battle import grounds, skirmish
from tests.benchmarks.indoors import board_of, play
from tests.game_driver import line as drawn
from tests.game_driver import scenario, unit
from tests.geometry.boards import area, line
from tests.paths import TESTS

FAULTS = TESTS / "faults"
ANTARES = ruleset_named("antares")
MAPS = ("four-rooms.toml", "off-centre-room.toml", "dungeon-on-a-canvas.dd2vtt")


@cache
def fault(name):
    return board_of(FAULTS / name)


def house(*more, entrance=2, doorway=2):
    """Two rooms on a canvas, with a gap in the west wall."""
    outer = line("wall", (10, 20), (10, 10), (50, 10), (50, 34), (10, 34), (10, 20 + entrance))
    inner = line("wall", (24, 10), (24, 14)), line("wall", (24, 14 + doorway), (24, 34))
    return Board("House", (70, 60), (outer, *inner, *more))


@pytest.mark.parametrize("x", [13, 41])
def test_a_room_with_no_way_out_is_in_no_zone(x):
    pit = line("wall", (x, 25), (x + 5, 25), (x + 5, 31), (x, 31), (x, 25))
    state = skirmish(house(pit, entrance=0), ANTARES).state
    zones = [shapely.Polygon(state.mission.forces[side].zone) for side in Side]
    assert all(zone.is_valid for zone in zones)
    assert any(zone.convex_hull.contains(shapely.Point(x + 2.5, 28)) for zone in zones)
    assert not any(zone.intersects(shapely.box(x + 0.1, 25.1, x + 4.9, 30.9)) for zone in zones)


def marks(state):
    zones = [shapely.Polygon(state.mission.forces[side].zone) for side in Side]
    return shapely.union_all([*zones, *(shapely.Point(o.at) for o in state.mission.objectives)])


def shortest_walk(state, side, goal):
    zone = shapely.Polygon(state.mission.forces[side].zone).buffer(-0.5)
    starts = shapely.get_coordinates(zone.segmentize(1)).tolist()
    return min(
        map(length, filter(None, (state.table.router(0.5).route(tuple(s), goal) for s in starts)))
    )


def test_a_dungeon_is_fought_in_its_rooms_unless_the_canvas_is_chosen():
    board, rooms = fault("dungeon-on-a-canvas.dd2vtt"), shapely.box(8, 12, 52, 32)
    assert rooms.covers(marks(skirmish(board, ANTARES).state))
    outside = skirmish(board, ANTARES, {"ground": 2}).state
    assert not any(rooms.covers(shapely.Point(each.at)) for each in outside.mission.objectives)


@pytest.mark.parametrize(
    "board", [house(entrance=0), house(line("door", (10, 20), (10, 22))), house(entrance=4)]
)
def test_a_way_out_does_not_take_the_battle_onto_the_canvas(board):
    assert shapely.box(9, 10, 50, 34).covers(marks(skirmish(board, ANTARES).state))


def test_a_house_among_other_terrain_is_an_outdoor_map():
    woods = (area("woods", x, 40, x + 12, 55) for x in (4, 26, 48))
    assert [field.is_indoors for field in grounds(house(*woods))] == [False, True]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", [Style.TOWN, Style.RUINS, Style.WOODS])
def test_a_generated_table_is_fought_from_edge_to_edge(style, seed):
    state = skirmish(generate(style, (48, 36), seed), ANTARES).state
    assert state.mission.forces.red.zone == Edge.WEST.band(8, (48, 36))
    assert len(state.mission.objectives) == 3


def test_models_are_put_on_bases_that_pass_the_doors():
    def largest(doorway):
        units = skirmish(house(entrance=0, doorway=doorway), ANTARES).state.units
        return max(each.profile.base for each in units)

    assert (largest(1), largest(2)) == (1, 1.25)


@pytest.mark.parametrize("name", [*MAPS, "house"])
def test_both_sides_have_as_far_to_walk_to_each_objective(name):
    state = skirmish(house() if name == "house" else fault(name), ANTARES).state
    assert len(state.mission.objectives) == 3
    for objective in state.mission.objectives:
        red, blue = (shortest_walk(state, side, objective.at) for side in Side)
        assert min(red, blue) > state.rules.objective_range + 0.5
        assert red == pytest.approx(blue, abs=2.5)


def test_a_corridor_has_one_objective():
    walls = line("wall", (2, 8), (70, 8), (70, 12), (2, 12), (2, 8))
    (objective,) = skirmish(Board("Hall", (72, 20), (walls,)), ANTARES).state.mission.objectives
    assert objective.at == pytest.approx((36, 10), abs=1)


@pytest.mark.parametrize("number", [0, 4, 1.5, "rooms", True])
def test_a_ground_that_the_map_lacks_is_refused(number):
    with pytest.raises(InvalidInputError, match="ground: must be from 1 to 3"):
        api.load(FAULTS / "off-centre-room.toml", ruleset="antares", settings={"ground": number})


@pytest.mark.parametrize("game", ["antares", "code-zero", "warstrike"])
def test_veterans_come_to_blows_in_four_rooms(game):
    assert play(skirmish(fault("four-rooms.toml"), ruleset_named(game)), seed=1).has_fighting


def test_a_walk_is_estimated_within_a_few_per_cent():
    table, ends = table_for(fault("four-rooms.toml")), ((3, 20), (44, 21))
    exact = length(table.router(0.5).route(*ends))
    assert walking_distances(table).between(*ends) == pytest.approx(exact, rel=0.05)


def test_a_bot_goes_for_the_objective_that_is_nearest_on_foot():
    ash, birch = unit("Ash", "troopers", (19, 40)), unit("Birch", "troopers", (45, 5))
    places, wall = [{"at": (22, 40)}, {"at": (10, 25)}], drawn("wall", (20, 5), (20, 48))
    state = scenario("antares", [ash], [birch], [wall], objectives=places).state
    assert assign_destinations(state, Side.RED)["ash"].at == (10, 25)
