"""Two people at one screen, with no window."""

from game.engine.answers import Move, Pick
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.geometry.plane import shifted
from game.match.match import Match
from game.match.runner import MatchRunner
from game.match.seating import DEFAULT_SEATING
from tests.game_driver import scenario

PEOPLE = BySide("human", "human")


def with_hidden_units(state):
    """Every second unit of each side is hidden."""
    by_side = ([unit for unit in state.units if unit.side is side] for side in Side)
    return state.having(*(evolve(unit, hidden=True) for units in by_side for unit in units[1::2]))


def take_the_screen(runner):
    """Pass the screen on until the player who is asked has it. Returns the number of curtains."""
    curtain, count = runner.curtain, 0
    while curtain.is_down or curtain.due:
        if not curtain.is_down:
            curtain.lower(curtain.due)
        curtain.lift()
        count += 1
    return count


class Hotseat:
    """A small battle between two people. `curtains` lists for whom the curtain has come down."""

    def __init__(self, ruleset, red, blue, seating=DEFAULT_SEATING, seed=1, **keys):
        self.match = Match.begin(scenario(ruleset, red, blue, **keys), PEOPLE, seed, seating)
        self.runner = MatchRunner(self.match, autosaves=False)
        self.curtains, self.recap = [], None

    @property
    def game(self):
        return self.match.game

    @property
    def asked(self):
        """What is asked next, once its player has the screen."""
        curtain = self.runner.curtain
        while side := curtain.waits_for or curtain.due:
            if not curtain.is_down:
                curtain.lower(side)
            self.recap = curtain.lift()
            self.curtains.append(side)
        return self.runner.run()

    def answer(self, answer):
        assert self.asked
        self.runner.answer(answer)

    def pick(self, action, unit="", target=""):
        self.answer(Pick(action, unit, target))

    def move_by(self, offset):
        starts = [model.at for model in self.game.state.unit(self.asked.unit).models]
        self.answer(Move(tuple((at, shifted(at, offset)) for at in starts)))

    def events(self, kind):
        return [event for event in self.game.events() if isinstance(event, kind)]
