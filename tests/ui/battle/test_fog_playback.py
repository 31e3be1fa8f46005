"""How units come into sight and go out of it, as the window plays it."""

from itertools import groupby

import pygame
import pytest

from game.bots.ladder import BOTS
from game.engine import events
from game.engine.frames import Happening
from game.engine.sides import Side
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.ui import sound, sound_recipes
from game.ui.battle.playback import Playback
from tests.game_driver import GameDriver, box, line, unit
from tests.ui.dark_table import brightness, squad_table, watching
from tests.ui.window_driver import WindowDriver

FOG = {"fog": True}
GAP = line("wall", (20, 0), (20, 11)), line("wall", (20, 13), (20, 26))


def witnessed_by(game, side):
    return [each for entry in game.observe(side).history for each in entry.happenings]


def play(playback, happenings, before, step=0.05):
    """Yields at each frame."""
    playback.extend(happenings, before)
    while playback.update(step) or playback:
        yield playback


def dash_across_the_gap():
    """Blue's Birch runs past a gap in a wall, where Red's Ash sees it."""
    table = squad_table((6, 12), (22, 7), GAP, rules=FOG | {"sight": "centres"})
    table.roll(2)
    table.pick("run", "birch")
    table.move_by((0, 10))
    table.pick("go_on")
    return table


def test_f4_an_enemy_fades_in_and_out_at_the_ends_of_the_stretch_that_is_seen():
    game = dash_across_the_gap().game
    frames = [
        (round(now.state.unit("birch").centre[1], 1), now.opacities()["birch"])
        for now in play(Playback(), witnessed_by(game, Side.RED), game.observe(Side.RED).start)
        if now.opacities()
    ]
    (first, coming), (last, going) = (
        (y, [opacity for _, opacity in run]) for y, run in groupby(frames, lambda each: each[0])
    )
    assert (first, last) == (10.9, 13.1)
    assert coming == sorted(coming)
    assert going == sorted(going, reverse=True)
    assert max(coming[0], going[-1]) < 0.2 < 0.8 < min(coming[-1], going[0])


def test_in_the_truth_nothing_fades():
    game = dash_across_the_gap().game
    happenings = [each for entry in game.history for each in entry.happenings]
    assert any(isinstance(event, events.LostSight) for event, _ in happenings)
    assert not any(now.opacities() for now in play(Playback(), happenings, game.start))


def test_f4_a_marker_has_a_name_a_turn_and_a_tooltip_and_is_no_unit(drawn):
    player = watching(dash_across_the_gap())
    assert {"Birch", "turn 1"} <= drawn
    player.hover(player.pixel((22, 13.1)))
    tip, _ = player.app.gui.tip
    assert tip.title == "Birch: whereabouts unknown"
    assert tip.lines[0] == "Last seen here in turn 1, with 1 model."
    assert player.battle.table.pointed_at is None


def test_units_that_are_sighted_together_are_shown_together_with_one_sound(monkeypatch):
    heard, playback = [], Playback()
    monkeypatch.setattr(sound, "play", lambda recipe, _: heard.append(recipe))
    sound.accompany(playback, lambda: 50)
    blue = [unit(name, "troopers", (30, y)) for name, y in (("Birch", 5), ("Elm", 9), ("Oak", 13))]
    game = GameDriver("antares", [unit("Ash", "troopers", (6, 8))], blue, rules=FOG).game
    frames = play(playback, witnessed_by(game, Side.RED), game.observe(Side.RED).start)
    assert {len(now.opacities()) for now in frames} == {0, 3}
    assert heard.count(sound_recipes.OF_EVENTS[events.Sighted]) == 1


