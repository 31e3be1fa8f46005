"""M2: what an event or a task can do."""

from math import dist

import pytest

from game.engine.mission_events import PieceChange
from game.engine.questions import Roll
from game.engine.sides import Side
from game.engine.state import Decider, Ending
from game.engine.table_questions import Deployment
from game.engine.units import Whereabouts
from game.rules.missions.effects import BringOn, ChangePiece, Hit, Say, Score, SetRule, read_effect
from tests.games.ground import every_game
from tests.rules.missions.table import all_games, event, mission, troop

MINE = "after red comes within 1 of 14.5,50"


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ('say "Run, and don\'t stop."', Say("Run, and don't stop.")),
        ("say “Go to red”", Say("Go to red")),
        ("Say 'Ἄγε_δή'  to  Red", Say("Ἄγε_δή", "red")),
        ('say "She said "no" to me"', Say('She said "no" to me')),
        ("say Look out!", Say("Look out!")),
        ("Bring on Second_Wave at the mill.", BringOn("second wave", "the mill")),
        ("hit it 1 time", Hit("it", 1)),
        ("hit the trucks twice", Hit("the trucks", 2)),
        ("unlock the gate", ChangePiece(PieceChange.OPEN, "the gate")),
        ("close the gate", ChangePiece(PieceChange.SHUT, "the gate")),
        ("score -1.5 points for blue", Score(-1.5, "blue")),
        ("set sight_range=18in", SetRule("rules.sight_range", "18in")),
    ],
)
def test_m2_an_effect_is_read_as_people_type_it(text, effect):
    assert read_effect(text) == effect


def test_m2_a_name_with_at_in_it_stays_whole():
    names = frozenset({"men at arms"})
    assert read_effect("bring on Men at Arms", names) == BringOn("men at arms")


@all_games
def test_m2_effects_are_carried_out_in_order_and_text_is_never_run(game):
    words = "__import__('os').getcwd() {0} %s"
    table = mission(game, events=[event("turn 1", f'say "{words}"', 'say "Two"')])
    assert table.said == [words, "Two"]


@all_games
def test_m2_a_message_can_be_for_one_side(game):
    table = mission(game, events=[event("turn 1", 'say "Psst" to blue')])
    assert "Psst" in table.seen_log(Side.BLUE)
    assert not {"Psst", "Trap"} & {*table.seen_log(Side.RED).replace("“", " ").split()}


@all_games
def test_m2_a_unit_that_only_an_event_brings_on_waits_for_it(game):
    red = [troop("Ash", (10, 50)), troop("Elm"), troop("Oak", arrives=99)]
    table = mission(game, red, events=[event(MINE, "bring on Elm", "bring on Oak at 30,30")])
    table.play_to_turn(2)
    assert [table[each].is_on_call for each in ("elm", "oak")] == [True, True]
    table.go("ash", (5, 0))
    assert isinstance(table.question, Deployment)
    assert table.question.units == ("elm",)
    table.game.answer(table.question.first_fit("elm", (4, 20)))
    assert table["oak"].centre == pytest.approx((30, 30))
    assert table["ash"].centre == pytest.approx((15, 50))


@all_games
def test_m2_a_reserve_can_be_brought_on_early_and_forms_up_beside_whatever_is_there(game):
    blue = [troop("Birch", (90, 10)), troop("Fir", arrives=3), troop("Yew", arrives=3)]
    table = mission(game, blue=blue, events=[event("turn 1", "bring on blue at Ash")])
    gaps = [dist(table[each].centre, (10, 50)) for each in ("fir", "yew")]
    assert all(0.99 < each < 3 for each in gaps)
    assert table["birch"].centre == (90, 10)


def test_m2_a_reserve_deploys_before_the_next_effect_even_as_a_turn_begins():
    red = [troop("Ash", (10, 50)), troop("Elm")]
    table = mission("warstrike", red, events=[event("turn 1", "bring on Elm", "hit Elm once")])
    table.game.answer(table.question.first_fit("elm", (4, 20)))
    table.suffer(True)
    assert table["elm"].wounds == 2


@all_games
def test_m2_reveal_ends_a_units_hiding(game):
    blue = [troop("Birch", (90, 10), hidden=True)]
    table = mission(game, blue=blue, events=[event("turn 2", "reveal Birch")])
    assert not table.state.is_known(table["birch"])
    table.play_to_turn(2)
    assert table.game.observe(Side.RED).state.unit("birch").centre == (90, 10)


@all_games
def test_m2_hits_are_saved_as_the_game_saves_any(game):
    table = mission(game, events=[event(MINE, "hit it 2 times")])
    table.go("ash", (5, 0))
    table.suffer(True, False)
    assert table["ash"].wounds == (1 if game == "delta-vector" else 2)
    assert "Ash took 2 hits from Trap" in table.log


def test_m2_a_hit_pins_in_antares_suppresses_in_warstrike_and_scores_in_delta_vector():
    tables = [
        mission(game, events=[event(MINE, "hit it once")])
        for game in ("antares", "warstrike", "delta-vector")
    ]
    for table in tables:
        table.go("ash", (5, 0))
        table.suffer(False)
    antares, warstrike, space = tables
    assert (antares["ash"].pins, antares["ash"].centre) == (1, (15, 50))
    assert warstrike["ash"].suppressed
    assert warstrike["ash"].centre == pytest.approx((13, 50))
    assert space.state.score.blue == 1


@every_game
def test_m2_the_leader_is_the_last_to_be_hit(game):
    squad = troop("Ash", (10, 50), (10, 51.5), stats={"wounds": 1})
    table = mission(game, [squad], events=[event("turn 1", "hit Ash once")])
    table.suffer(True)
    assert [model.number for model in table["ash"].models] == [0]


@all_games
def test_m2_score_adds_points_at_once(game):
    do = "score 3 for red", "score -1 for blue", "score 0.5 for its side", "score 4 for the enemy"
    table = mission(game, events=[event("Ash is on the table", *do)])
    assert (table.state.score.red, table.state.score.blue) == (3.5, 3)


@all_games
def test_m2_dawn_comes(game):
    events = [event("turn 2", "set rules.sight_range = 0", "set fog = false")]
    table = mission(game, rules={"sight_range": 18, "fog": True}, events=events)
    assert table.game.observe(Side.RED).state.unit("birch").whereabouts is Whereabouts.UNKNOWN
    table.play_to_turn(2)
    assert table.state.table.sight.limit is None
    assert table.game.observe(Side.RED).state.unit("birch").on_table


@all_games
def test_m2_the_game_can_be_ended_in_mid_move_and_is_then_scored(game):
    goals = {"goals": [{"aim": "survive", "unit": "Birch", "points": 2}]}
    events = [event(MINE, "score 1 for red", "end the game", "score 9 for red")]
    table = mission(game, events=events, blue_side=goals)
    table.go("ash", (5, 0))
    result = table.state.result
    assert (result.winner, result.reason) == (Side.BLUE, "points, 2 to 1")
    assert (result.ending, result.decider) == (Ending.EVENT, Decider.POINTS)


def test_m2_ending_the_game_scores_the_secret_objectives():
    secret = {"secret_goals": [{"aim": "survive", "unit": "Ash"}]}
    events, rules = [event("turn 1", "end the game")], {"secret_objectives": True}
    table = mission("code-zero", events=events, rules=rules, red_side=secret)
    while isinstance(table.question, Roll):
        table.roll(1)
    assert table.state.score.red == table.state.rules.secret_points
