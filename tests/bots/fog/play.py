"""Small tables with fog, played by the bots."""

from game.bots.ladder import BOTS
from game.engine.answers import Pass
from game.match.seats import consult
from tests.game_driver import scenario
from tests.games.ground import STOCK

NIGHT = {"fog": True, "sight_range": 12}


def squad(game, name, at=None, **keys):
    return {"name": name, "profile": STOCK[game], "models": 3} | ({"at": at} if at else {}) | keys


def begin(game, red, blue, terrain=(), seed=1, **keys):
    return scenario(game, red, blue, terrain, **keys).begin(seed)


def play_until(game, is_done, red="veteran", blue="veteran"):
    """A side's player is a bot's name, or a function that is given the game."""
    while game.question and not is_done(game):
        player = red if game.question.side == "red" else blue
        if callable(player):
            game.answer(player(game))
        else:
            game.answer(*consult(BOTS[player], game)[::2])
    return game


def after_turn(turn):
    return lambda game: game.state.turn > turn


def idling(game):
    """A player who never moves, shoots or reacts."""
    question = game.question
    if not hasattr(question, "legal"):
        return Pass()
    idle = "end_phase", "end_round", "idle", "rally", "stay_down", "give_up"
    return next(pick for name in idle for pick in question.legal() if pick.action == name)


def events_by(game, kind, unit_id):
    return [each for each in game.events() if isinstance(each, kind) and each.unit == unit_id]