def test_f6_a_squad_freezes_and_a_gun_is_revealed_in_a_wood_that_looked_empty(drawn):
    wood, rules = [box("woods", 26, 4, 32, 12)], {"sight_range": 14}
    table = squad_table((6, 8), (27, 8), wood, hidden=True, order="ambush", rules=rules)
    player = watching(table, speed=1)
    table.pick("run", "ash")
    shown, empty = len(witnessed_by(table.game, Side.RED)), brightness(player, (27, 8))
    before = table.game.observe(Side.RED).state
    table.move_by((10, 0))
    table.react("ambush", "birch", 0.8)
    playback, places = player.battle.session.playback, []
    playback.extend(witnessed_by(table.game, Side.RED)[shown:], before)
    while isinstance(playback.event, events.Moved):
        places.append(playback.moving()["ash"].centre[0])
        assert not playback.state.unit("birch").on_table
        player.app.draw()
        assert "Birch revealed" not in drawn
        playback.update(0.05)
    assert places[-1] - places[-2] > 0.4, "it does not slow down"
    player.wait(0.6)
    assert "Birch revealed" in drawn
    assert playback.state.unit("ash").centre == pytest.approx((14, 8))
    assert brightness(player, (27, 8)) > 2 * empty


def test_f4_the_light_follows_a_move():
    table = squad_table((6, 20), rules=FOG | {"sight_range": 6})
    table.roll(1)
    player = watching(table, speed=1)
    player.click("pick run")
    player.wait()
    player.click_table((16, 20))
    playback, lit = player.battle.session.playback, []
    while not isinstance(playback.event, events.Moved):
        player.wait(0.05)
    while isinstance(playback.event, events.Moved):
        player.settle()
        lit.append(brightness(player, (18, 23)))
        player.wait(0.2)
    assert lit == sorted(lit)
    assert len(set(lit)) >= 3


@pytest.mark.parametrize(
    "event",
    [
        events.Fired("An unseen unit shot at Ash", side=Side.BLUE, target="ash", lines=()),
        events.Fired("An unseen unit shot", side=Side.BLUE, lines=()),
        events.Reacted("An unseen unit reacted", side=Side.BLUE, reaction="steal"),
        events.Reacted("Birch reacted", side=Side.BLUE, unit="birch", reaction="steal"),
        events.SmokeLaid("Smoke was laid", side=Side.BLUE, at=(9, 9), diameter=4),
        events.AbilityUsed("", side=Side.BLUE, ability="Zeal"),
        events.Casualties("", side=Side.BLUE, wounds=1, fallen=()),
        events.Sighted("", side=Side.RED, unit="birch"),
    ],
)
def test_an_event_about_an_unknown_unit_does_not_move_the_camera_to_it(event):
    player = watching(squad_table(rules=FOG), speed=1)
    camera, session = player.battle.table.camera, player.battle.session
    camera.zoom_at(camera.to_screen((6, 8)), 4)
    camera.centre = 6, 8
    session.playback.skip()
    session.playback.extend([Happening(event, session.state)], session.state)
    player.wait(0.1)
    assert session.playback.event is event
    assert camera.centre == (6, 8)


def test_fire_from_an_unknown_unit_shows_on_its_target():
    player = watching(squad_table(rules=FOG), speed=1)
    session = player.battle.session
    shot = events.Fired("", side=Side.BLUE, target="ash", lines=())
    session.playback.skip()
    session.playback.extend([Happening(shot, session.state)], session.state)
    player.wait(0)
    quiet = player.app.surface.copy()
    player.wait(0.3)
    changed = pygame.mask.from_threshold(quiet, (0, 0, 0), (1, 1, 1, 255), player.app.surface)
    changed.invert()
    near_ash = pygame.Rect(player.pixel((6, 8)), (0, 0)).inflate(80, 80)
    assert changed.count()
    assert all(map(near_ash.contains, changed.get_bounding_rects()))


@pytest.mark.parametrize("name", ["dark-street", "wadi-convoy", "trench-raid", "silent-running"])
def test_all_that_a_side_witnesses_of_a_battle_can_be_played(name):
    game = load_scenario(name).begin(1)
    while game.state.turn < 3:
        game.answer(consult(BOTS["random"], game).answer)
    side = game.question.side
    player = WindowDriver(game, **{side.other.value: "random"}, speed=1, volume=0)
    playback, kinds = player.battle.session.playback, set()
    for now in play(playback, witnessed_by(game, side), game.observe(side).start, 0.45):
        player.app.draw()
        kinds.add(type(now.event))
    assert events.Moved in kinds
