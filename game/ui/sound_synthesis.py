"""Making sounds from noise and sine waves, and bringing each to a stated loudness."""

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100
PEAK = 0.45
"""So that the two or three which overlap in a fight cannot clip when they are added."""
_ATTACK, _RELEASE = 0.003, 0.02  # Seconds in which a sound begins and ends, or it would click.
_WINDOW = 0.1  # Seconds over which the ear adds up a short sound.
_RUMBLE = 35  # Hertz. Speakers make nothing of less, and it would only use up the peak.


def tone(seconds: float, hertz: float, falling_to: float = 0, decay: float = 5) -> Wave:
    pitch = np.geomspace(hertz, falling_to or hertz, round(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return _fading(np.sin(phase) + 0.25 * np.sin(2 * phase), decay)


def noise(seconds: float, hertz: float, decay: float = 5) -> Wave:
    """A burst that is loudest near one pitch."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(hertz)).normal(size=count))
    octaves = np.log2(np.fft.rfftfreq(count, 1 / RATE) / hertz + 1e-6)
    wave = np.fft.irfft(spectrum * np.exp(-(octaves**2)), count)
    return _fading(wave / np.abs(wave).max(), decay)


def swelling(wave: Wave) -> Wave:
    return np.asarray(wave * np.linspace(0, 1, len(wave)))


def mixed(decibels: float, *parts: tuple[float, Wave]) -> Wave:
    """Add up parts, each given with its start time. Peaks are rounded off to reach the loudness."""
    whole = np.zeros(max(round(at * RATE) + len(part) for at, part in parts))
    for at, part in parts:
        whole[round(at * RATE) :][: len(part)] += part
    for _ in range(3):
        whole = PEAK * np.tanh(
            _without_rumble(whole) * 10 ** ((decibels - loudness(whole)) / 20) / PEAK
        )
    return _fading(whole, 0)


def loudness(wave: Wave) -> float:
    """In decibels from full scale, A-weighted, of its loudest tenth of a second."""
    squared = np.fft.rfftfreq(len(wave), 1 / RATE) ** 2
    poles = (squared + 20.6**2) * np.sqrt((squared + 107.7**2) * (squared + 737.9**2))
    weights = 1.259 * 12194**2 * squared**2 / (poles * (squared + 12194**2))
    heard, width = np.fft.irfft(np.fft.rfft(wave) * weights, len(wave)), round(_WINDOW * RATE)
    energy = np.cumsum(np.pad(heard**2, width))
    return float(10 * np.log10((energy[width:] - energy[:-width]).max() / width))


def _without_rumble(wave: Wave) -> Wave:
    passed = np.minimum(np.fft.rfftfreq(len(wave), 1 / RATE) / _RUMBLE, 1) ** 2
    return np.fft.irfft(np.fft.rfft(wave) * passed, len(wave))


def _fading(wave: Wave, decay: float) -> Wave:
    time = np.arange(len(wave)) / RATE
    edges = np.minimum(np.minimum(time / _ATTACK, (time[-1] - time) / _RELEASE), 1)
    return np.asarray(wave * edges * np.exp(-decay * time / time[-1]))
