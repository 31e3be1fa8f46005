"""Each of Delta Vector's forecasts, against what the engine does with every roll of the dice."""

from math import cos, sin, tau
from random import Random

import pytest

from game.bots.strategy import strategy_of
from game.engine.answers import Pass, Pick, React
from game.engine.events import Rolled
from game.engine.options import offered_options
from game.engine.questions import Choice, Window
from game.engine.sides import Side
from game.formats.assets import default_rules
from game.games.delta_vector import RULESET
from game.games.delta_vector.rules.defence import DeclaredAttack, Evade
from game.games.delta_vector.rules.flight import Flight
from game.games.delta_vector.rules.initiative import NameActive
from game.games.delta_vector.rules.state import DeltaVectorRules
from game.geometry.plane import shifted
from game.match.seating import Seating, StandingOrder
from game.match.standing_orders import standing_answer
from game.rules.plotting import PlannedAttack, Plot, Plotting
from game.rules.threats import move_cost
from game.rules.wording import average, percent, span
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.enumeration import (
    assert_spreads,
    chance_that,
    endings,
    forecasting_frames,
    mean_loss,
    outcomes,
)

DEFAULTS = default_rules(RULESET)
OPTIONS = [
    {},
    {"contest": "ladder", "contest_floor": 4},
    *(
        {name: value}
        for name, offer in offered_options(DeltaVectorRules).items()
        if name not in ("turns", "no_reactions", "contest_floor")
        for value in offer.values
        if value != getattr(DEFAULTS, name)
    ),
]
CASES = pytest.mark.parametrize(("seed", "rules"), list(enumerate(OPTIONS)), ids=str)
ARMS = ["beam"], ["railgun"], ["missiles"], ["mass_driver", "beam"], ["railgun", "missiles"]
NEBULA = box("nebula", 27, 18, 33, 23)


def squadrons(seed, rules):
    """Two pairs of frail ships, close enough to shoot, and a spare each so that the game lasts."""
    random = Random(seed)

    def pair(names, x):
        velocity = random.uniform(-2, 2), random.uniform(-2, 2)
        return [
            ship(
                name,
                "escort",
                x + random.random(),
                22 + 2.2 * index,
                squadron=names[0],
                velocity=velocity,
                cq=random.randint(5, 9),
                wounds=random.randint(1, 3),
                weapons=random.choice(ARMS),
                reactions=random.randint(0, 1),
            )
            for index, name in enumerate(names)
        ]

    red = [*pair(("Fang", "Claw"), 20), ship("Spare", "escort", 2, 2)]
    blue = [*pair(("Hawk", "Kite"), random.uniform(24, 27)), ship("Last", "escort", 46, 46)]
    table = DeltaVectorTable(red, blue, [NEBULA] * (seed % 2), rules)
    table.nominate("fang", "hawk")
    roll_until(table, random, lambda there: isinstance(there.state.stack[0], NameActive), Side.RED)
    table.pick("activate")
    return table, random


def roll_until(table, random, is_wanted, winner=None):
    while True:
        faces = table.question.any_answer(random)
        there = table.game.position.after(faces)
        if is_wanted(there) and winner in (None, there.question.side):
            return table.game.answer(faces)


def coast(position):
    """Nobody reacts, a weapon is the best, and a ship that must move drifts."""
    question = position.question
    if isinstance(question, Plotting):
        return Plot(question.drift)
    return next(question.legal()) if isinstance(question, Choice) else Pass()


def has_ended(position):
    return not position.state.activation.ships


def aimed(table, target, at=0.5):
    weapons = range(len(table.question.weapons))
    return Plot(table.question.drift, tuple(PlannedAttack(each, target, at) for each in weapons))


def attacked(seed, rules):
    """Claw has fired its first weapon at Hawk, and nothing else will happen in the activation."""
    table, random = squadrons(seed, rules)
    table.plot().plot(("hawk", 0))
    while isinstance(table.frame, Flight):
        table.decline()
    assert isinstance(table.frame, DeclaredAttack)
    return table, random


