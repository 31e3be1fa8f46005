import pytest

from game.engine.answers import Pass, React
from game.engine.errors import IllegalAnswerError
from game.engine.events import Fired, Interrupted
from game.engine.questions import Roll
from game.games.delta_vector import RULESET
from game.rules.display import display_of
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.enumeration import outcomes

RAIDER = ship("Raider", "escort", 10, 20)
TARGET = ship("Target", "cruiser", 20, 20, weapons=["beam"])
"""Each needs 5 to hit the other."""
PAIR = TARGET | {"squadron": "S"}, ship("Mate", "escort", 20, 22, squadron="S")
BOAT = ship("Raider", "missile_boat", 10, 20)


def attack(red=RAIDER, blue=(TARGET,), terrain=(), **rules):
    table = DeltaVectorTable([red, ship("Spare", "escort", 2, 2)], blue, terrain, rules)
    return table.activate("raider").plot(("target", 0))


def shooters(table):
    return [event.unit for event in table.events(Fired)]


def test_dv12_the_target_and_its_mates_react_at_any_distance():
    table = attack(blue=[*PAIR, ship("Stranger", "escort", 12, 22)])
    assert table.offered == {
        *((reaction, "target") for reaction in ("return_fire", "evade", "shields")),
        *((reaction, "mate") for reaction in ("return_fire", "evade")),
    }
    assert table.why_barred("stranger") == "DV12"


def test_dv11_reaction_fire_opens_no_window():
    table = attack()
    table.contest("return_fire", "target", 1, 5)
    assert isinstance(table.question, Roll)


def test_dv11_guns_fired_from_one_point_are_one_attack():
    table = DeltaVectorTable([ship("Raider", "cruiser", 10, 20)], [TARGET]).activate("raider")
    table.plot(("target", 0, 0), ("target", 0, 1)).decline()
    assert table.needs == [5, 5]


def test_g11_a_defensive_reaction_pauses_the_move():
    table = attack(RAIDER | {"velocity": (0, 4)})
    table.react("shields", "target")
    assert [event.unit for event in table.events(Interrupted)] == ["raider"]


@pytest.mark.parametrize(
    ("faces", "order"),
    [
        ((1, 5), ["target", "raider"]),
        ((5, 1), ["raider", "target"]),
        ((5, 8), ["raider"]),
        ((7, 1), ["target"]),
        ((7, 8), []),
    ],
)
def test_dv14_the_winner_fires_first_and_whoever_fails_does_not_fire(faces, order):
    table = attack()
    table.contest("return_fire", "target", *faces)
    for _ in order:
        table.roll(1)
    assert shooters(table) == order
    assert not table.state.activation.ships


def test_dv5_the_active_ship_takes_a_full_tie():
    table = attack(blue=[ship("Target", "escort", 20, 20)])
    table.contest("return_fire", "target", 4, 4)
    assert table.roller == "raider"


def test_dv14_the_attacker_may_be_safe_from_failing():
    table = attack(attacker_can_fail=False)
    table.contest("return_fire", "target", 7, 8)
    assert table.roller == "raider"


def test_dv14_a_mates_contest_never_costs_the_shot():
    table = attack(blue=PAIR)
    table.contest("return_fire", "mate", 7, 7)
    assert table.why_barred("mate") == "DV16"
    table.decline()
    assert (table.roller, table.frame.target) == ("raider", "target")


@pytest.mark.parametrize(("faces", "survivor"), [((1, 5), "target"), ((5, 1), "raider")])
def test_dv14_dv17_a_ship_destroyed_first_does_not_fire(faces, survivor):
    frail = ship("Target", "escort", 20, 20, wounds=1), ship("Last", "escort", 40, 40)
    table = attack(ship("Raider", "escort", 10, 20, wounds=1), frail)
    table.contest("return_fire", "target", *faces)
    table.roll(5)
    assert shooters(table) == [survivor]
    assert "went down before firing" in table.log


@pytest.mark.parametrize(("face", "hull"), [(5, 5), (6, 6)])
def test_dv17_shields_stop_a_hit_on_6_even_if_the_contest_was_lost(face, hull):
    table = attack()
    table.contest("shields", "target", 5, 1)
    table.roll(5)
    table.roll(face)
    assert table["target"].wounds == hull


def test_dv17_a_ship_that_wins_evades_first_and_that_is_its_move():
    table = attack(blue=[TARGET | {"velocity": (2, 0)}])
    table.contest("evade", "target", 1, 5)
    table.plot(thrust=(2, 0))
    assert (table["target"].at, table.needs) == ((24, 20), [7 + 2])
    table.roll(1)
    table.activate("target")
    with pytest.raises(IllegalAnswerError, match="thrust"):
        table.plot(thrust=(1, 0))
    table.plot(("raider", 0))
    assert (table["target"].at, table["target"].velocity) == ((24, 20), (4, 0))
    assert table.offered == {("return_fire", "raider"), ("shields", "raider")}


def test_dv17_a_ship_that_loses_evades_afterwards_but_is_still_harder_to_hit():
    table = attack()
    table.contest("evade", "target", 5, 1)
    assert table.needs == [5 + 2]
    table.roll(1)
    assert table.plot(thrust=(0, 3))["target"].at == (20, 23)


