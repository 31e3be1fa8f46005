"""Sound effects, synthesised from noise and sine waves. With no audio device there is silence."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.engine import events, mission_events
from game.engine.frames import Happening
from game.engine.mission_events import PieceChange
from game.ui.battle.playback import Playback

Wave = NDArray[np.float64]
Recipe = Callable[[], Wave]

RATE = 44_100
_RAMP = 0.003  # Seconds in which a sound begins and ends, so that it does not click.


def _fading(wave: Wave) -> Wave:
    time = np.arange(len(wave)) / RATE
    edges = np.minimum(np.minimum(time, time[-1] - time) / _RAMP, 1)
    return np.asarray(wave * edges * np.exp(-5 * time / time[-1]))


def _tone(seconds: float, hertz: float, falling_to: float = 0) -> Wave:
    pitch = np.geomspace(hertz, falling_to or hertz, round(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return _fading(np.sin(phase) + 0.25 * np.sin(2 * phase))


def _noise(seconds: float, hertz: float) -> Wave:
    """A burst that is loudest near one pitch."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(hertz)).normal(size=count))
    octaves = np.log2(np.fft.rfftfreq(count, 1 / RATE) / hertz + 1e-6)
    wave = np.fft.irfft(spectrum * np.exp(-(octaves**2)), count)
    return _fading(wave / np.abs(wave).max())


def _mixed(peak: float, *parts: tuple[float, Wave]) -> Wave:
    """Add up parts, each given with its start time, and scale the sum to a peak amplitude."""
    whole = np.zeros(max(round(at * RATE) + len(part) for at, part in parts))
    for at, part in parts:
        whole[round(at * RATE) :][: len(part)] += part
    return np.asarray(whole * peak / np.abs(whole).max())


def _notes(peak: float, seconds_apart: float, hertz: tuple[float, ...]) -> Wave:
    return _mixed(peak, *((n * seconds_apart, _tone(0.45, each)) for n, each in enumerate(hertz)))


def dice() -> Wave:
    bounces = (0, 0.045, 0.11, 0.16, 0.23, 0.27, 0.32, 0.35, 0.38)
    clacks = (_noise(0.035, 1900 + 370 * (n * 3 % 5)) * 0.86**n for n in range(len(bounces)))
    return _mixed(0.6, *zip(bounces, clacks, strict=True))


def _steps() -> Wave:
    return _mixed(0.22, *((0.13 * n, _noise(0.08, 320 + 70 * (n % 2))) for n in range(3)))


def _gunfire() -> Wave:
    times = (0, 0.09, 0.16, 0.29, 0.37)
    cracks = ((at, _noise(0.14, 1100 + 900 * at)) for at in times)
    return _mixed(0.7, *cracks, *((at, 0.7 * _tone(0.1, 190, 60)) for at in times))


def _thrusters() -> Wave:
    rush = _noise(0.7, 240)
    return _mixed(0.3, (0, rush * np.linspace(0, 1, len(rush))))


def _beams() -> Wave:
    return _mixed(0.4, *((0.14 * n, _tone(0.26, 1500 - 150 * n, 220)) for n in range(3)))


def _thud() -> Wave:
    return _mixed(0.7, (0, _tone(0.3, 150, 50)), (0, 0.6 * _noise(0.2, 380)))


def _blast() -> Wave:
    return _mixed(0.8, (0, _noise(0.9, 140)), (0, 0.5 * _noise(0.4, 700)), (0, _tone(0.6, 90, 35)))


def _hiss() -> Wave:
    return _mixed(0.3, (0, _tone(0.12, 260, 120)), (0.2, _noise(0.75, 3800)))


def _sting() -> Wave:
    """A low blow under two notes a semitone apart."""
    clash = ((0.04, 0.5 * _tone(0.8, hertz)) for hertz in (466, 494))
    return _mixed(0.55, (0, _tone(0.5, 110, 55)), (0, 0.4 * _noise(0.1, 2600)), *clash)


