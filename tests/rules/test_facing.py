"""Which way models face, and where an oblong base can stand (A6)."""

from math import inf, nan
from random import Random

import pytest

from game.engine.answers import Move, Place
from game.engine.errors import IllegalAnswerError
from game.engine.events import Moved
from game.engine.interventions import MoveModel, TurnModel
from game.engine.questions import Roll
from game.engine.records import adapter, as_data
from game.engine.sides import Side
from game.geometry.movement.charges import in_contact
from game.geometry.movement.formations import Formation
from game.rules.goals import times_met
from game.rules.leaving import scores_by_leaving
from game.rules.measuring import distance_between
from game.rules.objectives import holder
from game.rules.threats import move_cost
from tests.game_driver import box, line
from tests.random_games import assert_consistent
from tests.rules.vehicles import BIKE, STOCK, TANK, Drive, every_game, models, moving, path

ALLEY = [box("building", 12, 10, 30, 18.9), box("building", 12, 21.1, 30, 30)]
REACTING = {"rules": {}}


@every_game
@pytest.mark.parametrize("stats", [{}, TANK])
def test_a6_a_model_ends_facing_along_its_last_leg(game, stats):
    table = moving(game, (10, 20), **stats)
    table.game.answer(path((10, 20), (13, 20), (13, 22)))
    assert table.place_of("ash") == (13, 22, 180)


@every_game
def test_a6_its_player_may_turn_it_where_it_ends(game):
    table = moving(game, (10, 20), **TANK)
    table.game.answer(path((10, 20), (13, 20), facing=-45))
    assert table.place_of("ash") == (13, 20, 315)
    assert table.events(Moved)[-1].facings == (-45,)


@every_game
@pytest.mark.parametrize(("facing", "words"), [(None, "stayed put"), (10, "turned on the spot")])
def test_a6_a_move_of_no_length_turns_it_only_if_it_says_so(game, facing, words):
    table = moving(game, (10, 20), **TANK)
    table.game.answer(path((10, 20), facing=facing))
    assert table.place_of("ash") == (10, 20, facing or 90)
    assert words in table.log


@every_game
@pytest.mark.parametrize("facings", [(0, 0), (nan,), (inf,), (400,)])
def test_a6_facings_are_one_real_angle_for_each_model(game, facings):
    assert "facing" in moving(game, (10, 20), **TANK).refusal(Move((((10, 20),),), facings))


@every_game
def test_a6_an_oblong_routes_by_its_width_and_stands_by_its_whole_base(game):
    table = moving(game, (9, 20), terrain=ALLEY, **TANK)
    assert "cannot stand on the building" in table.refusal(path((9, 20), (15, 20), facing=0))
    table.game.answer(path((9, 20), (15, 20)))
    assert table.place_of("ash") == (15, 20, 90)


@every_game
@pytest.mark.parametrize(
    ("end", "reason"),
    [((1.5, 20), "the table's edge"), ((5, 23.5), "the barricade"), ((7, 20), "on another")],
)
def test_a6_its_nose_must_be_clear_though_its_middle_is(game, end, reason):
    friends, fence = [models(game, "Beech", (9, 20))], line("barricade", (0, 25), (9, 25))
    table = moving(game, (5, 20), terrain=[fence], friends=friends, **TANK)
    assert reason in table.refusal(path((5, 20), end))
    table.game.answer(path((5, 20), end, facing=90 if end[0] == 5 else 0))
    assert_consistent(table.game)


@every_game
def test_a6_the_whole_of_an_enemy_oblong_is_in_the_way(game):
    table = moving(game, (10, 22), blue=[models(game, "Anvil", (13, 20), facing=0, **TANK)])
    assert "through an enemy" in table.refusal(path((10, 22), (15, 22)))


@every_game
def test_a6_a_proposal_stops_with_its_nose_at_a_wall(game):
    table = moving(game, (10, 20), terrain=[line("wall", (16, 0), (16, 48))], **TANK)
    move = table.question.propose((16, 20))
    table.game.answer(move)
    assert 13.6 < table["ash"].centre[0] < 15.01
    assert_consistent(table.game)