def assert_every_reaction(table):
    position = table.game.position
    for answer in (Pass(), *(each.at() for each in table.question.openings)):
        forecast = position.forecast(answer)
        ends = endings(position.after(answer), has_ended, coast)
        taken = mean_loss(table["hawk"], ends)
        if forecast.spreads[-1].at_most:
            least, most = forecast.spreads[-1].means
            assert least - 1e-9 <= taken <= most + 1e-9
            continue
        assert_spreads(forecast, table.state, ends)
        assert f"takes {average(taken)}" in forecast.headline
        dealt = mean_loss(table["claw"], ends)
        assert (f"deals {average(dealt)}" in forecast.headline) == bool(dealt)


def test_every_frame_that_forecasts_is_tried_here():
    ours = forecasting_frames("delta_vector")
    assert ours == {"nominate", "declare", "flight", "offensive", "attack", "defence", "evade"}


@CASES
def test_each_defensive_reaction(seed, rules):
    assert_every_reaction(attacked(seed, rules)[0])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("first", ["hawk", "kite"])
def test_a_reaction_after_another_that_passed_but_lost(seed, first):
    table, _ = attacked(seed, {})
    reaction = "point_defence" if table.opening("point_defence", first) else "return_fire"
    table.react(reaction, first)
    if isinstance(table.question, Choice):
        table.game.answer(coast(table.game.position))
    table.roll(5, 1)
    assert_every_reaction(table)


@pytest.mark.parametrize("reaction", ["return_fire", "offensive"])
def test_each_choice_of_weapon(reaction):
    red = [ship("Fang", "cruiser", 16, 20, velocity=(2, 0)), ship("Spare", "escort", 2, 2)]
    table = DeltaVectorTable(red, [ship("Big", "capital", 24, 20)]).activate("fang")
    table.plot(*[("big", 0)] * (reaction == "return_fire"))
    table.react(reaction, "big")
    position = table.game.position
    for pick in table.question.legal():
        ends = endings(position.after(pick), has_ended)
        assert_spreads(position.forecast(pick), table.state, ends)


@CASES
def test_a_plot_counts_what_its_mates_will_have_done(seed, rules):
    table, _ = squadrons(seed, rules)
    position, hawk = table.game.position, table["hawk"]
    first = Plot(table.question.drift, (PlannedAttack(0, "hawk", 0.2),))
    alone = endings(position.after(first), has_ended, coast)
    assert_spreads(position.forecast(first), table.state, alone)
    table.game.answer(first)
    position, second = table.game.position, aimed(table, "hawk")
    both = endings(position.after(second), has_ended, coast)
    (spread,) = position.forecast(second).spreads
    assert spread.mean == pytest.approx(mean_loss(hawk, both) - mean_loss(hawk, alone))


@CASES
def test_offensive_shots_and_the_cost_of_the_plot_that_draws_them(seed, rules):
    table, _ = squadrons(seed, rules)
    plot = Plot(table.question.within_thrust(table["hawk"].at))
    cost = move_cost(table["fang"], table.question.threats(plot))
    table.game.answer(plot)
    table.plot()
    assert {each.threat.unit for each in cost.costs} == {"hawk", "kite"}
    shots = [React("offensive", each.threat.unit, each.at) for each in cost.costs]

    def fire(position, shots=shots):
        window = position.question
        if not (isinstance(window, Window) and window.unit == "fang"):
            return coast(position)
        spent = position.state.activation.challengers
        return min((s for s in shots if s.unit not in spent), key=lambda s: s.at, default=Pass())

    position = table.game.position
    alone = endings(position, has_ended, lambda here: fire(here, shots[:1]))
    assert_spreads(position.forecast(shots[0]), table.state, alone)
    assert cost.costs[0].wounds == pytest.approx(mean_loss(table["fang"], alone))
    ends = endings(position, has_ended, fire)
    assert cost.wounds == pytest.approx(mean_loss(table["fang"], ends))


def test_an_offensive_shot_counts_the_one_that_waits_to_fire_second():
    red = [ship("Fang", "escort", 20, 20, velocity=(2, 0), wounds=2), ship("Spare", "escort", 2, 2)]
    table = DeltaVectorTable(red, [ship("Hawk", "escort", 24, 20), ship("Kite", "escort", 24, 22)])
    table.activate("fang").plot().contest("offensive", "hawk", 5, 1)
    position, answer = table.game.position, React("offensive", "kite", 0)
    ends = endings(position.after(answer), has_ended)
    assert_spreads(position.forecast(answer), table.state, ends)
    without = mean_loss(table["fang"], endings(position.after(Pass()), has_ended))
    assert position.forecast(answer).worth == pytest.approx(
        mean_loss(table["fang"], ends) - without
    )


