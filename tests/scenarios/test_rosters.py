"""Changing a battle's forces."""

from dataclasses import replace

import pytest

from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from game.scenarios.rosters import RosterBuilder
from tests.game_driver import column_of, scenario, unit


def new_builder(**keys):
    red = [unit("Rifles", "troopers", *column_of(3, 5, 10), doctrine="rusher")]
    red.append(unit("Eyes", "scouts", (5, 30)))
    return RosterBuilder(scenario("antares", red, [unit("Foe", "militia", (40, 10))], **keys))


def test_the_scenarios_own_roster_gives_the_scenario_back():
    builder = new_builder()
    assert builder.scenario_with(builder.roster).state == builder.scenario.state


def test_points_are_each_models_cost_added_up():
    builder = new_builder()
    assert [builder.points(builder.roster, side) for side in Side] == [3 * 20 + 18, 13]


def test_a_resized_unit_stands_where_it_stood_and_a_new_one_must_deploy():
    builder = new_builder()
    rifles, *others = builder.roster
    added = builder.new_line(builder.roster, Side.BLUE, "scouts")
    state = builder.scenario_with((replace(rifles, models=5), *others, added)).state
    assert len(state.unit("rifles").models) == 5
    assert state.unit("rifles").centre == pytest.approx((5, 11.5), abs=1)
    assert not state.unit(added.id).on_table


def test_a_unit_that_leaves_takes_its_doctrine():
    builder = new_builder()
    assert builder.scenario.playbook.has_doctrine(Side.RED)
    assert not builder.scenario_with(builder.roster[1:]).playbook.has_doctrine(Side.RED)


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
    builder = new_builder(
        red_side={"zone": [(0, 0), (4, 0), (4, 4), (0, 4)]},
        blue_side={"goals": [{"aim": "destroy", "unit": "Rifles"}]},
        size=(48, 31),
    )
    assert words in builder.refusal(change(*builder.roster))


def test_any_ship_can_leave_its_squadron():
    builder = RosterBuilder(load_scenario("broken-ring"))
    roster = builder.roster
    for gone in [each for each in roster if each.side is Side.RED][1:]:
        if not builder.reason_to_keep(gone.id, builder.roster):
            roster = tuple(each for each in roster if each is not gone)
            assert builder.refusal(roster) == ""
    assert len(roster) < len(builder.roster) - 5
