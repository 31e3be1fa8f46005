"""The chance of winning, as a logistic model of the two sides' features."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import log, tanh
from pathlib import Path
from typing import ClassVar

from game.engine.sides import Side

WEIGHTS_FILE = "weights.toml"
_SUREST = 1e-4

Features = dict[str, float]


class LinearEvaluation(ABC):
    """Of one state. Red's lead is a weighted sum of its features less Blue's."""

    weights: ClassVar[Mapping[str, float]]
    scale: float
    """The lead that makes a side about three to one to win. It shrinks as the game goes on."""

    @abstractmethod
    def features(self, side: Side) -> Features: ...

    def extra_features(self, side: Side) -> Features:
        """Those that one game adds to a set that several share."""
        return {}

    def red_chance(self) -> float:
        """A draw counts as half a win."""
        return logistic(self.lead() / self.scale)

    def lead(self) -> float:
        weights, (red, blue) = self.weights, map(self.features, Side)
        lead = sum(weights[name] * (red[name] - blue[name]) for name in red)
        red_extra, blue_extra = (
            sum(weights[name] * value for name, value in self.extra_features(side).items())
            for side in Side
        )
        return lead + red_extra - blue_extra


def weights_beside(module_file: str) -> dict[str, float]:
    return tomllib.loads(Path(module_file).with_name(WEIGHTS_FILE).read_text("utf-8"))


def logistic(lead: float) -> float:
    """
    >>> logistic(0)
    0.5
    """
    return (1 + tanh(lead / 2)) / 2


def log_odds(chance: float) -> float:
    """The inverse of `logistic`, kept finite.

    >>> round(log_odds(logistic(2)), 6), round(log_odds(1))
    (2.0, 9)
    """
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return log(chance / (1 - chance))
