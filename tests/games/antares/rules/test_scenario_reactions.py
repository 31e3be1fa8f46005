"""Reactions that a scenario adds or changes (AN22)."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.events import Fired, Lapsed
from game.geometry.plane import least_gap
from game.rules.display import display_of
from game.scenarios.loading import load_scenario
from tests.games.antares.table import FAIL, PASS, AntaresTable, facing, squad


def own(trigger, effect, order, **keys):
    reaction = {"name": "own", "label": "Own", "trigger": trigger, "effect": effect, "order": order}
    return {"reactions": [reaction | keys]}


def with_a_friend(rules, **ash):
    red = [squad("Ash", 5, 20, **ash), squad("Elm", 1, 45, 1)]
    return AntaresTable(red, [squad("Birch", 14, 20), squad("Fir", 14, 5)], rules=rules)


def test_an22_the_six_reactions_are_data_and_kiln_town_adds_a_seventh():
    six = {"ambush", "firefight", "stand_and_shoot", "run_to_cover", "escape", "go_down"}
    for name, expected in (("salt-flats", six), ("kiln-town", six | {"snap_shot"})):
        assert {each.name for each in load_scenario(name).state.rules.reactions} == expected


def test_an22_a_scenario_changes_one_of_the_six_by_its_name():
    table = facing(15, rules={"reactions": [{"name": "firefight", "within": 12}]})
    table.aim("ash", "birch")
    assert table.offered == {("go_down", "birch")}


def test_an22_a_move_trigger_is_open_within_its_range_band():
    table = facing(16, rules=own("move", "shoot", "fire", over=8, within=12))
    table.run("ash", (10, 0))
    assert table.opening("own", "birch").stretches == (pytest.approx((0.4, 0.8), abs=1e-3),)
    table.react("own", "birch")
    table.roll(PASS)
    table.volley(hits=1, wounds=1)
    assert (table["birch"].order, table["ash"].models[0].at) == ("fire", (15, 20))


@pytest.mark.parametrize(
    ("condition", "is_open"),
    [
        ({"enemy_orders": ["run"]}, True),
        ({"enemy_orders": ["advance"]}, False),
        ({"enemy_orders": []}, False),
        ({}, True),
        ({"units": []}, False),
        ({"units": ["birch"]}, True),
        ({"units": ["scouts"]}, True),
        ({"units": ["troopers"]}, False),
        ({"needs_order": "ambush"}, False),
    ],
)
def test_an22_conditions(condition, is_open):
    table = facing(16, blue={"profile": "scouts"}, rules=own("move", "shoot", "fire", **condition))
    table.run("ash", (10, 0))
    assert (("own", "birch") in table.offered) == is_open


def test_an22_a_setting_can_take_a_reaction_from_every_unit():
    rules = load_scenario("salt-flats", {"rules.reactions.go_down.units": []}).state.rules
    assert (rules.reaction("go_down").units, rules.reaction("escape").units) == ((), None)


def test_an22_an9_a_failed_attempt_on_a_move_is_not_offered_again():
    table = facing(16, rules=own("move", "shoot", "fire", test="command"))
    table.run("ash", (10, 0))
    table.react("own", "birch", at=0.2)
    table.roll(FAIL)
    assert (table.offered, table["birch"].pins, table["ash"].models[0].at) == (set(), 1, (15, 20))


def test_an22_g13_a_run_into_the_movers_way_stops_it_short():
    table = facing(16, rules=own("move", "run", "run", test="none", within=20))
    table.run("ash", (10, 0))
    table.react("own", "birch", at=0.1)
    table.move_by((-10, 0))
    assert table.events(Lapsed)[-1].text == "Ash found the way blocked, and stopped short"
    assert least_gap(table["ash"].bases, table["birch"].bases) == pytest.approx(0, abs=0.06)


def test_an22_an_assault_trigger_can_be_open_to_a_bystander():
    table = with_a_friend(own("assault", "shoot", "fire", who="any", units=["fir"]))
    table.assault("ash", "birch")
    table.react("own", "fir", at=0.5)
    table.roll(PASS)
    table.volley()
    assert table.offered == {("stand_and_shoot", "birch")}


def test_an22_g13_covering_fire_at_a_shooter_can_make_its_shot_lapse():
    table = with_a_friend(own("shot", "shoot", "fire", who="any", test="none"), pins=3)
    table.order("ash", "fire")
    table.roll(PASS)
    table.pick("shoot", target="birch")
    table.react("own", "fir")
    table.volley(hits=1)
    table.roll(FAIL)
    assert table.events(Lapsed)[-1].text == "Ash could no longer shoot"
    assert [each.unit for each in table.events(Fired)] == ["fir"]


def test_an22_a_reaction_may_shoot_and_end_down():
    table = facing(10, rules=own("shot", "shoot", "down", test="none"))
    table.aim("ash", "birch")
    table.react("own", "birch")
    assert (table.prompt, table.needs) == ("Roll to hit for Birch", [5, 5, 5])
    table.volley()
    table.roll_all(2)
    assert table.prompt == "Second roll to hit for Ash"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (own("move", "exchange_fire", "fire"), "can exchange fire only"),
        (own("move", "shoot", "fire", units=["trooper"]), "did you mean 'troopers'"),
        (own("move", "shoot", "fire", over=12, within=12), "less than `within`"),
        (own("move", "shoot", "fire", needs_order="run"), "could never be made"),
        (own("moves", "shoot", "fire"), "did you mean 'move'"),
        ({"reactions": own("move", "shoot", "fire")["reactions"] * 2}, "given twice"),
    ],
)
def test_an22_a_reaction_that_makes_no_sense_is_refused(rules, cause):
    with pytest.raises(InvalidInputError, match=cause):
        facing(10, rules=rules)


def test_an22_a_card_lists_a_reaction_that_names_its_unit():
    table = facing(16, rules=own("move", "shoot", "fire", units=["blue-spare"]))
    spare, birch = (
        display_of(table.game.ruleset).card(table.state, table[u]) for u in ("blue-spare", "birch")
    )
    assert "Reaction: Own" in spare.lines
    assert "Reaction: Own" not in birch.lines