@every_game
def test_a6_a_proposal_turns_as_far_as_there_is_room(game):
    question = moving(game, (9, 20), terrain=ALLEY, **TANK).question
    assert question.propose((5, 20), facing=10) == path((9, 20), (5, 20), facing=10)
    assert question.propose((9, 20), facing=0) == path((9, 20), facing=0)
    assert question.propose((13, 20), facing=0) == path((9, 20), (13, 20), facing=90)
    assert question.turned(path((9, 20), (15, 20)), 270).facings == (270,)


def test_a6_a_tank_beside_a_wall_edges_away_without_swinging_into_it():
    table = moving("antares", (10, 20), terrain=[line("wall", (0, 19), (48, 19))], **TANK)
    assert table.question.propose((10, 20.5)) == path((10, 20), (10, 20.5), facing=90)


@pytest.mark.parametrize("formation", Formation)
@pytest.mark.parametrize("goal", [(18, 23), (10, 29), (4, 17)])
def test_a6_a_troop_of_bikes_gets_where_it_is_sent_in_any_formation(formation, goal):
    table = moving("antares", *[(10, 20 + 1.2 * n) for n in range(5)], **BIKE)
    table.game.answer(table.question.propose(goal, formation))
    assert table["ash"].centre == pytest.approx(goal, abs=2)
    assert_consistent(table.game)


def test_a6_coherency_is_measured_between_whole_bases():
    table = moving("antares", (10, 20), (15.9, 20), **TANK)
    still = table.question.stay().paths
    assert all(len(each) == 1 for each in still)
    assert "close up" in table.refusal(Move(still, (0, 0)))


def ambushed(*points, facing=None, terrain=(), faces=0):
    blue = [models("antares", "Birch", (30, 40)) | {"order": "ambush"}]
    stats = TANK | {"wounds": 5}
    table = moving(
        "antares", points[0], blue=blue, terrain=terrain, facing=faces, keys=REACTING, **stats
    )
    table.game.answer(path(*points, facing=facing))
    return table


@pytest.mark.parametrize(
    ("at", "place"), [(0, (10, 20, 90)), (0.75, (14, 22, 180)), (1, (14, 24, 180))]
)
def test_a6_a_reaction_finds_it_facing_along_its_leg_and_it_turns_afterwards(at, place):
    table = ambushed((10, 20), (14, 20), (14, 24), facing=45)
    table.react("ambush", "birch", at)
    assert table.place_of("ash") == place
    while isinstance(table.question, Roll) and table.question.rule != "AN1":
        table.roll_all(10 if table.question.checks[0].stat != "Initiative" else 2)
    assert table.place_of("ash") == (14, 24, 45)


def test_a6_nobody_reacts_to_a_turn():
    table = ambushed((10, 20), facing=45)
    assert not table.offered
    assert table.place_of("ash") == (10, 20, 45)


def charging(red, blue, terrain=()):
    table = Drive("antares", [red], [blue], terrain, rules={}).begin()
    table.pick("assault", "ash")
    if isinstance(table.question, Roll):
        table.roll_all(2)
    table.pick("assault", target="birch")
    return table


@pytest.mark.parametrize(("x", "faces", "place"), [(7, 90, (8.5, 20, 90)), (9, 0, (9, 20, 0))])
def test_a6_a_halted_oblong_backs_until_all_of_it_can_stand(x, faces, place):
    wagon = models("antares", "Ash", (x, 20), facing=faces, type="mounted", base=[2, 4])
    fence = line("barricade", (10.5, 0), (10.5, 40))
    table = charging(wagon | {"pins": 3}, models("antares", "Birch", (17, 20)), [fence])
    table.react("stand_and_shoot", "birch", 0.5)
    for face in (2, 2, 2, 9):  # It reacts and hits; the hit is saved; the break test fails.
        table.roll_all(face)
    assert "had to stop" in table.log
    assert table.place_of("ash") == place


