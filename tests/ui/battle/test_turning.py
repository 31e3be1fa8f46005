"""Setting a model's facing with the mouse and the keys (A6)."""

import pygame
import pytest

from game.engine.events import Moved
from game.engine.table_questions import Deployment, Movement
from tests.game_driver import box, unit
from tests.games.ground import every_game, every_game_that_pauses_moves, on_watch
from tests.ui.army_table import ArmyWindow, army_table

TANK, FOE = unit("Tank", "tank", (15, 20), facing=90), unit("Foe", "plain", (35, 20))


def moving(game="antares", red=TANK, blue=FOE, **keys):
    table = army_table(game, [red], [blue], **keys)
    table.move("tank")
    return table, ArmyWindow(table)


def pose(table):
    model = table["tank"].models[0]
    return pytest.approx((*model.at, model.facing), abs=0.1)


@every_game
def test_a_press_chooses_the_place_and_a_drag_the_facing(game):
    table, window = moving(game)
    window.drag_on_table((19, 20), (19, 28))
    assert pose(table) == (19, 20, 180)


def test_a_plain_click_leaves_it_facing_along_its_path():
    table, window = moving()
    window.click_table((15, 15))
    assert pose(table) == (15, 15, 0)


def test_a_drag_from_its_own_base_turns_it_on_the_spot():
    table, window = moving()
    window.drag_on_table((16.5, 20), (15, 10))
    assert pose(table) == (15, 20, 0)
    assert "Tank turned on the spot" in table.log


@every_game
def test_the_keys_turn_it_on_the_spot(game):
    table, window = moving(game)
    for key in "...,":
        window.press(key)
    assert "Turn on the spot" in window.words()
    window.press("space")
    assert pose(table) == (15, 20, 120)


def test_shift_and_the_wheel_turn_the_ghost_and_do_not_zoom():
    table, window = moving()
    window.point_at((19, 20))
    window.scroll(1, "shift")
    assert window.battle.table.camera.zoom == 14
    window.click_table((19, 20))
    assert pose(table) == (19, 20, 85)


def test_the_ghost_says_who_would_have_its_flank_until_it_faces_them():
    _, window = moving()
    window.point_at((15, 15))
    assert "Flank shot: −2 to save" in window.words()
    assert "flanked by 1 enemy" in window.words()
    window.press("t")
    window.settle()
    assert "Facing 104°" in window.words()
    assert "flanked" not in window.words()


def test_escape_abandons_a_facing_in_mid_drag():
    table, window = moving()
    window.send(pygame.MOUSEBUTTONDOWN, pos=window.pixel((19, 20)), button=1)
    window.hover(window.pixel((19, 28)))
    window.press("escape")
    window.send(pygame.MOUSEBUTTONUP, pos=window.pixel((19, 28)), button=1)
    assert isinstance(table.question, Movement)
    assert window.tool.facing is None


def test_a_unit_whose_facing_does_not_matter_has_no_turning_and_goes_where_a_drag_ends():
    table, window = moving(red=unit("Tank", "plain", (15, 20)))
    assert not window.control("turn left")
    window.drag_on_table((18, 20), (15, 23))
    assert table.places("tank")[0] == pytest.approx((15, 23), abs=0.1)


def test_in_a_held_plan_the_model_last_dragged_turns_alone():
    table, window = moving(red=unit("Tank", "gun", (15, 20), (15, 22), facing=90))
    window.click_table((18, 21), "ctrl")
    window.drag_on_table((18, 22), (18, 22.2))
    window.press(".")
    window.press("return")
    assert [round(each.facing) for each in table["tank"].models] == [90, 105]


def test_it_is_deployed_facing_the_way_of_the_drag():
    table = army_table("antares", [{"name": "Tank", "profile": "tank"}], [FOE])
    assert isinstance(table.question, Deployment)
    window = ArmyWindow(table)
    assert "drag to set its facing" in window.words()
    window.drag_on_table((4, 20), (4, 30))
    assert pose(table) == (4, 20, 180)


def umpiring(**keys):
    table = army_table("warstrike", [TANK], [FOE], **keys)
    window = ArmyWindow(table)
    window.press("f10")
    window.click("umpire")
    return table, window


def test_the_umpire_turns_a_model_by_dragging_it():
    table, window = umpiring()
    window.drag_on_table((16, 20), (16, 30))
    assert pose(table) == (15, 20, 180)
    assert table.log.endswith("The umpire turns a model of Tank to face 180°")


def test_the_umpire_can_put_a_model_where_it_fits_only_when_turned():
    lane = box("building", 20, 10, 23.5, 30), box("building", 26.5, 10, 30, 30)
    table, window = umpiring(terrain=lane)
    window.click_table((15, 20))
    for _ in range(6):
        window.press(",")
    window.click_table((25, 20))
    assert pose(table) == (25, 20, 0)


def test_a_model_is_shown_turning_to_its_path_and_then_to_its_final_facing():
    table = army_table("antares", [TANK], [FOE])
    table.move("tank")
    window = ArmyWindow(table, speed=1)
    window.drag_on_table((15, 15), (5, 15))
    playback, poses = window.battle.session.playback, []
    while not isinstance(playback.event, Moved):
        window.wait(0.02)
    while isinstance(playback.event, Moved):
        model = playback.moving()["tank"].models[0]
        poses.append((round(model.at[1]), (model.facing + 180) % 360 - 180))
        window.wait(0.04)
    facings = [facing for _, facing in poses]
    assert facings == sorted(facings, reverse=True)
    assert (facings[0], facings[-1]) == pytest.approx((90, -90), abs=8)
    assert all(abs(facing) < 1 for y, facing in poses if 15 < y < 20)


@every_game_that_pauses_moves
def test_the_path_is_threatened_only_inside_an_arc(game):
    gun = unit("Gun", "gun", (20, 30), facing=90, **on_watch(game))
    _, window = moving(game, blue=gun, reactions=True)
    window.point_at((20, 20))
    assert "could react" not in window.words()
    _, window = moving(game, blue=gun | {"facing": 0}, reactions=True)
    window.point_at((20, 20))
    assert "1 could react" in window.words()


def test_the_reach_of_a_vehicle_shows_the_road_and_the_woods_that_bar_it():
    road, woods = {"points": [[0, 20], [60, 20]]}, box("woods", 12, 24, 18, 28)
    _, window = moving(map={"size": (100, 100), "roads": [road], "terrain": [woods]})
    window.point_at((25, 20))
    words = window.words()
    assert '10.0" by road, costing 6.7" of 7"' in words
    assert "Road: a unit of vehicles goes 1.5 times as far" in words
    assert "Striped: it cannot enter" in words
    window.point_at((15, 26))
    assert "no vehicles" in window.words()


def test_the_limit_of_a_short_move_is_drawn_where_it_really_is():
    board = {"size": (100, 100), "roads": [{"points": [[0, 20], [60, 20]]}]}
    tank, foe = unit("Tank", "tank", (15, 20), facing=90), unit("Foe", "plain", (80, 80))
    table = army_table("code-zero", [tank], [foe], map=board)
    table.move("tank")
    window = ArmyWindow(table)
    [limit] = (each.shape for each in window.tool.shapes() if getattr(each, "is_dashed", False))
    # The base's edge, after 7" of open ground or half as far again of road.
    assert limit.bounds[2] == pytest.approx(15 + 10.5 + 1, abs=0.1)
    assert limit.bounds[3] < 20 + 9
    assert window.words().count('Short move 7"') == 1
