"""M1: when an event happens, and how often."""

import pytest

from game.bots.doctrine.bot import DoctrineBot
from game.engine.events import Lapsed, Moved, Reacted
from game.engine.mission_events import EventHappened, EventLooped
from game.engine.questions import Roll, Window
from game.engine.sides import Side
from game.match.seats import consult
from game.rules.missions.briefing import as_briefed, victory_conditions
from game.rules.missions.events import MOST_IN_A_CHAIN
from tests.game_driver import box, line, scenario, unit
from tests.games.ground import every_game, every_game_that_pauses_moves, on_watch
from tests.rules.missions.table import all_games, event, mission, troop

MINE = "after red comes within 1 of 14.5,50"
"""Ash's base comes that near when its centre is at x = 13."""


def where_it_happened(table):
    happenings = (each for entry in table.game.history for each in entry.happenings)
    return [s.unit("ash").models[0].at for e, s in happenings if isinstance(e, EventHappened)]


@all_games
def test_m1_an_event_happens_once_as_its_turn_begins(game):
    table = mission(game, events=[event("from turn 2")])
    assert table.happened == []
    table.play_to_turn(2)
    assert table.happened == ["Trap"]
    table.play_to_turn(4)
    assert table.happened == ["Trap"]


@all_games
def test_m1_one_that_repeats_happens_in_each_turn_in_which_it_holds(game):
    table = mission(game, events=[event("before turn 4", repeats=True)])
    table.play_to_turn(4)
    assert table.happened == ["Trap"] * 3


@all_games
def test_m1_a_move_pauses_at_the_exact_point_and_then_goes_on(game):
    table = mission(game, events=[event(MINE)])
    table.go("ash", (5, 0))
    assert where_it_happened(table) == [pytest.approx((13, 50), abs=1e-6)]
    assert table["ash"].models[0].at == pytest.approx((15, 50))


@all_games
@pytest.mark.parametrize(("y", "times"), [(51.4999, 1), (51.5001, 0)])
def test_m1_a_move_that_only_grazes_the_place_sets_it_off(game, y, times):
    table = mission(game, events=[event(f"after Ash comes within 1 of 12.07,{y}")])
    table.go("ash", (5, 0))
    assert len(table.happened) == times


@every_game
def test_m1_waypoints_do_not_change_the_point(game):
    table = mission(game, events=[event(MINE)])
    table.go("ash", (0.7, 0), (2.9, 0), (3.3, 0), (5, 0))
    assert where_it_happened(table) == [pytest.approx((13, 50), abs=1e-6)]


@every_game
def test_m1_the_nose_of_an_oblong_sets_it_off(game):
    truck = troop("Ash", (10, 50), facing=90, stats={"base": [1, 3], "type": "vehicle"})
    table = mission(game, [truck], events=[event(MINE)])
    table.go("ash", (5, 0))
    assert where_it_happened(table) == [pytest.approx((12, 50), abs=1e-6)]


@every_game
@pytest.mark.parametrize(
    ("when", "x"),
    [
        ("red is in woods", 12.5),
        ("it is Ash and within 1 of the copse", 11.5),
        ("after Ash reaches the copse", 11),
        ("it is Birch and enemy within 6", 13),
        ("after Ash comes within 6.5 of Birch", 13),
        ("Ash is within 86 of the east edge", 13.5),
        ("red holds 17,50", 13.5),
    ],
)
def test_m1_any_condition_that_a_move_changes_pauses_it_there(game, when, x):
    terrain = [box("woods", 13, 49.9, 13.01, 50.1, name="The Copse")]
    blue = [troop("Birch", (20, 50) if "holds" not in when else (90, 10))]
    table = mission(game, blue=blue, terrain=terrain, events=[event(when)])
    table.go("ash", (4, 0))
    assert where_it_happened(table) == [pytest.approx((x, 50), abs=1e-4)]


@every_game
def test_m1_a_dash_past_a_slit_is_seen(game):
    walls = [line("wall", (0, 48), (13.2, 48)), line("wall", (13.25, 48), (100, 48))]
    blue, events = [troop("Birch", (13.225, 10))], [event("it is Birch and enemy in sight")]
    table = mission(game, blue=blue, terrain=walls, events=events)
    assert table.happened == []
    table.go("ash", (5, 0))
    assert 12.6 < where_it_happened(table)[0][0] < 12.8


@every_game
def test_m1_a_unit_in_plain_view_is_seen_only_when_an_enemy_has_sight_of_it(game):
    table = mission(
        game,
        rules={"sight_range": 10},
        blue=[troop("Birch", (24, 50))],
        events=[event("after Ash is seen")],
    )
    table.go("ash", (5, 0))
    assert where_it_happened(table) == [pytest.approx((13, 50), abs=1e-4)]


