"""Fitting a game's calibration to the results of games between veterans."""

from typing import NamedTuple

import numpy as np

from game.bots.heuristics.calibration import Calibration, Secrecy
from game.bots.heuristics.evaluation import log_odds
from game.bots.strategy import strategy_of
from game.engine.observation import Observer
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay, position_of
from game.match.seats import consult
from game.training.debrief import seen_by_decider
from tests.bots.calibration.battles import FITTING, battle
from tests.bots.fit_weights import Examples, fit, log_losses

POSITIONS = 9  # Taken from each game, evenly.
INDEPENDENT = 3  # What a game's positions count for together, since they share one result.
FOLDS = 5
CAUTION = 0.85
"""What the fitted log-odds are scaled by, since a battle that the fit never met is less certain.
It is the slope of the results on the stated chances, in the benchmark's first 112 games of each."""


class Fit(NamedTuple):
    calibration: Calibration
    loss_before: float
    loss_after: float
    """On games that were held out of the fit, each in its turn."""


def played(name, number, folder):
    """With a folder, it is kept there as a save and played only once."""
    if folder and (path := folder / f"{name}-{number}.json").exists():
        return saves.load(path).game
    _, game, bots = battle(name, FITTING, number)
    while game.question:
        game.answer(consult(bots[game.question.side], game).answer)
    if folder:
        saves.save(Match(game, BySide("veteran", "veteran")), path)
    return game


def examples_of(name, folder, number):
    return examples(played(name, number, folder))


def examples(game):
    """Positions between activations, as the side to act saw them."""
    replay, strategy = Replay(game.reveal()), strategy_of(game.ruleset)
    positions = (position_of(each.state) for each in replay.stops[:-1])
    stops = [
        stop
        for stop, each in enumerate(positions)
        if each and each.state.turn and strategy.is_between_activations(each)
    ]
    observers, rows = {side: Observer(side) for side in Side}, []
    for stop in stops[:: max(len(stops) // POSITIONS, 1)]:
        if seen := seen_by_decider(replay, stop, observers):
            guess = strategy.best_guess(seen).state
            evaluation = strategy.evaluation(strategy.in_the_open(guess))
            terms, odds = evaluation.terms(Secrecy.of(guess)), log_odds(evaluation.red_chance())
            rows.append([*(odds * each for each in terms[:3]), *terms[3:]])
    result = {Side.RED: 1.0, Side.BLUE: 0.0, None: 0.5}[game.state.result.winner]
    return Examples(np.reshape(rows, (-1, len(Calibration._fields))), result)


def fitted(games):
    games, unchanged = [each for each in games if len(each.features)], np.array(Calibration())
    pull = np.mean([len(each.features) for each in games]) / INDEPENDENT
    before, after = [], []
    for fold in range(FOLDS):
        rest = [each for number, each in enumerate(games) if number % FOLDS != fold]
        weights = fit(rest, unchanged, pull)
        before += [log_losses(*each, unchanged).mean() for each in games[fold::FOLDS]]
        after += [log_losses(*each, weights).mean() for each in games[fold::FOLDS]]
    weights = (round(CAUTION * float(each), 2) for each in fit(games, unchanged, pull))
    return Fit(Calibration(*weights), np.mean(before), np.mean(after))
