"""Any ground map can be played under any ground game."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from game.engine.errors import InvalidInputError
from game.engine.sides import BySide, Side
from game.formats.folders import BOARDS
from game.formats.library import bundled
from game.games import ruleset_named, rulesets
from game.geometry.board import Board, Edge, Kind, Piece
from game.geometry.plane import Base
from game.match import saves
from game.match.match import Match
from game.scenarios.boards import load_board
from game.scenarios.generator import Style, generate
from game.scenarios.loading import load_scenario
from game.scenarios.quick_battle import skirmish
from tests.bundled import play_out

GAMES = [name for name, each in rulesets().items() if each.setting == "ground"]
MAPS = [name for name in bundled(BOARDS) if load_board(name).mat != "space"]
WARSTRIKE = ruleset_named("warstrike")


def area(kind, left, top, right, bottom):
    return Piece(kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def force(state, side):
    return [(unit.profile, unit.strength) for unit in state.units if unit.side is side]


def assert_objectives_can_be_walked_to(state):
    places = [each.at for each in state.mission.objectives]
    assert len(places) == 3
    assert all(dist(a, b) > 4 for a, b in combinations(places, 2))
    for at in places:
        assert state.table.ground.can_stand(Base(at, 0.5))
        assert not state.table.ground.roof_level(at)
        for side in Side:
            starts = (unit.models[0].at for unit in state.on_table(side))
            assert any(state.table.router(0.5).route(start, at) for start in starts)


def deployed(scenario):
    game, random = scenario.begin(seed=1), Random(1)
    while not game.state.turn:
        game.answer(game.question.any_answer(random))
    return game


@pytest.mark.parametrize("game_name", GAMES)
@pytest.mark.parametrize("map_name", MAPS)
def test_every_ground_map_plays_to_an_end_under_every_ground_game(map_name, game_name):
    board = load_board(map_name)
    game = deployed(skirmish(board, ruleset_named(game_name), {"rules.turns": 2}))
    assert game.state.board == board
    assert force(game.state, Side.RED) == force(game.state, Side.BLUE)
    assert_objectives_can_be_walked_to(game.state)
    play_out(game, BySide("random", "random"))
    assert game.state.result
    assert game.state.turn <= 2


def test_the_force_is_reds_from_the_smallest_battle():
    state = skirmish(Board("Plain", (48, 36)), WARSTRIKE, {}).state
    assert force(state, Side.BLUE) == force(load_scenario("frost-post").state, Side.RED)


def test_a_skirmish_can_be_saved():
    game = deployed(skirmish(load_board("kiln-town"), WARSTRIKE, {}))
    assert saves.loads(saves.dumps(Match(game, BySide("human", "human")))).game.state == game.state


@pytest.mark.parametrize(
    ("board", "edges"),
    [
        (Board("Wide", (48, 30)), (Edge.WEST, Edge.EAST)),
        (Board("Tall", (30, 48)), (Edge.NORTH, Edge.SOUTH)),
        (Board("River", (48, 30), (area(Kind.WATER, 10, 0, 13, 30),)), (Edge.NORTH, Edge.SOUTH)),
    ],
)
def test_the_sides_face_along_the_table_unless_they_could_not_meet(board, edges):
    forces = skirmish(board, WARSTRIKE, {}).state.mission.forces
    assert (forces.red.edge, forces.blue.edge) == edges


def test_objectives_keep_out_of_water_closed_rooms_and_off_roofs():
    room = Piece(Kind.WALL, ((20, 14), (28, 14), (28, 22), (20, 22), (20, 14)))
    terrain = (room, area(Kind.WATER, 20, 4, 28, 10), area(Kind.BUILDING, 20, 26, 28, 32))
    game = deployed(skirmish(Board("Awkward", (48, 36), terrain), WARSTRIKE, {}))
    assert_objectives_can_be_walked_to(game.state)


def test_a_zone_is_deepened_when_the_edges_are_flooded():
    board = Board("Shore", (48, 30), (area(Kind.WATER, 0, 0, 9, 30), area(Kind.WATER, 0, 0, 48, 6)))
    assert max(x for x, _ in skirmish(board, WARSTRIKE, {}).state.mission.forces.red.zone) == 16


@pytest.mark.parametrize(
    ("board", "settings", "words"),
    [
        (Board("Lake", (48, 36), (area(Kind.WATER, 0, 0, 48, 36),)), {}, "no open ground"),
        (Board("Sliver", (900, 1)), {}, "Sliver|sliver"),
        (Board("Tray", (4, 3)), {}, "no room"),
        (Board("Plain", (48, 36)), {"rules.trns": 2}, "turns"),
    ],
)
def test_what_cannot_be_played_is_refused_with_a_reason(board, settings, words):
    with pytest.raises(InvalidInputError, match=words):
        skirmish(board, WARSTRIKE, settings)


@pytest.mark.parametrize(("length", "gap"), [(48, 32), (120, 40)])
def test_the_sides_of_a_long_table_start_near_enough_to_meet(length, gap):
    board = Board("Plain", (length, 30), ())
    forces = skirmish(board, ruleset_named("antares")).state.mission.forces
    red, blue = ([x for x, _ in force.zone] for force in (forces.red, forces.blue))
    assert min(blue) - max(red) == pytest.approx(gap)


def test_ruins_whose_walls_enclose_a_self_crossing_area_can_be_fought_in():
    assert skirmish(generate(Style.RUINS, (52, 39), 138), WARSTRIKE).state.mission.objectives
