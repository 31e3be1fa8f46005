"""Reading heights in the window (G5)."""

import pytest

from game.engine.controller import Game
from game.geometry.plane import Base
from game.ui.board import height_tags, heights
from game.ui.board.instruments import probe
from tests.game_driver import box, column_of, scenario, unit
from tests.ui.window_driver import WindowDriver

OVER = "over the barn (height 1), from the hill (height 1)"
TERRAIN = [
    box("hill", 6, 20, 14, 28),
    box("building", 18, 20, 22, 28) | {"name": "the barn"},
    box("hill", 26, 20, 34, 28),
    box("building", 18, 4, 24, 9) | {"height": 3},
]


@pytest.fixture
def player():
    red = [unit("Ash", "troopers", (10, 24)), unit("Elm", "troopers", *column_of(2, 4, 40))]
    blue = [unit("Birch", "troopers", (30, 24), order="ambush")]
    set_up = scenario("antares", red, blue, TERRAIN)
    driver = WindowDriver(Game.begin(set_up.ruleset, set_up.state, seed=1))
    driver.click_table((10, 24))
    return driver


@pytest.fixture
def tags(player, monkeypatch):
    """Gives the words and figures that are on the table."""
    drawn = []

    def record(_gui, _rect, height, _colour=None, word=""):
        drawn.append(f"{word}{height:g}")

    def in_one_frame():
        player.settle()
        drawn.clear()
        player.battle.draw(player.app.gui)
        return sorted(drawn)

    for module in (heights, height_tags):
        monkeypatch.setattr(module, "draw_height_tag", record)
    return in_one_frame


def test_a_height_is_given_under_the_pointer_and_all_of_them_with_sight(player, tags):
    player.hover(player.pixel((40, 40)))
    assert tags() == []
    player.hover(player.pixel((20, 6)))
    assert tags() == ["3"]
    player.press("x")
    assert tags() == ["1", "1", "1", "3"]


def test_g5_the_odds_of_a_shot_name_what_it_passes_over_and_its_line_marks_it(player, tags):
    player.click("pick fire")
    if "pass" in [each.name for each in player.tool.actions()]:
        player.click("pass")
    player.hover(player.pixel((30, 24)))
    (shot,) = (each for each in player.tool.actions() if each.unit == "birch")
    assert shot.tip.forecast.lines[0] == f"Seen {OVER} (G5)"
    assert "over 1" in tags()


def test_g5_so_does_the_probe(player):
    found = probe(player.game.state.table, Base((10, 24), 0.5), Base((30, 24), 0.5), 1)
    assert found.words == f'Seen at 19.0", in the open,\n{OVER}'


def test_g5_so_do_the_odds_of_a_reaction(player, tags):
    player.click("pick run")
    player.click_table((11, 26))
    assert player.tool.odds().forecast.lines[0] == f"Seen {OVER} (G5)"
    assert "over 1" in tags()
