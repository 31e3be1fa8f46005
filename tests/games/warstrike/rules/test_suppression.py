"""Hit-dice, nerve markers and the leadership test."""

from fractions import Fraction

import pytest

from game.engine.errors import InvalidInputError
from game.engine.questions import Roll
from game.engine.units import Whereabouts
from tests.game_driver import line
from tests.games.enumeration import outcomes
from tests.games.warstrike.table import WarStrikeTable, squad


def shaken(table, unit_id="x"):
    unit = table[unit_id]
    return unit.suppressed, unit.hit_die, unit.nerve_markers


def shot(hits, **before):
    blue = [squad("X", 16, **before), squad("Far", 45, 40)]
    table = WarStrikeTable([squad("A", 5, models=7), squad("B", 5, 40)], blue)
    table.open_fire("a", "x")
    table.attack(hits)
    return table


def about_to_test(*friends, terrain=(), **keys):
    table = WarStrikeTable(
        [squad("A", 2, 40)], [squad("X", 30, suppressed=True, **keys), *friends], terrain
    )
    table.end_phase()
    return table


@pytest.mark.parametrize(
    ("hits", "after"),
    [
        (0, (False, 0, 0)),
        (1, (True, 1, 0)),
        (5, (True, 5, 0)),
        (6, (True, 0, 1)),
        (13, (True, 1, 2)),
    ],
)
def test_ws4_even_a_saved_hit_suppresses_and_every_sixth_adds_a_marker(hits, after):
    assert shaken(shot(hits)) == after


def test_ws4_the_hit_die_counts_on_from_earlier_fire():
    assert shaken(shot(3, suppressed=True, hit_die=4)) == (True, 1, 1)


@pytest.mark.parametrize(("hits", "fate"), [(5, Whereabouts.ON_TABLE), (6, Whereabouts.DESTROYED)])
def test_ws6_the_third_marker_routs_a_unit(hits, fate):
    assert shot(hits, nerve_markers=2)["x"].whereabouts is fate


@pytest.mark.parametrize(
    ("profile", "markers", "faces", "passes"),
    [
        ("troops", 0, (6, 2), True),
        ("troops", 0, (3, 3), False),
        ("veterans", 0, (3, 6), True),
        ("veterans", 0, (4, 4), False),
        ("officer", 0, (6, 6, 2), True),
        ("troops", 1, (2, 2), False),
        ("troops", 2, (6, 1), True),
    ],
)
def test_ws6_any_die_at_or_under_nerve_less_markers_passes(profile, markers, faces, passes):
    table = about_to_test(profile=profile, nerve_markers=markers)
    table.roll(*faces)
    assert table["x"].suppressed is not passes


@pytest.mark.parametrize(
    ("profile", "markers", "chance"),
    [("troops", 0, "5/9"), ("troops", 2, "11/36"), ("veterans", 0, "3/4"), ("officer", 0, "19/27")],
)
def test_ws6_the_odds_table_agrees_with_the_dice(profile, markers, chance):
    table = about_to_test(profile=profile, nerve_markers=markers)
    played = outcomes(
        table.game.position,
        lambda at: None if isinstance(at.question, Roll) else at.state.unit("x").suppressed,
    )
    troops = table["x"].profile
    given = {"leadership": [troops.leadership], "nerve": [troops.nerve], "markers": [markers]}
    odds = table.game.ruleset.odds["leadership"].work_out(table.state.rules, given)
    assert odds["pass"] == played[False] == Fraction(chance)


@pytest.mark.parametrize(("faces", "after"), [((1, 6), (False, 0, 1)), ((6, 6), (True, 4, 2))])
def test_ws8_a_pass_sheds_the_die_and_one_marker_and_a_failure_nothing(faces, after):
    table = about_to_test(hit_die=4, nerve_markers=2)
    table.roll(*faces)
    assert shaken(table) == after


@pytest.mark.parametrize(("apart", "dice"), [(6, 3), (6.01, 2)])
def test_ws9_an_officer_lends_leadership_within_6_inches_even_unseen(apart, dice):
    wall = [line("wall", (33, 0), (33, 48))]
    table = about_to_test(squad("Chief", 31 + apart, profile="officer"), terrain=wall)
    assert table.needs == (dice, 2)


def test_ws9_the_unit_keeps_its_own_nerve_and_its_own_leadership_if_better():
    chief = squad("Chief", 33, profile="officer", stats={"nerve": 5})
    assert about_to_test(chief, profile="veterans").needs == (3, 3)
    assert about_to_test(chief, stats={"leadership": 4}).needs == (4, 2)


def test_ws9_only_a_friendly_officer_lends():
    assert about_to_test(squad("Y", 33, stats={"leadership": 4})).needs == (2, 2)
    table = WarStrikeTable(
        [squad("Chief", 27, profile="officer")], [squad("X", 30, suppressed=True)]
    )
    table.end_phase()
    assert table.needs == (2, 2)


@pytest.mark.parametrize(
    "keys", [{"nerve_markers": 3}, {"hit_die": 2}, {"hit_die": 6, "suppressed": True}]
)
def test_a_scenario_cannot_begin_with_markers_that_play_could_not_leave(keys):
    with pytest.raises(InvalidInputError, match=next(iter(keys))):
        WarStrikeTable([squad("A", 5, **keys)], [squad("X", 30)])


@pytest.mark.parametrize(("markers", "dice"), [(0, 4), (1, 3), (2, 2)])
def test_ws9_an_officer_lends_its_current_leadership(markers, dice):
    chief = squad("Chief", 33, profile="officer", nerve_markers=markers, stats={"leadership": 4})
    table = WarStrikeTable([squad("A", 2)], [chief, squad("X", 30, suppressed=True)])
    table.end_phase()
    assert table.needs == (dice, 2)
    table.roll_all(6)
    assert ("led by Chief" in table.log) == (dice > 2)


def test_ws9_an_officer_with_markers_tests_after_those_it_leads():
    chief = squad("Chief", 33, profile="officer", nerve_markers=1, suppressed=True)
    table = WarStrikeTable([squad("A", 2)], [chief, squad("X", 30, suppressed=True)])
    table.end_phase()
    assert (table.question.unit, table.needs) == ("x", (2, 2))
    table.roll_all(6)
    assert (table.question.unit, table.needs) == ("chief", (3, 1))
