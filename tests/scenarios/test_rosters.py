"""Changing a battle's forces."""

from dataclasses import replace

import pytest

from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from game.scenarios.rosters import Depot
from tests.table import file_of, scenario, unit


def depot(**keys):
    red = [unit("Rifles", "troopers", *file_of(3, 5, 10), doctrine="rusher")]
    red.append(unit("Eyes", "scouts", (5, 30)))
    return Depot(scenario("antares", red, [unit("Foe", "militia", (40, 10))], **keys))


def test_the_scenarios_own_roster_gives_the_scenario_back():
    stock = depot()
    assert stock.fielded(stock.roster).state == stock.scenario.state


def test_points_are_each_models_cost_added_up():
    stock = depot()
    assert [stock.points(stock.roster, side) for side in Side] == [3 * 20 + 18, 13]


def test_a_resized_unit_stands_where_it_stood_and_a_new_one_must_deploy():
    stock = depot()
    rifles, *others = stock.roster
    added = stock.new_line(stock.roster, Side.BLUE, "scouts")
    state = stock.fielded((replace(rifles, models=5), *others, added)).state
    assert len(state.unit("rifles").models) == 5
    assert state.unit("rifles").centre == pytest.approx((5, 11.5), abs=1)
    assert not state.unit(added.id).on_table


def test_a_unit_that_leaves_takes_its_doctrine():
    stock = depot()
    assert stock.scenario.playbook.has_doctrine(Side.RED)
    assert not stock.fielded(stock.roster[1:]).playbook.has_doctrine(Side.RED)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda a, b, c: (a, b), "Blue has no units"),
        (lambda a, b, c: (a, replace(b, name=" "), c), "has no name"),
        (lambda a, b, c: (a, replace(b, name="Rifles "), c), "Two units are called Rifles"),
        (lambda a, b, c: (a, replace(b, kind="scuots"), c), "scouts"),
        (lambda a, b, c: (a, replace(b, id="new", models=30), c), "do not all fit"),
        (lambda a, b, c: (b, c), "Rifles is gone. Blue has a goal"),
    ],
)
def test_forces_that_cannot_fight_are_refused_with_the_reason(change, words):
    stock = depot(
        red_side={"zone": [(0, 0), (4, 0), (4, 4), (0, 4)]},
        blue_side={"goals": [{"aim": "destroy", "unit": "Rifles"}]},
        size=(48, 31),
    )
    assert words in stock.refusal(change(*stock.roster))


def test_any_ship_can_leave_its_squadron():
    stock = Depot(load_scenario("broken-ring"))
    roster = stock.roster
    for gone in [each for each in roster if each.side is Side.RED][1:]:
        if not stock.reason_to_keep(gone.id):
            roster = tuple(each for each in roster if each is not gone)
            assert stock.refusal(roster) == ""
    assert len(roster) < len(stock.roster) - 5
