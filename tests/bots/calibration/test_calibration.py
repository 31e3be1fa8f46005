"""The calibration of the stated chances, and its fitting."""

import numpy as np
import pytest

from game.bots.heuristics.calibration import Calibration, Secrecy
from game.engine.sides import Side
from tests.bots.calibration.battles import FITTING, GAMES, JUDGING, battle
from tests.bots.calibration.fitting import CAUTION, examples, fitted, played
from tests.bots.fit_weights import Examples, evaluation_module, red_chances

A_DRILL = 7


def test_by_default_it_changes_nothing():
    terms = Calibration.terms(2, 5, Side.RED, Secrecy(0.3, -0.3, 0.1))
    assert Calibration().corrected(1.5, terms) == pytest.approx(1.5)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_doubts_an_early_lead_and_still_prefers_it(game):
    calibration = evaluation_module(game).Evaluation.calibration
    start = Calibration.terms(6, 6, None, Secrecy(guessed=1))
    assert 0 < calibration.corrected(2, start) < 2


def test_the_fit_finds_that_an_evaluation_is_twice_as_sure_early_as_it_should_be():
    random, truth, games = np.random.default_rng(1), np.array(Calibration(1, 0.5)), []
    for odds, early in zip(random.normal(0, 2, 3000), random.random(3000), strict=True):
        row = np.array([[odds * (1 - early), odds * early, 0, 0, 0, 0]])
        games.append(Examples(row, float(random.random() < red_chances(row, truth)[0])))
    calibration, before, after = fitted(games)
    assert calibration == pytest.approx(CAUTION * truth, abs=0.08)
    assert after < before


def test_a_kept_game_gives_the_same_examples(tmp_path):
    first, kept = (examples(played("antares", A_DRILL, tmp_path)) for _ in range(2))
    assert len(first.features)
    assert np.array_equal(first.features, kept.features)


@pytest.mark.parametrize("game", GAMES)
def test_the_fit_and_the_benchmark_play_different_scenarios(game):
    def names(purpose):
        return {battle(game, purpose, each)[1].state.mission.name for each in (0, 4, 7, 8, 23)}

    assert not names(FITTING) & names(JUDGING)
