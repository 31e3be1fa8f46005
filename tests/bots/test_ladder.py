"""What every bundled bot must do in every game."""

from random import Random

import pytest

from game.bots.bot import consult
from game.bots.ladder import BOTS
from game.bots.search.chance_outcomes import chance_outcomes
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import strategy_of
from game.engine.answers import Pass, Pick
from game.engine.dice import Check, SeededDice, successes
from game.engine.position import Position
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.games.code_zero.rules.secret_objectives import possible_secrets
from game.scenarios.loading import load_scenario
from tests.games.antares.table import AntaresTable, facing, squad

SMALL = ["crossroads-patrol", "relay-raid", "picket-duel", "frost-post"]
LADDER = ["recruit", "veteran", "elite"]


def in_the_thick_of_it(name, settings=None):
    game = load_scenario(name, settings).begin(seed=1)
    while game.state.turn < 2:
        game.answer(consult(BOTS["veteran"], game).answer)
    return game


def follow(game, bot):
    advice = consult(BOTS[bot], game)
    game.answer(advice.answer)
    return advice


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("bot", LADDER)
def test_each_choice_is_legal_has_a_reason_and_can_be_repeated(name, bot):
    game = in_the_thick_of_it(name)
    for _ in range(3):
        advice = consult(BOTS[bot], game)
        assert follow(game, bot) == advice
        assert 10 < len(advice.reason) < 160
        assert "\n" not in advice.reason


@pytest.mark.parametrize("name", SMALL)
def test_the_elite_looks_ahead_with_its_own_dice(name, monkeypatch):
    game = in_the_thick_of_it(name)
    for _ in range(2):
        other = game.copy()
        other.dice = evolve(game.dice, rolled=game.dice.rolled + 17)
        with monkeypatch.context() as patch:
            patch.setattr(SeededDice, "roll", lambda *_: pytest.fail("it rolled the game's dice"))
            advice = consult(BOTS["elite"], game)
            assert consult(BOTS["elite"], other) == advice
        game.answer(advice.answer)


@pytest.mark.parametrize("bot", LADDER)
def test_the_enemys_secret_objective_changes_no_choice(bot):
    game = in_the_thick_of_it("relay-raid", {"rules.secret_objectives": True, "rules.turns": 2})
    for _ in range(2):
        state, enemy, choices = game.state, game.question.side.other, []
        for goal in possible_secrets(state, enemy):
            other = game.copy()
            other.position = Position.of(evolve(state, secrets=state.secrets.having(enemy, goal)))
            choices.append(consult(BOTS[bot], other))
        assert choices == choices[:1] * 3
        game.answer(choices[0].answer)


@pytest.mark.parametrize("name", SMALL)
def test_points_and_losses_move_the_appraisal_the_right_way(name):
    game = in_the_thick_of_it(name)
    state, appraise = game.state, strategy_of(game.ruleset).evaluate
    ahead = evolve(state, score=state.score.having(Side.RED, state.score.red + 1))
    lost = evolve(state.on_table(Side.RED)[0], models=(), whereabouts=Whereabouts.DESTROYED)
    assert 0 < appraise(state.having(lost)) < appraise(state) < appraise(ahead) < 1


@pytest.mark.parametrize("chance", [1, 0.3, 0.01])
def test_the_falls_of_a_volley_keep_its_mean(chance):
    checks = (Check("Accuracy", 5),) * 8
    fallen = chance_outcomes(Roll.against(Side.RED, "Roll to hit", "AN23", checks), chance, seed=0)
    assert sum(share for _, share in fallen) == pytest.approx(1)
    mean = sum(share * successes(checks, faces.faces) for faces, share in fallen)
    assert mean == pytest.approx(4)


def test_a_faint_line_does_not_split_on_an_even_chance():
    roll = Roll.against(Side.RED, "Roll to hit", "WS16", (Check("Hit", 5),))
    assert [len(chance_outcomes(roll, chance, seed=0)) for chance in (1, 0.05, 0.001)] == [2, 1, 1]


def last_order():
    """Red gives the game's last order, a Run away from an empty objective."""
    red = [squad("Ash", 10, 20)]
    blue = [squad("Birch", 30, 20, order="run", models=1)]
    objectives = [{"at": (10, 33), "name": "the well"}]
    return AntaresTable(red, blue, objectives=objectives, rules={"turns": 1})


def test_the_elite_takes_the_point_that_wins_the_game():
    table = last_order()
    assert follow(table.game, "elite").answer == Pick("run", "ash")
    assert "100% to win" in follow(table.game, "elite").reason
    assert table.state.result.winner is Side.RED


def test_look_ahead_gives_a_sure_win_and_a_sure_draw_their_worth():
    table = last_order()
    answers = [Pick("run", "ash"), Pick("rally", "ash")]
    search = Search(strategy_of(table.game.ruleset), table.game.position, Random(0))
    assert [Rollout(search, each).win_chance(2) for each in answers] == [1, 0.5]


def test_the_recruit_often_misses_an_ambush_that_the_veteran_springs():
    table = facing(25, blue={"order": "ambush"})
    table.run("ash", (10, 0))
    seen = table.game.observe(table.game.question.side)

    def passes(bot):
        answers = [BOTS[bot].choose(seen, Random(seed)).answer for seed in range(20)]
        return answers.count(Pass())

    assert passes("veteran") == 0
    assert 5 <= passes("recruit") <= 15