@every_game
def test_m1_one_that_repeats_is_set_off_by_each_unit_and_each_return(game):
    red = [troop("Ash", (12.5, 50)), troop("Elm", (14.5, 53))]
    table = mission(game, red, events=[event(MINE, repeats=True)])
    table.go("ash", (1, 0), (-0.5, 0), (1, 0))
    assert table.its == ["ash", "ash"]
    table.play_to_turn(2)
    assert table.its == ["ash", "ash"]


@all_games
def test_m1_a_unit_may_be_a_side_or_a_group(game):
    red = [troop("Ash", (10, 50), group="The Vans")]
    names = "vans", "red", "blue", "Red Spare"
    events = [event(f"after {each} comes within 1 of 14.5,50", name=each) for each in names]
    table = mission(game, red, events=events)
    table.go("ash", (5, 0))
    assert table.happened == ["vans", "red"]


@all_games
@pytest.mark.parametrize(("face", "times"), [(35, 1), (36, 0)])
def test_m1_a_chance_is_one_die_and_is_rolled_only_once(game, face, times):
    table = mission(game, events=[event("always", chance=0.35)])
    assert (table.question.dice, table.question.checks[0].chance * 100) == ((100,), 35)
    table.roll(face)
    table.play_to_turn(3)
    assert (table.state.turn, len(table.happened)) == (3, times)


def test_m1_a_chance_of_0_never_happens_and_a_fine_one_has_a_finer_die():
    events = [event("always", chance=0), event("always", name="Rare", chance=0.005)]
    table = mission("antares", events=events)
    assert (table.question.dice, table.question.checks[0].target) == ((1000,), 5)
    table.roll(5)
    assert table.happened == ["Rare"]


@every_game
def test_m1_a_shot_sets_an_event_off_when_it_is_over(game):
    events = [event("after Birch is shot at"), event("after red shoots", name="Noise")]
    table = mission(game, blue=[troop("Birch", (30, 50))], events=events)
    table.shoot("ash", "birch")
    table.all_dice(True)
    assert table.happened == []
    table.suffer(False)
    assert (table.happened, table.its) == (["Trap", "Noise"], ["birch", "ash"])


@every_game
def test_m1_a_trigger_waits_for_the_other_conditions(game):
    table = mission(game, events=[event([MINE, "from turn 2"])])
    table.go("ash", (3.5, 0), (2, 0))
    assert table.happened == []
    table.play_to_turn(2)
    assert table.its == ["ash"]


@every_game
def test_m1_a_trigger_can_forbid_an_event(game):
    table = mission(game, events=[event(f"turn 2 and not {MINE}")])
    table.go("ash", (3.5, 0), (2, 0))
    table.play_to_turn(3)
    assert table.happened == []


def watched_minefield(game, *do):
    blue = [troop("Birch", (14, 60), **on_watch(game))]
    table = mission(game, blue=blue, reactions=True, events=[event(MINE, *do)])
    table.go("ash", (5, 0))
    assert isinstance(table.question, Window)
    return table


@every_game_that_pauses_moves
def test_m1_the_enemy_is_not_shown_the_point_and_a_later_reaction_comes_after_it(game):
    table = watched_minefield(game)
    assert table.stretches("birch") == ((0, 1),)
    table.game.answer(table.reaction("birch", 0.9))
    kinds = [type(e) for e in table.game.events() if isinstance(e, EventHappened | Reacted)]
    assert kinds == [EventHappened, Reacted]
    assert table["ash"].models[0].at == pytest.approx((14.5, 50))


@every_game_that_pauses_moves
def test_m1_a_reaction_is_kept_if_the_event_destroys_the_mover_first(game):
    table = watched_minefield(game, "hit it 3 times")
    table.game.answer(table.reaction("birch", 0.9))
    table.suffer(True, True, True)
    assert not table.events(Reacted)
    assert "fell, and the" in table.events(Lapsed)[-1].text
    assert table.events(Moved)[-1].end == pytest.approx(0.6)


def test_m1_a_forced_move_sets_off_what_it_passes():
    red = [troop("Ash", (20, 50), suppressed=True)]
    table = mission("warstrike", red, events=[event("after Ash comes within 0.2 of 17,50")])
    table.pick("fall_back", "ash")
    assert table["ash"].models[0].at[0] < 16
    assert table.its == ["ash"]


@all_games
def test_m2_one_event_can_set_off_another(game):
    events = [event("after Alarm happens", name="Guards"), event("turn 1", name="Alarm")]
    assert mission(game, events=events).happened == ["Alarm", "Guards"]


@all_games
def test_m2_events_that_loop_are_stopped_and_reported(game):
    events = [
        event("the gate is shut", "open the gate", name="Push", repeats=True),
        event("the gate is open", "shut the gate", name="Pull", repeats=True),
    ]
    table = mission(game, terrain=[line("door", (50, 0), (50, 4), name="the gate")], events=events)
    assert table.happened == ["Push", "Pull"] * MOST_IN_A_CHAIN
    assert [each.name for each in table.events(EventLooped)] == ["Push"]
    table.play_to_turn(3)
    assert (table.state.turn, len(table.happened)) == (3, 2 * MOST_IN_A_CHAIN)