def test_g13_an_attack_lapses_if_its_target_evades_out_of_sight():
    table = attack(terrain=[box("asteroid", 17, 21, 18.5, 30)])
    table.contest("evade", "target", 1, 5)
    table.plot(thrust=(0, 4))
    assert "lost a shot: no sight of Target" in table.log


def swarmed(**rules):
    """What a capital ship needs against four attackers in turn, and then in its own activation."""
    places = (14, 24), (34, 24), (24, 14), (24, 34)
    red = [ship(f"R{n}", "escort", *at) for n, at in enumerate(places)]
    table = DeltaVectorTable(red, [ship("Big", "capital", 24, 24)], rules=rules)
    needs = []
    for n in range(4):
        table.activate(f"r{n}").plot(("big", 0))
        table.contest("return_fire", "big", 10, 5, weapon="beam")
        needs += table.needs
        table.roll(1)
    table.plot(("r0", 0)).decline()
    return table, needs + table.needs


def test_dv18_a_capital_ships_fire_weakens_with_each_attacker():
    table, needs = swarmed()
    assert needs == [5, 6, 7, 8, 9]
    assert [each.text for each in display_of(RULESET).tokens(table.state, table["big"])] == ["4"]


def test_dv18_the_flat_penalty_is_for_reaction_shots_only():
    assert swarmed(reaction_penalty="flat")[1] == [6, 6, 6, 6, 5]


def test_dv18_a_failed_attempt_counts():
    table = attack()
    table.contest("shields", "target", 1, 10)
    assert table["target"].reactions == 1


@pytest.mark.parametrize(("shots", "needed"), [(True, 7), (False, 5)])
def test_dv5_dv19_a_mass_driver_reacts_at_minus_2(shots, needed):
    big = [ship("Target", "capital", 20, 20)]
    table = attack(blue=big, slow_weapon_shots=shots)
    table.contest("return_fire", "target", 1, 6, weapon="mass_driver")
    assert "critical" in table.last_roll.text
    assert table.needs == [needed]
    table = attack(blue=big)
    table.contest("return_fire", "target", 1, 7, weapon="mass_driver")
    assert table["target"].failed


@pytest.mark.parametrize(("linked", "needs"), [(True, [5, 4, 3]), (False, [5, 5, 5])])
def test_dv20_linked_fire(linked, needs):
    red = [ship(f"R{n}", "escort", 10.5, 19 + n, squadron="S") for n in range(3)]
    table = DeltaVectorTable(red, [TARGET], rules={"linked_fire": linked, "no_reactions": "blue"})
    table.activate("r0").plot(("target", 0)).plot(("target", 0)).plot(("target", 0))
    for needed in needs:
        assert table.needs == [needed]
        table.roll(1)


def test_dv23_point_defence_fires_at_each_missile_and_each_shot_counts():
    table = attack(BOAT)
    table.contest("point_defence", "target", 5, 1)
    assert table.needs == [5, 6, 7, 8]
    table.roll(5, 5, 7, 7)
    assert table.needs == [5, 5]
    table.roll(4, 5)
    assert (table["target"].wounds, table["target"].reactions) == (5, 4)


def test_dv23_failed_point_defence_lets_the_whole_salvo_in():
    table = attack(BOAT)
    table.contest("point_defence", "target", 5, 8)
    assert (table.needs, table["target"].reactions) == ([5] * 4, 1)


def test_dv20_mates_shoot_at_the_missiles_that_are_left():
    assert ("point_defence", "mate") not in attack(BOAT, PAIR, mutual_point_defence=False).offered
    table = attack(BOAT, PAIR)
    table.contest("point_defence", "target", 5, 1)
    table.contest("point_defence", "mate", 5, 1)
    table.roll(10, 10, 10, 1)
    table.roll(5)
    assert (table["target"].wounds, table["mate"].reactions) == (6, 1)


@pytest.mark.parametrize("stop", [False, True])
def test_dv17_shields_stop_missiles_only_with_the_option(stop):
    assert (("shields", "target") in attack(BOAT, shields_stop_missiles=stop).offered) is stop


@pytest.mark.parametrize(
    ("red", "answer"),
    [
        (ship("Raider", "escort", 16, 20, wounds=2), React("return_fire", "target")),
        (ship("Raider", "escort", 16, 20), React("shields", "target")),
        (BOAT, React("point_defence", "target")),
        (BOAT, Pass()),
    ],
)
def test_the_forecast_is_what_the_dice_do(red, answer):
    table = attack(
        red, [ship("Target", "escort", 20, 20, wounds=2), ship("Last", "escort", 40, 40)]
    )
    forecast = table.game.position.forecast(answer)

    def hulls(position):
        state = position.state
        return None if state.activation.ships else tuple(each.wounds for each in state.units)

    ends = outcomes(table.game.position.after(answer), hulls)
    for spread in forecast.spreads:
        index = table.state.units.index(table[spread.unit])
        for lost, chance in enumerate(spread.chances):
            left = table[spread.unit].wounds - lost
            assert chance == pytest.approx(sum(p for end, p in ends.items() if end[index] == left))
        assert sum(spread.chances) == pytest.approx(1)
