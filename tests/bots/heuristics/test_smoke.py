"""Smoke that cuts a line of fire, laid in time, and used."""

import pytest

from game.engine.answers import Smoke
from game.rules.measuring import sees
from game.rules.smoke import SMOKE
from tests.bots.heuristics.play import file_of, follow, play_red_turn
from tests.game_driver import box, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)

# An alley 4" wide, down which a gun at (50, 30) watches the street along y = 52.
ALLEY = [box("building", 30, 25, 48, 49), box("building", 52, 25, 70, 49)]


def kit(game, **smoke):
    grenade = weapon(game, "Grenade", 12, smoke=6, loads=2) | smoke
    gun = profile(game, weapon(game, "Gun", 40, shots=8), tough=True, wounds=4, move=0)
    return {
        "thrower": profile(game, grenade, move=0),
        "leader": profile(game, weapon(game), grenade),
        "gun": gun,
    }


def street(game, *red, **keys):
    blue = [unit("Gun", "gun", (50, 30), **on_watch(game))]
    keys |= {"objectives": [{"at": (57, 52)}], "profiles": kit(game), "reactions": True}
    return GroundTable(game, red, blue, ALLEY, **keys)


def runners():
    return unit(
        "Runners", "plain", (45, 51), (45, 52.4), (43.6, 51), (43.6, 52.4), stats={"cost": 40}
    )


@every_game_that_pauses_moves
@pytest.mark.parametrize("bot", ["veteran", "elite"])
def test_smoke_goes_down_first_and_a_friend_crosses_behind_it(game, bot):
    table = street(game, runners(), unit("Thrower", "thrower", (44, 55)))
    choices, offered = play_red_turn(table, bot)
    (laid,) = (each for each in choices if isinstance(each.answer, Smoke))
    assert "to hide Runners from Gun before crossing" in laid.reason
    assert table["runners"].centre[0] > 52
    assert not offered


@every_game_that_pauses_moves
def test_without_smoke_that_crossing_is_under_fire(game):
    table = street(game, runners())
    table.move("runners")
    table.move_by((4, 0))
    assert table.stretches("gun")


@every_game_that_pauses_moves
def test_a_squad_comes_up_to_the_corner_screens_itself_and_crosses(game):
    members = [{"profile": "leader"}, {"profile": "plain", "models": 3}]
    table = street(
        game, {"name": "Runners", "members": members, "at": (40, 52)}, rules={"turns": 6}
    )
    offered = play_red_turn(table)[1] | play_red_turn(table)[1]
    assert "Runners laid" in table.log
    assert table["runners"].centre[0] > 51
    assert not offered


@every_game
def test_smoke_hides_a_friend_that_must_stand_under_heavy_fire(game):
    holders = file_of("Holders", 50, 52, 2, stats={"cost": 60, "weapons": []})
    red = [holders, unit("Thrower", "thrower", (44, 55))]
    blue, objectives = [unit("Gun", "gun", (50, 30))], [{"at": (50, 53)}]
    table = GroundTable(game, red, blue, profiles=kit(game), objectives=objectives)
    table.aim("thrower")
    assert follow(table).answer == SMOKE
    assert "to hide Holders from the fire of Gun" in follow(table).reason
    assert not sees(table.state, table["gun"], table["holders"])


def test_in_warstrike_a_battery_waits_for_its_friends_and_hides_where_they_end():
    game = "warstrike"
    profiles = kit(game, reach=40, indirect=True)
    red = [unit("Battery", "thrower", (20, 70)), file_of("Foot", 38, 50, stats={"weapons": []})]
    blue, objectives = [unit("Gun", "gun", (50, 30))], [{"at": (52, 52)}]
    table = GroundTable(game, red, blue, profiles=profiles, objectives=objectives)
    play_red_turn(table)
    assert table["foot"].centre[0] > 44
    assert not sees(table.state, table["gun"], table["foot"])


@every_game
def test_no_smoke_blinds_a_better_gun_of_its_own(game):
    red = [
        unit("Own Gun", "gun", (50, 52), stats={"cost": 10}),
        unit("Thrower", "thrower", (46, 55)),
    ]
    blue = [file_of("Foot", 50, 30, 2, stats={"wounds": 3, "cost": 90})]
    table = GroundTable(game, red, blue, profiles=kit(game), objectives=[{"at": (50, 53)}])
    table.aim("thrower")
    table.pick("smoke")
    follow(table)
    assert sees(table.state, table["own-gun"], table["foot"])


@every_game
def test_a_good_shot_is_not_given_up_for_smoke(game):
    rifle, grenade = weapon(game, shots=6), weapon(game, "Grenade", 12, smoke=6, loads=2)
    red, blue = [unit("Hero", "hero", (50, 52))], [file_of("Foot", 50, 38, 2, stats={"cost": 40})]
    table = GroundTable(game, red, blue, profiles={"hero": profile(game, rifle, grenade)})
    choices, _ = play_red_turn(table)
    assert not table.state.clouds
    assert any(getattr(each.answer, "target", "") == "foot" for each in choices)


@every_game
def test_a_unit_with_only_smoke_and_no_enemy_in_view_keeps_it(game):
    table = GroundTable(game, [unit("Thrower", "thrower", (44, 55))], [], profiles=kit(game))
    choices, _ = play_red_turn(table)
    assert SMOKE not in [each.answer for each in choices]
    assert not any(table["thrower"].models[0].spent)


@pytest.mark.parametrize(("to_go", "lays_smoke"), [(12, False), (17, True)])
def test_in_warstrike_a_squad_slows_down_for_smoke_only_if_it_arrives_no_later(to_go, lays_smoke):
    game, objectives = "warstrike", [{"at": (40 + to_go, 52)}]
    red, blue = (
        [unit("Scout", "leader", (40, 52), stats={"cost": 60})],
        [unit("Gun", "gun", (50, 20))],
    )
    table = GroundTable(game, red, blue, profiles=kit(game), objectives=objectives)
    play_red_turn(table)
    assert bool(table.state.clouds) == lays_smoke
