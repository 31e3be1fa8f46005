"""Runner flies from (10, 20) to (30, 20), past Guard."""

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.events import Fired, Interrupted, Reacted, ReactionFailed
from game.engine.questions import Window
from game.games.delta_vector import RULESET
from game.games.delta_vector.bot.plots import Plotter
from game.rules.display import display_of
from game.rules.plotting import Plot, Plotting
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship

GUARD = ship("Guard", "escort", 20, 23.6)
"""Its zone is entered at x = 15.2 and left at x = 24.8."""
ENTERS, LEAVES = 0.26, 0.74
OTHER = ship("Other", "escort", 20, 8)


def run(*blue, red=(), terrain=(), **rules):
    runner = ship("Runner", "cruiser", 10, 20, velocity=(20, 0))
    return DeltaVectorTable([runner, *red], blue or [GUARD], terrain, rules).activate("runner")


def stretches(table, name="guard"):
    return [end for each in table.opening("offensive", name).stretches for end in each]


def shooters(table):
    return [event.unit for event in table.events(Fired)]


def test_dv1_dv13_the_move_pauses_exactly_where_it_enters_the_zone():
    table = run()
    (threat,) = table.question.threats(Plot((30, 20)))
    table.plot()
    assert table["runner"].at == pytest.approx((15.2, 20), abs=1e-3)
    assert stretches(table) == pytest.approx([ENTERS, LEAVES], abs=1e-4)
    assert threat.stretches == table.opening("offensive", "guard").stretches


@pytest.mark.parametrize(("y", "reacts"), [(28, True), (28.01, False)])
def test_dv1_example_4_cq_8_has_an_8_inch_zone(y, reacts):
    table = run(ship("Guard", "capital", 20, y))
    assert next(iter(display_of(RULESET).rings(table.state, table["guard"]))).radius == 8
    assert bool(table.plot().offered) is reacts


def test_dv13_a_later_point_may_be_chosen_and_the_move_goes_on():
    table = run().plot()
    with pytest.raises(IllegalAnswerError):
        table.react("offensive", "guard", LEAVES + 0.01)
    table.contest("offensive", "guard", 1, 5, at=0.5)
    assert table["runner"].at == (20, 20)
    table.roll(6)
    assert (table["runner"].at, table["runner"].wounds) == ((30, 20), 5)
    assert [event.at for event in table.events(Interrupted)] == [(20, 20)]
    assert [event.reaction for event in table.events(Reacted)] == ["offensive"]


def test_dv13_sight_is_needed():
    assert not run(terrain=[box("asteroid", 12, 21.5, 28, 22.5)]).plot().offered


def test_dv13_a_ship_that_goes_nowhere_opens_no_window():
    assert (
        not DeltaVectorTable([ship("Still", "escort", 20, 20)], [GUARD])
        .activate("still")
        .plot()
        .offered
    )


def test_passing_is_asked_once_and_friends_are_never_asked():
    table = run(GUARD, ship("Late", "escort", 30, 24), red=[ship("Friend", "escort", 12, 22)])
    assert table.plot().offered == {("offensive", "guard"), ("offensive", "late")}
    table.decline()
    assert table["runner"].at == (30, 20)


def test_dv13_an_attack_ends_the_offensive_reaction_of_its_targets_squadron():
    pair = GUARD | {"squadron": "S"}, ship("Mate", "escort", 22, 24, squadron="S")
    table = run(*pair).plot(("mate", 0.5))
    assert stretches(table) == pytest.approx([ENTERS, 0.5], abs=1e-4)
    table = run(*pair).plot(("mate", 0.1))
    table.decline()
    table.roll(1)
    assert table["runner"].at == (30, 20)


@pytest.mark.parametrize("bars", [False, True])
def test_dv13_an_attack_on_anyone_else_bars_it_only_with_the_option(bars):
    table = run(GUARD, OTHER, attack_bars_offensive=bars).plot(("other", 0.1))
    table.decline()
    table.roll(1)
    assert bool(table.offered) is not bars


def test_dv11_attacks_before_a_chosen_point_are_resolved_first():
    table = run(GUARD, OTHER).plot(("other", 0.6, 1), ("other", 0.4, 0))
    table.react("offensive", "guard", 0.5)
    assert (table["runner"].at, table.question.rule) == ((18, 20), "DV12")
    table.decline()
    table.roll(1)
    table.roll(1, 5)
    table.roll(1)
    table.decline()
    table.roll(1)
    assert [event.lines[0][0] for event in table.events(Fired)] == [(18, 20), (20, 23.6), (22, 20)]


def test_dv11_a_ship_destroyed_on_the_way_loses_the_rest_of_its_plot():
    runner = ship("Runner", "escort", 10, 20, velocity=(20, 0), wounds=1)
    table = DeltaVectorTable([runner, ship("Spare", "escort", 5, 5)], [GUARD, OTHER]).activate(
        "runner"
    )
    table.plot(("other", 0.9)).contest("offensive", "guard", 1, 5)
    table.roll(10)
    assert shooters(table) == ["guard"]
    assert "the rest of the plot lapsed" in table.log


@pytest.mark.parametrize(("faces", "first"), [((1, 5), "guard"), ((5, 1), "runner")])
def test_dv14_the_contest_says_who_fires_first_at_one_point(faces, first):
    table = run(GUARD, OTHER).plot(("other", 0.5))
    table.contest("offensive", "guard", *faces, at=0.5)
    for _ in range(2):
        if isinstance(table.question, Window):
            table.decline()
        table.roll(1)
    assert shooters(table)[0] == first
    assert sorted(shooters(table)) == ["guard", "runner"]