def _ping() -> Wave:
    """A sensor's, with its echo."""
    return _mixed(0.25, (0, _tone(0.5, 1320)), (0.22, 0.3 * _tone(0.45, 1320)))


def _hammering() -> Wave:
    blows = [(0.33 * n, part) for n in range(3) for part in (_noise(0.05, 2400), _tone(0.18, 1180))]
    return _mixed(0.3, *blows)


def _collapse() -> Wave:
    """A blast, and the rubble coming down after it."""
    rubble = (
        (0.35 + 0.11 * n, 0.3 * 0.85**n * _noise(0.16, 500 + 130 * (n % 3))) for n in range(8)
    )
    return _mixed(0.85, (0, _blast()), (0.2, 0.6 * _noise(1.2, 90)), *rubble)


def _latch() -> Wave:
    return _mixed(0.4, (0, _noise(0.03, 2800)), (0.12, _noise(0.06, 1500)))


def _door() -> Wave:
    """A latch, a creak and a knock."""
    creak = 0.25 * _tone(0.55, 310, 520)
    return _mixed(0.45, (0, _latch()), (0.2, creak), (0.75, 0.8 * _tone(0.18, 130, 70)))


RECIPES: dict[type[events.Event], Recipe] = {
    events.Rolled: dice,
    events.Moved: _steps,
    events.Fired: _gunfire,
    events.Casualties: _thud,
    events.Destroyed: _blast,
    events.BlastLanded: _blast,
    events.SmokeLaid: _hiss,
    events.Reacted: partial(_notes, 0.35, 0.08, hertz=(659, 880)),
    events.Revealed: _sting,
    events.Sighted: partial(_notes, 0.22, 0.06, hertz=(523, 740)),
    events.TurnBegan: partial(_notes, 0.35, 0.14, hertz=(294, 440)),
    events.Scored: partial(_notes, 0.25, 0.07, hertz=(784, 988, 1175)),
    events.GameEnded: partial(_notes, 0.45, 0.15, hertz=(392, 494, 587, 784)),
    mission_events.Message: partial(_notes, 0.25, 0.1, hertz=(880, 659)),
    mission_events.RuleChanged: partial(_notes, 0.3, 0.2, hertz=(262, 330, 392)),
    mission_events.ExtraTurn: partial(_notes, 0.3, 0.14, hertz=(440, 440, 587)),
    mission_events.Struck: _blast,
    mission_events.TaskWorked: _hammering,
    mission_events.TaskDone: partial(_notes, 0.3, 0.09, hertz=(523, 659, 784)),
}
PIECE_RECIPES: dict[PieceChange, Recipe] = {
    PieceChange.REMOVE: _collapse,
    PieceChange.PLACE: _thud,
    PieceChange.OPEN: _door,
    PieceChange.SHUT: _door,
    PieceChange.LOCK: _latch,
}
IN_SPACE = RECIPES | {events.Moved: _thrusters, events.Fired: _beams, events.Sighted: _ping}


def accompany(playback: Playback, volume: Callable[[], int]) -> None:
    """Make each event's sound when its animation begins."""

    def play_sound(happening: Happening) -> None:
        event, is_in_space = happening.event, happening.state.board.mat == "space"
        recipe = (IN_SPACE if is_in_space else RECIPES).get(type(event))
        if isinstance(event, mission_events.TerrainChanged):
            recipe = PIECE_RECIPES[event.change]
        if recipe:
            play(recipe, volume())

    playback.on_begin = play_sound


def play(recipe: Recipe, volume: int) -> None:
    """`volume` is in percent. At 0 the audio device is not even opened."""
    if volume and _has_device():
        sound = _sound(recipe)
        sound.set_volume((volume / 100) ** 2)  # On a linear scale most settings sound loud.
        sound.play()


@cache
def _has_device() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


@cache
def _sound(recipe: Recipe) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=(recipe() * 32767).astype(np.int16).tobytes())
