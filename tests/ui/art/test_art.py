"""Sprites and roofs."""

from itertools import product

import pygame
import pytest

from game.engine.display import Token, Tone
from game.engine.sides import Side
from game.geometry.footprints import Footprint
from game.ui.art import miniatures
from game.ui.art.badges import badge
from game.ui.art.bases import BaseLook, base
from game.ui.art.figures import paints
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.picture_cache import picture_cache
from game.ui.board.unit_label import draw_token
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

RED = Livery(Side.RED, colour=(0, 0, 0))
LOOKS = (
    Look(RED, "rifle"),
    Look(RED, "escort", figure="escort"),
    Look(RED, "rifle", Footprint(2, 4), "tank", has_front=True),
)


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_the_sides_and_the_tones_differ_without_colour(monkeypatch):
    monkeypatch.setattr(miniatures, "side_colour", lambda _: theme.DIM)
    monkeypatch.setattr(paints, "_GLOWS", dict.fromkeys(Side, theme.DIM))
    for look in LOOKS:
        sides = [look._replace(livery=RED._replace(side=side)) for side in Side]
        assert len({pixels(base(BaseLook.of(each, 0, theme.DIM), 30)) for each in sides}) == 2
        assert len({pixels(miniatures.remains.__wrapped__(each, 0, 30)) for each in sides}) == 2
    assert len({pixels(badge(side, "A", theme.DIM, 16)) for side in Side}) == 2
    monkeypatch.setattr(theme, "TONES", dict.fromkeys(Tone, theme.TEXT))
    tokens = set()
    for tone in Tone:
        gui = Gui(pygame.Surface((20, 20), depth=32), 1)
        draw_token(gui, Token("check", "", tone=tone), 1, 10)
        tokens.add(pixels(gui.surface))
    assert len(tokens) == len(Tone)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("look", LOOKS)
def test_a_piece_has_clear_corners_at_every_size(side, look):
    for size in range(24, 130, 9 if look.footprint.is_oblong else 1):
        sided = look._replace(livery=Livery(side))
        for picture in (miniatures.remains(sided, 0, size), miniatures.miniature(sided, size)):
            corners = product((0, picture.width - 1), (0, picture.height - 1))
            assert [picture.get_at(each).a for each in corners] == [0] * 4, size


def test_large_pictures_push_out_the_least_recently_used():
    square = picture_cache(lambda side: pygame.Surface((side, side), depth=8))
    first, second = square(2500), square(2501)
    assert square(2500) is first
    square(2502)
    assert square(2500) is first
    assert square(2501) is not second
