"""The four missions that come with Snapfire."""

import pytest

from game.bots.loading import load_bot
from game.engine.sides import BySide, Side
from game.lab.batch import decisions
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios

MISSIONS = "ice-road", "turbine-hall", "last-bridge", "quarantine-line"


def opening(name, seed, sitter):
    """The events, and the 6-inch square of each enemy, after one turn against a side that waits."""
    scenario = load_scenario(name)
    game, bots = (
        scenario.begin(seed),
        BySide(load_bot(sitter), load_bot("scenario", scenario.playbook)),
    )
    for _ in decisions(game, bots):
        if game.state.turn > 1:
            break
    squares = ((e.id, e.centre[0] // 6, e.centre[1] // 6) for e in game.state.on_table(Side.BLUE))
    return game.state.progress.happened, tuple(squares)


def test_each_game_has_one_mission_with_events_tasks_and_briefings():
    missions = [each for each in bundled_scenarios() if each.state.mission.tasks]
    assert {each.name for each in missions} == {*MISSIONS}
    assert len({each.ruleset.name for each in missions}) == 4
    for mission in (each.state.mission for each in missions):
        assert any(each.chance < 1 for each in mission.events)
        assert all(mission.forces[side].briefing for side in Side)


@pytest.mark.parametrize("name", MISSIONS)
def test_m8_a_missions_scripted_enemy_opens_differently_from_game_to_game(name, tmp_path):
    sitter = tmp_path / "sitter.toml"
    sitter.write_text('rules = [{ do = "lie in wait" }]\nreactions = [{ do = "pass" }]\n')
    assert len({opening(name, seed, str(sitter)) for seed in range(5)}) >= 3
