"""Laying smoke in the window, and what the overlays then show (A7, A10)."""

import pytest
import shapely

from game.engine.answers import Smoke
from game.engine.questions import Choice
from game.engine.sides import Side
from game.rules.smoke import SmokeLaying
from game.ui.board import backdrop
from game.ui.board.suggestion import draw_answer
from game.ui.board.table_pictures import table_picture
from tests.game_driver import unit
from tests.games.ground import every_game, profile, weapon
from tests.ui.army_table import ArmyWindow, army_table

FOE = unit("Foe", "plain", (35, 20))


def laying(game="antares", kind="sergeant", **keys):
    table = army_table(game, [unit("Sarge", kind, (15, 20))], [FOE], **keys)
    table.aim("sarge")
    window = ArmyWindow(table)
    window.click("pick smoke")
    window.settle()
    return table, window


def hatched(window):
    window.settle()
    window.settle()
    table = window.battle.table
    return table.overlays.shapes(window.game.state, None, Side.RED)[-1].shape


@every_game
def test_the_cloud_shows_what_it_would_cut_and_a_click_lays_it(game):
    table, window = laying(game)
    window.point_at((18, 26))
    assert "Cuts none of" in window.words()
    window.point_at((20, 20))
    assert "Cuts 1 of" in window.words()
    assert "Lifts at the end of next turn" in window.words()
    window.click_table((20, 20))
    assert table.state.clouds[0].at == pytest.approx((20, 20), abs=0.1)
    window.point_at((20, 21))
    assert "Smoke: its edge blocks sight at every level; lifts at" in window.words()


def test_a_suggested_cloud_is_drawn_where_it_would_go():
    table, _ = laying()

    def suggest(scene):
        draw_answer(scene, table.question, Smoke((20, 20)))

    bare, marked = (
        table_picture(table.game.ruleset, table.state, (), 500, over=over).get_at((100, 100))
        for over in (lambda _: None, suggest)
    )
    assert marked.b > bare.b + 30


def test_it_can_be_laid_with_the_keys_alone():
    table, window = laying()
    for key in ("right", "right", "right", "return"):
        window.press(key)
    assert table.state.clouds[0].at == (18, 20)


def test_a_point_out_of_reach_is_refused_and_one_just_out_is_brought_in():
    table, window = laying()
    window.point_at((30, 20))
    assert 'The point is beyond the 8" of Grenade.' in window.words()
    window.click_table((30, 20))
    assert isinstance(table.question, SmokeLaying)
    window.click_table((24.5, 20))
    assert table.state.clouds[0].at == pytest.approx((23.5, 20), abs=0.1)


def test_the_pale_area_is_where_the_rules_allow_it():
    table, window = laying(kind="thrower", profiles=throwers("antares"))
    (area,) = window.tool.shapes()
    for at in ((x + 0.37, y + 0.11) for x in range(4, 28, 2) for y in range(8, 32, 2)):
        is_allowed = not table.refusal(Smoke(at, "Launcher"))
        assert area.shape.contains(shapely.Point(at)) == is_allowed, at


def throwers(game):
    launcher = weapon(game, "Launcher", 10, smoke=3, arc=120, min_range=3)
    return {"thrower": profile(game, launcher, weapon(game, "Pot", 2, smoke=6, loads=1))}


def test_a_key_chooses_among_weapons_that_lay_smoke():
    table, window = laying(kind="thrower", profiles=throwers("antares"))
    window.press("ctrl+2")
    window.click_table((16, 20))
    assert table.state.clouds[0].diameter == 6


@every_game
@pytest.mark.parametrize("key", ["escape", "backspace"])
def test_it_can_be_cancelled(game, key):
    table, window = laying(game)
    window.press(key)
    assert isinstance(table.question, Choice)
    assert window.control("pick smoke")


def test_enemy_sight_follows_smoke_and_its_undoing_without_painting_the_terrain(monkeypatch):
    table, window = laying("warstrike")
    window.press("home")
    window.press("x")
    window.wait(1)
    assert hatched(window).contains(shapely.Point(15, 20))
    monkeypatch.setattr(backdrop, "paint_table", lambda *_: pytest.fail("it was painted again"))
    window.click_table((16, 20))
    window.wait(1)
    assert not hatched(window).contains(shapely.Point(15, 20))
    window.press("ctrl+z")
    assert not table.state.clouds
    assert hatched(window).contains(shapely.Point(15, 20))
    assert window.is_idle_after(5)


def test_enemy_sight_hatches_only_where_a_weapon_bears():
    blue = [unit("Gun", "gun", (30, 20), facing=270), unit("Mortar", "mortar", (30, 70))]
    window = ArmyWindow(army_table("warstrike", [unit("Ours", "plain", (5, 5))], blue))
    window.press("x")
    places = {"ahead": (15, 20), "aside": (30, 10), "too far": (3, 20), "near": (30, 65)}
    area = hatched(window)
    covered = [name for name, at in places.items() if area.contains(shapely.Point(at))]
    assert covered == ["ahead"]
    assert area.contains(shapely.Point(30, 50))
