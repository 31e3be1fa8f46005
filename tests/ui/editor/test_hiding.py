"""Hiding a unit in the editor, and looking at the table as either side."""

import pytest

from game.editor.scenario_edits import with_ruleset
from game.games import ruleset_named
from game.scenarios.loading import load_scenario
from tests.ui.editor.designer import Designer
from tests.wood_ambush import GUN, PROFILES, write_ambush


def hidden_in(state):
    return [unit.name for unit in state.units if unit.hidden]


@pytest.mark.parametrize("game", PROFILES)
def test_a_unit_is_hidden_and_fog_falls_and_the_file_keeps_both(game, tmp_path):
    designer = Designer.opening(path := write_ambush(tmp_path, game))
    designer.click("set fog")
    designer.fill("sight_range", "30.48 cm")
    designer.click_table(designer.session.preview.state.unit("patrol").models[0].at)
    designer.click("set Hidden")
    designer.press("ctrl+s")
    state = load_scenario(path).state
    assert (hidden_in(state), state.rules.fog, state.rules.sight_range) == (
        ["Patrol", "Gun"],
        True,
        12,
    )
    designer.press("f5")
    assert hidden_in(designer.game.start) == ["Patrol", "Gun"]


def test_hiding_survives_duplicating_mirroring_moving_and_a_change_of_game(tmp_path):
    designer = Designer.opening(write_ambush(tmp_path, fog=True))
    designer.session.select(("blue", "units", 0))
    for key in ("left", "ctrl+d", "m"):
        designer.press(key)
    preview = designer.session.preview
    assert len(hidden_in(preview.state)) == 3
    designer.session.commit("Game", with_ruleset(preview, ruleset_named("warstrike")))
    assert len(hidden_in(designer.session.preview.state)) == 3
    assert designer.data["rules"] == {"fog": True}


def test_b_goes_through_what_each_side_knows(tmp_path, drawn):
    designer = Designer.opening(write_ambush(tmp_path))
    for side, names in (("Red", "Patrol Picket"), ("Blue", "Patrol Gun Picket")):
        designer.press("b")
        view = designer.editor.viewport.side_view.state(designer.session.preview)
        assert [unit.name for unit in view.on_table()] == names.split()
        assert f"What {side} knows as the battle begins" in drawn
    designer.press("b")
    assert designer.editor.viewport.side_view.side is None


def test_a_unit_that_is_dragged_out_of_its_wood_is_warned_of(tmp_path):
    designer = Designer.opening(write_ambush(tmp_path))
    assert designer.problems == []
    x, y = designer.session.preview.state.unit("gun").models[0].at
    designer.drag_table((x, y), (x - GUN[0] + 18, y + 2))
    (problem,) = designer.problems
    assert problem.startswith("Gun is hidden, but Patrol spots it at once")
