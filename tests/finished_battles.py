"""One short, finished battle of each game, played once and shared by the tests that need one."""

from functools import cache

from game.bots.ladder import BOTS
from game.engine.interventions import Concede
from game.engine.sides import BySide, Side
from game.match.match import Match
from game.match.seating import Seating
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.samples import paused_move

BATTLES = ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"]


def short(name):
    return load_scenario(name, {"rules.turns": 2})


@cache
def _played(name):
    game = short(name).begin(seed=3)
    while game.question:
        game.answer(consult(BOTS["veteran"], game).answer)
    return game


def finished(name, red="Ada"):
    return Match(_played(name).copy(), BySide("human", "veteran"), Seating(BySide(red, "")))


def missed_ambush():
    """Blue lets Ash run across the street in front of its ambush, and then gives up."""
    table = paused_move()
    table.decline()
    table.game.intervene(Concede(Side.BLUE))
    return Match(table.game, BySide("veteran", "human"))
