"""What every bundled bot must do in every game."""

import pytest

from game.bots.ladder import BOTS
from game.engine.position import Position
from game.engine.records import evolve
from game.games.code_zero.rules.secret_objectives import possible_secrets
from game.match.seats import consult
from tests.bots.positions import SMALL, follow, in_turn_two

LADDER = ["recruit", "veteran", "elite"]


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("bot", LADDER)
def test_each_choice_is_legal_has_a_reason_and_can_be_repeated(name, bot):
    game = in_turn_two(name)
    for _ in range(3):
        chosen = consult(BOTS[bot], game)
        assert follow(game, bot) == chosen
        assert 10 < len(chosen.reason) < 160
        assert "\n" not in chosen.reason


@pytest.mark.parametrize("bot", LADDER)
def test_the_enemys_secret_objective_changes_no_choice(bot):
    game = in_turn_two("relay-raid", {"rules.secret_objectives": True, "rules.turns": 2})
    for _ in range(2):
        state, enemy, choices = game.state, game.question.side.other, []
        for goal in possible_secrets(state, enemy):
            other = game.copy()
            other.position = Position.of(evolve(state, secrets=state.secrets.having(enemy, goal)))
            choices.append(consult(BOTS[bot], other))
        assert choices == choices[:1] * 3
        game.answer(choices[0].answer)
