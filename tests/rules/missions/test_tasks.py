"""M4: tasks."""

import pytest

from game.engine.answers import Pick
from game.engine.errors import IllegalAnswerError
from game.engine.events import Fired
from game.engine.mission_events import TaskDone
from game.engine.questions import Window
from game.engine.sides import Side
from game.rules.missions.tasks import actions_left, tasks_in_reach
from tests.game_driver import line
from tests.games.ground import every_game, every_game_that_pauses_moves, on_watch
from tests.rules.missions.table import all_games, event, mission, troop


def dig(**keys):
    return [{"name": "Dig", "at": [11.5, 50], "do": 'say "Done"', **keys}]


def left(table, side=Side.RED):
    return actions_left(table.state, table.state.mission.task("Dig"), side)


@all_games
def test_m4_a_task_takes_its_actions_and_then_does_what_it_says(game):
    table = mission(game, tasks=dig(actions=2), events=[event("after Dig is done", 'say "Next"')])
    table.work("ash", "Dig")
    assert (left(table), table.said) == (1, [])
    table.play_to_turn(2)
    table.work("ash", "Dig")
    table.play_to_turn(3)
    assert (left(table), table.said) == (0, ["Done", "Next"])
    assert not tasks_in_reach(table.state, table["ash"])


@all_games
@pytest.mark.parametrize(("x", "tasks"), [(11.5, 1), (11.51, 0)])
def test_m4_a_base_must_be_within_an_inch(game, x, tasks):
    table = mission(game, tasks=dig(at=[x, 50]))
    assert len(tasks_in_reach(table.state, table["ash"])) == tasks


@every_game
def test_m4_it_cannot_be_reached_through_a_wall_but_a_door_is_reached_from_either_side(game):
    terrain = [line("door", (11, 40), (11, 60), name="the gate", state="locked")]
    tasks = [*dig(), {"name": "Pick the lock", "at": "the gate", "do": "open the gate"}]
    red = [troop("Ash", (10, 50)), troop("Elm", (12, 50))]
    table = mission(game, red, terrain=terrain, tasks=tasks)
    reach = [[t.name for t in tasks_in_reach(table.state, table[u])] for u in ("ash", "elm")]
    assert reach == [["Pick the lock"], ["Dig", "Pick the lock"]]
    with pytest.raises(IllegalAnswerError):
        table.work("ash", "Dig")


@all_games
@pytest.mark.parametrize(
    ("units", "able"),
    [
        ("Elm", ["elm"]),
        ("the diggers", ["ash"]),
        ("blue", ["birch"]),
        (["Elm", "blue"], ["elm", "birch"]),
    ],
)
def test_m4_only_the_units_that_it_names_may_do_it(game, units, able):
    red = [troop("Ash", (10, 50), group="Diggers"), troop("Elm", (13, 50))]
    table = mission(game, red, [troop("Birch", (11.5, 51.4))], tasks=dig(units=units))
    assert [u.id for u in table.state.units if tasks_in_reach(table.state, u)] == able


def test_m4_friends_add_to_one_anothers_work_and_enemies_do_not():
    red = [troop("Ash", (10, 50)), troop("Elm", (13, 50))]
    table = mission("antares", red, [troop("Birch", (11.5, 51.4))], tasks=dig(actions=2))
    table.work("ash", "Dig")
    table.work("birch", "Dig")
    assert (left(table), left(table, Side.BLUE)) == (1, 1)
    table.work("elm", "Dig")
    assert [each.side for each in table.events(TaskDone)] == [Side.RED]


@pytest.mark.parametrize("game", ["antares", "warstrike"])
def test_m4_it_takes_the_place_of_a_move_and_a_shot(game):
    table = mission(game, blue=[troop("Birch", (30, 50))], tasks=dig())
    table.work("ash", "Dig")
    assert table.question.unit != "ash"
    assert table.state.has_moved(table["ash"])
    assert not table.events(Fired)


def test_m4_in_code_zero_it_is_a_short_action():
    table = mission("code-zero", tasks=dig(actions=2))
    table.work("ash", "Dig")
    table.work("ash", "Dig")
    assert table.said == ["Done"]
    assert "declared a special action" in table.log


def test_m4_a_ship_that_works_flies_on_and_cannot_attack():
    table = mission("delta-vector", [troop("Ash", (10, 50), velocity=[5, 0])], tasks=dig())
    table.nominate("ash")
    table.roll(3, 10)
    table.pick("activate")
    table.game.answer(Pick("task", "ash", task="Dig"))
    assert table.question.weapons == ()
    table.plot()
    assert (table["ash"].at, table.said) == ((15, 50), ["Done"])


@every_game_that_pauses_moves
@pytest.mark.parametrize(("wounds", "said"), [(3, ["Done"]), (1, [])])
def test_m4_the_enemy_reacts_as_to_a_move_and_the_work_counts_if_it_survives(game, wounds, said):
    red, blue = troop("Ash", (10, 50), stats={"wounds": wounds}), troop("Birch", (30, 50))
    table = mission(game, [red], [blue | on_watch(game)], reactions=True, tasks=dig())
    table.work("ash", "Dig")
    table.game.answer(table.reaction("birch", 0))
    table.all_dice(True)
    table.suffer(True)
    while isinstance(table.question, Window):
        table.decline()
    assert table.said == said


def test_m4_a_ship_at_rest_can_be_reacted_to_while_it_works():
    table = mission("delta-vector", blue=[troop("Birch", (14, 50))], reactions=True, tasks=dig())
    table.work("ash", "Dig")
    assert ("offensive", "birch") in table.offered
    table.decline()
    assert table.said == ["Done"]


def test_m4_a_failed_order_test_loses_the_action_and_a_suppressed_unit_cannot_work():
    table = mission("antares", [troop("Ash", (10, 50), pins=1)], tasks=dig())
    table.work("ash", "Dig")
    table.roll(10)
    assert left(table) == 1
    table = mission("warstrike", [troop("Ash", (10, 50), suppressed=True)], tasks=dig())
    with pytest.raises(IllegalAnswerError, match="WS5"):
        table.work("ash", "Dig")


@all_games
def test_m4_it_is_the_unit_that_did_the_task(game):
    events = [event("after Dig is done", "hit it once")]
    table = mission(game, tasks=dig(do="score 2 for its side"), events=events)
    table.work("ash", "Dig")
    table.suffer(True)
    assert (table.state.score.red, table["ash"].wounds) == (2, 2)
