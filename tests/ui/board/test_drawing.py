"""Labels, animations, captions and the backdrop."""

from functools import cache
from itertools import combinations
from random import Random

import pygame
import pytest
import shapely
from pygame import FRect

from game.bots.ladder import BOTS
from game.scenarios.loading import load_scenario
from game.ui.board import labels
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.board.ground_caption import describe_ground
from game.ui.board.label_placement import LabelRequest, box_of, place_labels
from game.ui.board.scene import Scene
from game.ui.toolkit.controls import Gui

BATTLES = ("crossroads-patrol", "relay-raid", "picket-duel", "abbey-ford")
VIEW = FRect(0, 0, 900, 580)


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


@cache
def played(name):
    """Its ruleset, and what happened until a model fell."""
    game, random, happenings = load_scenario(name).begin(1), Random(1), []
    while not any(getattr(each.event, "fallen", ()) for each in happenings):
        happenings += game.answer(
            BOTS["veteran"].choose(game.observe(game.question.side), random).answer
        )
    return game.ruleset, happenings


def scene_of(ruleset, state):
    camera = Camera(state.board.size)
    camera.set_viewport(VIEW)
    return Scene(Gui(pygame.Surface(VIEW.size, depth=32), 1), camera, ruleset, state)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("name", BATTLES)
def test_every_unit_has_a_label_that_covers_no_model_and_no_label(name):
    ruleset, happenings = played(name)
    for _, state in happenings[::5]:
        scene, units = scene_of(ruleset, state), state.on_table()
        labels.draw_labels(scene, {}, [unit.id for unit in units], ())
        models = scene.footprints(units)
        assert len(scene.occupied) == len(units)
        assert all(rect.collidelist(models) < 0 and VIEW.contains(rect) for rect in scene.occupied)
        assert not any(one.colliderect(other) for one, other in combinations(scene.occupied, 2))


def test_a_dozen_ships_in_a_knot_all_keep_a_label_and_the_first_their_names():
    ships = [FRect(400 + 26 * (n % 4), 250 + 26 * (n // 4), 36, 36) for n in range(12)]
    wanted = tuple(LabelRequest((box_of(ship),), (70, 19)) for ship in ships)
    rects = [placed.rect for placed in place_labels(wanted, 18, (), (), box_of(VIEW))]
    widths = [rect.width for rect in rects]
    assert widths[:5] == [70] * 5
    assert widths[5] == 19  # It is in the middle, where a name would be far from it.
    assert all(rect.collidelist(ships) < 0 for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


def test_a_label_keeps_off_a_line_where_it_can():
    velocity = ((118, 118), (118, 300))
    (placed,) = place_labels(
        (LabelRequest(((100, 100, 36, 36),), (70,)),), 18, (), (velocity,), (*VIEW,)
    )
    assert not placed.rect.clipline(velocity)


def test_pointing_at_a_goal_says_whose_it_is():
    state = load_scenario("abbey-ford").state
    goal = next(each for each in state.mission.forces.red.goals if each.zone)
    inside = shapely.Polygon(goal.zone).centroid.coords[0]
    assert describe_ground(state, inside).startswith("Red's goal: ")


def test_after_a_zoom_the_table_is_soon_as_sharp_as_if_it_had_opened_there():
    scene = scene_of(None, load_scenario("picket-duel").state)
    gui, camera, board = scene.gui, scene.camera, scene.state.board
    backdrop = Backdrop(board)
    backdrop.draw(gui, camera, VIEW)
    camera.zoom_at((300, 200), 3)
    backdrop.draw(gui, camera, VIEW)
    blurred = pixels(gui.surface)
    while backdrop.update(0.2):
        backdrop.draw(gui, camera, VIEW)
    sharp = pixels(gui.surface)
    Backdrop(board).draw(gui, camera, VIEW)
    assert blurred != sharp == pixels(gui.surface)
