import pytest

from game.bots.search.chance_outcomes import chance_outcomes
from game.engine.dice import Check, successes
from game.engine.questions import Roll
from game.engine.sides import Side


@pytest.mark.parametrize("chance", [1, 0.3, 0.01])
def test_the_outcomes_of_a_volley_keep_its_mean(chance):
    checks = (Check("Accuracy", 5),) * 8
    outcomes = chance_outcomes(
        Roll.against(Side.RED, "Roll to hit", "AN23", checks), chance, seed=0
    )
    assert sum(share for _, share in outcomes) == pytest.approx(1)
    mean = sum(share * successes(checks, faces.faces) for faces, share in outcomes)
    assert mean == pytest.approx(4)


def test_an_unlikely_branch_does_not_split_on_an_even_chance():
    roll = Roll.against(Side.RED, "Roll to hit", "WS16", (Check("Hit", 5),))
    assert [len(chance_outcomes(roll, chance, seed=0)) for chance in (1, 0.05, 0.001)] == [2, 1, 1]


def test_where_it_matters_which_dice_pass_each_pool_keeps_its_own_mean():
    rifles, rocket = (Check("Accuracy", 7),) * 4, Check("Accuracy", 3)
    roll = Roll.against(Side.RED, "Roll to hit", "AN23", (*rifles, rocket), pools=(0, 0, 0, 0, 1))
    outcomes = chance_outcomes(roll, 1, seed=0)
    assert sum(s * successes(rifles, f.faces[:4]) for f, s in outcomes) == pytest.approx(2.8)
    assert sum(s * rocket.passes(f.faces[4]) for f, s in outcomes) == pytest.approx(0.3)
    assert len(chance_outcomes(roll, 0.05, seed=0)) == 1
