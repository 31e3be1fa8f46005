"""The right weapon for the target, with loads kept and friends spared."""

import pytest

from game.engine.answers import Pass, Pick, WeaponChoice
from game.rules.measuring import sees
from tests.bots.heuristics.play import advice, file_of, follow, play_red_turn, rocket, tank
from tests.game_driver import line, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)

ROCKET = WeaponChoice(fire=("Rocket",))
IN_VIEW, FAR_OFF = (30, 56), (90, 10)


def hunter_faces(game, tank_at, **keys):
    profiles = {"hunter": profile(game, weapon(game), rocket(game)), "tank": tank(game)}
    blue = [file_of("Foot", 25, 48, stats={"cost": 5}), unit("Anvil", "tank", tank_at, facing=0)]
    red = [unit("Hunter", "hunter", (15, 50))]
    return GroundTable(game, red, blue, profiles=profiles, **keys)


def shot_by(table, unit_id, bot="veteran"):
    table.aim(unit_id)
    chosen = advice(table, bot)
    if chosen.answer == Pick("aim"):
        follow(table, bot)
        return advice(table, bot)
    return chosen


@every_game
@pytest.mark.parametrize("bot", ["veteran", "elite"])
def test_the_rocket_is_fired_at_the_tank(game, bot):
    answer, _, reason, _ = shot_by(hunter_faces(game, IN_VIEW), "hunter", bot)
    assert (answer.target, answer.weapons) == ("anvil", ROCKET)
    assert "with Rocket, in the flank" in reason


@every_game
def test_the_rocket_waits_for_a_tank_that_is_yet_to_come(game):
    table = hunter_faces(game, FAR_OFF)
    answer, _, reason, _ = shot_by(table, "hunter")
    assert (answer.target, answer.weapons) == ("foot", None)
    assert "it keeps Rocket for Anvil" in reason


@every_game
def test_the_rocket_is_not_hoarded_past_the_last_turn(game):
    answer = shot_by(hunter_faces(game, FAR_OFF, rules={"turns": 1}), "hunter").answer
    assert (answer.target, answer.weapons) == ("foot", ROCKET)


@every_game_that_pauses_moves
def test_a_reaction_chooses_its_weapon_too(game):
    profiles = {"hunter": profile(game, weapon(game), rocket(game)), "tank": tank(game)}
    blue = [unit("Hunter", "hunter", (30, 60), **on_watch(game))]
    red = [unit("Anvil", "tank", (28, 50), facing=90)]
    table = GroundTable(game, red, blue, profiles=profiles, reactions=True)
    table.move("anvil")
    table.move_by((4, 0))
    assert advice(table).answer.weapons == ROCKET


def test_defensive_fire_chooses_its_weapon_too():
    game = "warstrike"
    profiles = {"hunter": profile(game, weapon(game), rocket(game)), "tank": tank(game)}
    red, blue = [unit("Anvil", "tank", (28, 50), facing=90)], [unit("Hunter", "hunter", (28, 55))]
    table = GroundTable(game, red, blue, profiles=profiles, reactions=True)
    table.pick("end_phase")
    assert advice(table).answer.weapons == ROCKET


def beside_friends(game, *guns, **keys):
    """Blue's lone rifleman stands within a blast of three of Red's best."""
    profiles = {"tank": tank(game, *guns), "guard": profile(game, cost=60)}
    guards = unit("Guards", "guard", (40, 48.4), (41.6, 50), (40, 51.6))
    red = [unit("Anvil", "tank", (20, 50), facing=90, **keys), guards]
    return GroundTable(game, red, [unit("Lone", "plain", (40, 50))], profiles=profiles)


@every_game
@pytest.mark.parametrize("bot", ["veteran", "elite"])
def test_a_blast_that_would_hit_friends_is_held(game, bot):
    table = beside_friends(game, weapon(game, "Cannon", blast=4), weapon(game, "Hull gun"))
    answer, _, reason, _ = shot_by(table, "anvil", bot)
    assert answer.weapons == WeaponChoice(hold=("Cannon",))
    assert "it holds a blast that would hit Guards" in reason


@every_game
def test_a_unit_with_only_a_blast_does_not_fire_it_into_friends(game):
    table = beside_friends(game, weapon(game, "Cannon", blast=4), stats={"move": 0})
    choices, _ = play_red_turn(table)
    assert choices
    assert table["guards"].wounds == 3
    assert "Cannon" not in table.log


@every_game
def test_a_blast_is_fired_beside_a_cheap_friend_for_a_rich_prize(game):
    profiles = {
        "gun": profile(game, weapon(game, "Cannon", blast=4)),
        "guard": profile(game, cost=90),
    }
    red = [unit("Gun", "gun", (20, 50)), unit("Picket", "plain", (40, 52))]
    blue = [unit("Staff", "guard", (41.2, 50), (40, 50), (41, 48.8), (40, 48.2))]
    answer, _, reason, _ = shot_by(GroundTable(game, red, blue, profiles=profiles), "gun")
    assert answer.target == "staff"
    assert "though the blast may hit Picket" in reason


@every_game_that_pauses_moves
def test_a_reaction_is_passed_up_rather_than_blast_friends(game):
    profiles = {
        "gun": profile(game, weapon(game, "Cannon", blast=6)),
        "guard": profile(game, cost=60, unarmed=True),
    }
    blue = [unit("Gun", "gun", (60, 50), **on_watch(game)), file_of("Guards", 42, 48.5, 3, "guard")]
    red = [unit("Lone", "plain", (40, 50))]
    table = GroundTable(game, red, blue, profiles=profiles, reactions=True)
    table.move("lone")
    table.move_by((0, 0.5))
    assert table.stretches("gun")
    assert advice(table).answer == Pass()


@every_game
def test_a_mortar_stays_behind_its_wall_and_fires_at_what_a_friend_sees(game):
    mortar = profile(game, weapon(game, "Mortar", 60, min_range=10, blast=3, indirect=True))
    red = [unit("Mortar", "mortar", (10, 50)), file_of("Spotters", 25, 35, stats={"move": 0})]
    wall, objectives = line("wall", (13, 44), (13, 56)), [{"at": (30, 50)}]
    blue = [file_of("Foot", 42, 48)]
    table = GroundTable(game, red, blue, [wall], profiles={"mortar": mortar}, objectives=objectives)
    play_red_turn(table)
    assert not sees(table.state, table["mortar"], table["foot"])
    assert "Roll to hit for Mortar" in table.log
