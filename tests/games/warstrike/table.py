"""A WarStrike table, and the runs of dice that its tests need again and again."""

from game.engine.questions import Roll
from tests.game_driver import GameDriver, column_of, unit


def squad(name, x, y=10, models=2, profile="troops", **keys):
    """A file of models on 1" bases, so two files stand their difference in x, less 1", apart."""
    return unit(name, profile, *column_of(models, x, y), **keys)


class WarStrikeTable(GameDriver):
    def __init__(self, red, blue, *arguments, **keys):
        super().__init__("warstrike", red, blue, *arguments, **keys)

    def end_phase(self):
        self.pick("end_phase")

    def stand(self, *units):
        """Advance nowhere and hold fire: an action that changes no die."""
        for each in units:
            self.pick("advance", each)
            self.move_by()
            if "snap-fire" in self.question.prompt:
                self.pick("hold_fire")

    def open_fire(self, unit_id, target):
        self.pick("open_fire", unit_id)
        self.pick("fire", target=target)

    def attack(self, hits=0, kills=0):
        """Roll one attack: this many hit, of which this many kill and the rest are saved."""
        assert isinstance(self.question, Roll), self.question
        self.roll(*[6] * hits, *[1] * (len(self.question.dice) - hits))
        if hits:
            self.roll(*[1] * kills, *[6] * (hits - kills))
        if kills:
            self.roll_all(6)

    def round(self, *kills):
        """A round of close combat: the kills of each attack, the current player's first."""
        for each in kills:
            self.attack(each, each)

    @property
    def needs(self):
        """How many dice are to be rolled, and the number that they need."""
        (target,) = {check.target for check in self.question.checks}
        return len(self.question.dice), target

    @property
    def shots(self):
        """Every (reaction, unit, target) that is open now."""
        openings = getattr(self.question, "openings", ())
        return {(each.reaction, each.unit, each.target) for each in openings}

    @property
    def barred(self):
        return {each.unit: (each.rule, each.reason) for each in self.question.barred()}

    def places(self, unit_id):
        return [(round(x, 2), round(y, 2)) for x, y in (each.at for each in self[unit_id].models)]