def test_a6_a_unit_can_escape_from_under_the_nose_that_a_tank_swings_at_it():
    tank = models("antares", "Ash", (10, 20), type="vehicle", base=[2, 6])
    table = charging(tank, models("antares", "Birch", (10, 22)))
    table.react("escape", "birch")
    table.roll_all(2)
    table.game.answer(table.question.propose((10, 40)))
    assert table["birch"].centre[1] > 31
    assert_consistent(table.game)


def test_a6_a_move_that_is_saved_at_a_pause_still_ends_with_its_turn():
    state = ambushed((10, 20), (14, 20), facing=45).state
    assert adapter(type(state)).validate_python(as_data(state)) == state
    assert state.stack[0].facings == (45,)


def test_a6_the_odds_of_defensive_fire_are_for_the_way_that_it_is_turned():
    blue = [models("warstrike", "Birch", (18, 20))]
    table = moving("warstrike", (10, 20), blue=blue, keys=REACTING, rear=2, **TANK)

    def wounds(facing):
        move, mover = path((10, 20), (12, 20), facing=facing), table["ash"]
        return move_cost(mover, table.game.ruleset.threats_to_move(table.state, mover, move)).wounds

    assert wounds(270) > wounds(90) == wounds(None) > 0


def assault(red, blue):
    table = Drive("antares", [red], [blue])
    table.roll_all(1)
    table.pick("assault", "ash")
    table.pick("assault", target="birch")
    return table


def touch(table):
    return in_contact(table.state.table, table["ash"].circles, table["birch"].circles)


def test_a6_a_tanks_nose_makes_contact():
    table = assault(
        models("antares", "Ash", (10, 20), **TANK), models("antares", "Birch", (22.4, 20))
    )
    assert table.place_of("ash") == (19.9, 20, 90)
    assert touch(table)


def test_a6_a_tank_reaches_an_enemy_that_is_right_beside_it():
    table = assault(
        models("antares", "Ash", (10, 20), **TANK), models("antares", "Birch", (10, 21.8))
    )
    assert touch(table)
    assert_consistent(table.game)


def test_a6_a_tank_is_charged_along_its_side_and_backs_away_without_turning():
    foot = models("antares", "Ash", (10, 17), (10, 18.5), (10, 20))
    table = assault(
        foot, models("antares", "Birch", (20.5, 21), facing=0, type="vehicle", base=[2, 8])
    )
    tank = table["birch"].circles
    assert all(in_contact(table.state.table, [each], tank) for each in table["ash"].bases)
    while table.question.rule != "AN1":
        table.roll_all(10)
    assert distance_between(table["ash"], table["birch"]) >= 0.99
    assert table["birch"].models[0].facing == 0
    assert_consistent(table.game)


@pytest.mark.parametrize("verb", ["move", "special"])
@pytest.mark.parametrize(("ours", "theirs"), [(BIKE, {}), ({}, TANK), (BIKE, TANK)])
def test_a6_pointing_at_any_part_of_an_enemy_means_contact_in_code_zero(verb, ours, theirs):
    red = [models("code-zero", "Ash", (10, 20), **ours) | {"profile": "jump_team"}]
    table = Drive("code-zero", red, [models("code-zero", "Birch", (16, 20), **theirs)])
    table.begin_move("ash", verb)
    table.game.answer(table.question.propose((17.5 if theirs else 16, 20)))
    assert touch(table)
    assert_consistent(table.game)


def test_a6_a_tank_falls_back_until_its_nose_is_at_the_edge():
    table = Drive("warstrike", [models("warstrike", "Ash", (4, 20), **TANK) | {"suppressed": True}])
    table.pick("fall_back", "ash")
    assert table.place_of("ash") == (2, 20, 270)


