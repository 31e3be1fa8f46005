import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pick
from game.engine.dice import SeededDice
from game.engine.records import evolve
from game.engine.sides import Side
from game.match.seats import consult
from tests.bots.positions import SMALL, follow, in_turn_two, last_order


@pytest.mark.parametrize("name", SMALL)
def test_the_elite_looks_ahead_with_its_own_dice(name, monkeypatch):
    game = in_turn_two(name)
    for _ in range(2):
        other = game.copy()
        other.dice = evolve(game.dice, rolled=game.dice.rolled + 17)
        with monkeypatch.context() as patch:
            patch.setattr(SeededDice, "roll", lambda *_: pytest.fail("it rolled the game's dice"))
            chosen = consult(BOTS["elite"], game)
            assert consult(BOTS["elite"], other) == chosen
        game.answer(chosen.answer)


def test_the_elite_takes_the_point_that_wins_the_game():
    table = last_order()
    assert follow(table.game, "elite").answer == Pick("run", "ash")
    assert "100% to win" in follow(table.game, "elite").reason
    assert table.state.result.winner is Side.RED
