"""AN18: no break test stops the target of an ambush."""

import pytest

from game.engine.events import Lapsed
from game.engine.sides import BySide
from game.match import saves
from game.match.match import Match
from game.rules.measuring import distance_between
from tests.games.antares.table import FAIL, PASS, AntaresTable, facing, squad

SHAKY = {"pins": 3}
"""It sheds one by its order test, so one hit brings a break test."""


def broken_by(table, ambusher, at):
    table.react("ambush", ambusher, at=at)
    table.volley(hits=1)
    table.roll(FAIL)


def under_way(table, order, inches):
    table.order("ash", order)
    table.roll(PASS)
    table.move_by((inches, 0))
    return table


def between_two_ambushers():
    blue = [squad("Birch", 30, 20, order="ambush"), squad("Fir", 30, 30, order="ambush")]
    return AntaresTable([squad("Ash", 5, 20, **SHAKY), squad("Elm", 1, 1, 1)], blue)


def where(table):
    return {model.at[0] for model in table["ash"].models}, table["ash"].order


@pytest.mark.parametrize("at", [0, 0.4, 1])
def test_the_survivors_finish_the_run_and_go_down_at_its_end(at):
    table = under_way(facing(15, red=SHAKY, blue={"order": "ambush"}), "run", 10)
    broken_by(table, "birch", at)
    assert where(table) == ({15}, "down")
    assert table.log.index('Ash ran 10.0"') < table.log.index("Ash went Down")


def test_an_advance_is_finished_but_its_shot_lapses():
    table = under_way(facing(15, red=SHAKY, blue={"order": "ambush"}), "advance", 5)
    broken_by(table, "birch", 0.4)
    assert where(table) == ({10}, "down")
    assert [each.text for each in table.events(Lapsed)] == ["Ash went Down, and did not shoot"]


def test_a_later_ambusher_still_springs_and_the_runners_are_not_yet_down():
    table = under_way(between_two_ambushers(), "run", 10)
    broken_by(table, "birch", 0.2)
    table.react("ambush", "fir", at=0.8)
    table.roll(PASS, 10, 10)
    assert table.prompt == "Roll to save for Ash"
    table.roll(PASS)
    table.roll(PASS)
    assert where(table) == ({15}, "down")


def test_a_save_made_on_the_way_remembers_the_failed_test():
    table = under_way(between_two_ambushers(), "run", 10)
    broken_by(table, "birch", 0.2)
    table.game = saves.loads(saves.dumps(Match(table.game, BySide("human", "human")))).game
    table.decline()
    assert where(table) == ({15}, "down")


def assaulting_past_an_ambush():
    blue = [squad("Birch", 13, 20), squad("Fir", 10, 35, order="ambush")]
    table = AntaresTable([squad("Ash", 5, 20, **SHAKY), squad("Elm", 1, 1, 1)], blue)
    table.order("ash", "assault")
    table.roll(PASS)
    table.pick("assault", target="birch")
    return table


def test_an_ambushed_assault_goes_in_and_fights():
    table = assaulting_past_an_ambush()
    broken_by(table, "fir", 0.3)
    table.decline()
    assert (table.prompt, table["ash"].order) == ("Roll to hit for Ash", "down")
    assert distance_between(table["ash"], table["birch"]) < 0.02


def test_an_ambushed_assault_follows_a_target_that_escapes_and_then_goes_down():
    table = assaulting_past_an_ambush()
    broken_by(table, "fir", 0)
    table.react("escape", "birch")
    table.roll(PASS)
    table.move_by((10, 0))
    assert table["ash"].centre[0] == pytest.approx(15, abs=0.1)
    assert table["ash"].order == "down"


def test_an_ambush_after_stand_and_shoot_does_not_stop_the_assault():
    table = assaulting_past_an_ambush()
    table.react("stand_and_shoot", "birch", at=0.1)
    table.roll(PASS)
    table.volley()
    broken_by(table, "fir", 0.5)
    assert table.prompt == "Roll to hit for Ash"


def test_an_ambushed_run_to_cover_is_finished_before_the_waiting_shot():
    red = [squad("Ash", 5, 20), squad("Elm", 30, 40, order="ambush")]
    table = AntaresTable(
        red, [squad("Birch", 30, 20, pins=2)], rules={"ambush_reaction_moves": True}
    )
    table.aim("ash", "birch")
    table.react("run_to_cover", "birch")
    table.roll(PASS)
    table.move_by((10, 0))
    broken_by(table, "elm", 0.5)
    assert (table["birch"].centre[0], table["birch"].order) == (40, "down")
    assert table.prompt == "Roll to hit for Ash"


def test_a_unit_that_finishes_its_move_at_its_edge_may_leave():
    table = AntaresTable(
        [squad("Ash", 37, 20, **SHAKY), squad("Elm", 1, 1, 1)],
        [squad("Birch", 40, 5, order="ambush")],
        red_side={"goals": [{"aim": "leave", "edge": "east"}]},
    )
    broken_by(under_way(table, "run", 10), "birch", 0.2)
    assert table.prompt == "Should Ash leave the table?"
