from random import Random

from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import strategy_of
from game.engine.answers import Pick
from tests.bots.positions import last_order


def test_a_rollout_gives_a_sure_win_and_a_sure_draw_their_chances():
    table = last_order()
    answers = [Pick("run", "ash"), Pick("rally", "ash")]
    search = Search(strategy_of(table.game.ruleset), table.game.position, Random(0))
    assert [Rollout(search, each).win_chance(2) for each in answers] == [1, 0.5]
