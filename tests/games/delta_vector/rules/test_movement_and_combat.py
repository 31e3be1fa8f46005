from math import dist, inf, nan

import pytest

from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.rules.plotting import PlannedAttack, Plot
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship

FAR = ship("Far", "escort", 45, 45)
ROCK = box("asteroid", 20, 15, 24, 25)


def flyer(velocity, terrain=(), red=(), blue=(FAR,), profile="escort", **keys):
    ships = [ship("Flyer", profile, 10, 20, velocity=velocity), *red]
    return DeltaVectorTable(ships, blue, terrain, {"no_reactions": "both"}, **keys).activate(
        "flyer"
    )


def test_dv21_a_ship_keeps_its_velocity():
    table = flyer((4, 0))
    assert (table.question.drift, table.question.thrust) == ((14, 20), 5)
    assert table.question.course((17, 16)).next_drift == (24, 12)
    table.plot(thrust=(3, -4)).coast_to_next_turn()
    assert table.activate("flyer").plot()["flyer"].at == (24, 12)


@pytest.mark.parametrize(
    ("plot", "why"),
    [
        (Plot((19.01, 20)), "thrust"),
        (Plot((nan, 20)), "thrust"),
        (Plot((inf, 20)), "thrust"),
        (Plot((14, 20), (PlannedAttack(1, "near"),)), "no weapon"),
        (Plot((14, 20), (PlannedAttack(0, "flyer"),)), "not an enemy"),
        (Plot((14, 20), (PlannedAttack(0, "near", 1.01),)), "point of the path"),
        (Plot((14, 20), (PlannedAttack(0, "near"), PlannedAttack(0, "near", 1))), "only once"),
        (Plot((14, 20), (PlannedAttack(0, "far"),)), "over 20"),
    ],
)
def test_dv21_dv24_an_illegal_plot_says_why_and_changes_nothing(plot, why):
    table = flyer((4, 0), blue=[FAR, ship("Near", "escort", 10, 30)])
    before = table.state
    with pytest.raises(IllegalAnswerError, match=why):
        table.game.answer(plot)
    assert table.state is before


def shot(x, velocity=(0, 0), profile="escort", terrain=()):
    target = ship("Target", "capital", x, 20)
    return flyer(velocity, terrain, blue=[target], profile=profile).plot(("target", 0))


@pytest.mark.parametrize(("x", "needed"), [(12, 2), (14, 2), (14.01, 3), (20, 5), (30, 10)])
def test_dv22_a_shot_needs_half_the_range(x, needed):
    assert shot(x).needs == [needed]


@pytest.mark.parametrize(("speed", "needed"), [(4.99, 5), (5, 6), (9.99, 6), (10, 7)])
def test_dv22_each_full_5_inches_of_relative_velocity_is_minus_1(speed, needed):
    assert shot(20, (0, speed)).needs == [needed]


def test_dv22_matched_velocities_cost_nothing():
    table = flyer((0, 10), blue=[ship("Target", "escort", 20, 20, velocity=(0, 10))])
    assert table.plot(("target", 0)).needs == [5]


def test_dv22_a_nebula_covers_a_ship_in_it_and_hides_one_behind_it():
    assert shot(20, terrain=[box("nebula", 18, 15, 24, 25)]).needs == [6]
    with pytest.raises(IllegalAnswerError, match="no sight"):
        shot(20, terrain=[box("nebula", 14, 15, 17, 25)])


@pytest.mark.parametrize(("face", "lost"), [(3, 0), (4, 1), (6, 1), (7, 2)])
def test_dv22_a_beam_doubles_when_the_modified_roll_is_twice_the_score(face, lost):
    table = shot(16, (0, 5))
    table.roll(face)
    assert 10 - table["target"].wounds == table.state.score.red == lost


@pytest.mark.parametrize(("velocity", "lost"), [((10, 0), 1), ((10.01, 0), 2), ((0, 12), 1)])
def test_dv22_a_kinetic_hit_does_more_when_closing_at_over_10(velocity, lost):
    table = shot(24, velocity, "gunboat")
    table.roll(10)
    assert 10 - table["target"].wounds == lost


def test_dv23_a_salvo_reaches_18_inches():
    assert shot(28, profile="missile_boat").needs == [5] * 4
    with pytest.raises(IllegalAnswerError, match="over 18"):
        shot(28.01, profile="missile_boat")


