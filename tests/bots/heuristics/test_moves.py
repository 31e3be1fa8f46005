"""Facing, flanks, spacing, and the ground that each type of model can use."""

from math import dist

import pytest

from game.bots.heuristics.destinations import assign_destinations
from game.bots.heuristics.moves import caught_by
from game.engine.sides import Side
from game.geometry.footprints import angle_between, bearing
from game.rules.measuring import sees
from tests.bots.heuristics.play import advice, file_of, follow, play_red_turn, rocket, tank
from tests.game_driver import box, line, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)

both_bots = pytest.mark.parametrize("bot", ["veteran", "elite"])


def off_its_front(table, unit_id, enemy):
    model = table[unit_id].models[0]
    return angle_between(model.facing, bearing(model.at, table[enemy].centre))


def armour(game, **keys):
    return {"tank": tank(game, **keys), "hunter": profile(game, rocket(game) | {"loads": 0})}


def mortars(game):
    return {"mortar": profile(game, weapon(game, "Mortar", 70, blast=3, indirect=True))}


@every_game
@both_bots
def test_a_tank_ends_its_move_with_its_front_to_the_gun_and_not_along_its_way(game, bot):
    red, blue = [unit("Anvil", "tank", (20, 50), facing=90)], [unit("Hunter", "hunter", (25, 68))]
    table = GroundTable(game, red, blue, profiles=armour(game), objectives=[{"at": (40, 50)}])
    table.move("anvil")
    assert "facing Hunter" in follow(table, bot).reason
    assert off_its_front(table, "anvil", "hunter") < 45


@every_game
def test_a_gun_on_its_objective_turns_to_bring_its_arc_to_bear(game):
    gun = profile(game, weapon(game, "Gun", 40, shots=4, arc=60), move=0)
    red, blue = [unit("Gun", "gun", (20, 50), facing=0)], [file_of("Foot", 40, 48)]
    table = GroundTable(game, red, blue, profiles={"gun": gun}, objectives=[{"at": (20, 50)}])
    choices, _ = play_red_turn(table)
    assert off_its_front(table, "gun", "foot") < 30
    assert any(getattr(each.answer, "target", "") == "foot" for each in choices)


@every_game
def test_a_tank_deploys_facing_the_enemy(game):
    red, blue = [{"name": "Anvil", "profile": "tank"}], [unit("Hunter", "hunter", (30, 95))]
    table = GroundTable(game, red, blue, profiles=armour(game))
    assert "facing the enemy" in follow(table).reason
    assert off_its_front(table, "anvil", "hunter") < 45


@every_game
def test_a_hunter_steps_round_to_the_flank(game):
    red, blue = [unit("Hunter", "hunter", (38, 40))], [unit("Anvil", "tank", (50, 50), facing=270)]
    profiles = armour(game, unarmed=True, move=0)
    table = GroundTable(game, red, blue, profiles=profiles, objectives=[{"at": (40, 38)}])
    assert off_its_front(table, "anvil", "hunter") < 45
    table.move("hunter")
    assert "on the flank of Anvil" in follow(table).reason
    assert off_its_front(table, "anvil", "hunter") > 45


@every_game_that_pauses_moves
def test_a_reaction_waits_until_the_flank_shows(game):
    """It shows only in the last twentieth of the move."""
    red = [unit("Anvil", "tank", (36.2, 50), facing=90)]
    blue = [unit("Hunter", "hunter", (50, 60), **on_watch(game))]
    table = GroundTable(game, red, blue, profiles=armour(game), reactions=True)
    table.move("anvil")
    table.move_by((4, 0))
    answer, _, reason, _ = advice(table)
    assert answer.at > 0.95
    assert reason.startswith("it holds its fire until")
    assert "in the flank" in reason


@every_game_that_pauses_moves
def test_a_squad_comes_up_on_the_blind_side_of_an_arc(game):
    gun = profile(game, weapon(game, "Gun", 40, shots=8, arc=60), move=0, wounds=9, cost=9)
    red = [unit("Foot", "plain", (50, 50), stats={"cost": 90, "wounds": 3, "weapons": []})]
    blue = [unit("Gun", "gun", (70, 50), facing=303, **on_watch(game))]
    keys = {"profiles": {"gun": gun}, "objectives": [{"at": (62, 48)}], "reactions": True}
    table = GroundTable(game, red, blue, **keys)
    table.move("foot")
    follow(table)
    assert not table.offered
    assert table["foot"].centre[0] > 52


