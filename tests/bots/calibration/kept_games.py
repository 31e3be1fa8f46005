"""Playing the games for a fit, each of which is kept as a save so that it is played only once."""

from game.engine.sides import BySide
from game.match import saves
from game.match.match import Match
from game.match.seats import consult
from tests.bots.calibration.battles import FITTING, battle


def kept_game(folder, name, number):
    path = folder / f"{name}-{number}.json"
    if path.exists():
        return saves.load(path).game
    _, game, bots = battle(name, FITTING, number)
    while game.question:
        game.answer(consult(bots[game.question.side], game).answer)
    saves.save(Match(game, BySide("veteran", "veteran")), path)
    return game
