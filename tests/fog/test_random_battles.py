"""A seeded sample of what the benchmarks `twins`, `contact` and `soak --fog` run at length."""

from collections import Counter

import pytest

from tests.fog import comparisons as looks
from tests.fog.battles import (
    FIRST_MINED,
    GAMES,
    GAMES_PER_TABLE,
    MIXES,
    SECRET_MIXES,
    random_battle,
)
from tests.fog.partly_seen import compare_partly_seen
from tests.fog.random_play import soak_in_fog
from tests.fog.sampling import SampledMove
from tests.fog.twin_games import TwinGame
from tests.fog.watched import compare_watched

each_game = pytest.mark.parametrize("game", range(len(GAMES)), ids=GAMES)
_SHARES = dict.fromkeys(looks.AIDS, 0.15) | dict.fromkeys([*looks.BOTS, *looks.DOCTRINES], 0.03)
_SHARES |= {looks.exports: 0.05}


def numbers(game, places):
    return [game + len(GAMES) * each for each in places]


@each_game
def test_random_twins_look_the_same_to_the_side_that_cannot_tell_them_apart(game):
    games = (
        TwinGame(each, _SHARES) for each in numbers(game, range(game % 2, len(SECRET_MIXES), 2))
    )
    counts = sum((each.play() for each in games), Counter())
    assert counts["pairs"] >= 3
    assert counts["compared: refusals"] >= 10


@pytest.mark.parametrize("game", range(3), ids=GAMES[:3])
def test_so_do_twins_with_random_armies(game):
    battles = numbers(game, range(GAMES_PER_TABLE, 2 * GAMES_PER_TABLE))
    assert any(TwinGame(each, _SHARES).play()["compared: refusals"] for each in battles)


def test_a_contested_roll_does_not_say_whether_a_hidden_ship_that_evades_has_been_spotted():
    assert TwinGame(1979, {}).play()["pairs"]


def test_the_log_does_not_say_that_an_aura_has_helped_an_unknown_friend():
    assert TwinGame(2284, {}).play()["pairs"]


def test_the_log_does_not_count_the_unknown_ships_that_activate_unopposed():
    assert TwinGame(2635, {}).play()["pairs"]


def test_the_score_does_not_name_an_unknown_ship_that_leaves():
    assert TwinGame(5879, {}).play()["pairs"]


def test_the_rule_of_a_seen_stretch_does_not_say_that_the_move_is_to_pause():
    assert TwinGame(5866, {}).play()["pairs"]


def test_the_history_does_not_show_which_unknown_unit_answered_last_before_one_was_found():
    assert compare_watched(10048)


def test_rounding_does_not_show_where_a_blocked_move_paused_for_a_hidden_scout():
    assert compare_watched(12584)


def test_a_vehicle_that_halts_at_the_edge_of_sight_stays_known_while_the_enemy_is_asked():
    assert compare_watched(13761)


def test_a_side_loses_sight_of_what_only_its_ship_saw_when_that_is_destroyed_in_flight():
    assert TwinGame(14323, {}).play()["pairs"]


@each_game
def test_f4_the_unseen_parts_of_a_move_make_no_difference_to_its_witness(game):
    assert any(map(compare_partly_seen, numbers(game, range(60))))


@each_game
def test_f6_a_hidden_scout_that_watches_a_move_makes_no_difference_to_the_side_it_watches(game):
    assert sum(map(compare_watched, numbers(game, range(5))), Counter())


@each_game
def test_f5_contacts_and_witnessed_stretches_agree_with_sampling_whatever_the_waypoints(game):
    counts = sum((SampledMove(each).check() for each in numbers(game, range(1, 5))), Counter())
    assert counts["contacts"] + counts["partly seen moves"]


@each_game
@pytest.mark.parametrize("mix", MIXES[1:], ids=str)
def test_random_play_keeps_the_rules_of_fog_and_ends(game, mix):
    number = game + len(GAMES) * MIXES.index(mix)
    assert soak_in_fog(random_battle(number), number, veteran=0).state.result


@each_game
def test_twins_among_mines_and_tasks_look_the_same_too(game):
    battles = (FIRST_MINED + each for each in numbers(game, range(2)))
    assert sum(TwinGame(each, {}).play()["compared: refusals"] for each in battles)