@pytest.mark.parametrize("rules", [each for each in OPTIONS if "contest" in each] + [{}], ids=str)
def test_the_initiative_is_a_range_until_both_have_picked(rules):
    red = [ship("Fang", "escort", 5, 5), ship("Claw", "cruiser", 5, 30)]
    blue = [ship("Hawk", "escort", 40, 5, cq=4), ship("Kite", "capital", 40, 30)]
    position, chances = DeltaVectorTable(red, blue, rules=rules).game.position, []
    picked = position.after(Pick("pick", "fang"))

    def winner(here):
        has_rolled = isinstance(here.happenings[-1].event, Rolled)
        return here.state.last_winner or "" if has_rolled else None

    for pick in picked.question.legal():
        winners = outcomes(picked.after(pick), winner)
        chances.append(winners[Side.RED] / (winners[Side.RED] + winners[Side.BLUE]))
        assert picked.forecast(pick).headline == f"{percent(1 - chances[-1])} to win the roll"
        assert percent(winners.get("", 0)) in picked.forecast(pick).lines[-1]
    odds = span(percent(min(chances)), percent(max(chances)))
    assert position.forecast(Pick("pick", "fang")).headline == f"{odds} to win the roll"


def closing():
    """A cruiser fires both guns at a capital ship 16" away that is closing at 9"."""
    red = [ship("Fang", "cruiser", 10, 20), ship("Spare", "escort", 2, 2)]
    table = DeltaVectorTable(red, [ship("Big", "capital", 26, 20, velocity=(-9, 0))]).activate(
        "fang"
    )
    return table.plot(("big", 0, 0), ("big", 0, 1))


EVADE, SHIELDS = React("evade", "big"), React("shields", "big")


def test_evade_is_the_range_that_the_course_makes_it():
    position = closing().game.position
    evade, shields = position.forecast(EVADE), position.forecast(SHIELDS)

    def taken(x):
        def steer(here):
            return Plot((x, 20)) if isinstance(here.question, Plotting) else Pass()

        return mean_loss(
            position.state.unit("big"), endings(position.after(EVADE), has_ended, steer)
        )

    # Full thrust straight at the cruiser ends at just 4", where its guns need one less.
    assert [taken(x) for x in (20, 14.1, 14)] == pytest.approx([0.26, 0.50, 0.668], abs=0.005)
    assert evade.spreads[0].means == pytest.approx((taken(20), taken(14)))
    assert evade.headline.startswith("takes 0.3 to 0.7")
    assert shields.spreads[0].mean == pytest.approx(0.168)
    assert evade.worth < shields.worth


def test_neither_a_bot_nor_a_standing_order_evades_into_the_shot():
    position = closing().game.position
    worths = {
        each.answer: each.worth for each in strategy_of(RULESET).candidates(position, Random(0))
    }
    assert worths[EVADE] < worths[SHIELDS]

    units = [unit.id for unit in position.state.units]
    seating = Seating().with_standing_order(units, StandingOrder.BEST_POINT)
    assert standing_answer(position, seating).answer != EVADE


def evading(seed):
    random = Random(seed)
    x, y = random.uniform(19, 28), random.uniform(16, 24)
    rock = box(random.choice(["asteroid", "nebula"]), 14, 25, 17, 28)
    velocity = random.uniform(-9, 3), random.uniform(-3, 6)
    red = ship(
        "Fang", "cruiser", 10, 20, velocity=(random.uniform(0, 6), 0), weapons=ARMS[seed % 4]
    )
    big = ship("Big", "cruiser", x - 1, y, velocity=velocity)
    table = DeltaVectorTable([red, ship("Spare", "escort", 2, 2)], [big], [rock] * (seed % 3 > 0))
    return table.activate("fang").plot(*(("big", 0, n) for n in range(len(ARMS[seed % 4]))))


