"""M5 and M6: groups, counts, early points, reserves' edges, and how a game ends."""

import pytest

from game.engine.answers import Place
from game.engine.errors import IllegalAnswerError
from game.engine.events import Scored
from game.engine.sides import Side
from game.engine.state import Ending
from game.rules.goals import GoalState, describe_goal, goal_status
from tests.rules.missions.table import all_games, event, mission, troop


def vans(x=4):
    return [troop(f"Van {n}", (x, 40 + 5 * n), group="The Vans") for n in (1, 2, 3)]


def leave(table, unit_id):
    table.go(unit_id, (-4 if table.state.rules.measures_between_centres else -3, 0))
    if table[unit_id].on_table:
        table.pick("leave")
    table.play_to_turn(table.state.turn + 1)


def status(table, side=Side.RED):
    return goal_status(table.state, side, table.state.mission.forces[side].goals[0])


def wreck(*names):
    return [event("turn 1", *(f"hit {each} 3 times" for each in names))]


@all_games
def test_m5_two_of_three_must_leave_and_the_points_show_at_once(game):
    goal = {"aim": "leave", "edge": "west", "unit": "vans", "count": 2, "points": 6}
    table = mission(game, vans(), red_side={"goals": [goal]})
    scores = []
    for van in ("van-1", "van-2", "van-3"):
        leave(table, van)
        scores.append((table.state.score.red, table.state.score.blue, status(table).state))
    assert scores == [(0, 0, "open"), (6, 0, "scored"), (6, 0, "scored")]
    table.play_to_turn(99)
    assert [each.text for each in table.events(Scored)] == [
        "Red scored 6 points: get 2 of The Vans off the west edge"
    ]


@all_games
def test_m5_without_a_count_each_unit_of_a_group_scores(game):
    goals = {"goals": [{"aim": "destroy", "unit": "the vans", "points": 20}]}
    table = mission(game, vans(), blue_side=goals, events=wreck("Van 1", "Van 3"))
    for _ in range(2):
        table.suffer(True, True, True)
    assert status(table, Side.BLUE) == (GoalState.OPEN, 2, 3, 40)
    table.play_to_turn(99)
    assert table.state.score.blue == 40 + 6 * (game == "delta-vector")


@pytest.mark.parametrize("aim", ["leave", "survive", "reach"])
def test_m5_a_goal_fails_when_too_few_of_its_group_are_left(aim):
    goal = {"aim": aim, "unit": "vans", "count": 2, "edge": "west"}
    goals = {"goals": [goal | {"zone": [[0, 0], [9, 0], [9, 90], [0, 90]]}]}
    table = mission("code-zero", vans(), red_side=goals, events=wreck("Van 1", "Van 3"))
    table.suffer(True, True, True)
    assert status(table).state == (GoalState.OPEN if aim == "leave" else GoalState.MET)
    table.suffer(True, True, True)
    assert status(table).state is GoalState.FAILED


def test_m5_surviving_is_certain_only_for_a_unit_that_has_left():
    exit_goal = {"aim": "leave", "edge": "west", "points": 0}
    goals = {"goals": [{"aim": "survive", "unit": "vans", "points": 2}, exit_goal]}
    table = mission("warstrike", vans(), red_side=goals)
    leave(table, "van-1")
    assert table.state.score.red == 2
    table.play_to_turn(99)
    assert table.state.score.red == 6


@all_games
def test_m5_the_aim_task_scores_for_the_side_that_does_it_and_may_end_the_game(game):
    goal = {"aim": "task", "task": "dig", "points": 3}
    sides = {"red_side": {"goals": [goal | {"ends_game": True}]}, "blue_side": {"goals": [goal]}}
    table = mission(game, tasks=[{"name": "Dig", "at": [11, 50]}], **sides)
    table.work("ash", "Dig")
    assert (table.state.score.red, status(table, Side.BLUE).state) == (3, GoalState.FAILED)
    table.play_to_turn(2)
    assert (table.state.result.reason, table.state.result.ending) == ("points, 3 to 0", "goal")


def test_m5_a_goal_without_a_name_is_described():
    goals = [{"aim": "destroy", "count": 2}, {"aim": "survive", "unit": "vans"}]
    state = mission("antares", vans(), red_side={"goals": goals}).state
    described = [describe_goal(state, each) for each in state.mission.forces.red.goals]
    assert described == ["destroy 2 units", "keep any of The Vans alive"]


@all_games
def test_m5_a_reserve_arrives_by_its_own_edge(game):
    red = [troop("Ash", (10, 50)), troop("Elm", arrives=2, edge="north"), troop("Oak", arrives=2)]
    table = mission(game, red)
    table.play_to_turn(2)
    assert (table.question.units, table["elm"].models[0].facing) == (("elm",), 180)
    with pytest.raises(IllegalAnswerError, match="inside the zone"):
        table.game.answer(Place("elm", ((4, 40),)))
    table.game.answer(Place("elm", ((60, 4),)))
    table.game.answer(Place("oak", ((4, 40),)))


def test_m5_a_group_can_be_given_an_antares_reaction():
    reactions = [{"name": "firefight", "units": ["the vans"]}]
    state = mission("antares", vans(), rules={"reactions": reactions}).state
    assert [u.id for u in state.units if state.rules.reaction("firefight").names(u)] == [
        "van-1",
        "van-2",
        "van-3",
    ]


@pytest.mark.parametrize("wipe_out", [True, False])
@all_games
def test_m6_without_wipe_out_a_side_with_no_units_can_still_win(game, wipe_out):
    events = [event("turn 1", "score 50 for blue", "hit blue 3 times")]
    table = mission(game, rules={"wipe_out": wipe_out, "turns": 3}, events=events)
    if game != "delta-vector":
        table.suffer(True, True, True)
        table.suffer(True, True, True)
    table.play_to_turn(99)
    result = table.state.result
    expected = (Side.RED, Ending.WIPE_OUT, 1) if wipe_out else (Side.BLUE, Ending.TURN_LIMIT, 3)
    assert (result.winner, result.ending, table.state.turn) == expected


@all_games
@pytest.mark.parametrize(("face", "turns"), [(50, 3), (51, 2)])
def test_m6_there_may_be_one_more_turn_and_never_two(game, face, turns):
    objectives = [{"at": [10, 50]}]
    table = mission(game, rules={"turns": 2, "extra_turn_chance": 0.5}, objectives=objectives)
    table.play_to_turn(99)
    assert (table.state.turn, table.question.prompt) == (2, "Roll for an extra turn")
    table.roll(face)
    table.play_to_turn(99)
    assert (table.state.turn, table.state.result.reason) == (turns, f"points, {turns} to 0")


def test_m6_a_side_has_a_briefing():
    forces = mission("antares", red_side={"briefing": " Go east.\n"}).state.mission.forces
    assert (forces.red.briefing, forces.blue.briefing) == ("Go east.", "")
