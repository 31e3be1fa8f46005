"""The one door, undo, redo and the practice game's rewind."""

import gc
import tracemalloc

import pytest

from game.engine.answers import Faces, Move, Pass, Pick
from game.engine.errors import IllegalAnswerError
from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from tests.games.antares.table import facing, street
from tests.paths import TESTS

RED, BLUE = Side
REWOUND = "Red rewound the practice game to here"


def whole(game):
    return game.state, game.dice, game.history


def about_to_order(table, practice=False):
    """Red's die is drawn, and from here the game rolls its own dice."""
    table.roll(1)
    table.game.rolls_dice, table.game.practice = True, practice
    return table, table.game


@pytest.mark.parametrize("answer", [Pass(), Faces((1,)), Move(()), Pick("fly", "ash")])
def test_an_illegal_answer_names_the_rule_and_changes_nothing(answer):
    _, game = about_to_order(facing(10))
    before = whole(game)
    with pytest.raises(IllegalAnswerError, match=r"\(AN1\)"):
        game.answer(answer)
    assert whole(game) == before


@pytest.mark.parametrize("faces", [(), (0,), (5,), (1, 1)])
def test_typed_dice_must_fit_the_roll(faces):
    with pytest.raises(IllegalAnswerError):
        facing(10).roll(*faces)


def test_undo_and_redo_return_the_whole_game():
    table, game = about_to_order(street())
    moments = [whole(game)]
    table.pick("run", "ash")
    moments.append(whole(game))
    table.move_by((10, 0))
    moments.append(whole(game))
    for moment in moments[1::-1]:
        game.undo(RED)
        assert whole(game) == moment
    assert game.undo_refusal(RED) == "There is nothing to undo."
    for moment in moments[1:]:
        game.redo()
        assert whole(game) == moment
    with pytest.raises(IllegalAnswerError, match="nothing to redo"):
        game.redo()


def test_a_new_answer_drops_what_could_be_redone():
    table, game = about_to_order(facing(10))
    table.pick("run", "ash")
    game.undo(RED)
    table.pick("advance", "ash")
    assert not game.can_redo


def test_undo_stops_at_a_roll():
    table, game = about_to_order(facing(10, blue={"order": "run"}))
    table.aim("ash", "birch")
    before = whole(game)
    with pytest.raises(IllegalAnswerError, match="dice have been rolled"):
        game.undo(RED)
    assert whole(game) == before


def test_undo_stops_at_the_opponents_decision():
    table, game = about_to_order(facing(15, blue={"order": "ambush"}))
    table.pick("advance", "ash")
    table.move_by((5, 0))
    table.decline()
    assert game.undo_refusal(RED) == "Undo stops here: Blue made a decision since."
    assert game.undo_refusal(BLUE) is None


def test_a_practice_game_rewinds_past_dice_marks_the_log_and_rolls_the_same():
    table, game = about_to_order(facing(10, blue={"order": "run"}), practice=True)
    table.aim("ash", "birch")
    first_time = game.state, game.dice
    game.undo(RED)
    assert (table.prompt, table.log.splitlines()[-1]) == ("Pick a target for Ash", REWOUND)
    assert not game.can_redo
    table.pick("shoot", target="birch")
    assert (game.state, game.dice) == first_time


def test_undoing_further_keeps_the_rewinds_mark():
    table, game = about_to_order(facing(10, blue={"order": "run"}), practice=True)
    table.aim("ash", "birch")
    game.undo(RED)
    game.undo(RED)
    assert (table.prompt, table.log.count(REWOUND)) == ("Give an order", 1)


def test_a_copy_plays_on_without_touching_the_original():
    _, game = about_to_order(facing(10))
    before = whole(game)
    game.copy().answer(Pick("rally", "ash"))
    assert (whole(game), game.undo_refusal(RED)) == (before, "There is nothing to undo.")


def test_memory_grows_in_step_with_the_history():
    game = load_scenario(TESTS / "faults" / "long-game.toml").begin(seed=1)

    def bytes_for_a_turn():
        turn, (before, _) = game.state.turn, tracemalloc.get_traced_memory()
        while game.state.turn == turn:
            game.answer(next(pick for pick in game.question.legal() if pick.action == "rally"))
        gc.collect()
        return tracemalloc.get_traced_memory()[0] - before

    while game.state.turn < 6:
        bytes_for_a_turn()
    tracemalloc.start()
    try:
        grown = [bytes_for_a_turn() for _ in range(2)]
    finally:
        tracemalloc.stop()
    assert grown[1] < 60 * 6000  # Sixty decisions, at any length of history.
