"""The chance of winning, as a logistic model of the two sides' features."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import log, tanh
from pathlib import Path
from typing import ClassVar

from game.bots.heuristics.calibration import Calibration, Secrecy
from game.engine.sides import Side
from game.engine.state import State

WEIGHTS_FILE = "weights.toml"
_SUREST = 1e-6

Features = dict[str, float]


class LinearEvaluation(ABC):
    """Of one state. Red's lead is a weighted sum of its features less Blue's."""

    weights: ClassVar[Mapping[str, float]]
    calibration: ClassVar[Calibration] = Calibration()
    turns: int = 1
    turns_left: float = 0.0
    to_act: Side | None = None
    """The side that acts next, in a game where that is worth something."""
    scale: float
    """The lead that makes a side about three to one to win. It shrinks as the game goes on."""

    @abstractmethod
    def features(self, side: Side) -> Features: ...

    def extra_features(self, side: Side) -> Features:
        """Those that one game adds to a set that several share."""
        return {}

    def terms(self, secrecy: Secrecy) -> Calibration:
        return Calibration.terms(self.turns_left, self.turns, self.to_act, secrecy)

    def calibrated(self, secrecy: Secrecy) -> float:
        """Red's chance, as it may be told to a player."""
        odds = log_odds(self.red_chance())
        return logistic(self.calibration.corrected(odds, self.terms(secrecy)))

    def red_chance(self) -> float:
        """By the weights alone. A draw counts as half a win."""
        return logistic(self.lead() / self.scale)

    def lead(self) -> float:
        weights, (red, blue) = self.weights, map(self.features, Side)
        lead = sum(weights[name] * (red[name] - blue[name]) for name in red)
        red_extra, blue_extra = (
            sum(weights[name] * value for name, value in self.extra_features(side).items())
            for side in Side
        )
        return lead + red_extra - blue_extra


def with_required_goals(state: State, red: float, meets_a_goal: Callable[[Side], float]) -> float:
    """Red's chance in a drill, whose player loses without a goal, whatever the score."""
    forces = state.mission.forces
    red = min(red, meets_a_goal(Side.RED)) if forces.red.must_meet_goal else red
    return max(red, 1 - meets_a_goal(Side.BLUE)) if forces.blue.must_meet_goal else red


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
    (2.0, 14)
    """
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return log(chance / (1 - chance))


def shifted(chance: float, by: float) -> float:
    """A chance moved by some log-odds. What is certain stays so.

    >>> round(shifted(0.5, 1), 2), shifted(1, -5)
    (0.73, 1)
    """
    return logistic(log_odds(chance) + by) if by and 0 < chance < 1 else chance
