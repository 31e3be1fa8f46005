"""Bridges, doors and what is left of a piece, and a picture that follows a change (M3)."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pygame
import pytest

from game.geometry.board import Board, DoorState, Kind, Picture, Piece
from game.ui.art.terrain import paint_table
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.toolkit.canvas import Canvas
from tests.geometry.boards import area, line, near

RIVER, BRIDGE, DOOR = (
    area("water", 6, 0, 10, 16),
    area("bridge", 5, 2, 11, 6),
    line("door", (12, 12), (14, 12)),
)
BOARD = Board("", (16, 16), (RIVER, BRIDGE, DOOR))


def pixels(board):
    return pygame.surfarray.array3d(paint_table((192, 192), board, (0, 0), 12)).astype(int)


def is_blue(picture, x, y):
    red, _, blue = picture[x * 12, y * 12]
    return blue > red + 15


def test_m3_an_absent_piece_is_not_drawn():
    absent = replace(BOARD, terrain=(RIVER, *(replace(e, absent=True) for e in (BRIDGE, DOOR))))
    assert (pixels(absent) == pixels(replace(BOARD, terrain=(RIVER,)))).all()


def test_m3_a_bridge_hides_the_water_until_it_falls_and_leaves_stumps():
    whole, fallen = pixels(BOARD), pixels(BOARD.with_pieces([1], absent=True))
    assert not any(is_blue(whole, x, 4) for x in (7, 8, 9))
    assert sum(is_blue(fallen, x, y) for x in (7, 8, 9) for y in (3, 4, 5)) > 4
    assert (fallen[61:63, 36:60] == whole[61:63, 36:60]).all()


@pytest.mark.parametrize("has_picture", [False, True])
def test_m3_the_states_of_a_door_differ_without_colour(has_picture, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), file := tmp_path / "map.png")
    board = replace(BOARD, picture=Picture(str(file), (0, 0), (16, 16)) if has_picture else None)
    boards = [board.with_pieces([2], state=each) for each in DoorState]
    greys = [pixels(each).mean(axis=2) for each in (*boards, board.with_pieces([2], absent=True))]
    assert all((abs(one - other) > 30).sum() > 20 for one, other in combinations(greys, 2))


@pytest.mark.parametrize("mat", ["grass", "sand", "paving", "snow", "space"])
def test_any_piece_of_any_shape_can_be_bridged_and_removed(mat):
    rng = Random(mat)
    kinds = [*Kind, Kind.BRIDGE, Kind.BRIDGE, Kind.WATER]
    pieces = [Piece(kind, tuple(near(rng, (8, 8), 0.2, 7) for _ in range(3))) for kind in kinds]
    board = Board("", (16, 16), tuple(pieces), mat)
    removed = board.with_pieces(rng.sample(range(len(kinds)), 9), absent=True)
    assert (pixels(board) != pixels(removed)).any()


def test_m3_the_backdrop_follows_a_change_in_the_same_frame_and_back_again():
    canvas, camera = Canvas(pygame.Surface((400, 400), depth=32), 1), Camera(BOARD.size)
    camera.set_viewport(area_shown := pygame.FRect(0, 0, 400, 400))

    def shown(backdrop, board):
        backdrop.show(board)
        backdrop.draw(canvas, camera, area_shown)
        return pygame.surfarray.array3d(canvas.surface).astype(int)

    backdrop, fallen = Backdrop(BOARD), BOARD.with_pieces([1], absent=True)
    before = shown(backdrop, BOARD)
    for board in (fallen, BOARD):
        errors = np.abs(shown(backdrop, board) - shown(Backdrop(board), board)).max(axis=2)
        assert (errors > 40).mean() < 0.002
    assert (np.abs(before - shown(backdrop, fallen)).max(axis=2) > 40).mean() > 0.02
