"""Fire, light, dice and scorch marks."""

from itertools import pairwise

import pygame
import pytest

from game.engine import events
from game.engine.narration import FireStyle, Shot
from game.engine.records import evolve
from game.rules.display import display_of
from game.ui.battle.playback import Playback
from game.ui.board.cue import TUMBLE, Cue, Timing, Volley
from game.ui.board.effects import draw_effect, draw_words
from game.ui.board.particles import light
from game.ui.board.rounds import plan_rounds
from game.ui.board.scorch_marks import Scorches
from tests.recorded_battles import every_battle, recorded
from tests.ui.board.test_drawing import pixels, scene_of


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def cues_of(name):
    seen, cues = recorded(name).reveal(), []
    playback = Playback(display_of(seen.ruleset).narrator)
    playback.on_begin = cues.append
    playback.extend([each for entry in seen.history for each in entry.happenings], seen.start)
    playback.update(10_000)
    return seen.ruleset, cues


def frame(ruleset, cue, age):
    cue.age = age
    scene = scene_of(ruleset, cue.after if cue.is_told else cue.before)
    draw_effect(scene, cue)
    draw_words(scene, [cue])
    return pixels(scene.gui.surface)


@every_battle
@pytest.mark.parametrize("kind", [events.Fired, events.Rolled, events.Casualties, events.Reacted])
def test_an_effect_moves_and_a_frame_is_always_the_same(name, kind):
    ruleset, cues = cues_of(name)
    for cue in [each for each in cues if type(each.event) is kind and each.event.text][-1:]:
        frames = [frame(ruleset, cue, age) for age in (0.02, 0.1, 0.2, 0.45)]
        assert all(one != following for one, following in pairwise(frames))
        assert frame(ruleset, cue, 0.2) == frames[2]


def test_a_contests_tray_does_not_say_who_won_until_the_dice_lie_still():
    ruleset, cues = cues_of("picket-duel")
    cue = next(e for e in cues if getattr(e.event, "rollers", ()) and e.event.side)
    won = cue.event
    lost = evolve(won, side=won.side.other, unit=won.target, target=won.unit)
    twin = Cue(lost, cue.before, cue.after, cue.timing)
    assert frame(ruleset, cue, TUMBLE - 0.05) == frame(ruleset, twin, TUMBLE - 0.05)
    assert frame(ruleset, cue, TUMBLE + 0.05) != frame(ruleset, twin, TUMBLE + 0.05)


@pytest.mark.parametrize("style", [each for each in FireStyle if each is not FireStyle.FLAME])
def test_as_many_rounds_hit_as_the_dice_say_and_none_before_they_settle(style):
    rounds = plan_rounds([Shot((0, n), (20, n), style, 2) for n in range(3)], Volley(0.44, 2))
    hits = [each for each in rounds if each.is_hit]
    assert len(hits) == 2
    assert all(each.arrives >= 0.44 for each in hits)


@pytest.mark.parametrize("name", ["frost-post", "picket-duel"])
def test_each_style_of_fire_looks_different(name):
    ruleset, cues = cues_of(name)
    shot = next(each for each in cues if isinstance(each.event, events.Fired))
    pictures = set()
    for style in FireStyle:
        cue = Cue(shot.event, shot.before, shot.after, Timing(0.1, 0, 1.5))
        cue.layout["rounds"] = plan_rounds([Shot(*shot.event.lines[0], style)], Volley(0.44, 1))
        pictures.add(tuple(frame(ruleset, cue, age) for age in (0.2, 0.42, 0.6)))
    assert len(pictures) == len(FireStyle)


def test_the_four_games_have_their_own_fire():
    def styles(name):
        ruleset, cues = cues_of(name)
        fired = (each for each in cues if isinstance(each.event, events.Fired))
        narrator = display_of(ruleset).narrator
        return {shot.style for each in fired for shot in narrator.shots(each.event, each.after)}

    assert FireStyle.PLASMA in styles("crossroads-patrol")
    assert FireStyle.PULSE in styles("relay-raid")
    assert FireStyle.TRACER in styles("frost-post")
    assert styles("picket-duel") == {FireStyle.BEAM, FireStyle.SLUG, FireStyle.MISSILE}


def test_a_flash_lights_more_ground_at_night():
    def lit(name):
        seen = recorded(name).reveal()
        scene = scene_of(seen.ruleset, seen.state)
        scene.camera.zoom = 15
        scene.gui.surface.fill((40, 40, 40))
        light(scene, (400, 300), 4, (255, 200, 100), 1)
        return scene.gui.surface.get_at((430, 300)).r

    assert lit("trench-raid") > lit("frost-post") > 45


def test_a_blast_scorches_the_ground_but_not_space():
    blast = events.BlastLanded("", at=(9, 9), diameter=4)
    assert Scorches.after([blast, blast], recorded("frost-post").start).circles == (((9, 9), 2),)
    assert not Scorches.after([blast], recorded("picket-duel").start).circles