@every_game
@both_bots
def test_a_squad_opens_out_when_a_blast_could_reach_it(game, bot):
    red, blue = [file_of("Foot", 20, 48, 6)], [unit("Mortar", "mortar", (45, 50))]
    table = GroundTable(game, red, blue, profiles=mortars(game), objectives=[{"at": (35, 52)}])
    table.move("foot")
    assert "spread out against the blast of Mortar" in follow(table, bot).reason
    assert caught_by(table["foot"], 3) < 1.5


@every_game
def test_a_squad_keeps_close_order_when_none_could(game):
    red, blue = [file_of("Foot", 10, 48, 6)], [unit("Mortar", "mortar", (99, 2))]
    table = GroundTable(game, red, blue, profiles=mortars(game), objectives=[{"at": (10, 70)}])
    table.move("foot")
    follow(table)
    assert caught_by(table["foot"], 3) > 2.5


@every_game
def test_a_squad_deploys_in_open_order_against_a_mortar(game):
    red = [{"name": "Foot", "profile": "plain", "models": 6}]
    table = GroundTable(game, red, [unit("Mortar", "mortar", (60, 50))], profiles=mortars(game))
    follow(table)
    assert caught_by(table["foot"], 3) == 1


@every_game
def test_a_mortar_deploys_out_of_sight(game):
    red = [{"name": "Mortar", "profile": "mortar"}]
    blue, wall = [unit("Foot", "plain", (60, 50))], line("wall", (13, 60), (13, 75))
    table = GroundTable(game, red, blue, [wall], profiles=mortars(game))
    follow(table)
    assert not sees(table.state, table["mortar"], table["foot"])


@every_game
def test_a_tank_drives_round_a_wood_that_foot_would_walk_through(game):
    red, wood = [unit("Anvil", "tank", (20, 50), facing=90)], box("woods", 24, 44, 27, 62)
    keys = {"profiles": armour(game, move=6), "objectives": [{"at": (33, 50)}]}
    table = GroundTable(game, red, [], [wood], **keys)
    for _ in range(3):
        play_red_turn(table)
    assert dist(table["anvil"].centre, (33, 50)) < 5


@every_game
def test_a_tank_leaves_the_objective_behind_a_door_to_foot(game):
    room = [line("wall", (30, 49), (30, 40), (45, 40), (45, 60), (30, 60), (30, 52))]
    room.append(line("door", (30, 49), (30, 52)))
    red = [unit("Anvil", "tank", (25, 50)), unit("Foot", "plain", (10, 50))]
    objectives = [{"name": "indoors", "at": (37, 50)}, {"name": "outdoors", "at": (20, 75)}]
    table = GroundTable(game, red, [], room, profiles=armour(game), objectives=objectives)
    assert assign_destinations(table.state, Side.RED)["anvil"].name == "outdoors"


@every_game
def test_a_vehicle_goes_further_by_the_road(game):
    roads = {"size": (100, 100), "roads": [{"points": [(0, 50), (100, 50)]}]}
    red = [unit("Anvil", "tank", (20, 50), facing=90)]
    keys = {"profiles": armour(game, move=4), "objectives": [{"at": (80, 50)}], "map": roads}
    table = GroundTable(game, red, [], **keys)
    table.move("anvil")
    allowance = table.question.manoeuvre.allowance
    follow(table)
    assert table["anvil"].centre[0] - 20 > 1.4 * allowance


@every_game
def test_an_unarmed_truck_gets_out_of_a_guns_sight(game):
    profiles = armour(game, unarmed=True, move=6) | {
        "gun": profile(game, weapon(game, "Gun", 60, shots=4), wounds=6, cost=200)
    }
    red = [unit("Truck", "tank", (30, 50), facing=0)]
    blue, house = [unit("Gun", "gun", (50, 50))], box("building", 33, 52, 37, 62)
    table = GroundTable(game, red, blue, [house], profiles=profiles)
    play_red_turn(table)
    assert not sees(table.state, table["gun"], table["truck"])
