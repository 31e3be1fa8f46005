"""Conceding and the umpire's edits."""

from contextlib import suppress
from random import Random

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.interventions import Concede, MoveModel, SetToken
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.scenarios.loading import load_scenario
from tests.game_driver import GameDriver, box, unit
from tests.games.test_random_play import SMALLEST, names
from tests.random_games import play


@pytest.fixture
def table():
    """Red is to give an order."""
    red = [unit("Runners", "troopers", (10, 10), (11.5, 10))]
    blue = [unit("Watchers", "troopers", (30, 30), order="ambush")]
    table = GameDriver("antares", red, blue, [box("water", 20, 5, 25, 10)])
    table.game.rolls_dice = True
    table.game.roll()
    return table


def test_the_log_records_a_moved_model_and_a_changed_token(table):
    table.game.intervene(MoveModel("runners", table["runners"].models[0].number, (10, 13)))
    table.game.intervene(SetToken("watchers", "pins", 2))
    assert (table["runners"].models[0].at, table["watchers"].pins) == ((10, 13), 2)
    assert 'The umpire moves a model of Runners 3.0"' in table.log
    assert "The umpire changes pins of Watchers from 0 to 2" in table.log


@pytest.mark.parametrize("to", [(22, 7), (30.2, 30), (-1, 5), (float("nan"), 5)])
def test_the_umpire_cannot_put_a_model_where_none_can_stand(table, to):
    before = table.state
    with pytest.raises(IllegalAnswerError, match="cannot stand"):
        table.game.intervene(MoveModel("runners", table["runners"].models[0].number, to))
    assert table.state == before


@pytest.mark.parametrize(("token", "value"), [("order", "dance"), ("pins", -1), ("luck", 1)])
def test_a_token_that_makes_no_sense_is_refused(table, token, value):
    with pytest.raises(IllegalAnswerError, match=token):
        table.game.intervene(SetToken("watchers", token, value))


def test_the_umpire_waits_for_the_end_of_an_action_but_a_player_may_concede_at_any_time(table):
    table.pick("run", "runners")
    with pytest.raises(IllegalAnswerError, match="between"):
        table.game.intervene(SetToken("watchers", "pins", 1))
    table.game.intervene(Concede(Side.BLUE))
    assert (table.question, table.state.result.winner) == (None, Side.RED)


def test_a_bot_cannot_pass_an_edit_off_as_an_answer(table):
    with pytest.raises(IllegalAnswerError, match="umpire"):
        table.game.answer(Concede(Side.BLUE))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", names(SMALLEST))
def test_a_game_with_random_edits_ends_and_is_saved_whole(name, seed):
    random, left = Random(seed), 40

    def meddle(game):
        nonlocal left
        if left and game.question and not game.position.umpire_refusal:
            left -= 1
            target = random.choice(game.state.on_table())
            model, token = random.choice(target.models), random.choice(game.ruleset.umpire_tokens)
            to = tuple(each + random.uniform(-6, 6) for each in model.at)
            value = random.choice([None, True, False, 0, 1, 3, "ambush", "down"])
            for edit in MoveModel(target.id, model.number, to), SetToken(target.id, token, value):
                with suppress(IllegalAnswerError):
                    game.intervene(edit)
        return game

    game = play(load_scenario(name).begin(seed), seed, meddle)
    assert any(isinstance(entry.answer, MoveModel) for entry in game.history)
    saved = saves.dumps(Match(game, BySide("human", "human")))
    assert saves.loads(saved).game.history == game.history
