"""A10 read straight from the rule, one sample line at a time, and random smoke to try it on."""

import numpy as np

from game.geometry.plane import Base
from tests.geometry.boards import near


def crosses_smoke(starts, ends, clouds):
    """A line crosses an edge if it has a point inside the circle and a point outside."""
    blocked, run = np.zeros(starts.shape, dtype=bool), ends - starts
    for at, radius in clouds:
        a, b = starts - complex(*at), ends - complex(*at)
        share = np.clip(-(a * run.conj()).real / np.maximum(abs(run) ** 2, 1e-30), 0, 1)
        blocked |= (abs(a + share * run) < radius) & (np.maximum(abs(a), abs(b)) > radius)
    return blocked


def clouds_round(rng, *points):
    """One to four, near those points: often overlapping or nested, or with an edge across one."""
    clouds = []
    for _ in range(rng.choice([1, 2, 3, 4])):
        radius, at = rng.choice([0.3, 1, 1.5, 2, 3, 6]), rng.choice(points)
        least, most = rng.choice([(max(radius - 0.5, 0), radius + 0.5), (0, radius + 3)])
        clouds.append(Base(near(rng, at, least, most), radius))
    return tuple(clouds)
