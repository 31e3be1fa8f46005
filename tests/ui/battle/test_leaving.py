"""Leaving the table by the edge of a goal (G16)."""

from game.engine.controller import Game
from tests.game_driver import scenario, unit
from tests.ui.window_driver import WindowDriver


def test_g16_a_move_to_the_edge_of_its_goal_says_that_the_unit_can_leave(drawn):
    red, blue = (
        [unit("Ash", "troopers", (42, 10))],
        [unit("Birch", "troopers", (5, 40), order="down")],
    )
    set_up = scenario("antares", red, blue, red_side={"goals": [{"aim": "leave", "edge": "east"}]})
    player = WindowDriver(Game.begin(set_up.ruleset, set_up.state, seed=1))
    player.wait()
    player.click("pick run")

    def label(at):
        drawn.clear()
        player.hover(player.pixel(at))
        player.settle()
        drawn.clear()
        player.app.draw()
        return " ".join(drawn)

    assert "can leave" not in (words := label((45, 10)))
    assert '1.5" short of its exit' in words
    assert "can leave the table" in (words := label((47.9, 10)))
    assert "no room" not in words
    player.click_table((47.9, 10))
    assert player.game.question.prompt == "Should Ash leave the table?"
