"""Every figure that is shown is what the dice really give."""

from random import Random

import pytest

from game.bots.strategy import strategy_of
from game.engine.answers import Pass, Pick, React
from game.engine.questions import Window
from game.games.code_zero.rules.combat import AIM
from tests.game_driver import box
from tests.games.code_zero.table import CodeZeroTable, hero, team
from tests.games.enumeration import (
    TERRAIN,
    assert_threats_are_true,
    assert_true,
    ends,
    forces,
    forecasting_frames,
    losses,
)

SEEDS = range(10)
PROFILES = [("fireteam", 3), ("recon", 2), ("support", 1), ("jump_team", 3), ("sergeant", 1)]


def varied(seed):
    random = Random(seed)

    def tokens(name):
        return {"fatigue": random.choice([0, 0, 0, 1]), "activations": random.choice([0, 2])}

    return CodeZeroTable(*forces(random, PROFILES, tokens), TERRAIN)


def assert_previewed(position, answer):
    assert_true(position.forecast(answer), position.state, ends(position.after(answer)))


def assert_best_target_shown(forecast, choosing):
    picks = [pick for pick in choosing.question.legal() if pick.target]
    for pick in picks:
        assert_previewed(choosing, pick)
    assert forecast.spreads == max(map(choosing.forecast, picks), key=lambda f: f.worth).spreads


def assert_declaration_previewed(position, pick):
    forecast, declared = position.forecast(pick), position.after(pick)
    is_open = isinstance(declared.question, Window)
    assert ("if no reaction" in forecast.headline) == is_open
    choosing = declared.after(Pass()) if is_open else declared
    assert_best_target_shown(forecast, choosing)
    if AIM in choosing.question.legal():
        assert_best_target_shown(choosing.forecast(AIM), choosing.after(AIM))


def test_every_frame_that_forecasts_is_compared_here():
    compared = "activate", "declare", "declared", "choose_target", "choose_move", "moving"
    assert forecasting_frames("code_zero") == set(compared)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_combat_action_as_the_first_or_the_second(seed):
    table = varied(seed)
    picks = [pick for pick in table.question.legal() if pick.action == "combat"]
    for pick in picks:
        assert_declaration_previewed(table.game.position, pick)
    table.declare("move", picks[0].unit)
    table.stay()
    assert_declaration_previewed(table.game.position, picks[0])


def test_melee():
    table = CodeZeroTable([team("Alpha", 10, 5, activations=2)], [hero("Zed", 11, 5)])
    assert_declaration_previewed(table.game.position, Pick("combat", "alpha"))


@pytest.mark.parametrize("seed", SEEDS)
def test_snapfire_and_the_price_of_a_steal(seed):
    table = varied(seed)
    table.pick("move", "ash")
    position = table.game.position
    for opening in position.question.openings:
        if opening.reaction == "snapfire":
            assert_previewed(position, opening.at())
        else:
            after = position.after(opening.at()).state
            levels = after.unit(opening.unit).fatigue - table[opening.unit].fatigue
            forecast = position.forecast(opening.at())
            assert forecast.headline == f"1 AP, {f'+{levels}' if levels else 'no'} Fatigue"
            assert forecast.lines[0] == f"Blue would have {after.ap.blue} AP left"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_threats_to_a_move_or_a_jump_and_snapfire_along_it(seed):
    table = varied(seed)
    jumps = table["ash"].profile.jump_pack
    table.declare("special" if jumps else "move", "ash")
    position, move = table.game.position, table.question.propose((20, 14))
    assert_threats_are_true(table.game.ruleset, position, move)
    table.game.answer(move)
    if not jumps:
        is_short = position.forecast(move).headline == "short move"
        assert is_short == bool(table["ash"].actions)
    for opening in table.question.openings if isinstance(table.question, Window) else ():
        for at in opening.stretches[0][0], opening.stretches[-1][1]:
            assert_previewed(table.game.position, opening.at(at))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_veteran_gives_the_figure_that_the_player_would_see(seed):
    table = varied(seed)
    pick = next(pick for pick in table.question.legal() if pick.action == "combat")
    declared = table.game.position.after(pick)
    for position in declared, declared.after(Pass()):
        for answer, _, reason, _ in strategy_of(table.game.ruleset).candidates(position, Random(0)):
            if "expect" in reason:
                assert f" {position.forecast(answer).headline} on " in reason


@pytest.mark.parametrize("cover", [0, 1])
@pytest.mark.parametrize(
    ("roll", "fatigue"), [("shot", 0), ("shot", 2), ("aimed", 1), ("snapfire", 0)]
)
def test_the_odds_command_gives_the_chance_of_one_real_die(roll, fatigue, cover):
    red, blue = team("Alpha", 5, 5, 1, fatigue=fatigue), team("Xray", 15, 5, 1)
    table = CodeZeroTable([red], [blue], [box("rough", 0, 0, 20, 10)] * cover)
    table.pick("combat", "alpha")
    answer, target = React("snapfire", "xray"), "alpha"
    if roll != "snapfire":
        table.decline()
        if roll == "aimed":
            table.game.answer(AIM)
        answer, target = Pick("shoot", target="xray"), "xray"
    _, real = losses(table.state.unit(target), ends(table.game.position.after(answer)))
    flags = {"skill": [5], "armour": [5], "cover": [cover], "fatigue": [fatigue]}
    assert float(table.game.ruleset.odds[roll].work_out(table.state.rules, flags)["wound"]) == real
