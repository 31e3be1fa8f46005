"""Nothing that is written on the table hides what a player needs to see."""

from cmath import rect as polar
from math import dist, tau

import pygame
import pytest
import shapely

from game.engine.records import evolve
from game.games import rulesets
from game.geometry.joining import shape_of
from game.geometry.plane import offset, shifted
from game.rules.placing import placed
from game.scenarios.loading import load_scenario
from game.ui.board import labels
from game.ui.board.camera import Camera
from game.ui.board.objectives import draw_objectives
from game.ui.board.scene import Scene
from game.ui.board.tasks import draw_task_markers, name_tasks
from game.ui.toolkit.controls import Gui
from game.ui.training.tutorial import TutorialScreen
from tests.game_driver import GameDriver, column_of, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.ui.army_table import army_table
from tests.ui.street_ambush import street
from tests.ui.training.pupil import Pupil
from tests.ui.window_driver import WindowDriver

FOE = unit("Foe", "plain", (25, 42))


class LastFrame:
    """The last frame of the table: its scene, the rectangles of its texts, and its other marks."""

    def __init__(self, monkeypatch):
        self.scene, self.texts, self.marks = None, [], []
        draw_labels = labels.draw_labels

        def recorded(scene, *arguments):
            before = len(scene.occupied)
            draw_labels(scene, *arguments)
            self.scene, self.texts = scene, scene.occupied[before:]
            self.marks = scene.occupied[:before]

        monkeypatch.setattr(labels, "draw_labels", recorded)

    @property
    def bases(self):
        return self.scene.footprints(self.scene.state.on_table())


@pytest.fixture
def frame(monkeypatch):
    return LastFrame(monkeypatch)


@pytest.mark.parametrize("game", rulesets())
def test_a_tutorials_words_cover_no_base_ghost_or_mark(game, frame):
    pupil, flags = Pupil(game), 0
    while isinstance(pupil.screen, TutorialScreen):
        if (cue := pupil.screen.cue) and cue.at:
            pupil.hover(pupil.pixel(cue.at))
            pupil.settle()
            *marks, flag = frame.marks
            assert flag.inflate(-8, -8).collidelist([*frame.bases, *marks]) < 0
            flags += 1
        hidden = [*frame.bases, *frame.marks]
        assert [each for each in frame.texts if each.collidelist(hidden) >= 0] == []
        pupil.follow_the_mark()
    assert flags >= 2


def test_no_label_lies_across_an_arrow_or_a_line_of_fire(frame):
    table = DeltaVectorTable(
        [ship("Spark", "escort", 14, 30, velocity=(3, 0))],
        [ship("Kestrel", "escort", 24, 26, velocity=(0, 4))],
    ).activate("spark")
    player = WindowDriver(table.game)
    for way in range(8):
        end = polar(3, way * tau / 8)
        player.tool.draft.steer((17 + end.real, 30 + end.imag))
        player.click_table((24, 26))
        assert len(frame.scene.lines) >= 3
        assert not any(each.clipline(line) for each in frame.texts for line in frame.scene.lines)


def firing_lines():
    red, blue = (
        [unit(f"{name} {n}", "troopers", *column_of(3, x, 14 + 4 * n)) for n in range(4)]
        for name, x in (("Left Company", 16), ("Right Company", 30))
    )
    return GameDriver("antares", red, blue).game


def test_labels_keep_behind_the_firing_lines(frame):
    WindowDriver(firing_lines()).wait(0)
    left, right = (x for x, _ in frame.scene.on_screen([(17, 0), (29, 0)]))
    assert len(frame.scene.labels) == 8
    assert all(each.right < left or each.left > right for each in frame.scene.labels.values())


def test_close_up_a_tank_in_the_open_has_its_name(frame):
    player = WindowDriver(
        army_table(
            "antares", [unit("Anvil", "tank", (19, 26))], [unit("Foe", "tank", (29, 27))]
        ).game
    )
    player.battle.table.camera.frame([(14, 18), (30, 28)])
    player.wait(0)
    assert frame.scene.labels["anvil"].width > 3 * frame.scene.labels["anvil"].height


