"""Labels, effects and terrain."""

from functools import cache
from itertools import combinations, pairwise, product
from random import Random

import pygame
import pytest
import shapely
from pygame import FRect

from game.bots.ladder import BOTS
from game.engine import events
from game.engine.display import Token, Tone
from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from game.ui.art import roofs, sprites
from game.ui.board import effects, labels
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.board.ground_caption import describe_ground
from game.ui.board.label_placement import LabelRequest, box_of, place_labels
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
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


def test_a_dozen_ships_in_a_knot_all_keep_their_names():
    ships = [FRect(400 + 26 * (n % 4), 250 + 26 * (n // 4), 36, 36) for n in range(12)]
    wanted = tuple(LabelRequest((box_of(ship),), (70, 19)) for ship in ships)
    rects = [placed.rect for placed in place_labels(wanted, 18, (), (), box_of(VIEW))]
    assert [rect.width for rect in rects] == [70] * 12
    assert all(rect.collidelist(ships) < 0 for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


def test_a_label_keeps_off_a_line_where_it_can():
    velocity = ((118, 118), (118, 300))
    (placed,) = place_labels(
        (LabelRequest(((100, 100, 36, 36),), (70,)),), 18, (), (velocity,), (*VIEW,)
    )
    assert not placed.rect.clipline(velocity)


@pytest.mark.parametrize("name", BATTLES)
@pytest.mark.parametrize("kind", [events.Fired, events.Rolled, events.Casualties])
def test_shots_dice_and_casualties_move_and_a_frame_is_always_the_same(name, kind):
    ruleset, happenings = played(name)
    event, state = next(each for each in reversed(happenings) if type(each.event) is kind)

    def frame(progress):
        scene = scene_of(ruleset, state)
        effects.draw_event(scene, event, progress)
        return pixels(scene.gui.surface)

    frames = [frame(progress) for progress in (0, 0.15, 0.25, 0.6, 1)]
    assert all(one != following for one, following in pairwise(frames[:4]))
    assert frame(0.25) == frames[2]


def test_the_sides_and_the_tones_differ_without_colour(monkeypatch):
    monkeypatch.setattr(sprites, "side_colour", lambda _: theme.DIM)
    for draw, role, last in (
        (sprites.base, "rifle", False),
        (sprites.ship, "escort", 0),
        (sprites.remains, "rifle", 0),
    ):
        assert len({pixels(draw.__wrapped__(side, role, 30, last)) for side in Side}) == 2
    monkeypatch.setattr(theme, "TONES", dict.fromkeys(Tone, theme.TEXT))
    tokens = set()
    for tone in Tone:
        gui = Gui(pygame.Surface((20, 20), depth=32), 1)
        labels.draw_token(gui, Token("check", "", tone=tone), 1, 10)
        tokens.add(pixels(gui.surface))
    assert len(tokens) == len(Tone)


@pytest.mark.parametrize("left", [0, 30.5, 41.25])
def test_a_square_roof_has_four_equal_slopes_that_face_outwards(left):
    square = shapely.box(left, 11, left + 4, 15)
    slopes = roofs._slopes(square)
    assert [slope.area for slope, _ in slopes] == pytest.approx([4] * 4, abs=0.1)
    for slope, (x, y) in slopes:
        assert slope.centroid.coords[0] == pytest.approx(
            (left + 2 + x * 4 / 3, 13 + y * 4 / 3), 0.05
        )


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("role", ["rifle", "escort"])
def test_a_piece_has_clear_corners_at_every_size(side, role):
    for size in range(24, 130):
        standing = sprites.ship if role in sprites.SHIPS else sprites.base
        for picture in (sprites.remains(side, role, size, 30), standing(side, role, size, 0)):
            corners = product((0, picture.width - 1), repeat=2)
            assert [picture.get_at(each).a for each in corners] == [0] * 4, size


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
