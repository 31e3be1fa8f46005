"""The sounds, by their waveforms and spectra, and when each is played."""

import numpy as np
import pytest

from game.engine import events
from game.engine.narration import Defence, FireStyle, MomentKind
from game.rules.display import display_of
from game.ui import sound, sound_recipes
from game.ui.battle.playback import Playback
from game.ui.sound_synthesis import PEAK, RATE, loudness
from tests.recorded_battles import every_battle, recorded

RECIPES = [
    sound_recipes.CONTEST_WON,
    sound_recipes.OBJECTIVE_TAKEN,
    *sound_recipes.IN_SPACE.values(),
    *(
        r
        for name, table in vars(sound_recipes).items()
        if name[:3] == "OF_"
        for r in table.values()
    ),
]
WAVES = {recipe: recipe() for recipe in RECIPES}


@pytest.mark.parametrize("wave", WAVES.values())
def test_a_sound_is_short_and_neither_clips_clicks_nor_stands_out(wave):
    assert len(wave) <= 1.5 * RATE
    assert 0.04 < np.abs(wave).max() <= PEAK
    assert np.abs(wave[[0, 1, -2, -1]]).max() < 0.005
    assert abs(wave.mean()) < 0.002
    assert sound_recipes.QUIET - 5 < loudness(wave) < sound_recipes.LOUD + 1
    power, hertz = np.abs(np.fft.rfft(wave)) ** 2, np.fft.rfftfreq(len(wave), 1 / RATE)
    assert power[hertz > 12_000].sum() < 0.001 * power.sum(), "a click is broadband"


def test_every_moment_weapon_and_defence_has_a_sound_of_its_own():
    tables = sound_recipes.OF_MOMENTS, sound_recipes.OF_FIRE, sound_recipes.OF_DEFENCES
    for table, kinds in zip(tables, (MomentKind, FireStyle, Defence), strict=True):
        assert len({table[each] for each in kinds}) == len(kinds)


@every_battle
def test_a_whole_battle_at_full_volume_never_clips(name, monkeypatch):
    seen, heard, now = recorded(name).reveal(), [], 0.0
    monkeypatch.setattr(sound, "play", lambda recipe, _: heard.append((now, recipe)))
    playback = Playback(display_of(seen.ruleset).narrator)
    sound.accompany(playback, lambda: 100)
    playback.extend([each for entry in seen.history for each in entry.happenings], seen.start)
    while playback:
        playback.update(0.02)
        now += 0.02
    mix = np.zeros(round((now + 2) * RATE), np.float32)
    for when, recipe in heard:
        mix[round(when * RATE) :][: len(WAVES[recipe])] += WAVES[recipe]
    assert len(heard) > sum(isinstance(each, events.Rolled) for each in seen.events())
    assert np.abs(mix).max() < 1
