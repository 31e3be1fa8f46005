"""Terrain sets and looks, and the heights that can be read off them."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pygame
import pytest

from game.geometry.board import LOOKS, TRAITS, Board, Kind, Piece, Road
from game.geometry.looks import PieceLook, RoadLook, TerrainSet
from game.ui.art.terrain import paint_table
from game.ui.art.terrain.lighting import SHADOW_LENGTH
from tests.geometry.boards import near

SQUARE = ((3, 3), (8, 3), (8, 7), (3, 7))
ELL = ((2, 2), (12, 2), (12, 4), (4, 4), (4, 12), (2, 12))


def pixels(*pieces, per_inch=12, **keys):
    board = Board("", (14, 14), pieces, **keys)
    surface = paint_table((round(14 * per_inch),) * 2, board, (0, 0), per_inch)
    return pygame.surfarray.array3d(surface).astype(int)


def all_differ(pictures):
    return all((one != other).any() for one, other in combinations(pictures, 2))


def test_each_set_draws_the_same_map_in_its_own_way():
    house, sizes = Piece(Kind.BUILDING, SQUARE), {"per_inch": 6}
    assert all_differ([pixels(house, terrain_set=e, mat=e.mat, **sizes) for e in TerrainSet])


@pytest.mark.parametrize(
    ("mat", "name"), [("sand", "desert"), ("snow", "arctic"), ("space", "void")]
)
def test_a_map_with_no_set_gets_the_one_for_its_mat(mat, name):
    wood = Piece(Kind.WOODS, SQUARE)
    assert (pixels(wood, mat=mat) == pixels(wood, mat=mat, terrain_set=TerrainSet(name))).all()


@pytest.mark.parametrize("kind", [each for each in Kind if LOOKS[each]])
def test_each_look_of_a_kind_is_drawn_differently(kind):
    assert all_differ([pixels(Piece(kind, SQUARE, look=each)) for each in LOOKS[kind]])


def test_each_look_of_a_road_is_drawn_differently():
    assert all_differ([pixels(roads=(Road(((0, 5), (14, 8)), 3, e),)) for e in RoadLook])


def test_a_name_changes_no_look_but_that_of_a_solid_wall_from_before_there_were_looks():
    house = Piece(Kind.BUILDING, SQUARE)
    assert (pixels(replace(house, name="the north turbine")) == pixels(house)).all()
    wall = pixels(replace(house, look=PieceLook.WALL))
    assert (pixels(replace(house, name="the town wall")) == wall).all()


@pytest.mark.parametrize("kind", Kind)
def test_every_look_suits_any_shape_in_any_set_at_any_zoom(kind):
    rng = Random(kind)
    for look in LOOKS[kind] or [None]:
        shapes = [tuple(near(rng, (7, 7), 0.01, far) for _ in range(3)) for far in (0.1, 1, 7, 30)]
        pieces = [
            Piece(kind, each, rng.choice((0.3, 1, 2, 100)), rng.random() < 0.3, look=look)
            for each in (*shapes, ELL)
        ]
        world = rng.choice([*TerrainSet])
        keys = {"terrain_set": world, "mat": world.mat, "per_inch": rng.choice((1, 5, 13))}
        assert (pixels(*pieces, **keys) != pixels(**keys)).any()


@pytest.mark.parametrize("height", [1, 2, 3])
@pytest.mark.parametrize("kind", [Kind.BUILDING, Kind.HILL, Kind.WALL, Kind.WOODS])
def test_g5_a_shadow_is_as_long_as_its_piece_is_high(kind, height):
    points = SQUARE if TRAITS[kind].is_area else SQUARE[1:3]
    light = pixels(Piece(kind, points, height), mat="snow").sum(2) / pixels(mat="snow").sum(2)
    reach = (np.flatnonzero(light[:, 7 * 12 - 4] < 0.8).max() + 1) / 12 - 8
    assert reach == pytest.approx(height * SHADOW_LENGTH, abs=0.25)


def test_a_shadow_is_shorter_on_a_hill_that_it_falls_on():
    tower, hill = (
        Piece(Kind.BUILDING, SQUARE, 3),
        Piece(Kind.HILL, ((-5, -5), (19, -5), (19, 19), (-5, 19)), 2),
    )
    light = pixels(hill, tower, mat="snow").sum(2) / pixels(hill, mat="snow").sum(2)
    reach = (np.flatnonzero(light[:, 7 * 12 - 4] < 0.8).max() + 1) / 12 - 8
    assert reach == pytest.approx(SHADOW_LENGTH, abs=0.25)


@pytest.mark.parametrize("world", TerrainSet)
def test_g8_only_a_building_that_can_be_climbed_has_yellow_ladders(world):
    def has_ladder(piece):
        red, green, blue = pixels(piece, per_inch=20, terrain_set=world)[100:120, 57:59].T
        return ((red > 150) & (green > 120) & (blue < red - 70)).any()

    house = Piece(Kind.BUILDING, SQUARE)
    assert has_ladder(replace(house, climbable=True))
    assert not has_ladder(house)


def test_a_part_of_the_table_is_painted_as_it_is_in_the_whole():
    pieces = (Piece(Kind.WOODS, SQUARE), Piece(Kind.BUILDING, ELL, 2))
    part = paint_table((72, 72), Board("", (14, 14), pieces), (5, 4), 12)
    errors = abs(pixels(*pieces)[60:132, 48:120] - pygame.surfarray.array3d(part)).max(axis=2)
    assert (errors > 30).mean() < 0.01
