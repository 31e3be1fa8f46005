"""Jump packs."""

from random import Random

import pytest

from game.engine.answers import React
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Window
from tests.game_driver import box, line
from tests.games.code_zero.table import MISS, CodeZeroTable, apart, hero, team


def jumping(terrain=(), blue=None, red=None):
    table = CodeZeroTable([red or hero("Sarge", 10, 10)], [blue or hero("Zed", 45, 45)], terrain)
    table.declare("special", table.state.units[0].id)
    return table


def test_cz16_only_a_unit_with_a_pack_can_jump():
    with pytest.raises(IllegalAnswerError):
        apart().pick("special", "alpha")


def test_cz16_a_jump_is_a_short_action_of_at_most_eight_inches():
    table = jumping([line("wall", (14, 0), (14, 48), height=3)])
    with pytest.raises(IllegalAnswerError, match=r'8.01" of 8".*CZ16'):
        table.jump_to(18.01, 10)
    table.jump_to(18, 10)
    assert table["sarge"].models[0].at == (18, 10)
    assert table.question.prompt == "Declare the second action of Sarge"


def test_cz16_a_jump_is_one_straight_line():
    with pytest.raises(IllegalAnswerError, match="straight"):
        jumping().move_by((2, 0), (2, 2))


def test_cz16_a_jump_ends_where_the_base_can_stand():
    table = jumping([box("water", 13, 5, 16, 15)], blue=hero("Zed", 10, 15))
    for place in [(14, 10), (10, 15.5)]:
        with pytest.raises(IllegalAnswerError, match="cannot stand"):
            table.jump_to(*place)


def test_cz16_a_jump_over_an_enemy_goes_on_after_snapfire():
    table = jumping(blue=hero("Zed", 14, 10))
    table.jump_to(18, 10)
    table.react("snapfire", "zed", at=0.2)
    table.roll_all(MISS)
    assert table["sarge"].models[0].at == (18, 10)


@pytest.mark.parametrize(("height", "is_seen"), [(1, False), (2, True)])
def test_cz16_a_jump_is_seen_at_the_level_of_the_highest_piece_crossed(height, is_seen):
    crossed = line("wall", (14, 8), (14, 12), height=height)
    table = jumping([crossed, line("wall", (0, 20), (48, 20))], blue=hero("Zed", 14, 26))
    table.jump_to(18, 10)
    assert isinstance(table.question, Window) == is_seen


def test_cz16_a_jumper_is_shot_in_the_air_where_it_has_no_cover():
    terrain = [box("woods", 8, 8, 16, 12, height=2), line("wall", (0, 20), (48, 20))]
    table = jumping(terrain, blue=hero("Zed", 14, 26))
    table.jump_to(18, 10)
    assert table.game.position.forecast(React("snapfire", "zed", 0.5)).worth == pytest.approx(0.48)
    table.react("snapfire", "zed", at=0.5)
    assert table.target_numbers == [4, 4, 4]


def test_cz16_a_click_on_a_roof_lands_the_whole_squad_there():
    table = jumping(
        [box("building", 13, 8, 17, 14)], red=team("Talon", 10, 10, profile="jump_team")
    )
    table.go_to(14, 11)
    assert all(table.state.table.ground.roof_level(m.at) == 1 for m in table["talon"].models)


def test_cz16_a_click_on_an_enemy_lands_in_base_contact():
    table = jumping(blue=hero("Zed", 17, 12))
    table.go_to(17, 12)
    table.let_pass()
    table.declare("combat", "sarge")
    assert [pick.action for pick in table.question.legal()] == ["melee"]


def test_cz16_the_reach_that_is_shown_takes_no_account_of_walls():
    table = jumping([line("wall", (14, 0), (14, 48))])
    assert table.question.reach(table["sarge"].bases[0]).bounds == (1.5, 1.5, 18.5, 18.5)


def test_cz16_every_proposal_is_legal_even_for_a_split_squad():
    squad = team("Talon", 2, 2, profile="jump_team") | {"positions": [(2, 2), (2, 3.5), (12, 12)]}
    terrain = [box("building", 4, 4, 7, 7), box("water", 8, 0, 20, 9)]
    question, random = jumping(terrain, red=squad).question, Random(1)
    assert any(len(path) > 1 for path in question.stay().paths)
    for _ in range(25):
        question.check(question.any_answer(random))
