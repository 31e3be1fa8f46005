"""The questions that only fog brings (F5, F6)."""

from random import Random

import pytest

from game.bots.fallback import consult_safely
from game.bots.ladder import BOTS
from game.engine.answers import Pass, Pick, React
from game.engine.controller import Game
from game.engine.questions import Window
from game.engine.records import evolve
from game.match.seats import consult
from game.rules.fog.contact import GO_ON, HALT, is_contact
from game.scenarios.loading import load_scenario
from tests.bots.general_play import GeneralBot
from tests.bots.heuristics.play import advice, file_of
from tests.bots.positions import SMALL
from tests.game_driver import box, unit
from tests.games.ground import GroundTable, every_game, profile, weapon
from tests.rules.fog.views import FOG

DUSK = FOG | {"sight_range": 18}
EVERY_BOT = BOTS | {"general": GeneralBot()}


def on_contact(game, kind, objective):
    """Ash has just come round a house, and into an enemy's sight."""
    red, blue = [unit("Ash", kind, (20, 24))], [file_of("Birch", 34, 22, models=3)]
    house, well = box("building", 22, 10, 24, 26), {"name": "well", "at": objective}
    table = GroundTable(game, red, blue, [house], rules=DUSK, objectives=[well])
    table.move("ash")
    table.move_by((0, 4))
    assert is_contact(table.question)
    return table


@every_game
def test_f5_it_goes_on_to_an_objective_and_halts_unarmed_with_nothing_to_gain(game):
    assert advice(on_contact(game, "plain", objective=(20, 30))).answer == GO_ON
    assert advice(on_contact(game, "dummy", objective=(20, 12))).answer == HALT


def test_f6_under_fire_from_an_unseen_mortar_a_unit_with_nothing_to_do_goes_down():
    mortar = profile("antares", weapon("antares", "Mortar", 60, indirect=True, shots=6))
    red = [unit("Tube", "mortar", (5, 50)), unit("Eye", "dummy", (60, 62), hidden=True)]
    blue, hill = [file_of("Birch", 50, 50)], box("building", 10, 30, 12, 70)
    well = [{"name": "well", "at": (50, 52)}]
    keys = {"profiles": {"mortar": mortar}, "objectives": well, "rules": DUSK}
    table = GroundTable("antares", red, blue, [hill, box("rough", 58, 60, 62, 64)], True, **keys)
    table.shoot("tube", "birch")
    assert table.question.unit == ""
    assert advice(table).answer == advice(table, "elite").answer == React("go_down", "birch")


def test_f6_a_steal_from_an_unseen_unit_has_a_reason_and_the_veteran_saves_its_ap():
    red, blue = [unit("Ash", "plain", (20, 20), hidden=True)], [unit("Birch", "plain", (60, 20))]
    table = GroundTable("code-zero", red, blue, reactions=True)
    table.game.answer(Pick("move", "ash"))
    assert isinstance(table.question, Window)
    assert advice(table).answer == Pass()
    seen = table.game.observe(table.question.side)
    tries = [consult_safely(BOTS["random"], seen, seed) for seed in range(6)]
    assert not any(each.failure for each in tries)
    assert "to act before the unseen enemy does" in {each.chosen.reason for each in tries}


@pytest.mark.parametrize("name", SMALL)
def test_f8_each_bot_has_a_legal_answer_to_each_kind_of_question(name):
    """At night and under fog, with every other unit hidden."""
    scenario = load_scenario(name, {"rules.fog": True, "rules.sight_range": 14})
    units = (evolve(each, hidden=True) for each in scenario.state.units[::2])
    game, asked = Game.begin(scenario.ruleset, scenario.state.having(*units), 4), set()
    while (question := game.question) and game.state.turn <= 3:
        seen = game.observe(question.side)
        kind = type(seen.state.stack[0]), type(question)
        for bot in () if kind in asked else EVERY_BOT.values():
            chosen = bot.choose(seen, Random(0))
            question.check(chosen.answer)
            assert chosen.reason
        asked.add(kind)
        game.answer(consult(BOTS["veteran"], game).answer)
    assert len(asked) > 3