@pytest.mark.parametrize(("facing", "counts"), [(90, True), (0, False)])
def test_a6_its_whole_base_counts_for_objectives_zones_and_exits(facing, counts):
    zone = [(4.3, 0), (9, 0), (9, 48), (4.3, 48)]
    goals = [{"aim": "reach", "zone": zone}, {"aim": "leave", "edge": "west"}]
    red = [models("antares", "Ash", (2.5, 20), facing=facing, **TANK)]
    state = Drive("antares", red, red_side={"goals": goals}).state
    assert (holder(state, (7.4, 20)) is Side.RED) is counts
    assert times_met(state, Side.RED, state.mission.forces.red.goals[0]) == counts
    assert scores_by_leaving(state, state.unit("ash")) is counts


def deploying(game, depth=6, count=1):
    red = [{"name": "Ash", "profile": STOCK[game], "models": count, "stats": TANK}]
    return Drive(game, red, red_side={"zone": [(0, 0), (depth, 0), (depth, 48), (0, 48)]})


@every_game
def test_a6_it_deploys_wholly_in_its_zone_facing_the_far_edge_unless_it_is_turned(game):
    table = deploying(game)
    assert "inside the zone" in table.refusal(Place("ash", ((4.5, 20),)))
    assert "facing" in table.refusal(Place("ash", ((4, 20),), (0, 0)))
    table.game.answer(Place("ash", ((4, 20),)))
    assert table.place_of("ash") == (4, 20, 90)
    table = deploying(game)
    table.game.answer(table.question.propose("ash", (4.5, 20), facing=180))
    assert table.place_of("ash") == (4.5, 20, 180)


def test_a6_oblongs_deploy_sideways_in_a_zone_that_is_too_shallow():
    table = deploying("antares", depth=3, count=2)
    table.game.answer(table.question.propose("ash", (1.5, 20)))
    assert {model.facing for model in table["ash"].models} == {180}


def test_a6_the_umpire_turns_and_moves_an_oblong_only_where_it_has_room():
    table = Drive("antares", [models("antares", "Ash", (15, 20), **TANK)], terrain=ALLEY).begin()
    number = table["ash"].models[0].number
    for edit in (
        TurnModel("ash", number, 0),
        TurnModel("ash", number, nan),
        MoveModel("ash", number, (44.8, 47)),
    ):
        with pytest.raises(IllegalAnswerError):
            table.game.intervene(edit)
    table.game.intervene(TurnModel("ash", number, -90))
    assert table.place_of("ash") == (15, 20, 270)
    assert "turns a model of Ash to face 270°" in table.log


def test_a6_random_answers_turn_only_units_whose_facing_matters():
    plain, flanked = (moving("antares", (10, 20), **stats).question for stats in ({}, {"flank": 1}))
    assert not any(plain.any_answer(Random(seed)).facings for seed in range(8))
    assert any(flanked.any_answer(Random(seed)).facings for seed in range(8))


@every_game
@pytest.mark.parametrize("formation", Formation)
def test_a1_a_unit_with_bases_of_two_sizes_goes_round_a_gap_too_narrow_for_one(game, formation):
    profiles = {"big": {"like": STOCK[game], "base": 3}}
    members = [{"profile": STOCK[game], "models": 2}, {"profile": "big"}]
    red = [{"name": "Ash", "members": members, "positions": [(7, 20), (9, 20), (9, 22.2)]}]
    wall = [line("wall", (12, 0), (12, 19)), line("wall", (12, 21), (12, 24))]
    table = Drive(game, red, terrain=wall, profiles=profiles)
    table.game.answer(table.begin_move("ash").propose((30, 20), formation))
    assert table["ash"].models[2].at[0] > 12
    assert_consistent(table.game)


def test_a6_a_base_too_long_to_clear_a_barricade_crosses_it_side_on():
    fence = line("barricade", (14, 0), (14, 48))
    table = moving("antares", (10, 20), terrain=[fence], type="vehicle", base=[2, 8], move=4)
    table.game.answer(table.question.propose((30, 20)))
    assert table["ash"].centre[0] > 15
