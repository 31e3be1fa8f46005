"""What a mission puts on the table, in a battle, its replay and its report (M4, M5)."""

from dataclasses import replace
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pass
from game.engine.controller import Game
from game.engine.interventions import Concede
from game.engine.markers import Wreck
from game.engine.questions import Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.scenarios.loading import load_scenario
from game.ui.battle import table_view
from game.ui.board import goals, name_plates
from game.ui.board.label_placement import rect_at
from game.ui.board.landmarks import mark_landmarks
from game.ui.replay.report_pictures import illustrated_report
from game.ui.replay.screen import ReplayScreen
from tests.ui.missions.sabotage import (
    BLUE_BRIEFING,
    PROFILES,
    RED_BRIEFING,
    TASK,
    on_show,
    playing,
    red_to_act,
    sabotage,
)
from tests.ui.window_driver import WindowDriver

ALARM = {"name": "Alarm", "when": "after Fell the mast is done", "do": 'say "To <the> minefield!"'}


def felled(**keys):
    player = playing(sabotage(tasks=[TASK | {"actions": 1}], events=[ALARM], briefed=True, **keys))
    for _ in range(4):
        player.press("return")
    player.wait()
    player.press("g")
    player.wait()
    return player


@pytest.mark.parametrize("game", PROFILES)
def test_m5_goals_tasks_and_the_places_of_ones_own_briefing_are_named(game, drawn):
    player = playing(sabotage(game, briefed=True), blue="veteran")
    player.press("return")
    words = on_show(player, drawn).split("\n")
    assert {"Red: Get home", "Blue: Stop them", "Fell the mast", "the ford"} <= {*words}
    assert not {"the old mill", "the minefield"} & {*words}


def test_m2_a_place_is_marked_once_a_message_has_named_it(drawn):
    assert "the minefield" in on_show(felled(), drawn).split("\n")


@pytest.mark.parametrize("zoom", [1, 1.5, 2.5, 6])
@pytest.mark.parametrize("at", [(11, 10), (0.6, 15)])
def test_m5_no_marker_or_plate_lies_on_a_model_at_any_zoom(zoom, at, monkeypatch, drawn):
    player, plates = playing(sabotage(at=at)), []
    best_place = name_plates._best_place
    monkeypatch.setattr(
        name_plates, "_best_place", lambda *a: plates.append(best_place(*a)) or plates[-1]
    )
    camera = player.battle.table.camera
    camera.zoom_at(camera.to_screen(at), zoom)
    camera.reveal(at)
    words = on_show(player, drawn)
    assert ("Fell the mast" if at[0] > 1 else "Red: Get home") in words
    marker = player.app.gui.named("task Fell the mast")
    base = camera.viewport.move_to(size=(camera.zoom, camera.zoom), center=camera.to_screen(at))
    assert base.collidelist([*plates, *[marker and marker.rect] * bool(marker)]) < 0


def last_scene(player, monkeypatch):
    scenes = []
    monkeypatch.setattr(player.battle, "annotate", scenes.append)
    player.app.draw()
    return scenes[-1]


@pytest.mark.parametrize("name", ["turbine-hall", "ice-road", "quarantine-line"])
def test_m5_a_goals_plate_hides_no_arrow_and_its_line_crosses_no_name(name, monkeypatch, drawn):
    set_up, plates = load_scenario(name), []
    game = Game.begin(set_up.ruleset, set_up.state, seed=1)
    while isinstance(game.question, Deployment):
        game.answer(BOTS["random"].choose(game.observe(game.question.side), Random(1)).answer)
    player, best_place = WindowDriver(game, volume=0), name_plates._best_place
    player.take_the_screen()

    def recorded(scene, places, subject, is_optional):
        plate = best_place(scene, places, subject, is_optional)
        if plate and scene.labels:  # Earlier plates lie under the arrows and the labels.
            plates.append((plate, subject))
        return plate

    monkeypatch.setattr(name_plates, "_best_place", recorded)
    scene = last_scene(player, monkeypatch)
    assert plates
    arrows = [scene.on_screen((e.start, e.end)) for v in scene.markings.links.values() for e in v]
    for plate, subject in plates:
        leader = name_plates._leader_line(plate, subject)
        names = (each for each in scene.labels.values() if not subject.colliderect(each))
        assert not (leader and any(each.clipline(leader) for each in names))
        assert not any(plate.clipline(*each) for each in arrows)


