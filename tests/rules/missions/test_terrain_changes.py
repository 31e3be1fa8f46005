"""M3: pieces that are removed, placed, opened, shut and locked in the middle of a game."""

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.mission_events import Struck, TerrainChanged
from game.engine.sides import Side
from game.geometry.plane import Base
from game.rules.measuring import sees
from tests.game_driver import box, line
from tests.games.ground import every_game
from tests.random_games import assert_consistent
from tests.rules.missions.table import all_games, event, mission, troop

RIVER = [box("water", 11, 0, 17, 100), box("bridge", 10.2, 47, 18, 53, name="the bridge")]


def door(state="shut"):
    return line("door", (13, 40), (13, 60), name="the gate", state=state)


@every_game
def test_m3_a_bridge_can_be_crossed_until_it_is_removed(game):
    table = mission(game, terrain=RIVER, events=[event("turn 2", "remove the bridge")])
    table.go("ash", (3, 0), (0, 0))
    table.play_to_turn(2)
    assert table.events(TerrainChanged)[0].text == "The bridge was removed"
    with pytest.raises(IllegalAnswerError, match="water"):
        table.go("ash", (4, 0))


def test_m3_the_log_speaks_of_a_plural_piece_as_such():
    terrain = [door() | {"name": "the gates"}]
    table = mission("antares", terrain=terrain, events=[event("turn 2", "open the gates")])
    table.play_to_turn(2)
    assert table.events(TerrainChanged)[0].text == "The gates were opened"


@every_game
def test_m3_an_absent_piece_is_not_there_until_it_is_placed(game):
    terrain = [RIVER[0], RIVER[1] | {"absent": True}]
    table = mission(game, terrain=terrain, events=[event("turn 2", "place the bridge")])
    assert not table.state.table.ground.can_stand(Base((14, 50), 0.5))
    table.play_to_turn(2)
    table.go("ash", (4, 0))
    assert table["ash"].centre == (14, 50)


@every_game
def test_m3_each_model_on_a_removed_piece_goes_to_the_nearest_ground_and_takes_a_hit(game):
    red = [troop("Ash", (9.4, 50), (12, 50)), troop("Elm", (16, 50))]
    table = mission(game, red, terrain=RIVER, events=[event("turn 1", "remove the bridge")])
    assert [model.at for model in table["ash"].models] == [(9.4, 50), pytest.approx((10.5, 50))]
    assert table["elm"].centre == pytest.approx((17.5, 50))
    table.suffer(True)
    table.suffer(False)
    assert [(each.unit, each.hits) for each in table.events(Struck)] == [("ash", 1), ("elm", 1)]
    assert [model.wounds for model in table["ash"].models] == [3, 2]
    assert_consistent(table.game)


@every_game
def test_m3_a_model_on_a_roof_comes_down_with_it(game):
    terrain = [box("building", 8, 48, 12, 52, name="the mill")]
    table = mission(game, terrain=terrain, events=[event("turn 1", "remove the mill")])
    table.suffer(True)
    assert (table["ash"].centre, table["ash"].wounds) == ((10, 50), 2)


@every_game
def test_m3_a_unit_whose_bridge_goes_in_mid_move_goes_no_further(game):
    events = [event("after red comes within 0.5 of 13.5,50", "remove the bridge")]
    table = mission(game, terrain=RIVER, events=events)
    table.go("ash", (5, 0))
    table.suffer(False)
    assert table["ash"].centre == pytest.approx((10.5, 50), abs=0.26)
    assert_consistent(table.game)


@every_game
def test_m3_a_door_that_is_locked_ahead_of_a_mover_stops_it(game):
    events = [event("after red comes within 1 of the gate", "lock the gate")]
    table = mission(game, terrain=[door("open")], events=events)
    table.go("ash", (5, 0))
    assert table["ash"].centre == pytest.approx((12.5, 50), abs=0.01)
    assert not table.events(Struck)


@every_game
def test_m3_a_model_in_the_way_of_a_piece_is_moved_aside_unhurt(game):
    red = [troop("Ash", (12.9, 50))]
    table = mission(game, red, terrain=[door("open")], events=[event("turn 1", "lock the gate")])
    assert table["ash"].centre[0] == pytest.approx(12.4, abs=0.11)
    assert not table.events(Struck)


@all_games
def test_m3_a_door_blocks_sight_unless_it_is_open(game):
    events = [event("turn 2", "open the gate"), event("turn 3", "shut the gate", name="Slam")]
    table = mission(game, blue=[troop("Birch", (30, 50))], terrain=[door("locked")], events=events)
    seen = []
    for turn in (1, 2, 3):
        table.play_to_turn(turn)
        seen.append(sees(table.state, table["ash"], table["birch"]))
    assert seen == [False, True, False]


@all_games
def test_m3_under_fog_an_opened_door_shows_what_is_behind_it(game):
    blue, events = [troop("Birch", (20, 50))], [event("turn 2", "open the gate")]
    rules = {"fog": True, "sight_range": 20}
    table = mission(game, blue=blue, terrain=[door()], events=events, rules=rules)
    assert not table.game.observe(Side.RED).state.unit("birch").on_table
    table.play_to_turn(2)
    assert table.game.observe(Side.RED).state.unit("birch").on_table


def test_m3_a_change_to_nothing_is_not_logged_and_pieces_that_share_a_name_change_together():
    terrain = [door(), line("door", (40, 0), (40, 4), name="The Gate", state="open")]
    events = [event("turn 1", "place the gate", "lock the gate", "lock the gate")]
    table = mission("antares", terrain=terrain, events=events)
    assert [each.pieces for each in table.events(TerrainChanged)] == [(0, 1)]


@pytest.mark.parametrize(("absent", "do", "x"), [(True, "place", 13.5), (False, "remove", 16)])
def test_m3_a_ship_strikes_only_the_asteroids_that_are_there_when_it_comes_to_them(absent, do, x):
    rock = box("asteroid", 14, 45, 15, 55, name="the rock", absent=absent)
    events = [event("after red comes within 2 of the rock", f"{do} the rock")]
    table = mission("delta-vector", terrain=[rock], events=events)
    table.go("ash", (6, 0))
    assert table["ash"].at == pytest.approx((x, 50), abs=0.01)
    assert ("struck an asteroid" in table.log) == absent


def test_m3_a_wreck_goes_down_with_its_bridge():
    truck = troop("Elm", (14, 50), stats={"type": "vehicle", "wounds": 1})
    events = [event("turn 1", "hit Elm once"), event("turn 2", "remove the bridge", name="Bang")]
    table = mission("code-zero", [troop("Ash", (5, 50)), truck], terrain=RIVER, events=events)
    table.suffer(True)
    assert len(table.state.wrecks) == 1
    table.play_to_turn(2)
    assert table.state.wrecks == ()
