"""What a mission puts on the table, in a battle, its replay and its report (M4, M5)."""

import pytest

from game.engine.answers import Pass
from game.engine.interventions import Concede
from game.engine.questions import Window
from game.engine.sides import Side
from game.ui.board import name_plates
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
    first_free = name_plates._first_free
    monkeypatch.setattr(
        name_plates, "_first_free", lambda *a: plates.append(first_free(*a)) or plates[-1]
    )
    camera = player.battle.table.camera
    camera.zoom_at(camera.to_screen(at), zoom)
    camera.reveal(at)
    words = on_show(player, drawn)
    assert ("Fell the mast" if at[0] > 1 else "Red: Get home") in words
    marker = player.app.gui.named("task Fell the mast")
    base = camera.viewport.move_to(size=(camera.zoom, camera.zoom), center=camera.to_screen(at))
    assert base.collidelist([*plates, *[marker and marker.rect] * bool(marker)]) < 0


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
    for expected in (RED_BRIEFING, BLUE_BRIEFING, "A player conceded"):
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
