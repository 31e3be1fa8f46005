"""Fit the weights of a game's evaluation to the results of seeded games.

    python -m tests.bots.fit_weights warstrike -n 2000            compare with the shipped weights
    python -m tests.bots.fit_weights warstrike -n 2000 --write    and replace them

Veterans play, and choose at random now and then, so that poor positions are met too. Each position
between two activations is an example, labelled with its game's result. The fit is a logistic
regression. One game in five is held out of it, to measure the error.
"""

import os
import shlex
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from game.bots.heuristics.evaluation import WEIGHTS_FILE
from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios

RANDOM_SHARE = 0.15  # Of the decisions.
HELD_OUT = 5  # One game in so many.
PRIOR = 1.0  # The pull towards the shipped weights, so a feature that never varies keeps its own.
MOST_STEPS, CONVERGED = 100, 1e-9
DIGITS = 3


class Examples(NamedTuple):
    """The positions of one game."""

    features: np.ndarray
    """A row for each, whose product with the weights is the log-odds of a win for Red."""
    result: float
    """1 if Red won, 0 if Blue did, and 0.5 for a draw."""


def evaluation_module(game):
    return import_module(f"game.games.{game.replace('-', '_')}.bot.evaluation")


def feature_row(evaluation):
    red, blue = (evaluation.features(side) | evaluation.extra_features(side) for side in Side)
    return [(red[name] - blue[name]) / evaluation.scale for name in evaluation.weights]


def play(random_share, scenario, seed):
    game, random, rows = load_scenario(scenario).begin(seed), Random(seed), []
    strategy, evaluation = (
        strategy_of(game.ruleset),
        evaluation_module(game.ruleset.name).Evaluation,
    )
    while game.question:
        if strategy.is_between_activations(game.position):
            # The elite evaluates what its own side can see.
            rows.append(feature_row(evaluation(game.observe(game.question.side).state)))
        bot = "random" if random.random() < random_share else "veteran"
        game.answer(consult(BOTS[bot], game).answer)
    result = {Side.RED: 1.0, Side.BLUE: 0.0, None: 0.5}[game.state.result.winner]
    return Examples(np.reshape(rows, (-1, len(evaluation.weights))), result)


def red_chances(features, weights):
    return (1 + np.tanh(features @ weights / 2)) / 2


def log_losses(features, results, weights):
    log_odds = features @ weights
    return np.logaddexp(0, log_odds) - results * log_odds


def fit(games, prior, pull=PRIOR):
    """Minimise the log loss by Newton's method, halving any step that overshoots."""
    features = np.vstack([each.features for each in games])
    results = np.concatenate([np.full(len(each.features), each.result) for each in games])

    def cost(weights):
        return log_losses(features, results, weights).sum() + pull / 2 * sum((weights - prior) ** 2)

    weights = prior
    for _ in range(MOST_STEPS):
        chances = red_chances(features, weights)
        gradient = features.T @ (chances - results) + pull * (weights - prior)
        hessian = (features.T * chances * (1 - chances)) @ features + pull * np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        while cost(weights - step) > cost(weights):
            step /= 2
        weights = weights - step
        if np.abs(step).max() < CONVERGED:
            break
    return weights


def errors(games, weights):
    """For each game, the mean log loss of its positions."""
    return np.array([log_losses(*each, weights).mean() for each in games if len(each.features)])


def report(names, shipped, fitted, held_out):
    print(f"{'feature':22}{'shipped':>9}{'fitted':>9}")
    for name, old, new in zip(names, shipped, fitted, strict=True):
        print(f"{name:22}{old:9g}{new:9g}")
    before, after = errors(held_out, shipped), errors(held_out, fitted)
    change = after - before
    print(f"{'held-out log loss':22}{before.mean():9.3f}{after.mean():9.3f}")
    print(
        f"The change is {change.mean():+.3f}, with a standard error of "
        f"{change.std(ddof=1) / len(change) ** 0.5:.3f} over {len(change)} games. "
        f"Lower is better, and always saying 50% scores {np.log(2):.3f}."
    )


def main(words):
    battles = [each for each in bundled_scenarios() if each.kind == "battle"]
    smallest = {each.ruleset.name: each.name for each in reversed(battles)}
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("game", choices=sorted(smallest))
    add("-n", "--games", type=int, default=1000, help="games to play (default: 1000)")
    add("--scenario", action="append", help="one to play, and repeat for more (default: the small)")
    add("--seed", type=int, default=1, help="the first game's (default: 1)")
    add("--random", type=float, default=RANDOM_SHARE, help="the share of decisions made at random")
    add("--jobs", type=int, default=os.cpu_count(), help="processes to play in")
    add("--write", action="store_true", help=f"replace the game's {WEIGHTS_FILE}")
    given = parser.parse_args(words)
    if given.games < 2 * HELD_OUT or given.jobs < 1 or not 0 <= given.random <= 1:
        parser.error(f"give at least {2 * HELD_OUT} games and 1 job, and --random from 0 to 1")
    scenarios = given.scenario or [smallest[given.game]]
    try:
        if strays := [each for each in scenarios if load_scenario(each).ruleset.name != given.game]:
            parser.error(f"{strays[0]} is not a scenario of {given.game}")
    except SnapfireError as error:
        parser.error(str(error))

    seeds = range(given.seed, given.seed + given.games)
    with ProcessPoolExecutor(given.jobs) as pool:
        games = list(pool.map(partial(play, given.random), cycle(scenarios), seeds))
    module, split = evaluation_module(given.game), len(games) - len(games) // HELD_OUT
    names, shipped = zip(*module.Evaluation.weights.items(), strict=True)
    fitted = [float(f"{each:.{DIGITS}g}") for each in fit(games[:split], np.array(shipped))]
    report(names, shipped, fitted, games[split:])
    if given.write:
        lines = [f"# Fitted by: python -m tests.bots.fit_weights {shlex.join(words)}"]
        lines += [f"{name} = {weight}" for name, weight in zip(names, fitted, strict=True)]
        path = Path(module.__file__).with_name(WEIGHTS_FILE)
        path.write_text("\n".join(lines) + "\n", "utf-8")
        print(f"Wrote {path}. Now run: python -m tests.bots.calibration {given.game} --write")


if __name__ == "__main__":
    main(sys.argv[1:])