def test_dv14_failing_against_a_third_ship_costs_neither_move_nor_shot():
    table = run(GUARD, OTHER).plot(("other", 0.9))
    table.contest("offensive", "guard", 10, 10)
    table.decline()
    table.roll(1)
    assert (shooters(table), table["runner"].at) == (["runner"], (30, 20))


def test_dv15_after_a_failure_only_defensive_reactions_are_left():
    table = run(red=[ship("Next", "escort", 10, 26, velocity=(10, 0))]).plot()
    table.contest("offensive", "guard", 1, 7)
    assert table.events(ReactionFailed)
    table.activate("next").plot(("guard", 1))
    assert "Guard failed a reaction" in table.log
    assert {reaction for reaction, _ in table.offered} == {"return_fire", "shields", "evade"}
    table.decline()
    table.roll(1)
    table.coast_to_next_turn()
    assert (table["guard"].failed, table["guard"].reactions) == (False, 0)


def wing():
    red = [
        ship(n, "escort", 10, y, velocity=(20, 0), squadron="S")
        for n, y in (("A", 20), ("B", 18.5))
    ]
    return DeltaVectorTable(red, [GUARD]).activate("a")


def test_dv11_the_whole_squadron_declares_before_anyone_reacts():
    table = wing().plot()
    assert isinstance(table.question, Plotting)
    assert table["a"].at == (10, 20)


def test_dv16_one_offensive_reaction_against_a_squadron():
    table = wing().plot().plot()
    table.contest("offensive", "guard", 1, 5)
    table.roll(1)
    assert table["b"].at == (30, 18.5)


def test_dv16_it_may_be_kept_for_a_later_ship():
    table = wing().plot().plot()
    table.decline()
    assert (table.question.unit, table.offered) == ("b", {("offensive", "guard")})


def test_dv16_every_attacker_may_be_answered():
    table = wing().plot(("guard", 0)).plot(("guard", 0))
    for _ in "ab":
        table.contest("return_fire", "guard", 10, 5)
        table.roll(1)
    assert [event.target for event in table.events(Fired)] == ["a", "b"]


def test_dv19_torpedoes_never_react():
    table = run(GUARD, ship("Boat", "torpedo_boat", 20, 17)).plot()
    assert table.offered == {("offensive", "guard")}
    assert table.why_barred("boat") == "DV19"


@pytest.mark.parametrize("bonus", [0, 1])
def test_dv20_a_squadron_may_widen_its_zones(bonus):
    pair = [ship(n, "escort", x, 26.5, squadron="S") for n, x in (("A", 20), ("B", 22))]
    assert len(run(*pair, squadron_zone_bonus=bonus).plot().offered) == 2 * bonus


def test_g17_no_reactions():
    table = run(no_reactions="blue").plot(("guard", 0.9))
    assert table.roller == "runner"
    assert run(no_reactions="red").plot().offered


def pair_past(*blue, **rules):
    """Fang stays put, and Claw's drift crosses the zones of those at x = 22."""
    red = [
        ship("Fang", "escort", 14, 20, squadron="Grey"),
        ship("Claw", "escort", 14, 22, squadron="Grey", velocity=(3, 0)),
    ]
    return DeltaVectorTable(red, [*blue, ship("Last", "escort", 45, 45)], rules=rules).activate(
        "fang"
    )


def hatched(table):
    return {each.unit for each in table.question.threats(Plot(table.question.drift))}


def test_dv13_a_mates_attack_ends_the_chance_in_the_hatching_the_window_and_why_not():
    table = pair_past(ship("Hawk", "cruiser", 22, 20), ship("Kite", "cruiser", 22, 23))
    assert hatched(table.plot(("hawk", 0))) == {"kite"}
    assert Plotter(table.question).watchers == {"kite", "last"}
    table.plot().decline()
    table.roll(1)
    assert table.offered == {("offensive", "kite")}
    (why,) = (each for each in table.question.barred() if each.unit == "hawk")
    assert (why.rule, "Red attacked first" in why.reason) == ("DV13", True)


def test_dv13_a_mates_attack_that_is_still_to_come_ends_nothing():
    red = [
        ship("Fang", "escort", 14, 20, squadron="Grey", velocity=(3, 0)),
        ship("Claw", "escort", 14, 22, squadron="Grey"),
    ]
    table = DeltaVectorTable(red, [ship("Hawk", "cruiser", 22, 20)]).activate("fang")
    assert table.plot().plot(("hawk", 0)).offered == {("offensive", "hawk")}


def test_dv13_an_attack_on_a_squadron_still_counts_once_its_target_is_destroyed():
    hawk = ship("Hawk", "escort", 22, 20, squadron="S", wounds=1)
    table = pair_past(hawk, ship("Kite", "escort", 22, 22, squadron="S"))
    table.plot(("hawk", 0)).plot().decline()
    table.roll(10)
    assert not table["hawk"].on_table
    assert (table.offered, table["claw"].at) == (set(), (17, 22))


def test_dv13_with_the_option_a_mates_attack_on_anyone_ends_the_chance():
    blue = ship("Hawk", "cruiser", 22, 20), ship("Kite", "cruiser", 22, 23)
    assert not hatched(pair_past(*blue, attack_bars_offensive=True).plot(("hawk", 0)))
