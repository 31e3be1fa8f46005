"""Delta Vector's bots with sensors, under fog and with hidden ships (F8)."""

from math import dist
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.answers import Pick
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.games.delta_vector import RULESET
from game.games.delta_vector.rules.fleet import mates
from game.rules.fog.contact import GO_ON, HALT, is_contact
from game.rules.fog.spotting import has_concealment
from game.scenarios.loading import load_scenario
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship

NEBULA = [box("nebula", 28, 16, 36, 24)]
LURKER = ship("Lurker", "cruiser", 30, 20, hidden=True)
SENSORS = {"fog": True, "sight_range": 10}


def choice(game, bot="veteran"):
    return BOTS[bot].choose(game.observe(game.question.side), Random(1)).answer


def test_f1_it_closes_to_within_its_sensors():
    red, blue = [ship("Hunter", "missile_boat", 10, 20)], [ship("Prey", "escort", 24, 20)]
    table = DeltaVectorTable(red, blue, rules={"sight_range": 10}).activate("hunter")
    plot = choice(table.game)
    assert dist(plot.end, (24, 20)) <= 10
    assert plot.attacks


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite"])
def test_f8_with_no_known_enemy_it_goes_to_look_whichever_is_the_truth(bot):
    plots = set()
    for y in (6, 40):
        red, blue = [ship("Hunter", "escort", 5, 20)], [ship("Prey", "escort", 44, y)]
        plots.add(choice(DeltaVectorTable(red, blue, rules=SENSORS).activate("hunter").game, bot))
    (plot,) = plots
    assert plot.end[0] > 7


def test_f8_it_expects_a_lost_ship_further_along_its_course():
    red, blue = (
        [ship("Hunter", "escort", 20, 20)],
        [ship("Prey", "escort", 28, 20, velocity=(0, 9))],
    )
    table = DeltaVectorTable(red, blue, rules=SENSORS).activate("prey").plot()
    seen = table.game.observe(Side.RED)
    assert seen.state.last_seen("prey") == pytest.approx((28, 26), abs=0.01)
    assert dist(strategy_of(RULESET).best_guess(seen).state.unit("prey").at, (28, 30.5)) < 3


@pytest.mark.parametrize(("profile", "ranges"), [("escort", (0, 6)), ("cruiser", (6, 12))])
def test_f8_a_cheap_ship_looks_into_a_nebula_while_a_big_one_stands_off(profile, ranges):
    red = [ship("Hunter", profile, 22, 20), ship("Other", "escort", 5, 5)]
    blue = [ship("Lurker", "escort", 31, 20, hidden=True)]
    table = DeltaVectorTable(red, blue, [box("nebula", 30, 19, 32, 21)]).activate("hunter")
    assert ranges[0] < dist(choice(table.game).end, (31, 20)) < ranges[1]


def test_f5_it_halts_sooner_than_fly_under_the_guns_of_what_it_has_found():
    red = [ship("Scout", "escort", 18, 20, velocity=(7, 0))]
    table = DeltaVectorTable(red, [LURKER], NEBULA).activate("scout").plot(thrust=(3, 0))
    table.decline()
    assert is_contact(table.question)
    assert choice(table.game) == HALT


def test_f5_it_goes_on_to_an_attack_that_it_has_plotted():
    red = [ship("Raider", "cruiser", 10, 20, velocity=(8, 0))]
    blue = [ship("Prey", "torpedo_boat", 19, 24), ship("Far", "torpedo_boat", 17, 12)]
    table = DeltaVectorTable(red, blue, rules=SENSORS).activate("raider")
    table.plot(("prey", 1.0, 0), ("prey", 1.0, 1))
    assert is_contact(table.question)
    assert choice(table.game) == GO_ON


def test_f3_a_hidden_ship_lets_the_enemy_take_its_turn_first():
    table = DeltaVectorTable([ship("Prey", "escort", 19, 20)], [LURKER], NEBULA)
    table.roll(10, 3)
    assert choice(table.game) == Pick("force", target="prey")
    table.pick("activate")
    plot = choice(table.game)
    assert (plot.end, plot.attacks) == ((30, 20), ())


@pytest.mark.parametrize(("x", "turns", "strikes"), [(21, 6, True), (12, 6, False), (12, 1, True)])
def test_f3_it_then_strikes_at_a_good_range_or_in_the_last_turn(x, turns, strikes):
    red = [ship("Prey", "torpedo_boat", x, 20)]
    table = DeltaVectorTable(red, [LURKER], NEBULA, {"turns": turns}).activate("prey").plot()
    assert bool(choice(table.game).attacks) == strikes


def test_f3_it_strikes_first_at_an_enemy_that_is_about_to_spot_it():
    red = [ship("Prey", "torpedo_boat", 20, 20, velocity=(5, 0))]
    assert choice(DeltaVectorTable(red, [LURKER], NEBULA).activate("lurker").game).attacks


def test_f3_a_hidden_ship_in_the_open_slips_into_a_nebula_while_it_is_unseen():
    blue = [ship("Lurker", "escort", 38, 20, hidden=True)]
    table = DeltaVectorTable([ship("Prey", "escort", 5, 20)], blue, NEBULA, {"sight_range": 16})
    table.game.answer(choice(table.activate("lurker").game))
    assert has_concealment(table.state, table["lurker"])
    assert table.state.is_hidden(table["lurker"])


def test_f3_an_unarmed_ship_stays_hidden():
    blue = [ship("Freighter", "escort", 30, 20, hidden=True, weapons=[])]
    table = DeltaVectorTable([ship("Hunter", "escort", 15, 20)], blue, NEBULA)
    assert choice(table.activate("freighter").game).end == (30, 20)


def test_f3_one_ship_of_a_hidden_fleet_goes_for_the_objective():
    blue = [LURKER, ship("Runner", "escort", 33, 20, hidden=True)]
    moves = {}
    for name in ("lurker", "runner"):
        red, beacon = [ship("Prey", "escort", 3, 3)], [{"at": (33, 36)}]
        table = DeltaVectorTable(red, blue, NEBULA, objectives=beacon).activate(name)
        moves[name] = choice(table.game).end != table[name].at
    assert moves == {"lurker": False, "runner": True}


@pytest.mark.parametrize("squadron", ["", "Pack"])
def test_f3_a_hidden_fleet_deploys_in_cover_and_together(squadron):
    names = "moray", "stonefish", "weever"
    settings = {f"units.{name}.squadron": squadron for name in names if squadron}
    game = load_scenario("silent-running", settings).begin(seed=1)
    while isinstance(game.question, Deployment):
        game.answer(choice(game))
    first, *others = fleet = game.state.on_table(Side.BLUE)
    assert all(has_concealment(game.state, each) for each in fleet)
    assert all(dist(each.at, first.at) <= 20 for each in others)
    assert len(mates(game.state, first)) == (2 if squadron else 0)
