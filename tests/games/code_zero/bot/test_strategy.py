"""The veteran's choices, and whole games."""

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pass, Pick
from game.engine.events import Reacted
from game.engine.sides import BySide, Side
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.game_driver import box
from tests.games.code_zero.table import CodeZeroTable, apart, face_to_face, hero, team


def veteran(table):
    return consult(BOTS["veteran"], table.game).answer


def test_it_steals_to_shoot_a_unit_that_is_about_to_shoot():
    table = face_to_face()
    table.pick("combat", "alpha")
    assert veteran(table).reaction == "steal"


def test_it_does_not_steal_for_nothing():
    table = apart()
    table.pick("move", "alpha")
    assert veteran(table) == Pass()


def test_it_keeps_its_snapfire_until_the_mover_has_left_cover():
    table = CodeZeroTable(
        [team("Alpha", 10, 5)], [team("Xray", 25, 5)], [box("rough", 8, 3, 11, 10)]
    )
    table.pick("move", "alpha")
    assert veteran(table) == Pass()
    table.decline()
    table.move_by((4, 0))
    table.game.answer(veteran(table))
    assert table.target_numbers == [3, 3, 3]


def test_it_aims_when_it_has_nowhere_to_go():
    table = CodeZeroTable(
        [team("Alpha", 10, 5)], [team("Xray", 25, 5)], objectives=[{"at": (10, 6)}]
    )
    table.declare("combat", "alpha")
    assert veteran(table) == Pick("aim")


def test_it_jumps_onto_a_roof_for_a_shot():
    terrain = [box("building", 12, 0, 17, 48)]
    table = CodeZeroTable([hero("Sarge", 10, 10)], [team("Xray", 30, 10, fatigue=1)], terrain)
    assert veteran(table) == Pick("special", "sarge")
    table.declare("special", "sarge")
    assert table.state.table.ground.roof_level(veteran(table).paths[0][-1]) == 1


@pytest.mark.parametrize("side", Side)
def test_it_beats_random_play(side):
    game = load_scenario("relay-raid").begin(seed=1)
    play_out(game, BySide("random", "random").having(side, "veteran"))
    assert game.state.result.winner is side


def test_two_veterans_use_every_reaction():
    game = load_scenario("relay-raid").begin(seed=1)
    play_out(game, BySide("veteran", "veteran"))
    made = {event.reaction for event in game.events() if isinstance(event, Reacted)}
    assert made == {"steal", "chain_steal", "snapfire"}


def test_it_plays_on_another_games_map():
    red = [{"profile": "fireteam"}, {"profile": "sergeant"}]
    table = CodeZeroTable(
        red, red, map="kiln-town", objectives=[{"at": (28, 19)}], rules={"turns": 2}
    )
    table.game.rolls_dice = True
    play_out(table.game, BySide("veteran", "veteran"))
    assert table.state.board.name == "Kiln Town"
    assert table.events(Reacted)
