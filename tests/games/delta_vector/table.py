"""A Delta Vector table, with the moves that most tests share."""

from game.engine.answers import Pick
from game.engine.events import Rolled
from game.engine.questions import Choice, Roll, Window
from game.games.delta_vector.rules.initiative import Nominate, Unopposed
from game.geometry.plane import shifted
from game.rules.plotting import PlannedAttack, Plot, Plotting
from tests.game_driver import GameDriver, unit

_STATS = ("cq", "weapons", "wounds", "base", "abilities")


def ship(name, profile, x, y, **keys):
    """The keys in `_STATS` change its profile; the others are the ship's own."""
    stats = {key: keys.pop(key) for key in _STATS if key in keys}
    return unit(name, profile, (x, y), stats=stats, **keys)


class DeltaVectorTable(GameDriver):
    def __init__(self, red, blue, terrain=(), rules=(), **keys):
        super().__init__("delta-vector", red, blue, terrain, rules=dict(rules), **keys)

    @property
    def frame(self):
        return self.state.stack[0]

    def nominate(self, *ships):
        """Each side that is asked picks the one of these that is its own, or else its first."""
        while isinstance(self.frame, Nominate):
            picks = list(self.question.legal())
            self.game.answer(next((each for each in picks if each.unit in ships), picks[0]))

    def activate(self, name):
        """Its side wins any initiative roll, and goes first."""
        if isinstance(self.frame, Unopposed):
            self.pick("activate", name)
        elif not isinstance(self.question, Plotting):
            self.nominate(name)
            self.roll(*(3, 10)[:: 1 if self.question.side is self[name].side else -1])
            self.pick("activate")
        assert self.question.unit == name
        return self

    def plot(self, *attacks, thrust=(0, 0)):
        """Each attack is (target, at) for the first weapon, or (target, at, weapon)."""
        aimed = (PlannedAttack(*rest or [0], target, at) for target, at, *rest in attacks)
        self.game.answer(Plot(shifted(self.question.drift, thrust), tuple(aimed)))
        return self

    def contest(self, reaction, name, active, reactor, at=None, weapon=None):
        self.react(reaction, name, at)
        if weapon:
            self.pick(weapon)
        self.roll(active, reactor)

    def coast_to_next_turn(self):
        turn = self.state.turn
        while self.question and self.state.turn == turn:
            if isinstance(self.question, Plotting):
                self.plot()
            elif isinstance(self.question, Window):
                self.decline()
            elif isinstance(self.question, Choice):
                self.game.answer(next(self.question.legal()))
            else:
                self.roll(3, 10)

    @property
    def needs(self):
        """What each die of the roll to hit, or of point defence, must show."""
        assert isinstance(self.question, Roll)
        checks = self.question.checks or [shot.check for shot in self.frame.shots]
        return [check.target for check in checks]

    @property
    def roller(self):
        """The ship that is about to roll to hit."""
        return self.frame.unit

    @property
    def last_roll(self):
        return self.events(Rolled)[-1]

    @property
    def forcible(self):
        return {pick.target for pick in self.question.legal() if pick != Pick("activate")}

    def why_barred(self, name):
        return next(each.rule for each in self.question.barred() if each.unit == name)