def test_dv23_a_torpedo_does_4_and_a_launcher_holds_two_loads():
    table = flyer((0, 0), blue=[ship("Target", "capital", 20, 20)], profile="torpedo_boat")
    for _ in range(2):
        table.plot(("target", 0)).roll(5)
        table.coast_to_next_turn()
        table.activate("flyer")
    assert table["target"].wounds == 2
    with pytest.raises(IllegalAnswerError, match="empty"):
        table.plot(("target", 0))


@pytest.mark.parametrize(
    ("profile", "numbers"),
    [("escort", (6, 3, 5, 1)), ("cruiser", (7, 6, 4, 2)), ("capital", (8, 10, 3, 3))],
)
def test_dv24_the_classes(profile, numbers):
    flown = flyer((0, 0), profile=profile)["flyer"]
    assert (flown.cq, flown.wounds, flown.profile.thrust, len(flown.profile.weapons)) == numbers


def test_dv24_six_turns_are_scored_by_hull_destroyed():
    table = flyer((0, 0), blue=[ship("Target", "capital", 20, 20)], profile="capital")
    table.plot(("target", 0, 2)).roll(5)
    for _ in range(6):
        assert not table.state.result
        table.coast_to_next_turn()
    assert (table.state.result.winner, table.state.score.red) == (Side.RED, 3)


def test_an_unknown_weapon_is_named_when_the_scenario_is_read():
    with pytest.raises(InvalidInputError, match="did you mean 'beam'"):
        DeltaVectorTable([ship("Odd", "escort", 5, 5, weapons=["baem"])], [FAR])


def test_dv25_ships_pass_through_each_other_but_stop_short_of_ending_on_one():
    others = [ship("One", "escort", 15, 20), ship("Two", "escort", 16.5, 20)]
    assert flyer((10, 0), red=others).plot()["flyer"].at == (20, 20)
    stopped = flyer((6.5, 0), red=others).plot()["flyer"]
    assert (stopped.at, stopped.velocity) == (pytest.approx((14, 20)), (6.5, 0))


def test_dv25_a_ship_stops_short_of_one_that_has_evaded_into_its_way():
    red, blue = ship("Flyer", "escort", 10, 20, velocity=(10, 0)), ship("Dodger", "escort", 20, 24)
    table = DeltaVectorTable([red], [blue]).activate("flyer").plot(("dodger", 0))
    table.contest("evade", "dodger", 10, 5)
    table.plot(thrust=(0, -4))
    assert dist(table["flyer"].at, table["dodger"].at) == pytest.approx(1)


@pytest.mark.parametrize(("speed", "lost"), [(11.99, 2), (12, 3)])
def test_dv25_a_strike_does_a_damage_for_each_full_4_inches(speed, lost):
    table = flyer((speed, 0), [ROCK], profile="cruiser")
    assert f"loses {lost} hull" in table.question.course(table.question.drift).warning.reason
    struck = table.plot()["flyer"]
    assert (struck.at, struck.velocity) == (pytest.approx((19.3, 20), abs=0.01), (0, 0))
    assert 6 - struck.wounds == table.state.score.blue == lost


def test_dv25_a_fast_ship_cannot_jump_a_rock_and_may_fly_off_it_afterwards():
    table = flyer((20, 0), [ROCK], profile="capital").plot()
    table.coast_to_next_turn()
    table.activate("flyer").plot(thrust=(-3, 0))
    assert (table["flyer"].at, table["flyer"].wounds) == (pytest.approx((16, 20), abs=0.01), 5)


def test_dv25_leaving_the_table_gives_the_enemy_half_the_hull():
    spare = [ship("Spare", "escort", 30, 5)]
    assert flyer((-9.5, 0), red=spare).plot()["flyer"].on_table
    table = flyer((-9.51, 0), red=spare).plot()
    assert (table["flyer"].whereabouts, table.state.score.blue) == (Whereabouts.LEFT, 1.5)


def test_g16_leaving_by_a_goals_edge_gives_nothing_away():
    table = flyer((-12, 0), red_side={"goals": [{"aim": "leave", "edge": "west"}]}).plot()
    while table.question:
        table.coast_to_next_turn()
    assert (table.state.score.red, table.state.score.blue) == (1, 0)


def test_a_course_that_cannot_be_pulled_out_of_is_warned_of():
    question = flyer((14, 0)).question
    assert not question.course((19, 20)).warning
    assert "Too fast" in question.course((29, 20)).warning.reason
