"""Sprites and roofs."""

from itertools import product

import pygame
import pytest
import shapely

from game.engine.display import Token, Tone
from game.engine.sides import Side
from game.ui.art import roofs, sprites
from game.ui.board import labels
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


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
