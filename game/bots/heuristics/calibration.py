"""Correcting an evaluation, so that a side which is given 70% goes on to win 70% of the time.

It is Platt scaling, with a slope that depends on the time left and on how much is guessed.
`python -m tests.bots.calibration` fits it.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

from game.bots.fog.guesses import is_guess
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts

CALIBRATION_FILE = "calibration.toml"

_LEAST_SLOPE = 0.15  # So that a better position is always given a better chance.


class Secrecy(NamedTuple):
    """What fog hides, as shares of both forces' value. A search leaves it out of its states."""

    guessed: float = 0.0
    guessed_lead: float = 0.0
    """Red's units whose places are guessed, less Blue's."""
    hidden_lead: float = 0.0

    @classmethod
    def of(cls, state: State) -> "Secrecy":
        if not state.has_fog:
            return cls()
        units, whole = state.units, sum(each.value for each in state.units) or 1
        guessed = [u for u in units if u.whereabouts is Whereabouts.UNKNOWN or is_guess(state, u)]
        hidden = [each for each in units if state.is_hidden(each)]
        values = sum(each.value for each in guessed), _lead(guessed), _lead(hidden)
        return cls(*(each / whole for each in values))


class Calibration(NamedTuple):
    """A weight for each term, or the terms of one position. The default changes nothing."""

    late: float = 1.0
    early: float = 1.0
    guessed: float = 0.0
    """These three are multiplied by the evaluation's log-odds. The rest are added to them."""
    to_act: float = 0.0
    guessed_lead: float = 0.0
    hidden_lead: float = 0.0

    @classmethod
    def beside(cls, module_file: str) -> "Calibration":
        text = Path(module_file).with_name(CALIBRATION_FILE).read_text("utf-8")
        return cls(**tomllib.loads(text))

    @classmethod
    def terms(
        cls, turns_left: float, turns: int, to_act: Side | None, secrecy: Secrecy
    ) -> "Calibration":
        early, sign = min(turns_left / turns, 1), {Side.RED: 1, None: 0, Side.BLUE: -1}[to_act]
        tempo = sign / (1 + turns_left) ** 0.5
        return cls(
            1 - early, early, secrecy.guessed, tempo, secrecy.guessed_lead, secrecy.hidden_lead
        )

    def corrected(self, log_odds: float, terms: "Calibration") -> float:
        late, early, guessed, *added = (a * b for a, b in zip(self, terms, strict=True))
        return log_odds * max(late + early + guessed, _LEAST_SLOPE) + sum(added)


def _lead(units: list[Unit]) -> float:
    return sum(each.value if each.side is Side.RED else -each.value for each in units)
