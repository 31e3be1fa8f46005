from random import Random

import pytest

from game.bots.search.chance_outcomes import chance_outcomes
from game.bots.search.rollout import Rollout, Search, _Branch
from game.bots.strategy import strategy_of
from game.engine.answers import Faces, Pick
from game.engine.questions import Roll
from tests.bots.positions import last_order
from tests.games.delta_vector.table import DeltaVectorTable, ship


def test_a_rollout_gives_a_sure_win_and_a_sure_draw_their_chances():
    table = last_order()
    answers = [Pick("run", "ash"), Pick("rally", "ash")]
    search = Search(strategy_of(table.game.ruleset), table.game.position, Random(0))
    assert [Rollout(search, each).win_chance(2) for each in answers] == [1, 0.5]


def test_a_rollout_ends_though_the_likeliest_outcome_of_a_roll_is_to_roll_again():
    ships = [ship(name, "escort", x, 20, cq=3) for name, x in (("Ash", 10), ("Birch", 40))]
    game = DeltaVectorTable(ships[:1], ships[1:]).game
    ((faces, _),) = chance_outcomes(game.question, 0.1, seed=0)
    assert game.position.after(faces).state == game.state
    naming = game.position.after(Faces((1, 10)))
    search = Search(strategy_of(game.ruleset), naming, Random(0))
    rollout = Rollout(search, next(iter(naming.question.legal())))
    branches = rollout._roll_dice(_Branch(0.1, game.position, 0))
    assert sum(each.probability for each in branches) == pytest.approx(0.1)
    assert not any(isinstance(each.position.question, Roll) for each in branches)
