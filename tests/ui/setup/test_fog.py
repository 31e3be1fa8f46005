"""Fog, night and hidden units on the set-up screen, which must give none of them away."""

import pygame
import pytest
import tomlkit

from tests.ui.setup.test_set_up import GAME_KEYS, setting_up, use
from tests.wood_ambush import ELSEWHERE, GUN, ambush_data, write_ambush


def opened(path):
    player = setting_up()
    player.send(pygame.DROPFILE, file=str(path))
    return player


def pixels(player):
    player.app.surface.set_clip(None)
    player.app.draw()
    return pygame.image.tobytes(player.app.surface, "RGB")


@pytest.mark.parametrize("is_quick", [False, True])
@pytest.mark.parametrize("key", GAME_KEYS)
def test_any_battle_is_offered_fog_and_night_without_scrolling(key, is_quick, drawn):
    player = setting_up(key)
    setup = player.screen.setup
    if is_quick:
        setup.skirmish_on(setup.scenario.state.board)
    own = setup.scenario.state.rules
    player.click("next Sight range")
    assert ("Sensors" if setup.scenario.ruleset.setting == "space" else "Night") in drawn
    player.click("next Fog of war")
    player.click("start")
    rules = player.game.state.rules
    assert (rules.fog, rules.sight_range != own.sight_range) == (not own.fog, True)


def test_a_scenarios_own_sight_range_is_among_the_choices(tmp_path):
    player = opened(write_ambush(tmp_path, sight_range=15))
    for step, inches in (("next", 18), ("previous", 15), ("previous", 12)):
        player.click(f"{step} Sight range")
        assert player.screen.setup.ready().state.rules.sight_range == inches


def test_the_preview_does_not_show_where_a_hidden_unit_stands(tmp_path):
    one, other = (pixels(opened(write_ambush(tmp_path, gun=at))) for at in (GUN, ELSEWHERE))
    assert one == other


def test_the_preview_shows_no_unit_once_fog_is_chosen(tmp_path, drawn):
    def shown(patrol, clicks):
        data = ambush_data()
        data["red"]["units"][0]["at"] = patrol
        (tmp_path / "raid.toml").write_text(tomlkit.dumps(data))
        player = opened(tmp_path / "raid.toml")
        for _ in range(clicks):
            player.click("next Fog of war")
        return pixels(player)

    assert shown([6, 14], 0) != shown([6, 4], 0)
    assert shown([6, 14], 1) == shown([6, 4], 1)
    assert "Fog of war: where the units stand is secret" in drawn


def test_any_unit_can_be_hidden_or_brought_into_the_open(tmp_path):
    player = opened(write_ambush(tmp_path))
    player.press("f")
    for name in ("hide patrol", "hide gun", "done", "start"):
        use(player, name)
    assert [unit.id for unit in player.game.start.units if unit.hidden] == ["patrol"]
