from random import Random

from game.bots.ladder import BOTS
from game.engine.answers import Pass
from tests.games.antares.table import facing


def test_the_recruit_often_misses_an_ambush_that_the_veteran_springs():
    table = facing(25, blue={"order": "ambush"})
    table.run("ash", (10, 0))
    seen = table.game.observe(table.game.question.side)

    def passes(bot):
        answers = [BOTS[bot].choose(seen, Random(seed)).answer for seed in range(20)]
        return answers.count(Pass())

    assert passes("veteran") == 0
    assert 5 <= passes("recruit") <= 15
