"""The coach: what the best bot would do now, and why."""

from game.bots.bot import consult
from game.bots.candidate import Candidate
from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.ui.toolkit.background import Errand

_COACH = "elite"


def _advise(game: Game) -> Candidate:
    return consult(BOTS[_COACH], game)


class Hint:
    """It is for one question, and is put away when that has been answered."""

    def __init__(self) -> None:
        self._errand = Errand(_advise)
        self._about: Game | None = None
        self.has_advised = False
        """Whether it has ever given its advice."""

    @property
    def is_asked_for(self) -> bool:
        return self._about is not None

    @property
    def advice(self) -> Candidate | None:
        advice = self._errand(self._about) if self._about else None
        self.has_advised |= advice is not None
        return advice

    def toggle(self, game: Game) -> None:
        self._about = None if self._about else game.copy()

    def put_away(self) -> bool:
        """Returns whether it was on show."""
        was_shown, self._about = self.is_asked_for, None
        return was_shown
