"""Helpers for tests that read like play: place units, type in dice, and give answers."""

from game.engine.answers import Faces, Move, Pass, Pick, React
from game.engine.controller import Game
from game.engine.questions import Roll, Window
from game.formats.documents import Document
from game.geometry.plane import shifted
from game.scenarios.loading import scenario_from


def unit(name, profile, *positions, **keys):
    """A unit's entry, with a model at each position. Its id is its name in lower case."""
    return {"name": name, "profile": profile, "positions": list(positions), **keys}


def column_of(count, x, y):
    """Positions one below another, 1.5 inches apart."""
    return [(x, y + 1.5 * index) for index in range(count)]


def box(kind, left, top, right, bottom, **keys):
    points = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return {"kind": kind, "points": points, **keys}


def line(kind, *points, **keys):
    return {"kind": kind, "points": list(points), **keys}


def scenario(ruleset, red, blue, terrain=(), size=(48, 48), red_side=(), blue_side=(), **keys):
    data = {
        "ruleset": ruleset,
        "first": "red",
        "map": {"size": size, "terrain": list(terrain)},
        "red": {"edge": "west", "units": list(red), **dict(red_side)},
        "blue": {"edge": "east", "units": list(blue), **dict(blue_side)},
    }
    return scenario_from(Document("test.toml", data | keys), {})


class GameDriver:
    """A game whose dice are typed in, so that no roll goes unnoticed."""

    def __init__(self, *arguments, **keys):
        set_up = scenario(*arguments, **keys)
        self.game = Game.begin(set_up.ruleset, set_up.state, seed=0, rolls_dice=False)

    @property
    def state(self):
        return self.game.state

    @property
    def question(self):
        return self.game.question

    def __getitem__(self, unit_id):
        return self.state.unit(unit_id)

    def roll(self, *faces):
        self.game.answer(Faces(faces))

    def roll_all(self, face):
        assert isinstance(self.question, Roll), self.question
        self.roll(*[face] * len(self.question.dice))

    def pick(self, action, unit="", target=""):
        self.game.answer(Pick(action, unit, target))

    def move_by(self, *offsets):
        """Every model takes the same legs, each given as an offset from where it began."""
        starts = [model.at for model in self[self.question.unit].models]
        paths = [(at, *(shifted(at, offset) for offset in offsets)) for at in starts]
        self.game.answer(Move(tuple(paths)))

    def react(self, reaction, unit, at=None, target=""):
        """At a fraction of the move, or as early as the reaction can be made."""
        if at is None and (opening := self.opening(reaction, unit)):
            at = opening.stretches[0][0]
        self.game.answer(React(reaction, unit, at or 0.0, target))

    def decline(self):
        self.game.answer(Pass())

    def opening(self, reaction, unit):
        openings = self.question.openings if isinstance(self.question, Window) else ()
        return next((o for o in openings if (o.reaction, o.unit) == (reaction, unit)), None)

    @property
    def offered(self):
        """The (reaction, unit) pairs open now; none, if no window is."""
        openings = self.question.openings if isinstance(self.question, Window) else ()
        return {(opening.reaction, opening.unit) for opening in openings}

    def events(self, kind):
        return [event for event in self.game.events() if isinstance(event, kind)]

    @property
    def log(self):
        return "\n".join(event.text for event in self.game.events() if event.text)
