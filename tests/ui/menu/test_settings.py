"""The settings, and sound."""

import pygame
import pytest

from game.engine import events
from game.engine.frames import Happening
from game.engine.witnessing import witnessed
from game.scenarios.loading import load_scenario
from game.ui import sound, sound_recipes
from game.ui.battle.playback import Playback
from game.ui.preferences import Preferences, load_preferences
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def heard(monkeypatch):
    played = []
    monkeypatch.setattr(sound, "play", lambda recipe, volume: played.append((recipe, volume)))
    return played


def test_every_setting_is_changed_and_remembered():
    player = WindowDriver(speed=1)
    player.press("s")
    for label in ("UI scale", "Animation", "Sound", "Names on the table"):
        player.click(f"next {label}")
    player.press("f11")
    wanted = Preferences(scale=100, speed=2, volume=80, names=False, full_screen=True)
    assert load_preferences() == wanted


@pytest.mark.parametrize(
    ("size", "asked", "given"),
    [((3840, 2160), 200, 2), ((1920, 1080), 200, 1.5), ((1280, 720), 150, 1), ((3840, 2160), 0, 2)],
)
def test_the_scale_leaves_the_layout_1280_by_720(size, asked, given):
    assert WindowDriver(size=size, scale=asked).app.scale == given


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        *((text, {}) for text in (b"", b"\xff\xfe{", b"[1]", b"7", b'"ab"', b"[" * 5000)),
        (b'{"scale": 3, "speed": 1e-9, "volume": 20, "colour": 1}', {"volume": 20}),
        (b'{"speed": NaN, "volume": 900, "scale": 150}', {"scale": 150}),
        (b'\xef\xbb\xbf{"speed": 0}', {"speed": 0}),
    ],
    ids=range(9),
)
def test_a_broken_file_loses_only_the_settings_that_are_broken(written, kept, saves_folder):
    (saves_folder / "settings").mkdir(parents=True)
    (saves_folder / "settings" / "window.json").write_bytes(written)
    assert load_preferences() == Preferences(**kept)


def test_a_setting_that_cannot_be_stored_still_holds(saves_folder):
    saves_folder.mkdir()
    (saves_folder / "settings").write_text("a file in the folder's place")
    player = WindowDriver()
    player.press("s")
    player.click("next Sound")
    assert player.app.preferences.volume == 80
    assert "window.json" in player.screen.text


def test_each_event_sounds_once_unless_it_is_unseen_or_skipped(heard):
    state, playback = load_scenario("picket-duel").state, Playback()
    sound.accompany(playback, lambda: 40)
    shot, roll = events.Fired("", lines=()), events.Rolled("", faces=(1,))
    shown = (shot, events.Rolled("", faces=(1,), secret=True), roll, shot)
    playback.extend(witnessed((Happening(event, state) for event in shown), None))
    while playback.event is not roll:
        playback.update(0.1)
    playback.skip()
    playback.update(1)
    assert heard == [(sound_recipes.IN_SPACE[events.Fired], 40), (sound_recipes.dice, 40)]


def test_a_battle_is_heard_at_the_chosen_volume(heard):
    player = WindowDriver(
        load_scenario("picket-duel").begin(1), "veteran", "veteran", speed=4, volume=20
    )
    for _ in range(500):
        if not heard:
            player.wait()
    assert heard[0][1] == 20


@pytest.mark.parametrize(("driver", "is_heard"), [("dummy", True), ("missing", False)])
def test_with_no_audio_device_there_is_only_silence(driver, is_heard, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    for forget in (pygame.mixer.quit, sound._has_device.cache_clear, sound._sound.cache_clear):
        forget()
    sound.play(sound_recipes.dice, 50)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) is is_heard
