"""Machines, hulks and logs, which are drawn by their names."""

from dataclasses import replace
from random import Random

import pygame
import pytest

from game.geometry.board import Board, Kind, Piece
from game.ui.art.terrain import paint_table
from tests.geometry.boards import near

SQUARE = ((4, 4), (9, 4), (9, 8), (4, 8))


def picture(piece):
    surface = paint_table((96, 96), Board("", (16, 16), (piece,)), (0, 0), 6)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(
    ("piece", "differs"),
    [
        (Piece(Kind.BUILDING, SQUARE, name="the north turbine"), True),
        (Piece(Kind.BUILDING, SQUARE, name="Generators 2"), True),
        (Piece(Kind.WALL, SQUARE, name="the felled pines"), True),
        (Piece(Kind.ASTEROID, SQUARE, name="the wreck"), True),
        (Piece(Kind.BUILDING, SQUARE, name="the turbine hall"), False),
        (Piece(Kind.BUILDING, SQUARE, name="the station"), False),
        (Piece(Kind.BUILDING, SQUARE, name="the pump", climbable=True), False),
        (Piece(Kind.WOODS, SQUARE, name="the pines"), False),
    ],
)
def test_the_last_word_of_a_name_can_change_a_look(piece, differs):
    assert (picture(piece) != picture(replace(piece, name=""))) is differs


@pytest.mark.parametrize(
    ("kind", "name"), [(Kind.BUILDING, "pump"), (Kind.ASTEROID, "hulk"), (Kind.BARRICADE, "logs")]
)
def test_a_named_look_suits_any_shape(kind, name):
    rng = Random(name)
    shapes = [tuple(near(rng, (8, 8), 0.01, far) for _ in range(3)) for far in (0.1, 1, 7, 30)]
    ell = ((2, 2), (12, 2), (12, 4), (4, 4), (4, 12), (2, 12))
    assert len({picture(Piece(kind, each, name=name)) for each in (*shapes, ell)}) > 3
