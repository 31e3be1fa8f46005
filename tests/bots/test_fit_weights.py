from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from game.bots.heuristics.evaluation import weights_beside
from tests.bots import fit_weights
from tests.bots.fit_weights import Examples, evaluation_module, feature_row, fit, red_chances
from tests.bots.positions import SMALL, in_turn_two

QUICK = ["warstrike", "-n", "10", "--scenario", "hold-the-gate", "--jobs", "1"]


@pytest.mark.parametrize("name", SMALL)
def test_it_fits_the_model_that_the_bots_use(name):
    game = in_turn_two(name)
    evaluation = evaluation_module(game.ruleset.name).Evaluation(game.state)
    chance = red_chances(np.array(feature_row(evaluation)), [*evaluation.weights.values()])
    assert chance == pytest.approx(evaluation.red_chance())


def test_it_recovers_known_weights_and_keeps_that_of_a_feature_that_never_varies():
    random, true = np.random.default_rng(1), np.array([1.5, -0.5, 0])
    rows = random.normal(size=(4000, 1, 3)) * [1, 1, 0]
    games = [Examples(row, float(random.random() < red_chances(row, true)[0])) for row in rows]
    assert fit(games, prior=np.array([-9.0, 9.0, 7.0])) == pytest.approx([1.5, -0.5, 7], abs=0.1)


def test_it_writes_the_weights_only_when_asked(tmp_path, monkeypatch, capsys):
    module = evaluation_module("warstrike")
    monkeypatch.setattr(module, "__file__", str(tmp_path / "evaluation.py"))
    monkeypatch.setattr(fit_weights, "ProcessPoolExecutor", ThreadPoolExecutor)
    fit_weights.main(QUICK)
    report = capsys.readouterr().out
    assert "held-out log loss" in report
    assert not any(tmp_path.iterdir())

    fit_weights.main([*QUICK, "--write"])
    assert capsys.readouterr().out.startswith(report)
    written = weights_beside(module.__file__)
    assert list(written) == list(module.Evaluation.weights)
    assert written != module.Evaluation.weights


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["-n", "3"], "at least 10 games"),
        (["--scenario", "frost-post"], "frost-post is not a scenario of antares"),
        (["--scenario", "nowhere"], "nowhere"),
    ],
)
def test_it_refuses_what_it_cannot_fit(words, complaint, capsys):
    with pytest.raises(SystemExit):
        fit_weights.main(["antares", *words])
    assert complaint in capsys.readouterr().err
