"""Small Antares positions, and the steps that most tests take on the way to their point."""

from game.engine.questions import Roll
from game.engine.sides import Side
from game.rules.display import display_of
from tests.game_driver import GameDriver, box, column_of, unit

HIT = SAVE = PASS = 2
MISS = WOUND = 10
FAIL = 9

# An alley 4" wide, down which Blue at (24, 10) watches the street along y = 26.
ALLEY = [box("building", 8, 18, 22, 24), box("building", 26, 18, 40, 24)]


def squad(name, x, y, models=3, profile="troopers", **keys):
    return unit(name, profile, *column_of(models, x, y), **keys)


class AntaresTable(GameDriver):
    def __init__(self, red, blue, **keys):
        super().__init__("antares", red, blue, **keys)

    @property
    def bag(self):
        """Red's dice and Blue's, as the top bar shows them."""
        (gauge,) = display_of(self.game.ruleset).gauges(self.state)
        return gauge.red, gauge.blue

    @property
    def barred(self):
        return {each.unit: (each.reason, each.rule) for each in self.question.barred()}

    @property
    def needs(self):
        """The target number of each die that is about to be rolled."""
        return [check.target for check in self.question.checks]

    @property
    def prompt(self):
        return self.question.prompt

    def order(self, unit_id, action):
        """Draw a die of the unit's side, if there is any doubt, and give the order."""
        if isinstance(self.question, Roll):
            assert self.question.rule == "AN1", self.question
            self.roll(1 if self[unit_id].side is Side.RED else self.question.dice[0])
        self.pick(action, unit_id)

    def aim(self, unit_id, target):
        self.order(unit_id, "fire")
        self.pick("shoot", target=target)

    def assault(self, unit_id, target):
        self.order(unit_id, "assault")
        self.pick("assault", target=target)

    def run(self, unit_id, *offsets):
        self.order(unit_id, "run")
        self.move_by(*offsets)

    def volley(self, hits=0, wounds=0):
        """Roll to hit and to save so that this many dice do."""
        self.roll(*[HIT] * hits, *[MISS] * (len(self.question.dice) - hits))
        if hits:
            self.roll(*[WOUND] * wounds, *[SAVE] * (hits - wounds))

    def idle(self, *unit_ids):
        """Use up units' dice to no effect."""
        for unit_id in unit_ids:
            self.order(unit_id, "rally")


def facing(gap, red=(), blue=(), **keys):
    """Red's Ash and Blue's Birch, three models each, with `gap` inches between their bases.

    Each side has a spare unit in a far corner, so that a turn does not end too soon.
    """
    return AntaresTable(
        [squad("Ash", 5, 20, **dict(red)), squad("Red Spare", 1, 99, 1)],
        [squad("Birch", 6 + gap, 20, **dict(blue)), squad("Blue Spare", 99, 99, 1)],
        size=(100, 100),
        **keys,
    )


def street(*more_blue, runners=(), **keys):
    """Ash, hidden at the west of the alley's mouth, and Birch in Ambush down the alley."""
    ash = unit("Ash", "troopers", (19, 26), (17.5, 26), (16, 26), **dict(runners))
    return AntaresTable(
        [ash, squad("Red Spare", 10, 30, 1)],
        [squad("Birch", 24, 7, order="ambush"), squad("Blue Spare", 12, 16, 1), *more_blue],
        terrain=ALLEY,
        **keys,
    )
