"""Code Zero at the test table."""

from game.engine.answers import Move
from game.engine.questions import Roll, Window
from tests.game_driver import GameDriver, column_of, line, unit

SCREEN = line("wall", (24, 0), (24, 48))
"""Nobody on one half of the table sees the other half."""
MISS = FAIL = 10
HIT = SAVE = 1


def team(name, x, y, models=3, profile="fireteam", **keys):
    return unit(name, profile, *column_of(models, x, y), **keys)


def hero(name, x, y, **keys):
    return unit(name, "sergeant", (x, y), **keys)


class CodeZeroTable(GameDriver):
    def __init__(self, red, blue, terrain=(), **keys):
        super().__init__("code-zero", red, blue, terrain, **keys)

    @property
    def ap(self):
        return self.state.ap.red, self.state.ap.blue

    @property
    def target_numbers(self):
        assert isinstance(self.question, Roll), self.question
        return [check.target for check in self.question.checks]

    def let_pass(self):
        while isinstance(self.question, Window):
            self.decline()

    def declare(self, action, unit):
        """Declare an action to which nobody reacts."""
        self.pick(action, unit)
        self.let_pass()

    def idle(self, *units):
        for each in units:
            self.declare("idle", each)

    def stay(self):
        self.game.answer(self.question.stay())

    def go_to(self, *goal):
        self.game.answer(self.question.propose(goal))

    def jump_to(self, *goal):
        self.game.answer(Move(((self[self.question.unit].models[0].at, goal),)))

    def kill_with_every_die(self):
        self.roll_all(HIT)
        self.roll_all(FAIL)

    def idle_out_the_turn(self):
        turn = self.state.turn
        while self.question and self.state.turn == turn:
            self.idle(self.question.options[0].pick.unit)

    def why_not(self, unit):
        return next(each.reason for each in self.question.barred() if each.unit == unit)


def apart(**keys):
    """Two fireteams and a Sergeant a side, out of each other's sight."""
    red = [team("Alpha", 5, 5), team("Bravo", 5, 20), hero("Sarge", 5, 35)]
    blue = [team("Xray", 40, 5), team("Yankee", 40, 20), hero("Zed", 40, 35)]
    return CodeZeroTable(red, blue, [SCREEN, *keys.pop("terrain", ())], **keys)


def face_to_face(**keys):
    """Two fireteams a side, in the open and in range."""
    red = [team("Alpha", 10, 5), team("Bravo", 10, 15)]
    blue = [team("Xray", 25, 5), team("Yankee", 25, 15)]
    return CodeZeroTable(red, blue, **keys)
