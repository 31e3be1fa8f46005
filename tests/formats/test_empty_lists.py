"""An empty list means none. In a save of format 1 it meant all, and such a game plays on so."""

import json

import pytest

from game.bots.doctrine.bot import DoctrineBot
from game.games.antares.rules.state import Order
from game.match import saves
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.bots.doctrine.set_ups import field
from tests.match.saves.freezing import kept_saves, text_of
from tests.ui.editor.designer import Designer


@pytest.mark.parametrize(("keys", "is_followed"), [({}, True), ({"units": []}, False)])
def test_a_doctrines_rule_for_no_units_is_followed_by_none(keys, is_followed):
    doctrine = {"rules": [{"name": "Lurk", "do": "lie in wait", **keys}]}
    scenario = field("code-zero", doctrine, first="red")
    advice = consult(DoctrineBot(scenario.playbook), scenario.begin(seed=1))
    assert ("Lurk" in advice.reason) == is_followed


def test_an_old_save_keeps_its_reactions_and_doctrines_for_every_unit():
    (path,) = (each for each in kept_saves() if each.name == "antares.take_aim.json.gz")
    data = json.loads(text_of(path))
    doctrine = {"rules": [{"do": "lie in wait", "units": []}], "reactions": []}
    data["state"]["mission"]["forces"]["red"]["doctrine"] = doctrine
    data["state"]["mission"]["forces"]["blue"]["unit_doctrines"] = [
        [data["state"]["units"][-1]["id"], doctrine]
    ]
    data["doctrines"], data["players"]["red"] = {"red": doctrine, "blue": None}, "mine.toml"
    match = saves.loads(json.dumps(data))
    state, go_down = match.game.state, match.game.state.rules.reaction("go_down")
    assert (go_down.units, go_down.enemy_orders) == (None, tuple(Order))
    assert state.rules.reaction("run_to_cover").to_cover
    sides = match.playbook.sides
    held = sides.red.shared, sides.blue.by_unit[0][1], match.bots["mine.toml"].doctrine
    assert [each.rules[0].units for each in held] == [None] * 3


def test_the_editor_tells_all_units_from_some_and_from_none():
    designer = Designer.starting("1")
    designer.place_unit("i", "scouts", (10, 18))
    designer.press("m")
    designer.press("escape")
    designer.press("escape")
    designer.click("tab rules")
    designer.click("open rules reactions firefight")

    def units():
        return designer.data["rules"]["reactions"][0].get("units")

    designer.click("set all units")
    assert units() == []
    designer.fill("units", "scouts")
    assert units() == ["scouts"]
    designer.click("set all units")
    assert units() is None
    designer.click("set all units")
    designer.save_as("mine")
    assert load_scenario("mine").state.rules.reaction("firefight").units == ()
