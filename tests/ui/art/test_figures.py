"""Figures differ by role, style and state, point where they face, and are lit from one side."""

import numpy as np
import pygame
import pytest

from game.engine.display import Posture
from game.engine.sides import Side
from game.engine.styles import ArmyStyle
from game.formats.assets import icon_names
from game.geometry.footprints import Footprint, angle_between, bearing
from game.ui.art import miniatures
from game.ui.art.liveries import Livery
from game.ui.art.looks import FOOT_ICONS, GROUND_ICONS, MOUNTS, SHIP_ICONS, VEHICLES, Look, Pose

RED = Livery(Side.RED)
RIFLEMAN = Look(RED, "rifle")
TANK = Look(RED, "tank", Footprint(2, 3), "tank", has_front=True, has_turret=True)
CRUISER = Look(RED, "cruiser", figure="cruiser")
FAR, MIDDLE, NEAR = 13, 30, 60


def look_of(icon, livery=RED):
    if icon in (*MOUNTS, *VEHICLES):
        return TANK._replace(livery=livery, icon=icon, figure=icon)
    return Look(livery, icon, figure=icon if icon in (*SHIP_ICONS, "drone", "beast") else "soldier")


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


def solid(picture):
    """The places of its opaque pixels, from its middle."""
    return (
        np.argwhere(pygame.surfarray.array_alpha(picture) > 230) - np.subtract(picture.size, 1) / 2
    )


def test_every_role_can_be_named_in_a_file():
    assert {*GROUND_ICONS, *SHIP_ICONS} <= icon_names()


@pytest.mark.parametrize("width", [FAR, NEAR])
def test_every_role_has_its_own_figure(width):
    icons = *GROUND_ICONS, *SHIP_ICONS
    assert len({pixels(miniatures.figure(look_of(i), Pose(), width)) for i in icons}) == len(icons)


@pytest.mark.parametrize("look", [RIFLEMAN, CRUISER])
def test_every_style_has_its_own_silhouette(look):
    dressed = (look._replace(livery=RED._replace(style=style)) for style in ArmyStyle)
    outlines = {solid(miniatures.figure(each, Pose(), NEAR)).tobytes() for each in dressed}
    assert len(outlines) == len(ArmyStyle)


@pytest.mark.parametrize("style", ArmyStyle)
def test_no_figure_is_cut_off_by_the_edge_of_its_picture(style):
    poses = Pose(is_aiming=True, stride=1), Pose(90, posture=Posture.PRONE)
    for icon in (*GROUND_ICONS, *SHIP_ICONS):
        for pose in poses[: 1 + (icon in FOOT_ICONS)]:
            picture = miniatures.figure(look_of(icon, RED._replace(style=style)), pose, MIDDLE)
            assert picture.get_rect().inflate(-2, -2).contains(picture.get_bounding_rect(100)), icon


@pytest.mark.parametrize("facing", [0, 70, 180, 250])
@pytest.mark.parametrize("width", [FAR, NEAR])
def test_a_rifle_points_the_way_that_its_soldier_faces(facing, width):
    places = solid(miniatures.figure(RIFLEMAN, Pose(facing, is_aiming=True), width))
    assert angle_between(bearing((0, 0), max(places, key=np.linalg.norm)), facing) < 20


def test_a_turret_turns_on_a_hull_that_does_not():
    ahead, abeam = (solid(miniatures.figure(TANK, Pose(0, turn), NEAR)) for turn in (0, 90))
    assert abeam[:, 0].max() > ahead[:, 0].max() + NEAR / 4
    assert abeam[:, 1].max() == ahead[:, 1].max()


@pytest.mark.parametrize("facing", [0, 90, 180, 270])
def test_the_shadow_falls_to_the_south_east_however_it_faces(facing):
    picture = miniatures.figure(RIFLEMAN, Pose(facing), NEAR)
    opacity = pygame.surfarray.array_alpha(picture)
    shadow = np.argwhere((opacity > 20) & (opacity < 140)) - np.subtract(picture.size, 1) / 2
    assert all(shadow.mean(axis=0) > solid(picture).mean(axis=0) + 2)


@pytest.mark.parametrize("width", [FAR, NEAR])
def test_posture_wounds_and_rank_show_on_a_soldier(width):
    poses = *(Pose(posture=each) for each in Posture), Pose(variant=1), Pose(damage=1)
    pictures = [miniatures.figure(RIFLEMAN, pose, width) for pose in poses]
    pictures.append(miniatures.figure(RIFLEMAN._replace(is_leader=True), Pose(), width))
    assert len({*map(pixels, pictures)}) == len(pictures)


@pytest.mark.parametrize("look", [TANK, CRUISER])
def test_each_third_of_a_hulls_damage_shows(look):
    assert len({pixels(miniatures.figure(look, Pose(damage=n), NEAR)) for n in range(4)}) == 4


@pytest.mark.parametrize("width", [1, 2, 5])
def test_any_model_can_be_drawn_however_small(width):
    for icon in (*GROUND_ICONS, *SHIP_ICONS):
        look = look_of(icon)
        pictures = miniatures.miniature(look, width), miniatures.remains(look, 0, width)
        assert all(each.width >= width for each in (*pictures, miniatures.wreck(look, width, 0)))
