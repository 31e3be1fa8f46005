"""Where the bots take unknown enemies to be, and how they look for them (F8)."""

from math import dist

import pytest

from game.bots.fog.guesses import is_guess
from game.bots.fog.memory import recall
from game.bots.strategy import strategy_of
from game.engine.events import Moved, Sighted
from game.engine.records import evolve
from game.engine.units import Whereabouts
from game.rules.fog.places import places_on
from game.rules.fog.spotting import has_concealment
from tests.bots.fog.play import NIGHT, after_turn, begin, idling, play_until, squad
from tests.game_driver import GameDriver, box, unit
from tests.games.ground import every_game
from tests.rules.fog.views import RED

WOODS = [box("woods", 26, 14, 33, 21), box("woods", 40, 40, 46, 46)]


def best_guess(game):
    return strategy_of(game.ruleset).best_guess(game.observe(RED)).state


def red_to_act(game):
    return play_until(game, lambda _: game.question.side is RED, blue=idling)


@every_game
def test_f8_it_expects_an_ambush_where_it_would_lay_one(game):
    red, blue = [squad(game, "Ash", (4, 24))], [squad(game, "Birch", (43, 43), hidden=True)]
    state = best_guess(red_to_act(begin(game, red, blue, WOODS)))
    birch = state.unit("birch")
    assert is_guess(state, birch)
    assert has_concealment(state, birch)
    assert dist(birch.centre, (29.5, 17.5)) < 6


def test_f8_it_remembers_where_an_enemy_was_last_seen():
    red, blue = [unit("Ash", "troops", (10, 24))], [unit("Birch", "troops", (22, 24))]
    table = GameDriver("warstrike", red, blue, rules=NIGHT)
    table.pick("at_the_double", "ash")
    table.move_by((-8, 0))
    table.pick("at_the_double", "birch")
    table.move_by((0, 12))
    assert best_guess(table.game).unit("birch").centre == (22, 24)


def test_f8_it_remembers_the_ground_that_it_has_seen_to_be_empty():
    woods = [box("woods", 26, 15, 29, 18), box("woods", 26, 38, 29, 41)]
    red, blue = [unit("Ash", "troops", (16, 24))], [unit("Birch", "troops", (46, 2), hidden=True)]
    table = GameDriver("warstrike", red, blue, woods)
    assert best_guess(table.game).unit("birch").centre[1] < 24
    for offset in ((9, -7), (0, -2), (-11, 0), (-10, 0)):
        table.pick("at_the_double", "ash")
        table.move_by(offset)
        table.pick("end_phase")
    assert best_guess(table.game).unit("birch").centre[1] > 24
    forgetful = evolve(seen := table.game.observe(RED), history=seen.history[-1:])
    assert strategy_of(seen.ruleset).best_guess(forgetful).state.unit("birch").centre[1] < 24


@every_game
def test_f8_an_unknown_enemy_is_not_taken_for_dead(game):
    red, blue = [squad(game, "Ash", (4, 24))], [squad(game, "Birch", (44, 24))]
    playing = red_to_act(begin(game, red, blue, rules=NIGHT))
    view, evaluate = playing.observe(RED).state, strategy_of(playing.ruleset).evaluate
    dead = evolve(view.unit("birch"), whereabouts=Whereabouts.DESTROYED, models=())
    assert evaluate(view) == pytest.approx(evaluate(playing.state), abs=0.1)
    assert evaluate(view) < evaluate(view.having(dead)) - 0.2


@every_game
def test_f8_with_nothing_to_hold_it_searches_until_it_finds_the_enemy(game):
    red = [squad(game, "Ash", (4, 10)), squad(game, "Elm", (4, 22))]
    blue = [squad(game, "Birch", (36, 5))]
    playing = begin(game, red, blue, size=(40, 32), rules=NIGHT | {"turns": 6})
    play_until(playing, lambda _: playing.state.known_enemies(RED), blue=idling)
    assert any(isinstance(event, Sighted) for event in playing.events())


@every_game
def test_f8_the_cheapest_unit_scouts_ahead_of_the_rest(game):
    red = [squad(game, "Ash", (4, 20), models=5), squad(game, "Elm", (4, 28), models=2)]
    blue, well = [squad(game, "Birch", (43, 43), hidden=True)], [{"name": "well", "at": (30, 26)}]
    playing = play_until(begin(game, red, blue, WOODS, objectives=well), after_turn(1), blue=idling)
    assert next(each for each in playing.events() if isinstance(each, Moved)).unit == "elm"


@every_game
def test_f1_at_night_it_closes_in_until_it_can_see_to_shoot(game):
    red, blue = [squad(game, "Ash", (14, 24))], [squad(game, "Birch", (34, 24))]
    playing = begin(game, red, blue, rules={"sight_range": 8})
    play_until(playing, after_turn(4), blue=idling)
    assert playing.state.unit("birch").wounds < 3


def test_m3_it_remembers_the_ground_that_it_searched_before_the_terrain_changed():
    shed = [box("building", 10, 2, 20, 12, name="the shed")]
    events = [{"name": "Fire", "when": "turn 2", "do": "remove the shed"}]
    red, blue = [squad("antares", "Ash", (4, 24))], [squad("antares", "Birch", (45, 45))]
    game = begin("antares", red, blue, shed, rules=NIGHT, events=events)
    red_to_act(play_until(game, after_turn(1), blue=idling))
    seen = game.observe(RED)
    assert seen.state.board.terrain[0].absent
    memory, places = recall(RED, seen.history, seen.state), places_on(seen.state)
    assert memory.in_sight[places.distances_to((4, 24)).argmin()] == 1
    assert memory.in_sight[places.distances_to((45, 45)).argmin()] < 0
