"""Activation Points, rounds, activations and Fatigue."""

import pytest

from game.engine.answers import Pick
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Choice
from game.engine.sides import Side
from tests.games.code_zero.table import MISS, SCREEN, CodeZeroTable, apart, face_to_face, hero, team


def alone(**keys):
    return CodeZeroTable([team("Alpha", 5, 5, **keys)], [hero("Zed", 40, 35)], [SCREEN])


@pytest.mark.parametrize(("models", "ap"), [(1, 1), (2, 2), (3, 3), (4, 3), (5, 3)])
def test_cz1_a_unit_gives_a_point_for_each_model_up_to_three(models, ap):
    assert alone(models=models).ap == (ap, 1)


def test_cz1_casualties_cost_points_only_from_the_next_turn():
    table = face_to_face()
    table.declare("combat", "alpha")
    table.pick("shoot", target="xray")
    table.roll(1, MISS, MISS)
    table.roll(10)
    assert table.ap == (5, 6)
    table.idle("alpha")
    table.idle_out_the_turn()
    assert table.ap == (6, 5)


def test_cz2_the_roles_swap_after_two_different_units():
    table = apart()
    table.idle("alpha")
    with pytest.raises(IllegalAnswerError):
        table.pick("idle", "alpha")
    table.idle("bravo")
    assert (table.question.side, table.state.round, table.ap) == (Side.BLUE, 2, (5, 7))


def test_cz2_a_round_may_end_after_one_activation_but_not_before():
    table = apart()
    with pytest.raises(IllegalAnswerError):
        table.pick("end_round")
    table.idle("alpha")
    table.pick("end_round")
    assert table.question.side is Side.BLUE


def test_cz2_a_side_goes_on_alone_and_the_other_begins_the_next_turn():
    table = alone()
    table.idle("alpha", "zed", "alpha")
    assert (table.question.side, table.ap) == (Side.RED, (1, 0))
    table.idle("alpha")
    assert (table.state.turn, table.question.side, table.ap) == (2, Side.BLUE, (3, 1))


def test_cz3_one_point_buys_two_short_actions():
    table = apart()
    for _ in range(2):
        table.declare("move", "alpha")
        table.move_by((4, 0))
    assert table["alpha"].models[0].at == (13, 5)
    assert table.ap == (6, 7)
    assert table.question.prompt.startswith("Activate a second unit")


def test_cz3_only_one_action_may_be_shooting():
    table = face_to_face()
    table.declare("combat", "alpha")
    table.pick("shoot", target="xray")
    table.roll_all(MISS)
    with pytest.raises(IllegalAnswerError, match=r"already shot.*CZ3"):
        table.pick("combat", "alpha")


def test_cz3_an_aimed_shot_takes_the_whole_activation():
    table = face_to_face()
    table.declare("combat", "alpha")
    table.pick("aim")
    table.pick("shoot", target="xray")
    table.roll_all(MISS)
    assert table.question.prompt.startswith("Activate a second unit")


def test_cz3_a_second_action_cannot_be_long():
    table = face_to_face()
    table.declare("move", "alpha")
    table.stay()
    table.declare("combat", "alpha")
    with pytest.raises(IllegalAnswerError):
        table.pick("aim")
    table = apart()
    table.declare("move", "alpha")
    table.stay()
    table.declare("move", "alpha")
    with pytest.raises(IllegalAnswerError):
        table.move_by((4.01, 0))


def test_cz4_the_third_activation_brings_fatigue_and_a_level_goes_each_turn():
    table = CodeZeroTable(
        [team("Alpha", 5, 5), team("Bravo", 5, 20)], [hero("Zed", 40, 35)], [SCREEN]
    )
    table.idle("alpha", "bravo", "zed")
    levels = []
    for _ in range(3):
        table.idle("alpha")
        levels.append(table["alpha"].fatigue)
        table.pick("end_round")
    assert levels == [0, 1, 2]
    table.idle("bravo")
    assert (table.state.turn, table["alpha"].fatigue, table["alpha"].activations) == (2, 1, 0)


def test_cz4_the_price_is_shown_before_it_is_paid():
    table = alone(activations=2)
    assert table.game.position.forecast(Pick("move", "alpha")).headline == "+1 Fatigue"
    assert alone(activations=1).game.position.forecast(Pick("move", "alpha")) is None


@pytest.mark.parametrize(("fatigue", "inches"), [(0, 4), (1, 3), (3, 1), (6, 1)])
def test_cz4_each_level_takes_an_inch_of_move_down_to_one(fatigue, inches):
    table = alone(fatigue=fatigue)
    table.declare("move", "alpha")
    assert table.question.short.allowance == inches
    assert table.question.manoeuvre.allowance == 2.5 * inches


def test_cz4_each_level_is_one_off_to_hit():
    table = CodeZeroTable([team("Alpha", 10, 5, fatigue=2)], [team("Xray", 25, 5)])
    table.declare("combat", "alpha")
    table.pick("shoot", target="xray")
    assert table.target_numbers == [3, 3, 3]


def test_cz4_a_fatigued_unit_cannot_snapfire_and_is_told_why():
    table = CodeZeroTable([team("Alpha", 10, 5)], [team("Xray", 25, 5, fatigue=1)])
    table.pick("move", "alpha")
    assert table.offered == {("steal", "xray")}
    with pytest.raises(IllegalAnswerError, match=r"fatigued.*CZ4"):
        table.react("snapfire", "xray")
    table.decline()
    table.move_by((2, 0))
    assert isinstance(table.question, Choice)
    assert "Xray could not snapfire at Alpha: fatigued" in table.log


@pytest.mark.parametrize(("inches", "is_short"), [(4, True), (4.01, False), (10, False)])
def test_cz15_a_move_of_over_four_inches_is_long(inches, is_short):
    table = apart()
    table.declare("move", "alpha")
    table.move_by((inches, 0))
    assert (table.question.rule == "CZ8") == is_short


def test_cz15_a_long_move_ends_at_ten_inches():
    table = apart()
    table.declare("move", "alpha")
    with pytest.raises(IllegalAnswerError, match='of 10"'):
        table.move_by((10.01, 0))


@pytest.mark.parametrize(
    ("away", "moved", "kind"),
    [(3, 3, "short"), (5.9, 4, "short"), (6.1, 6.1, "long"), (15, 10, "long")],
)
def test_cz15_a_click_a_little_too_far_keeps_the_move_short(away, moved, kind):
    table = apart()
    table.declare("move", "sarge")
    move = table.question.propose((5 + away, 35))
    assert move.paths[0][-1] == pytest.approx((5 + moved, 35), abs=0.01)
    assert table.game.position.forecast(move).headline == f"{kind} move"


def test_cz17_the_game_lasts_four_turns_and_objectives_score_in_each():
    table = CodeZeroTable(
        [hero("Sarge", 5, 5)], [hero("Zed", 40, 35)], [SCREEN], objectives=[{"at": (6, 6)}]
    )
    for _ in range(4):
        assert not table.state.result
        table.idle_out_the_turn()
    assert (table.state.result.winner, table.state.score.red) == (Side.RED, 4)
