"""One table for any of the ground games, on which Red's first unit is about to move."""

import pytest

from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Roll, Window
from tests.game_driver import GameDriver, unit

STOCK = {"antares": "troopers", "code-zero": "fireteam", "warstrike": "troops"}
every_game = pytest.mark.parametrize("game", STOCK)

TANK = {"type": "vehicle", "base": [2, 4]}
BIKE = {"type": "mounted", "base": [1, 2]}


def models(game, name, *positions, facing=90, **stats):
    return unit(name, STOCK[game], *positions, facing=facing, stats=stats)


class Drive(GameDriver):
    """Blue has a lone model in a far corner, besides any units that are given."""

    def __init__(self, game, red, blue=(), terrain=(), roads=(), **keys):
        board = {"size": (48, 48), "terrain": list(terrain), "roads": list(roads)}
        keys = {"map": board, "rules": {"no_reactions": "both"}} | keys
        super().__init__(game, red, [*blue, models(game, "Far", (47, 47))], **keys)
        self.name = game

    def begin(self):
        while isinstance(self.question, Roll):
            self.roll_all(1)
        return self

    def begin_move(self, unit_id, verb=""):
        """By default, its quickest kind of move."""
        self.begin()
        verb = (
            verb or {"antares": "run", "code-zero": "move", "warstrike": "at_the_double"}[self.name]
        )
        self.pick(verb, unit_id)
        while isinstance(self.question, Window):
            self.decline()
        return self.question

    def refusal(self, answer):
        with pytest.raises(IllegalAnswerError) as refused:
            self.game.answer(answer)
        return str(refused.value)

    def place_of(self, unit_id, index=0):
        """A model's x, y and facing."""
        model = self[unit_id].models[index]
        return pytest.approx((*model.at, model.facing), abs=0.06)


def moving(
    game, *positions, terrain=(), blue=(), friends=(), facing=90, roads=(), keys=(), **stats
):
    red = [models(game, "Ash", *positions, facing=facing, **stats), *friends]
    table = Drive(game, red, blue, terrain, roads, **dict(keys))
    table.begin_move("ash")
    return table


def path(*points, facing=None):
    return Move((points,), () if facing is None else (facing,))
