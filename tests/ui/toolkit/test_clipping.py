"""Leaving out what is beyond the picture changes no pixel in it."""

from cmath import rect
from math import tau
from random import Random

import numpy as np
import pygame
import pytest

from game.ui.art.polygon_fill import fill_outline
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import WHITE


def pixels(surface):
    return pygame.surfarray.array_red(surface).astype(int)


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_is_filled_as_pygame_fills_it(seed):
    random = Random(seed)
    middle = complex(random.uniform(-50, 150), random.uniform(-150, 200))
    star = [middle + rect(random.uniform(40, 160), tau * n / 80) for n in range(80)]
    corners = np.array([(each.real, each.imag) for each in star])
    ours, theirs = (pygame.Surface((100, 40), depth=32) for _ in range(2))
    fill_outline(ours, corners, WHITE)
    pygame.draw.polygon(theirs, WHITE, corners.tolist())
    assert np.array_equal(pixels(ours), pixels(theirs))


@pytest.mark.parametrize("seed", range(10))
def test_dashes_keep_their_places_when_their_ends_are_out_of_view(seed):
    random, part = Random(seed), pygame.Rect(150, 150, 100, 100)
    way = rect(120, random.uniform(0, tau))
    ends = [(133 + sign * way.real, 133 + sign * way.imag) for sign in (1, -1)]
    whole, clipped = (pygame.Surface((400, 400), depth=32) for _ in range(2))
    clipped.set_clip(part)
    for surface in (whole, clipped):
        Canvas(surface, 1.5).dashes(ends, WHITE)
    inner = part.inflate(-30, -30)
    assert pixels(whole.subsurface(inner)).any()
    assert np.array_equal(pixels(whole.subsurface(inner)), pixels(clipped.subsurface(inner)))
