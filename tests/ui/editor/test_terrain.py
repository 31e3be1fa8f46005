"""Drawing and shaping terrain, by input events alone."""

from math import dist

import pygame
import pytest
import shapely

from game.editor.handles import HandleKind, handles
from game.editor.ready_made import ready_made
from game.formats.folders import BOARDS, own_folder
from game.geometry.board import Kind
from game.scenarios.boards import load_board
from game.scenarios.generator import Style, generate
from game.ui.editor.playtest import PlaytestScreen
from tests.ui.editor.designer import Designer

HOUSE = [[10, 10], [16, 10], [16, 14], [10, 14]]


@pytest.fixture
def designer():
    designer = Designer.starting("m")
    designer.press("1")
    designer.drag_table((10.1, 9.9), (16.1, 14.2))
    designer.press("escape")
    return designer


def handle_points(designer, kind):
    found = handles(designer.session, designer.editor.viewport.camera.zoom)
    return [each.at for each in found if each.kind is kind]


def corners(designer, index=0):
    return sorted(designer.terrain[index]["points"])


def test_every_kind_is_drawn_with_one_drag():
    designer = Designer.starting("m")
    for number, kind in enumerate(Kind):
        designer.click(f"tool {kind}")
        designer.drag_table((2 + 4 * number, 5), (5 + 4 * number, 9))
    designer.press("0")
    designer.trace((0, 20), (20, 22), (48, 20))
    designer.save_as("all")
    board = load_board("all")
    assert [each.kind for each in board.terrain] == [*Kind]
    assert board.roads[0].points == ((0, 20), (20, 22), (48, 20))


