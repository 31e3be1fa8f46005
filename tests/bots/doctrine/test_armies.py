"""Doctrines with vehicles, arcs, a choice of weapons, blast and smoke."""

import pytest

from game.bots.doctrine.bot import DoctrineBot
from game.bots.loading import load_bot
from game.engine.errors import InvalidInputError
from game.engine.events import BlastLanded, Fired, Interrupted, SmokeLaid
from game.engine.sides import BySide
from game.geometry.footprints import angle_between
from game.match.seats import consult
from game.rules.measuring import sees
from tests.bots.doctrine.set_ups import STILL, doing, events, field, played, reasons, trail
from tests.game_driver import box
from tests.games.ground import every_game, every_game_that_pauses_moves, on_watch, profile, weapon
from tests.random_armies import army_scenario


def profiles(game):
    def tough(*weapons, **keys):
        return profile(game, *weapons, wounds=60, **keys)

    rifle = weapon(game)
    return {
        "foot": tough(),
        "gun": tough(weapon(game, "Gun", arc=90)),
        "hunter": tough(rifle, weapon(game, "Rocket", loads=1)),
        "grenadier": tough(rifle, weapon(game, "Grenade", 10, smoke=4, loads=2)),
        "launcher": tough(weapon(game, "Shell", blast=5), rifle, type="vehicle"),
        "tank": tough(type="vehicle", base=[2, 4], move=10, flank=2),
    }


def one(name, kind, at, **keys):
    return {"name": name, "profile": kind} | ({"at": at} if at else {}) | keys


def battle(game, doctrine, reds, blues=None, turns=1, **keys):
    blues = blues or [one("Birch", "foot", (30, 24))]
    keys |= {"reds": reds, "blues": blues, "turns": turns, "profiles": profiles(game)}
    return field(game, doctrine, **keys)


def shots(end, unit="ash"):
    return [each.text for each in events(end, Fired, unit)]


@every_game
def test_a4_a_unit_advances_at_its_own_pace_and_ends_facing_the_enemy(game):
    end = played(battle(game, doing("advance to 10,2"), [one("Ash", "tank", (10, 40))]))
    assert trail(end, "ash")[0] == pytest.approx((10, 30), abs=0.1)
    tank = end.state.unit("ash").models[0]
    assert 45 < tank.facing < 135


@every_game
def test_a5_a_vehicle_drives_round_woods(game):
    woods = [box("woods", 14, 34, 20, 44)]
    set_up = battle(
        game, doing("run to 26,40"), [one("Ash", "tank", (8, 40))], turns=3, terrain=woods
    )
    assert played(set_up).state.unit("ash").centre == pytest.approx((26, 40), abs=2)


@every_game
@pytest.mark.parametrize("order", ["go down", "lie in wait"])
def test_a5_a_vehicle_that_is_to_wait_stays_where_it_is(game, order):
    end = played(battle(game, doing(order), [one("Ash", "tank", (4, 4))], turns=2))
    assert end.state.unit("ash").centre == (4, 4)
    assert f"rule 1: {order}" in reasons(end)[0]


@every_game
def test_a7_a_gun_that_holds_turns_to_an_enemy_behind_it(game):
    end = played(battle(game, doing("hold"), [one("Ash", "gun", (20, 24), facing=270)]))
    assert end.state.unit("ash").centre == (20, 24)
    assert end.state.unit("ash").models[0].facing == pytest.approx(90)
    assert shots(end)


@every_game
def test_a6_a_unit_deploys_facing_one_place_and_turns_to_another(game):
    orders = doing("deploy at 4,24 facing north edge", {"when": "turn 2", "do": "face 4,40"})
    for turns, facing in ((1, 0), (2, 180)):
        end = played(battle(game, orders, [one("Ash", "gun", None)], turns=turns))
        assert angle_between(end.state.unit("ash").models[0].facing, facing) < 10


@every_game
def test_a3_a_rocket_is_kept_for_a_vehicle(game):
    blues = [one("Birch", "foot", (20, 24)), one("Tank", "tank", (24, 14))]
    orders = doing("shoot a vehicle with rocket", "shoot", targets="foot")
    end = played(battle(game, orders, [one("Ash", "hunter", (10, 24))], blues, turns=2))
    assert shots(end)[:2] == ["Ash shot at Tank with Rocket", "Ash shot at Birch with Rifle"]


def test_an_unknown_weapon_is_reported():
    with pytest.raises(InvalidInputError, match="no weapon 'roket'; did you mean 'rocket'"):
        battle("antares", doing("shoot with roket"), [one("Ash", "hunter", (10, 24))])


@every_game_that_pauses_moves
def test_a6_a_reaction_waits_for_the_flank(game):
    wait = {"when": "enemy shows its flank", "do": "shoot with rocket at once"}
    red = STILL | {"reactions": [wait, {"do": "pass"}]}
    reds, blues = (
        [one("Ash", "hunter", (20, 30), **on_watch(game))],
        [one("Tank", "tank", (32, 24))],
    )
    end = played(battle(game, red, reds, blues, blue=doing("run to 10,24")))
    assert events(end, Interrupted, "tank")[0].at[0] == pytest.approx(25, abs=1)
    assert events(end, Fired, "ash")[0].at_flank
    assert shots(end)[0].endswith("with Rocket")


@every_game
def test_a8_a_blast_is_held_back_from_friends(game):
    reds = [one("Ash", "launcher", (10, 24))]
    assert "Shell" in shots(played(battle(game, doing("shoot"), reds)))[0]
    reds += [one("Elm", "foot", (30, 26.4)), one("Oak", "foot", (30, 21.6))]
    end = played(battle(game, doing({"units": "Ash", "do": "shoot"}), reds))
    assert shots(end)[0] == "Ash shot at Birch with Rifle"
    assert not events(end, BlastLanded, "ash")


@every_game
@pytest.mark.parametrize(
    ("order", "hidden"),
    [("lay smoke", "ash"), ("screen Elm", "elm"), ("lay smoke at 17,28", "elm")],
)
def test_a10_smoke_hides_a_unit_and_is_not_laid_twice(game, order, hidden):
    reds = [one("Ash", "grenadier", (12, 24)), one("Elm", "foot", (12, 30))]
    play = (set_up := battle(game, doing(order), reds, turns=2)).begin(1)
    while play.state.turn < 2:
        play.answer(consult(DoctrineBot(set_up.playbook), play).answer)
    assert not sees(play.state, play.state.unit(hidden), play.state.unit("birch"))
    assert len(events(played(set_up), SmokeLaid, "ash")) == 1


@pytest.mark.parametrize("number", range(3))
def test_the_bundled_doctrines_play_random_armies(number):
    names = ["ambusher", "rusher", "defender", "patrol"]
    bots, game = BySide(*map(load_bot, names[number : number + 2])), army_scenario(number).begin(1)
    while game.question:
        game.answer(consult(bots[game.question.side], game).answer)
    assert game.state.result


def test_a_name_that_holds_a_word_of_an_order_is_still_read_whole():
    blues = [one("Birch", "foot", (20, 24)), one("Man with Gun", "foot", (30, 24))]
    ash = [one("Ash", "foot", (10, 24))]
    end = played(battle("antares", doing("shoot Man with Gun"), ash, blues))
    assert shots(end) == ["Ash shot at Man with Gun"]

    places = [{"name": "wall facing east", "at": [4, 40]}]
    doctrine, ash = doing("deploy at wall facing east"), [one("Ash", "foot", None)]
    end = played(battle("antares", doctrine, ash, places=places))
    assert "deploy at wall facing east" in " ".join(reasons(end))
