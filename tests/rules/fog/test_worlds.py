"""Worlds that fit an observation (F8)."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from math import dist
from random import Random

import pytest

from game.engine.controller import Game
from game.engine.observation import with_new_secrets
from game.engine.records import evolve
from game.engine.units import Whereabouts
from game.geometry.plane import overlaps_any
from game.rules.fog.spotting import has_concealment
from game.rules.fog.worlds import reaches_in, sample_world, without_fog
from game.rules.moving import manoeuvre
from game.scenarios.loading import load_scenario
from tests.bots.positions import SMALL
from tests.game_driver import GameDriver, box, line, unit
from tests.rules.fog.views import BLUE, FOG, RED, view

SIDES_AND_SPECTATOR = RED, BLUE, None


def worlds(game, side, count):
    seen = game.observe(side).state
    return [sample_world(seen, reaches_in(game.ruleset, seen), Random(n)) for n in range(count)]


@cache
def in_turn_two(name):
    """At night and under fog, with every other unit hidden."""
    scenario = load_scenario(name, {"rules.fog": True, "rules.sight_range": 14})
    units = (evolve(each, hidden=bool(n % 2)) for n, each in enumerate(scenario.state.units))
    game, random = Game.begin(scenario.ruleset, scenario.state.having(*units), 1), Random(1)
    while game.state.turn < 2:
        game.answer(game.question.any_answer(random))
    return game


def facing_birch(terrain=(), at=(44, 24), rules=FOG, **keys):
    red, blue = [unit("Ash", "troops", (4, 24))], [unit("Birch", "troops", at, **keys)]
    return GameDriver("warstrike", red, blue, terrain, rules=rules)


@pytest.mark.parametrize("side", SIDES_AND_SPECTATOR)
@pytest.mark.parametrize("name", SMALL)
def test_f8_a_sampled_world_is_legal_and_looks_the_same_to_the_observer(name, side):
    game = in_turn_two(name)
    seen, (one, other) = game.observe(side).state, worlds(game, side, 2)
    assert one != other
    for world in (one, other):
        assert world.seen_by(side).units == seen.units
        placed = [world.unit(e.id) for e in seen.units if e.whereabouts is Whereabouts.UNKNOWN]
        for each in placed:
            move = manoeuvre(world, each, 0, with_unknown=True)
            assert each.on_table
            assert not move.room_fault(each.outlines)
        for a, b in combinations(world.on_table(), 2):
            assert not any(overlaps_any(circle, b.circles) for circle in a.circles)


@pytest.mark.parametrize("side", SIDES_AND_SPECTATOR)
@pytest.mark.parametrize("name", SMALL)
def test_f8_a_game_can_be_played_on_from_an_observation(name, side):
    original, random = in_turn_two(name), Random(2)
    seen = original.observe(side).state
    game = Game.begin(original.ruleset, with_new_secrets(original.ruleset, seen), seed=3)
    assert all(each.whereabouts is not Whereabouts.UNKNOWN for each in game.state.units)
    unknown = [each.id for each in seen.units if each.whereabouts is Whereabouts.UNKNOWN]
    assert not any(game.state.is_known(game.state.unit(each)) for each in unknown)
    while game.question and game.state.turn == 2:
        game.answer(game.question.any_answer(random))
    assert game.state.turn == 3 or game.state.result


def test_f8_played_on_before_the_first_turn_the_unknown_units_deploy_again():
    game = load_scenario("frost-post", {"rules.fog": True}).begin(seed=1)
    game.answer(game.question.any_answer(Random(1)))
    state = with_new_secrets(game.ruleset, game.observe(None).state)
    assert {each.whereabouts for each in state.units} == {Whereabouts.WAITING}


def test_f8_a_unit_that_has_never_been_seen_is_out_of_sight_and_within_reach_of_its_zone():
    table = facing_birch([line("wall", (20, 12), (20, 36))])
    zone_edge = min(x for x, _ in table.state.mission.forces[BLUE].zone)
    for world in worlds(table.game, RED, 12):
        birch = world.unit("birch")
        assert birch.centre[0] >= zone_edge - world.rules.at_the_double
        assert not world.table.sight.sees(birch.bases[0], world.unit("ash").bases[0])


def test_f8_a_unit_that_has_been_lost_is_within_reach_of_where_it_was_last_seen():
    table = facing_birch(at=(16, 24), rules=FOG | {"sight_range": 12})
    table.pick("get_down", "ash")
    table.pick("advance", "birch")
    table.move_by((6, 0))
    sighting = view(table).sighting("birch")
    reach = table.game.ruleset.travel_range(table.state, table["birch"], turns=2)
    places = {world.unit("birch").centre for world in worlds(table.game, RED, 12)}
    assert len(places) > 3
    assert all(dist(at, sighting.centre) <= reach and dist(at, (4, 24)) > 13 for at in places)


def test_f8_a_hidden_unit_is_most_often_in_concealment_that_covers_the_way():
    woods = [box("woods", 32, 20, 40, 28), box("woods", 38, 1, 46, 7)]
    table = facing_birch([*woods, line("wall", (36, 0), (36, 9), (48, 9))], rules={}, hidden=True)
    found = [(world, world.unit("birch")) for world in worlds(table.game, RED, 20)]
    assert sum(has_concealment(*each) for each in found) >= 14
    covering = sum(dist(birch.centre, (36, 24)) < 7 for _, birch in found)
    assert covering > 3 * sum(birch.centre[1] < 9 for _, birch in found)


def test_f8_a_unit_that_could_be_nowhere_is_left_in_reserve():
    table = facing_birch([line("wall", (20, 12), (20, 36))])
    seen = evolve(view(table), board=replace(table.state.board, terrain=()))
    world = sample_world(seen, {"birch": 10}, Random(0))
    assert world.unit("birch").whereabouts is Whereabouts.WAITING


def test_a_world_without_fog_has_no_secrets_but_keeps_the_night():
    (world,) = worlds(in_turn_two("frost-post"), RED, 1)
    clear = without_fog(world)
    assert not clear.has_fog
    assert clear.known_enemies(RED) == clear.on_table(BLUE)
    assert clear.rules.sight_range == 14