CHANGES = {
    "move": (
        lambda d: d.drag_table((12, 12), (22.1, 13)),
        [[20, 11], [20, 15], [26, 11], [26, 15]],
    ),
    "nudge": (lambda d: d.press("down"), [[10, 10.5], [10, 14.5], [16, 10.5], [16, 14.5]]),
    "corner": (
        lambda d: d.drag_table((16, 14), (19, 17)),
        [[10, 10], [10, 14], [16, 10], [19, 17]],
    ),
    "new corner": (lambda d: d.drag_table((13, 10), (13, 7)), sorted([*HOUSE, [13, 7]])),
    "lost corner": (lambda d: d.drag(*[d.pixel((10, 10))] * 2, button=3), sorted(HOUSE[1:])),
    "turn": (
        lambda d: d.drag_table(handle_points(d, HandleKind.TURN)[0], (25, 12)),
        [[11, 9], [11, 15], [15, 9], [15, 15]],
    ),
    "resize": (
        lambda d: d.drag_table(
            at := max(handle_points(d, HandleKind.SIZE)), (at[0] + 2, at[1] + 1)
        ),
        [[10, 10], [10, 15], [18, 10], [18, 15]],
    ),
    "typed size": (lambda d: d.fill("Width", "12"), [[10, 10], [10, 14], [22, 10], [22, 14]]),
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_change_is_one_step_to_undo_and_redo(designer, name):
    change, expected = CHANGES[name]
    change(designer)
    assert corners(designer) == expected
    designer.press("ctrl+z")
    assert designer.terrain[0]["points"] == HOUSE
    designer.press("ctrl+y")
    assert corners(designer) == expected


def test_an_outline_may_not_be_made_to_cross_itself(designer):
    designer.drag_table((16, 14), (13, 5))
    assert designer.terrain[0]["points"] == HOUSE
    assert "crosses itself" in designer.app.notice


def test_a_corner_wins_over_the_grid_and_alt_frees_it(designer):
    designer.press("e")
    corner = designer.terrain[0]["points"][2]
    designer.press("2")
    designer.drag_table((corner[0] + 0.2, corner[1] + 0.2), (30.2, 20.2))
    assert designer.terrain[1]["points"] == [corner, [30, 20]]
    designer.drag_table((30.2, 5.2), (40.2, 5.2), "alt")
    assert designer.terrain[2]["points"][0] == pytest.approx([30.2, 5.2], abs=0.05)


def test_things_are_boxed_copied_raised_and_deleted_together(designer):
    designer.press("ctrl+d")
    designer.drag_table((5, 5), (30, 18))
    designer.press("ctrl+c")
    designer.press("ctrl+v")
    designer.click_table((17, 26))
    designer.press("page up")
    assert corners(designer, 2) == [[10, 24], [10, 28], [16, 24], [16, 28]]
    assert [each.get("height") for each in designer.terrain] == [None, None, 2, 2]
    designer.press("ctrl+a")
    designer.press("delete")
    assert designer.terrain == []


def test_making_it_fair_gives_twins_that_then_keep_in_step(designer):
    designer.press("6")
    designer.drag_table((30, 3), (36, 9))
    designer.click("tab table")
    designer.pick("make fair", "Keep the west, reflected")
    assert corners(designer, 1) == [[32, 10], [32, 14], [38, 10], [38, 14]]
    designer.press("escape")
    designer.drag_table((12, 12), (14, 20))
    designer.click("set Climbable")
    assert corners(designer, 1) == [[30, 18], [30, 22], [36, 18], [36, 22]]
    assert [each["climbable"] for each in designer.terrain] == [True, True]
    designer.press("delete")
    assert designer.terrain == []


def test_a_window_cuts_a_gap_in_a_slanting_wall():
    designer = Designer.starting("m")
    designer.press("2")
    designer.drag_table((10, 10), (30, 17))
    designer.press("4")
    designer.drag_table((16, 12.2), (19, 13.1))
    *walls, window = (shapely.LineString(each["points"]) for each in designer.terrain)
    assert sum(each.length for each in (*walls, window)) == pytest.approx(
        dist((0, 0), (20, 7)), abs=0.01
    )
    assert [wall.distance(window) < 0.005 for wall in walls] == [True, True]
    assert designer.problems == []


def test_every_ready_made_piece_can_be_turned_and_placed():
    designer = Designer.starting("m")
    for each in ready_made():
        designer.press("l")
        designer.click(each.name)
        designer.press("e")
        designer.click_table((24, 18))
        assert (len(designer.terrain), designer.problems) == (len(each.items), [])
        designer.press("ctrl+z")


def test_a_generated_table_is_played_as_a_quick_battle():
    designer = Designer.starting("m")
    designer.pick("generate", "Town")
    designer.press("f5")
    assert isinstance(designer.screen, PlaytestScreen)
    assert len(designer.game.state.board.terrain) == len(designer.terrain) > 5


def test_the_eye_shows_sight_with_no_unit_on_the_table(designer):
    def brightness():
        designer.settle()
        designer.app.surface.set_clip(None)
        designer.wait(0)
        return sum(designer.app.surface.get_at(designer.pixel((20.5, 12.5)))[:3])

    designer.hover(designer.pixel((5, 12)))
    designer.press("v")
    hidden = brightness()
    designer.drag_table((5, 12), (20, 25))
    assert brightness() > 1.5 * hidden


def test_a_dropped_photo_is_scaled_by_two_clicks_and_kept_beside_the_map(tmp_path):
    pygame.image.save(pygame.Surface((400, 200)), photo := tmp_path / "my table.png")
    designer = Designer.opening(photo)
    designer.click_table((12, 18))
    designer.click_table((36, 18))
    designer.type("91.44 cm")
    designer.press("return")
    designer.click("fit table")
    designer.save_as("traced")
    board = load_board("traced")
    assert board.size == board.picture.size == pytest.approx((72, 36), abs=0.3)
    assert board.picture.file == str(own_folder(BOARDS) / "my table.png")
    assert 'file = "my table.png"' in (own_folder(BOARDS) / "traced.toml").read_text()


def test_the_zones_keep_to_their_edges_when_the_table_is_fitted_to_a_photo(tmp_path):
    pygame.image.save(pygame.Surface((400, 200)), photo := tmp_path / "photo.png")
    designer = Designer.starting("1")
    designer.press("c")
    designer.drag_table((41, 0), (48, 36))
    designer.drop_file(photo)
    designer.click_table((12, 18))
    designer.click_table((36, 18))
    designer.type("36")
    designer.press("return")
    designer.click("fit table")
    width, height = designer.session.preview.size
    zone = shapely.Polygon(designer.data["blue"]["zone"])
    assert width > 70
    assert zone.bounds == pytest.approx((width - 7, 0, width, height), abs=0.01)
    assert "zone" not in designer.data["red"]


def test_a_generated_table_is_made_again_from_its_seed():
    designer = Designer.starting("m")
    designer.pick("generate", "Ruins")
    designer.fill("Seed", "42")
    designer.save_as("again")
    board, meant = load_board("again"), generate(Style.RUINS, (48, 36), 42)
    assert (board.name, board.terrain) == ("Ruins 42", meant.terrain)


def test_a_photo_is_lined_up_by_the_table_s_corners(tmp_path):
    pygame.image.save(pygame.Surface((400, 300)), photo := tmp_path / "photo.png")
    designer = Designer.opening(photo)
    designer.click("corner picture")
    designer.click_table((12, 9))
    designer.click_table((36, 27))
    picture = designer.session.preview.state.board.picture
    assert (*picture.at, *picture.size) == pytest.approx((-24, -18, 96, 72), abs=0.4)


def test_a_set_and_a_look_are_chosen_and_a_look_goes_with_its_kind(designer):
    designer.click_table((40, 30))
    designer.pick("set Terrain set", "Arctic")
    designer.click_table((13, 12))
    designer.pick("set Look", "Wagon")
    designer.save_as("depot")
    board = load_board("depot")
    assert (board.terrain_set, board.mat, board.terrain[0].look) == ("arctic", "snow", "wagon")
    designer.pick("set Kind", "Woods")
    assert "look" not in designer.terrain[0]
