"""What the window is given to show."""

import pytest

from game.engine.answers import Pick
from game.engine.position import waiting
from game.games.warstrike import RULESET
from game.rules.display import display_of
from tests.games.warstrike.table import WarStrikeTable, squad


def threats(table, *points):
    found = RULESET.threats(table.state, table["a"], [((10, 10), *points)])
    return {each.unit: (each.label, each.stretches) for each in found}


def planning(*blue):
    table = WarStrikeTable([squad("A", 10, models=1)], list(blue))
    table.pick("at_the_double", "a")
    return table


def test_ws3_threats_name_who_could_fire_where_the_move_ends_and_where_it_enters_their_rings():
    table = planning(squad("X", 25), squad("Y", 32), squad("Z", 28, action="at_the_double"))
    found = threats(table, (20, 10))
    assert {unit: label for unit, (label, _) in found.items()} == {
        "x": "Defensive fire",
        "y": "Support fire",
    }
    assert found["x"][1] == (pytest.approx((0.8, 1), abs=1e-5),)
    assert found["y"][1] == (pytest.approx((0.9, 1), abs=1e-5),)


def test_ws3_a_move_that_stops_short_or_passes_by_draws_no_fire():
    table = planning(squad("X", 22), squad("Y", 25))
    assert threats(table, (15, 10))
    assert not threats(table, (14.99, 10))
    assert not threats(table, (17, 10), (13, 10))


def test_ws3_a_waypoint_on_the_line_changes_nothing():
    table = planning(squad("X", 25))
    (straight,), (bent,) = (
        threats(table, *way)["x"][1] for way in ([(20, 10)], [(19, 10), (20, 10)])
    )
    assert straight == pytest.approx(bent)


def test_ws3_a_suppressed_enemy_is_a_threat_with_its_chance_to_recover():
    table = planning(
        squad("X", 25, suppressed=True), squad("Y", 33, suppressed=True, nerve_markers=1)
    )
    assert [label for label, _ in threats(table, (20, 10)).values()] == [
        "Defensive fire (56% to pass its test)",
        "Support fire (31% to pass its test)",
    ]


def test_ws3_the_6_inch_and_awareness_rings_are_triggers():
    table = WarStrikeTable([squad("A", 10, profile="officer", nerve_markers=1)], [squad("X", 40)])
    rings = list(display_of(RULESET).rings(table.state, table["a"]))
    assert {each.label: (len(each.centres), each.radius, each.trigger) for each in rings} == {
        'Close combat 6"': (2, 6.5, True),
        'Awareness 11"': (1, 11.5, True),
        'Officer 6"': (2, 6.5, False),
        'Rifle 24"': (2, 24.5, False),
    }


@pytest.mark.parametrize(
    ("keys", "tokens"),
    [
        ({}, []),
        ({"action": "at_the_double"}, [("run", "")]),
        ({"action": "get_down"}, [("down", "")]),
        (
            {"suppressed": True, "hit_die": 4, "nerve_markers": 2},
            [("suppressed", ""), ("die", "4"), ("nerve", "2")],
        ),
    ],
)
def test_tokens_show_what_a_unit_carries(keys, tokens):
    table = WarStrikeTable([squad("A", 10, **keys)], [squad("X", 40)])
    assert [
        (each.icon, each.text) for each in display_of(RULESET).tokens(table.state, table["a"])
    ] == tokens


def test_the_gauge_and_the_stack_follow_the_phases():
    def gauge():
        (only,) = display_of(RULESET).gauges(table.state)
        return only.label, only.text

    table = WarStrikeTable([squad("A", 10)], [squad("X", 15)])
    assert gauge() == ("Red's turn", "Action")
    table.end_phase()
    assert gauge() == ("Red's turn", "Blue's Reaction")
    table.decline()
    assert gauge() == ("Red's turn", "Close Combat")
    assert waiting(table.state)[0].text == "Close combat, round 1: A against X"


def test_a_split_rings_the_next_model_and_draws_the_shots_declared():
    table = WarStrikeTable([squad("A", 10), squad("B", 20)], [squad("X", 15)])
    table.end_phase()
    table.react("defensive_fire", "x")
    table.pick("aim", target="b")
    assert list(display_of(RULESET).rings(table.state, table["x"]))[-1].centres == ((15, 11.5),)
    assert display_of(RULESET).links(table.state, table["x"]) == [((15, 10), (20, 10), True)]


def test_falling_back_goes_where_its_preview_said():
    table = WarStrikeTable([squad("A", 20, suppressed=True), squad("B", 14)], [squad("X", 40)])
    paths = table.game.position.forecast(Pick("fall_back", "a")).paths
    table.pick("fall_back", "a")
    assert [path[-1] for path in paths] == [model.at for model in table["a"].models]