@pytest.mark.parametrize("seed", range(12))
def test_no_course_falls_outside_the_range_of_an_evasion(seed):
    table = evading(seed)
    position, state = table.game.position, table.state
    least, most = position.forecast(EVADE).spreads[0].means
    table.contest("evade", "big", 1, 7)
    plotting, won = table.question, table.game.position
    courses = [
        Plot(
            shifted(
                plotting.drift, (cos(tau * turn / 36), sin(tau * turn / 36)), plotting.thrust * burn
            )
        )
        for turn in range(36)
        for burn in (0.25, 0.5, 0.75, 1)
    ]
    ships = {each: won.after(each).state.unit("big") for each in courses}
    safe = [each for each, ship in ships.items() if ship.on_table and ship.wounds == 6]
    safe.sort(key=lambda each: won.forecast(each).worth)
    for course in (safe[0], safe[-1]):
        assert_spreads(won.forecast(course), state, endings(won.after(course), has_ended))

        def steer(here, course=course):
            return course if isinstance(here.state.stack[0], Evade) else Pass()

        ends = endings(position.after(EVADE), has_ended, steer)
        assert least - 1e-9 <= mean_loss(state.unit("big"), ends) <= most + 1e-9


def test_a_bot_that_evades_first_steers_to_spoil_the_shot():
    red = [ship("Fang", "cruiser", 10, 20), ship("Spare", "escort", 2, 2)]
    table = DeltaVectorTable(red, [ship("Big", "escort", 19, 20)]).activate("fang")
    table.plot(("big", 0, 0), ("big", 0, 1)).contest("evade", "big", 1, 5)
    position = table.game.position
    chosen = max(
        strategy_of(RULESET).candidates(position, Random(0)), key=lambda each: each.worth
    ).answer
    assert position.forecast(chosen).worth > position.forecast(Plot(table.question.drift)).worth


@pytest.mark.parametrize("rules", [each for each in OPTIONS if "contest" in each] + [{}], ids=str)
def test_the_chances_of_a_contest_in_the_window_and_the_odds_command(rules):
    table, _ = attacked(0, rules)
    position, hawk, claw = table.game.position, table["hawk"], table["claw"]
    answer = React("evade", "hawk")
    rolling = position.after(answer)
    ends = endings(rolling, lambda here: here.state != rolling.state)
    wins = chance_that(
        ends,
        lambda state: (
            state.stack[0] == Evade("hawk") and isinstance(state.stack[1], DeclaredAttack)
        ),
    )
    fails = chance_that(ends, lambda state: state.unit("hawk").failed)
    forecast = position.forecast(answer)
    assert forecast.headline.endswith(f"moves first at {percent(wins)}")
    assert forecast.lines[1].startswith(f"Wins {percent(wins)}")
    assert forecast.lines[1].endswith(f"fails {percent(fails)}")
    given = RULESET.odds["contest"].work_out(table.state.rules, {"cq": (claw.cq, hawk.cq)})
    assert given["second"] == pytest.approx(wins)


def test_the_range_of_an_evasion_finds_a_narrow_shadow():
    red = [ship("Fang", "cruiser", 10, 20, weapons=["missiles"]), ship("Spare", "escort", 2, 2)]
    table = DeltaVectorTable(
        red, [ship("Big", "escort", 22, 20)], [box("nebula", 18.5, 17.4, 20, 18.5)]
    )
    position = table.activate("fang").plot(("big", 0)).game.position

    def hide(here):
        return Plot((22, 17.35)) if isinstance(here.question, Plotting) else Pass()

    hidden = mean_loss(table["big"], endings(position.after(EVADE), has_ended, hide))
    least, most = position.forecast(EVADE).spreads[0].means
    assert least == pytest.approx(hidden)
    assert least < most


def test_the_range_of_an_evasion_finds_the_course_that_no_longer_closes_fast():
    fang = ship("Fang", "cruiser", 10, 20, weapons=["railgun"], velocity=(6.7, 1.4))
    big = ship("Big", "escort", 25.5, 14.2, velocity=(-6.8, 4))
    table = (
        DeltaVectorTable([fang, ship("Spare", "escort", 2, 2)], [big])
        .activate("fang")
        .plot(("big", 0))
    )

    def veer(here):
        is_evading = isinstance(here.state.stack[0], Evade)
        return Plot((21, 14.7)) if is_evading else Pass()

    ends = endings(table.game.position.after(EVADE), has_ended, veer)
    assert (
        table.game.position.forecast(EVADE).spreads[0].mean <= mean_loss(table["big"], ends) + 1e-9
    )
