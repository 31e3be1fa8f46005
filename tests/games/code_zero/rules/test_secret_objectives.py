"""Secret objectives."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.rules.display import display_of
from tests.games.code_zero.table import SCREEN, CodeZeroTable, apart, hero

RED_LIST = [
    {"aim": "destroy", "unit": "Zed"},
    {"aim": "hold", "at": (5, 8)},
    {"aim": "reach", "zone": [(0, 0), (9, 0), (9, 9), (0, 9)], "name": "reach the corner"},
]


def drawn(face, terrain=(SCREEN,), zed=(40, 35), **rules):
    table = CodeZeroTable(
        [hero("Sarge", 5, 5)],
        [hero("Zed", *zed)],
        terrain,
        red_side={"secret_goals": RED_LIST},
        blue_side={"secret_goals": [{"aim": "destroy", "unit": "Sarge"}]},
        rules={"secret_objectives": True, "turns": 1} | rules,
    )
    if face:
        table.roll(face)
    return table


def test_cz18_nothing_is_drawn_without_the_option():
    table = drawn(None, secret_objectives=False)
    assert display_of(table.game.ruleset).secrets(table.state) == []


def test_cz18_a_side_cannot_tell_which_the_other_drew():
    one, other = drawn(1), drawn(2)
    for viewer in (Side.BLUE, None):
        assert one.state.seen_by(viewer) == other.state.seen_by(viewer)
    public = [[event for event in each.game.events() if not event.secret] for each in (one, other)]
    assert public[0] == public[1]
    assert display_of(other.game.ruleset).secrets(other.state.seen_by(Side.RED)) == [
        "Red's secret objective, for 2 points: hold the marked place at the end: (5, 8)"
    ]


@pytest.mark.parametrize(("face", "points"), [(1, 0), (2, 2), (3, 2)])
def test_cz18_both_are_shown_at_the_end_and_one_that_is_met_scores_two(face, points):
    table = drawn(face)
    table.idle_out_the_turn()
    assert (table.state.score.red, table.state.score.blue) == (points, 0)
    assert table.state.result.winner is (Side.RED if points else None)
    assert "Blue failed its secret objective, to destroy Sarge" in table.log
    assert len(display_of(table.game.ruleset).secrets(table.state.seen_by(None))) == 2


def test_cz18_they_are_shown_when_a_side_is_wiped_out():
    table = drawn(1, terrain=(), zed=(20, 5))
    table.declare("combat", "sarge")
    table.pick("aim")
    table.pick("shoot", target="zed")
    table.kill_with_every_die()
    assert table.log.splitlines()[-3:] == [
        "Red scored 2 points: its secret objective, to destroy Zed",
        "Blue failed its secret objective, to destroy Sarge",
        "Red wins: Blue has no units left",
    ]


def test_cz18_a_scenario_with_no_list_gets_one_of_each_kind():
    table = apart(
        rules={"secret_objectives": True}, objectives=[{"at": (9, 9), "name": "the well"}]
    )
    assert table.question.dice == (3,)
    table.roll(3)
    table.roll(1)
    assert table.state.secrets.red.name == "hold the well at the end"
    assert table.state.secrets.blue.unit == "sarge"


def test_cz18_leaving_cannot_be_secret():
    with pytest.raises(InvalidInputError, match="destroy, hold or reach"):
        apart(red_side={"secret_goals": [{"aim": "leave", "edge": "east"}]})
