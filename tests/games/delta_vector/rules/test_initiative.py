import pytest

from game.engine.answers import Pick
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.games.delta_vector import RULESET
from game.games.delta_vector.rules.fleet import initiative_roller, mates
from game.rules.display import display_of
from game.rules.plotting import Plotting
from tests.games.delta_vector.table import DeltaVectorTable, ship

FAR = [ship("Far", "escort", 45, 45)]


def won_by_boss(*blue):
    table = DeltaVectorTable([ship("Boss", "capital", 10, 10)], [*FAR, *blue])
    table.nominate("far")
    table.roll(3, 10)
    return table


@pytest.mark.parametrize(
    ("action", "target", "active"),
    [("activate", "", "boss"), ("force", "far", "far"), ("force", "near", "near")],
)
def test_dv6_the_winner_has_three_choices(action, target, active):
    table = won_by_boss(ship("Near", "escort", 15, 10))
    table.pick(action, target=target)
    assert (table.question.unit, table.question.side) == (active, table[active].side)


def test_dv6_example_4_cq_8_forces_a_ship_at_8_inches_and_no_further():
    table = won_by_boss(ship("In", "escort", 18, 10), ship("Out", "escort", 10, 18.01))
    assert table.forcible == {"far", "in"}
    with pytest.raises(IllegalAnswerError):
        table.pick("force", target="out")


def test_dv6_a_pick_shows_its_odds_with_second_rolls_allowed_for():
    red = [ship("Red", "escort", 5, 5, cq=5)]
    table = DeltaVectorTable(red, [*FAR, ship("Ace", "escort", 30, 30, cq=7)])
    assert table.game.position.forecast(Pick("pick", "ace")).worth == pytest.approx(58 / 85)


def test_dv7_a_forced_ship_brings_its_squadron():
    pair = ship("In", "escort", 18, 10, squadron="S"), ship("Out", "escort", 20, 10, squadron="S")
    table = won_by_boss(*pair)
    table.pick("force", target="in")
    assert table.plot().question.unit == "out"


def test_dv7_a_ship_activates_once_and_the_last_side_needs_no_roll():
    table = won_by_boss(ship("Near", "escort", 15, 10), ship("Other", "escort", 30, 30))
    table.pick("force", target="near")
    table.plot()
    assert {pick.unit for pick in table.question.legal()} == {"far", "other"}
    table.nominate("far")
    table.roll(3, 10)
    assert table.forcible == {"far"}
    table.pick("activate")
    table.plot()
    table.pick("activate", "other")
    assert table.plot().question.unit == "far"
    assert table.plot().state.turn == 2


def fleet(*ships):
    return DeltaVectorTable([ship("Flag", "capital", 5, 10, flagship=True), *ships], FAR)


def initiative_cq(table, name):
    return initiative_roller(table.state, table[name]).cq


def test_dv8_a_flagship_lends_its_cq_within_its_range():
    table = fleet(ship("In", "escort", 13, 10), ship("Out", "escort", 5, 18.01))
    assert (initiative_cq(table, "in"), initiative_cq(table, "out")) == (8, 6)
    table.nominate("in")
    table.roll(7, 5)
    assert table.last_roll.unit == "in"


def test_dv8_the_loan_is_for_the_initiative_roll_only():
    red = [ship("Flag", "capital", 5, 10, flagship=True), ship("Lent", "escort", 12, 10)]
    table = DeltaVectorTable(red, [*FAR, ship("Near", "escort", 19, 10)])
    table.nominate("lent", "far")
    table.roll(8, 10)
    assert table.forcible == {"far"}
    table.pick("activate")
    table.plot(("near", 0)).contest("shields", "near", 7, 1)
    assert "Lent failed" in table.log


def test_dv9_a_recon_ship_doubles_the_range_and_relays_do_not_chain():
    table = fleet(
        ship("Scout", "recon", 13, 10),
        ship("Second", "recon", 21, 10),
        ship("Beyond", "escort", 22.1, 10),
    )
    assert (initiative_cq(table, "second"), initiative_cq(table, "beyond")) == (8, 6)
    assert [*display_of(RULESET).rings(table.state, table["flag"])][1].centres == (
        (5, 10),
        (13, 10),
    )


def test_dv9_a_recon_ship_out_of_the_flagships_range_relays_nothing():
    table = fleet(ship("Scout", "recon", 13.01, 10), ship("Beyond", "escort", 15, 10))
    assert initiative_cq(table, "beyond") == 6


def squadron(*places):
    ships = [ship(name, "escort", x, 10, cq=cq, squadron="S") for name, x, cq in places]
    return DeltaVectorTable(ships, FAR)


def together(table):
    return {each.id for each in table.state.on_table() if mates(table.state, each)}


@pytest.mark.parametrize(
    ("places", "group"),
    [
        ([("A", 10, 8), ("B", 14, 6)], "ab"),
        ([("A", 10, 8), ("B", 14.01, 6)], ""),
        ([("A", 10, 7), ("B", 13.5, 6)], "ab"),
        ([("A", 10, 6), ("B", 12, 6), ("C", 14, 6)], "ab"),
        ([("A", 10, 6), ("B", 12, 6), ("C", 14, 7)], "bc"),
        ([("A", 10, 6), ("B", 11.5, 6), ("C", 13, 6), ("D", 16, 9)], "bcd"),
    ],
)
def test_dv10_the_largest_legal_group_is_the_squadron(places, group):
    assert together(squadron(*places)) == set(group)


def test_dv10_a_stray_acts_alone_until_it_is_back():
    table = squadron(("A", 10, 6), ("B", 12, 6)).activate("a")
    table.plot().plot(thrust=(2, 0))
    assert not together(table)
    table.plot().activate("b").plot(thrust=(-4, 0))
    assert together(table) == {"a", "b"}
    assert not isinstance(table.question, Plotting)


def test_dv10_a_squadron_rolls_on_its_best_cq():
    assert initiative_cq(squadron(("A", 10, 5), ("B", 12, 8)), "a") == 8


@pytest.mark.parametrize("size", [1, 5])
def test_dv10_a_squadron_is_two_to_four_ships(size):
    with pytest.raises(InvalidInputError, match="two to four"):
        squadron(*((f"S{n}", 10 + n, 6) for n in range(size)))
