"""How the bots play their own hidden units (F3, F8)."""

import pytest

from game.bots.fog.ambushes import LYING_IN_WAIT
from game.engine.events import Fired, Moved
from game.match.seats import consult
from game.rules.fog.spotting import has_concealment
from tests.bots.fog.play import after_turn, begin, events_by, idling, play_until, squad
from tests.bots.general_play import GeneralBot
from tests.game_driver import box, line
from tests.games.ground import every_game

WOOD = box("woods", 30, 20, 37, 28)
CORNER = line("wall", (8, 0), (8, 10), (0, 10))
EAST = {"zone": [(28, 0), (48, 0), (48, 48), (28, 48)]}
PASSING = {"goals": [{"aim": "leave", "edge": "east"}]}
LONG_GAME = {"turns": 8}


def in_the_wood(game, red, terrain=(), **keys):
    blue, keys = [squad(game, "Birch", (32, 24), hidden=True)], {"red_side": PASSING} | keys
    return begin(game, red, blue, [WOOD, *terrain], rules=LONG_GAME, **keys)


def has_moved(game):
    return any(len(path) > 1 for each in events_by(game, Moved, "birch") for path in each.paths)


@pytest.mark.parametrize("seed", [1, 2, 3])
@every_game
def test_f8_a_hidden_unit_deploys_in_concealment_that_covers_the_approach(game, seed):
    walled_off = [box("woods", 40, 1, 47, 7), line("wall", (38, 0), (38, 9), (48, 9))]
    red, blue = [squad(game, "Ash", (4, 24))], [squad(game, "Birch", hidden=True)]
    playing = begin(game, red, blue, [WOOD, *walled_off], seed, blue_side=EAST, red_side=PASSING)
    birch = play_until(playing, after_turn(0)).state.unit("birch")
    assert has_concealment(playing.state, birch)
    assert birch.centre[1] > 9


@pytest.mark.parametrize("bot", ["veteran", "elite"])
@every_game
def test_f8_it_stays_still_while_the_enemy_has_yet_to_come(game, bot):
    screen = line("wall", (8, 16), (8, 32))
    playing = in_the_wood(game, [squad(game, "Ash", (4, 24))], [screen])
    play_until(playing, after_turn(2), idling, bot)
    assert not has_moved(playing)
    assert any(entry.reason.startswith(LYING_IN_WAIT) for entry in playing.history)
    assert game != "antares" or playing.state.unit("birch").order == "ambush"


def test_f8_the_general_bot_does_not_move_a_unit_that_lies_in_wait():
    screen = line("wall", (8, 16), (8, 32))
    playing = in_the_wood("warstrike", [squad("warstrike", "Ash", (4, 24))], [screen])
    play_until(playing, after_turn(2), idling, lambda game: consult(GeneralBot(), game).answer)
    assert not has_moved(playing)


@every_game
def test_f8_it_holds_a_poor_shot_and_takes_a_good_one(game):
    def shots_at(target, others=()):
        playing = in_the_wood(game, [target, *others], [box("rough", 8, 20, 15, 28)], red_side={})
        return events_by(play_until(playing, after_turn(1), idling), Fired, "birch")

    prize = squad(game, "Ash", (14, 34), models=5, stats={"cost": 100})
    far_off = prize | {"at": (2, 2)}
    assert not shots_at(squad(game, "Elm", (12, 24), models=5), [far_off])
    assert shots_at(prize)


@every_game
def test_f8_it_comes_out_for_an_objective_that_no_friend_will_take(game):
    well = [{"name": "well", "at": (26, 36)}]
    playing = in_the_wood(game, [squad(game, "Ash", (4, 4))], [CORNER], objectives=well)
    assert play_until(playing, after_turn(4), idling).state.score["blue"] > 0


@every_game
def test_f8_it_waits_and_still_comes_out_in_time_for_a_place_that_scores_at_the_end(game):
    hold = {"goals": [{"aim": "hold", "at": (38, 38)}]}
    playing = in_the_wood(game, [squad(game, "Ash", (4, 4))], [CORNER], blue_side=hold)
    assert not has_moved(play_until(playing, after_turn(2), idling))
    assert play_until(playing, after_turn(8), idling).state.score["blue"] == 1


@every_game
def test_f8_once_it_has_opened_fire_it_keeps_to_its_cover(game):
    playing = in_the_wood(game, [squad(game, "Ash", (12, 24), models=9, stats={"wounds": 3})])
    play_until(playing, after_turn(2), idling)
    assert events_by(playing, Fired, "birch")
    assert has_concealment(playing.state, playing.state.unit("birch"))