def test_m2_an_event_that_repeats_every_turn_is_no_loop():
    table = mission("antares", events=[event("always", repeats=True)], rules={"turns": 12})
    table.play_to_turn(13)
    assert (len(table.happened), table.events(EventLooped)) == (12, [])


def test_m1_a_side_is_told_only_of_what_scores_or_ends_the_game():
    events = [
        event(MINE, "hit it once", chance=0.5),
        event("turn 2", 'say "Hi"', "score 2 for red", name="Pay"),
    ]
    table = mission("antares", events=events)
    assert [(e.name, e.do) for e in victory_conditions(table.state)] == [
        ("Pay", ("score 2 for red",))
    ]
    table.game.resume_from(as_briefed(table.state))
    table.go("ash", (5, 0))
    assert not (isinstance(table.question, Roll) and table.question.rule == "M1")
    table.play_to_turn(2)
    assert (table.happened, table.state.score.red) == (["Pay"], 2)


@pytest.mark.parametrize(("offset", "is_refused"), [((5, 0), True), ((0, 5), False)])
def test_m1_a_move_that_has_sprung_a_surprise_cannot_be_taken_back(offset, is_refused):
    table = mission("warstrike", events=[event(MINE)])
    table.go("ash", offset)
    assert ("an event" in (table.game.undo_refusal(Side.RED) or "")) == is_refused


@pytest.mark.parametrize(("hearer", "is_refused"), [("red", True), ("blue", False)])
def test_m2_a_word_to_one_side_stops_only_that_sides_undo(hearer, is_refused):
    table = mission("warstrike", events=[event(MINE, f'say "Psst" to {hearer}')])
    table.go("ash", (5, 0))
    assert ("an event" in (table.game.undo_refusal(Side.RED) or "")) == is_refused


@pytest.mark.parametrize("unless", ["not Flood has happened", "not after Flood happens"])
@pytest.mark.parametrize(("face", "name"), [(1, "Flood"), (99, "Fire")])
def test_m1_two_events_can_make_an_either_or(unless, face, name):
    events = [event("turn 1", name="Flood", chance=0.5), event(["turn 1", unless], name="Fire")]
    table = mission("warstrike", events=events)
    table.roll(face)
    assert table.happened == [name]


@all_games
def test_m1_an_event_that_happens_once_reaches_every_unit_for_which_it_holds(game):
    red, blue = [troop("Ash", (10, 50)), troop("Elm", (30, 50))], [troop("Birch", (14, 50))]
    blast = event("turn 1 and it is within 4 of 12,50", 'say "Bang"', "hit it once")
    table = mission(game, red, blue, events=[blast])
    table.suffer(True)
    table.suffer(True)
    assert [table[each].wounds for each in ("ash", "elm", "birch")] == [2, 3, 2]
    assert table.said == ["Bang"]


@pytest.mark.parametrize(
    ("when", "its"),
    [
        ("red is at 10,50 and red is at 30,50", ["ash"]),
        ("red is at 10,50 and at 30,50", []),
        ("after red reaches 10,50 and red is not at 30,50", []),
        ("after red reaches 10,50 and not at 30,50", ["ash"]),
    ],
)
def test_m1_a_second_condition_on_a_name_is_about_any_such_unit(when, its):
    red = [troop("Ash", (10, 50)), troop("Elm", (30, 50))]
    assert mission("warstrike", red, events=[event(when)]).its == its


@all_games
def test_m5_a_goal_that_an_event_meets_as_a_turn_begins_ends_the_game_at_once(game):
    blue = [troop("Birch", (90, 10)), troop("Oak", (90, 30))]
    goal = {"aim": "destroy", "unit": "Birch", "ends_game": True}
    blast = event("turn 1", "hit Birch 3 times")
    table = mission(game, blue=blue, events=[blast], red_side={"goals": [goal]})
    table.suffer(True, True, True)
    assert table.state.result.ending == "goal"


def test_m1_an_event_can_come_some_turns_after_another():
    events = [event("from turn 2", name="Alarm", repeats=True), event("2 turns after Alarm")]
    table = mission("warstrike", events=events)
    table.play_to_turn(3)
    assert "Trap" not in table.happened
    table.play_to_turn(4)
    assert "Trap" in table.happened


def test_m1_the_reason_for_a_doctrines_choice_does_not_name_a_surprise():
    doctrine = {"rules": [{"when": ["not Trap has happened", "turn 1"], "do": "lie in wait"}]}
    red, blue = [unit("Ash", "troops", (10, 10))], [unit("Birch", "troops", (40, 40))]
    events = [event("turn 3")]
    battle = scenario("warstrike", red, blue, events=events, red_side={"doctrine": doctrine})
    bot = DoctrineBot(battle.playbook)
    reason = consult(bot, battle.begin(seed=1)).reason
    assert reason.endswith("rule 1: when turn 1, lie in wait")
