"""What every game's evaluation must do."""

import pytest

from game.bots.strategy import strategy_of
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Whereabouts
from tests.bots.fit_weights import evaluation_module
from tests.bots.positions import SMALL, in_turn_two


@pytest.mark.parametrize("name", SMALL)
def test_points_and_losses_move_the_evaluation_the_right_way(name):
    game = in_turn_two(name)
    state, evaluate = game.state, strategy_of(game.ruleset).evaluate
    ahead = evolve(state, score=state.score.having(Side.RED, state.score.red + 1))
    lost = evolve(state.on_table(Side.RED)[0], models=(), whereabouts=Whereabouts.DESTROYED)
    assert 0 < evaluate(state.having(lost)) < evaluate(state) < evaluate(ahead) < 1


@pytest.mark.parametrize("name", SMALL)
def test_the_weights_file_has_one_weight_for_each_feature(name):
    game = in_turn_two(name)
    evaluation = evaluation_module(game.ruleset.name).Evaluation(game.state)
    features = [*evaluation.features(Side.RED), *evaluation.extra_features(Side.RED)]
    assert features == list(evaluation.weights)
