"""The coach's hint for the present question, which is worked out in the background."""

from game.engine.observation import Observation
from game.match.match import Match
from game.training.coach import Advice, advise
from game.training.drill_chances import drill_enemy
from game.ui.toolkit.background import BackgroundTask


class Hint:
    def __init__(self, match: Match) -> None:
        self._advise = BackgroundTask(lambda seen: advise(seen, drill_enemy(match)))
        self._about: Observation | None = None
        self.has_advised = False
        """Whether it has ever given its advice."""

    @property
    def is_asked_for(self) -> bool:
        return self._about is not None

    @property
    def advice(self) -> Advice | None:
        advice = self._advise(self._about) if self._about else None
        self.has_advised |= advice is not None
        return advice

    def toggle(self, seen: Observation) -> None:
        self._about = None if self._about else seen

    def dismiss(self) -> bool:
        """Returns whether it was on show."""
        was_shown, self._about = self.is_asked_for, None
        return was_shown