def test_a_units_label_keeps_off_a_wreck(monkeypatch):
    player = playing(sabotage(at=(20, 15)))
    usual = last_scene(player, monkeypatch).labels["ash"]
    at = player.battle.table.camera.to_table(usual.center)
    wreck = Wreck(name="Cart", side=Side.BLUE, at=at, facing=0, width=2, length=2)
    set_up = sabotage(at=(20, 15))
    set_up = replace(set_up, state=evolve(set_up.state, wrecks=(wreck,)))
    scene = last_scene(playing(set_up), monkeypatch)
    assert usual.collidelist(scene.wrecks()) >= 0 > scene.labels["ash"].collidelist(scene.wrecks())


@pytest.mark.parametrize("height", [720, 745, 770])
def test_an_exits_chevrons_stay_on_the_table(height, monkeypatch):
    player, lines = WindowDriver(red_to_act(sabotage()), size=(1280, height), volume=0), []
    chevrons = goals._draw_chevrons

    def recorded(scene, *more):
        with monkeypatch.context() as patch:
            patch.setattr(scene.gui, "line", lambda points, *_: lines.extend(points))
            chevrons(scene, *more)

    monkeypatch.setattr(goals, "_draw_chevrons", recorded)
    table = last_scene(player, monkeypatch).camera.table_rect
    assert lines
    assert all(map(table.collidepoint, lines))


def test_a_task_is_marked_over_those_who_fell_at_it(monkeypatch):
    player, marks_by_then = playing(sabotage()), []
    aftermath = table_view.aftermath

    def recorded(scene, *events):
        marks_by_then.append([*scene.task_marks])
        return aftermath(scene, *events)

    monkeypatch.setattr(table_view, "aftermath", recorded)
    assert last_scene(player, monkeypatch).task_marks
    assert marks_by_then == [[]]


def test_a_places_pin_draws_no_line_over_a_tasks_marker(monkeypatch):
    scene, lines = last_scene(playing(sabotage(at=(4, 10))), monkeypatch), []
    ford = scene.state.mission.places[0]
    monkeypatch.setattr(scene.gui, "line", lambda points, *_: lines.append(points))
    mark_landmarks(scene, [ford])
    assert len(lines) == 1
    scene.task_marks["Wade"] = [rect_at(scene.camera.to_screen(ford.at), (16, 16))]
    mark_landmarks(scene, [ford])
    assert len(lines) == 1


def test_m5_a_units_card_names_its_group_and_its_goals(drawn):
    player = playing(sabotage())
    player.hover(player.pixel((10, 10)))
    words = on_show(player, drawn)
    for expected in ("Group: sappers", "Red's goal: Get home", "Blue's goal: Stop them"):
        assert expected in words


def test_the_replay_steps_to_events_and_shows_the_mission_as_it_stood(drawn):
    player = felled()
    player.battle.session.intervene(Concede(Side.BLUE))
    player.app.push(ReplayScreen(player.app, player.battle.session.match, print))
    player.wait(0)
    player.press("i")
    assert "Done by Red" not in on_show(player, drawn)
    player.press("i")
    player.press(".")
    player.press("right")
    assert player.app.gui.named("notice")
    player.press("i")
    assert "Done by Red" in on_show(player, drawn)
    player.press("i")
    player.press("ctrl+home")
    assert not player.app.gui.named("notice")


def test_a_report_tells_the_mission_and_keeps_the_briefings_until_the_end():
    session = felled().battle.session
    page = illustrated_report(session.match, None)
    for expected in ("Sabotage", "Scored 3", "Events and tasks", "To &lt;the&gt; minefield!"):
        assert expected in page
    assert RED_BRIEFING not in page
    session.intervene(Concede(Side.BLUE))
    page = illustrated_report(session.match, None)
    for expected in (RED_BRIEFING, BLUE_BRIEFING, "Blue conceded in turn"):
        assert expected in page


def test_f2_an_unknown_units_work_leaves_no_mark_on_the_enemys_table_or_page(drawn):
    def shown(action):
        game = red_to_act(sabotage("code-zero", rules={"fog": True}))
        game.answer(next(p for p in game.question.legal() if (p.action, p.unit) == (action, "ash")))
        while isinstance(game.question, Window):
            game.answer(Pass())
        player = WindowDriver(game, red="veteran", volume=0)
        table = on_show(player, drawn)
        player.press("i")
        return table, on_show(player, drawn), len(game.state.progress.work)

    *worked, work = shown("task")
    *idled, no_work = shown("idle")
    assert (work, no_work) == (1, 0)
    assert worked == idled