def test_in_mid_zoom_labels_ride_with_their_units_and_then_find_new_places(frame, monkeypatch):
    player = WindowDriver(firing_lines())
    player.app.surface.set_clip((400, 300, 1, 1))  # The table must be painted to be stretched.
    player.wait(1)
    before, searches, place = frame.scene.labels, [], labels.place_labels
    monkeypatch.setattr(labels, "place_labels", lambda *a: searches.append(a) or place(*a))
    player.press("=")
    assert not searches
    for key, rect in frame.scene.labels.items():
        models = frame.scene.footprints(frame.scene.on_table(key))
        assert rect.size == before[key].size
        assert rect != before[key]
        assert rect.inflate(40, 40).collidelist(models) >= 0
    player.wait(1)
    assert searches


def test_end_fills_the_view_with_the_units_and_home_shows_the_whole_table(frame):
    player = WindowDriver(firing_lines())
    camera = player.battle.table.camera
    player.wait(0)
    whole = camera.zoom
    player.press("end")
    assert camera.zoom > 1.5 * whole
    assert all(map(camera.viewport.contains, frame.bases))
    player.press("home")
    assert camera.zoom == whole


def test_the_rings_of_a_unit_that_the_window_selected_wait_to_be_pointed_at(frame):
    player = WindowDriver(army_table("warstrike", [unit("Ours", "plain", (15, 20))], [FOE]).game)
    player.select("ours")
    player.wait(0)
    assert not any("Awareness" in each.text for each in frame.scene.callouts)
    player.hover(player.pixel((15, 20)))
    assert any("Awareness" in each.text for each in frame.scene.callouts)


def test_an_objectives_marker_is_moved_out_from_under_a_model():
    player = WindowDriver(load_scenario("crossroads-patrol").begin(seed=1))
    state, camera = player.game.state, player.battle.table.camera
    spot, unit = state.mission.objectives[0].at, street().state.unit("runners")
    unit = placed(unit, [shifted(spot, (1.1 * n, 0)) for n in (-1, 0, 1)])
    scene = Scene(player.app.gui, camera, player.game.ruleset, evolve(state, units=(unit,)))
    draw_objectives(scene)
    marker, bases = scene.occupied[0], scene.footprints([unit])
    assert marker.inflate(-4, -4).collidelist(bases) < 0
    assert dist(camera.to_table(marker.center), spot) < 2


def test_a_targets_odds_are_in_the_side_panel_and_not_over_the_table():
    pupil = Pupil("warstrike", step=3)
    pupil.hover(pupil.pixel(pupil.game.state.unit("marten").models[0].at))
    assert pupil.app.gui.tip is None
    assert pupil.app.gui.named("odds").tip.title == "Marten"


def test_the_caption_of_the_ground_takes_a_corner_with_no_model_in_it(frame):
    player = WindowDriver(street())
    camera = player.battle.table.camera
    player.hover(player.pixel((15, 20)))
    caption = frame.texts[0]
    reserve = player.game.state.unit("reserve").models[0].at
    camera.zoom_at(camera.viewport.center, 1.3)
    camera.centre = shifted(camera.centre, offset(camera.to_table(caption.center), reserve))
    player.wait(0)
    assert caption.collidelist(frame.bases) >= 0
    assert frame.texts[0].size == caption.size
    assert frame.texts[0].collidelist(frame.bases) < 0


@pytest.mark.parametrize("name", ["turbine-hall", "last-bridge", "quarantine-line"])
def test_m4_a_tasks_plate_keeps_off_its_piece(name):
    pygame.font.init()
    scenario = load_scenario(name)
    state, gui = scenario.state, Gui(pygame.Surface((900, 600)), 1)
    camera = Camera(state.board.size)
    camera.set_viewport(gui.area)
    scene = Scene(gui, camera, scenario.ruleset, state)
    draw_task_markers(scene)
    name_tasks(scene)
    for task in state.mission.tasks:
        spot, (_, plate) = shapely.Point(task.at), scene.task_marks[task.name]
        covered = shapely.box(*camera.to_table(plate.topleft), *camera.to_table(plate.bottomright))
        named = (shape_of(each) for each in state.board.terrain if each.name)
        near = [each for each in named if each.dwithin(spot, 2)]
        assert not shapely.intersects(covered, near).any()
