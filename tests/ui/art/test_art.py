"""Sprites and roofs."""

from itertools import product

import pygame
import pytest

from game.engine.display import Token, Tone
from game.engine.sides import Side
from game.geometry.footprints import Footprint
from game.ui.art import looks, miniatures
from game.ui.art.looks import Look
from game.ui.art.picture_cache import picture_cache
from game.ui.board import labels
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

LOOKS = (
    Look(Side.RED, "rifle"),
    Look(Side.RED, "escort", figure="escort"),
    Look(Side.RED, "rifle", Footprint(2, 4), (0, 0, 0), "tank", has_front=True),
)


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_the_sides_and_the_tones_differ_without_colour(monkeypatch):
    for module in (looks, miniatures):
        monkeypatch.setattr(module, "side_colour", lambda _: theme.DIM)
    for look in LOOKS:
        sides = (miniatures.miniature.__wrapped__(look._replace(side=side), 30, 0) for side in Side)
        assert len({*map(pixels, sides)}) == 2
    assert len({pixels(miniatures.remains.__wrapped__(side, False, 30, 0)) for side in Side}) == 2
    monkeypatch.setattr(theme, "TONES", dict.fromkeys(Tone, theme.TEXT))
    tokens = set()
    for tone in Tone:
        gui = Gui(pygame.Surface((20, 20), depth=32), 1)
        labels.draw_token(gui, Token("check", "", tone=tone), 1, 10)
        tokens.add(pixels(gui.surface))
    assert len(tokens) == len(Tone)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("look", LOOKS)
def test_a_piece_has_clear_corners_at_every_size(side, look):
    for size in range(24, 130, 9 if look.footprint.is_oblong else 1):
        standing = miniatures.miniature(look._replace(side=side), size)
        for picture in (miniatures.remains(side, look.is_ship, size, 30), standing):
            corners = product((0, picture.width - 1), repeat=2)
            assert [picture.get_at(each).a for each in corners] == [0] * 4, size


def test_large_pictures_push_out_the_least_recently_used():
    square = picture_cache(lambda side: pygame.Surface((side, side), depth=8))
    first, second = square(2500), square(2501)
    assert square(2500) is first
    square(2502)
    assert square(2500) is first
    assert square(2501) is not second
