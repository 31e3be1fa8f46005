"""Night, fog, hidden units and markers, as a still table shows them."""

from threading import Event

import pygame
import pytest
import shapely

from game.engine.sides import Side
from game.geometry.plane import Base
from game.ui.board.darkness import _FOG, Darkness, Shade
from game.ui.board.instruments import probe
from game.ui.board.layers import Placing
from game.ui.board.scene import Scene
from game.ui.toolkit.background import BackgroundTask, wait_for_workers
from game.ui.toolkit.canvas import Canvas
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.ui.dark_table import HOUSE, brightness, picture, rest, squad_table, watching

BEHIND_THE_HOUSE, IN_THE_OPEN, FAR_AWAY = (20, 8), (12, 18), (34, 22)


def scene_of(player, side):
    game = player.game
    state = game.observe(side).state
    return Scene(player.app.gui, player.battle.table.camera, game.ruleset, state, side)


def test_f4_only_unseen_ground_is_dimmed():
    plain, foggy = (watching(squad_table(rules=each)) for each in ({}, {"fog": True}))
    assert brightness(foggy, BEHIND_THE_HOUSE) < 0.75 * brightness(plain, BEHIND_THE_HOUSE)
    assert brightness(foggy, FAR_AWAY) == brightness(plain, FAR_AWAY)


def test_f1_the_table_is_dark_beyond_the_limit_and_known_units_are_not():
    day, night = (watching(squad_table(rules=each)) for each in ({}, {"sight_range": 14}))
    near, hidden, far = (
        brightness(night, at) / brightness(day, at) for at in (IN_THE_OPEN, (19, 8), FAR_AWAY)
    )
    assert far < 0.55 < hidden < near
    birch = night.game.state.unit("birch").centre
    assert brightness(night, birch) == brightness(day, birch)


def test_a_finished_game_has_no_fog():
    foggy = watching(squad_table(rules={"fog": True}))
    dimmed = brightness(foggy, BEHIND_THE_HOUSE)
    for control in ("menu", "concede red", "confirm"):
        foggy.click(control)
    foggy.wait()
    foggy.press("escape")
    rest(foggy)
    assert brightness(foggy, BEHIND_THE_HOUSE) > dimmed / 0.75


def test_a_side_is_never_shown_the_light_that_was_worked_out_for_the_other():
    player = watching(squad_table(rules={"fog": True}))
    darkness, red, blue = Darkness(), scene_of(player, Side.RED), scene_of(player, Side.BLUE)
    darkness.shapes(red)
    wait_for_workers()
    darkness.shapes(red)
    assert shapely.contains_xy(red.lit, 6, 8)
    release = Event()
    BackgroundTask(release.wait)()  # The worker is busy, so Blue's sight is not ready.
    darkness.shapes(blue)
    release.set()
    assert blue.lit.is_empty


@pytest.mark.parametrize("rules", [{"fog": True}, {"sight_range": 14}])
def test_the_picture_does_not_depend_on_where_an_unknown_enemy_is(rules):
    tables = [squad_table(birch=at, hidden=True, rules=rules) for at in ((30, 8), (36, 3))]
    players = [*map(watching, tables)]
    for player in players:
        for key in "vxr":
            player.press(key)
        player.hover(player.pixel((30, 8)))
        rest(player)
    assert picture(players[0]) == picture(players[1])


def test_f1_the_probe_and_the_pointer_give_the_limit(drawn):
    player = watching(squad_table(rules={"sight_range": 18}))
    table, eye = player.game.state.table, Base((2, 22), 0.5)
    beyond = probe(table, eye, Base((21.01, 22), 0.5), 1)
    assert beyond.words == 'Not seen at 18.1": beyond the 18" that can be seen (F1)'
    assert beyond.stop == (20.5, 22)
    assert probe(table, eye, Base((21, 22), 0.5), 1).words == 'Seen at 18.0", in the open'
    player.hover(player.pixel(FAR_AWAY))
    assert 'Dark: beyond the 18" that can be seen (F1)' in drawn


def test_f1_the_probe_measures_sensors_between_centres():
    state = DeltaVectorTable(
        [ship("Ash", "escort", 5, 5)], [ship("Birch", "escort", 40, 5)], rules={"sight_range": 18}
    ).state
    words = [probe(state.table, Base((5, 5), 0.5), Base((x, 5), 0.5), 1).words for x in (23, 23.5)]
    assert words[0].startswith('Seen at 18.0"')
    assert words[1].startswith('Not seen at 18.5"')


@pytest.mark.parametrize(("terrain", "inches"), [([], 18), ([box("woods", 28, 6, 32, 10)], 6)])
def test_f3_a_hidden_unit_looks_it_and_shows_its_spotting_range(terrain, inches, drawn):
    tables = [squad_table(hidden=each, terrain=[HOUSE, *terrain]) for each in (False, True)]
    plain, hidden = (watching(each, Side.BLUE) for each in tables)
    assert brightness(hidden, (30, 8)) < brightness(plain, (30, 8))
    hidden.click_table((30, 8))
    assert f'Spotted within {inches}"' in drawn
    assert [each.icon for each in scene_of(hidden, Side.BLUE).markings.tokens["birch"]] == [
        "hidden"
    ]


@pytest.mark.parametrize(
    ("objective", "keys", "is_in_doubt"),
    [
        ((8, 10), {}, False),
        ((8, 10), {"hidden": True}, True),
        ((8, 10), {"rules": {"fog": True}}, False),
        (
            (11, 3),
            {"rules": {"fog": True}, "ash": (9, 5), "terrain": [HOUSE, box("woods", 10, 1, 12, 5)]},
            True,
        ),
    ],
)
def test_an_objective_is_in_doubt_if_an_unknown_enemy_could_be_at_it(
    objective, keys, is_in_doubt, drawn
):
    player = watching(squad_table(objectives=[{"name": "the well", "at": objective}], **keys))
    drawn.clear()
    player.wait(0)
    assert ("?" in drawn) is is_in_doubt


def test_lit_ground_that_is_only_a_point_is_drawn_dark():
    canvas, placing = Canvas(pygame.Surface((40, 40)), 1), Placing(pygame.Rect(0, 0, 400, 400), 10)
    canvas.surface.fill("white")
    Shade(shapely.Point(1, 1), _FOG).paint(canvas, placing)
    assert canvas.surface.get_at((20, 20)).r < 200
