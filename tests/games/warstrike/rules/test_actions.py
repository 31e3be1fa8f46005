"""The turn, the actions, shooting and falling back."""

from itertools import combinations

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.events import Interrupted
from game.engine.questions import Choice
from game.engine.sides import BySide, Side
from game.games.warstrike.rules.state import Action, Phase
from game.geometry.plane import SLACK, gap
from tests.game_driver import box, line, unit
from tests.games.warstrike.table import WarStrikeTable, squad

FAR = squad("Far", 45, 40)


def test_ws1_every_unit_acts_once_before_the_turn_passes():
    table = WarStrikeTable([squad("A", 5), squad("B", 5, 20)], [FAR])
    table.pick("get_down", "a")
    with pytest.raises(IllegalAnswerError):
        table.pick("advance", "a")
    assert table.question.side is Side.RED
    table.pick("get_down", "b")
    assert (table.question.side, table.state.turn) == (Side.BLUE, 1)
    table.end_phase()
    assert table.state.turn == 2
    assert {pick.unit for pick in table.question.legal()} == {"a", "b", ""}


def test_ws1_action_then_reaction_then_close_combat_then_scoring():
    table = WarStrikeTable([squad("A", 10)], [squad("X", 15), FAR], objectives=[{"at": (13, 10)}])
    table.stand("a")
    assert (table.state.phase, table.question.side) == (Phase.REACTION, Side.BLUE)
    table.decline()
    assert (table.state.phase, table.state.score.red) == (Phase.CLOSE_COMBAT, 0)
    table.round(1, 0)
    assert table.state.score == BySide(1, 0)


def test_ws1_each_side_scores_only_in_its_own_turn():
    objectives = [{"at": (5, 10)}, {"at": (45, 40)}]
    table = WarStrikeTable([squad("A", 5)], [FAR], objectives=objectives)
    table.end_phase()
    assert table.state.score == BySide(1, 0)
    table.end_phase()
    assert table.state.score == BySide(1, 1)


@pytest.mark.parametrize(("action", "inches"), [("advance", 6), ("at_the_double", 12)])
def test_ws2_a_move_goes_exactly_its_allowance_and_no_further(action, inches):
    table = WarStrikeTable([squad("A", 5)], [FAR])
    table.pick(action, "a")
    with pytest.raises(IllegalAnswerError, match="G8"):
        table.move_by((inches + 0.01, 0))
    table.move_by((inches, 0))
    assert table.places("a")[0] == (5 + inches, 10)


def test_ws2_an_advance_snap_fires_before_or_after_but_not_both():
    table = WarStrikeTable([squad("A", 5), squad("B", 5, 14)], [squad("X", 16)])
    table.pick("fire_and_advance", "a")
    table.pick("fire", target="x")
    assert table.needs == (2, 4)
    table.attack()
    table.move_by((1, 0))
    table.pick("advance", "b")
    table.move_by((1, 0))
    table.pick("fire", target="x")
    assert table.needs == (2, 4)


def test_ws2_at_the_double_gives_no_shot():
    table = WarStrikeTable([squad("A", 5)], [squad("X", 16)])
    table.pick("at_the_double", "a")
    table.move_by((1, 0))
    assert table.question.side is Side.BLUE


def test_ws2_get_down_lasts_until_the_unit_next_acts():
    table = WarStrikeTable([squad("A", 5)], [squad("X", 16)])
    table.pick("get_down", "a")
    table.open_fire("x", "a")
    assert table.needs == (4, 5)
    table.attack()
    table.stand("a")
    table.open_fire("x", "a")
    assert table.needs == (4, 4)


def test_ws3_a_move_past_an_enemy_is_never_interrupted():
    table = WarStrikeTable(
        [squad("A", 15, 4, models=1), squad("B", 2, 40)], [squad("X", 19, 10, models=1)]
    )
    table.pick("at_the_double", "a")
    table.move_by((0, 12))
    assert isinstance(table.question, Choice)
    assert table.question.side is Side.RED
    assert not table.events(Interrupted)


def test_ws5_a_suppressed_unit_can_only_fall_back():
    table = WarStrikeTable([squad("A", 20, suppressed=True)], [squad("X", 35)])
    assert {pick.action for pick in table.question.legal()} == {"fall_back", "end_phase"}
    with pytest.raises(IllegalAnswerError, match="WS5"):
        table.pick("open_fire", "a")
    table.pick("fall_back", "a")
    assert table.places("a") == [(14, 10), (14, 11.5)]
    assert table["a"].suppressed


def test_ws5_an_unsuppressed_unit_cannot_fall_back():
    with pytest.raises(IllegalAnswerError):
        WarStrikeTable([squad("A", 20)], [FAR]).pick("fall_back", "a")


def test_ws5_ending_the_phase_does_not_spare_a_unit_from_falling_back():
    table = WarStrikeTable([squad("A", 20, suppressed=True), squad("B", 20, 20)], [FAR])
    table.end_phase()
    assert (table.places("a")[0], table["b"].action) == ((14, 10), Action.GET_DOWN)


def test_ws5_falling_back_stops_at_the_edge():
    table = WarStrikeTable([squad("A", 3, suppressed=True)], [FAR])
    table.pick("fall_back", "a")
    assert table.places("a") == [(0.5, 10), (0.5, 11.5)]


@pytest.mark.parametrize(
    "terrain",
    [
        [],
        [box("building", 14, 8, 18, 13)],
        [box("water", 10, 0, 17, 48)],
        [line("wall", (17, 0), (17, 10.2)), line("wall", (17, 11.3), (17, 30))],
        [box("woods", 12, 0, 19, 11), line("barricade", (14, 11), (14, 20))],
    ],
)
def test_ws5_a_forced_move_stays_legal_among_terrain_friends_and_enemies(terrain):
    red = [squad("A", 20, models=5, suppressed=True), squad("B", 19, 18), squad("C", 18.6, 12)]
    table = WarStrikeTable(red, [squad("X", 18.6, 15, models=1)], terrain)
    table.pick("fall_back", "a")
    bases = [base for each in table.state.on_table() for base in each.bases]
    assert all(gap(a, b) > -2 * SLACK for a, b in combinations(bases, 2))
    assert all(map(table.state.table.ground.can_stand, bases))
    assert table["a"].centre[0] < 20


def test_ws5_a_suppressed_unit_holds_nothing_but_still_contests():
    wall = [line("wall", (3, 0), (3, 48))]
    keys = {"objectives": [{"at": (2, 10)}]}
    alone = WarStrikeTable([squad("A", 0.5, suppressed=True)], [FAR], **keys)
    alone.end_phase()
    assert alone.state.score.red == 0

    table = WarStrikeTable(
        [squad("A", 0.5, suppressed=True)], [squad("X", 4)], wall, first="blue", **keys
    )
    table.end_phase()
    table.roll(6, 6)
    assert (table.question.side, table.state.score.blue) == (Side.RED, 0)


@pytest.mark.parametrize(("apart", "needed"), [(12, 4), (12.01, 5), (24, 5)])
def test_ws15_it_is_harder_to_hit_beyond_awareness(apart, needed):
    table = WarStrikeTable([squad("A", 5)], [squad("X", 6 + apart)])
    table.open_fire("a", "x")
    assert table.needs == (4, needed)


def test_ws15_a_rifle_reaches_no_further_than_24_inches():
    with pytest.raises(IllegalAnswerError, match="no enemy is in sight and range"):
        WarStrikeTable([squad("A", 5)], [squad("X", 30.01)]).pick("open_fire", "a")


@pytest.mark.parametrize(("terrain", "save"), [([], 5), ([box("rough", 14, 8, 18, 16)], 4)])
def test_ws15_hit_then_save_then_kill(terrain, save):
    table = WarStrikeTable([squad("A", 5)], [squad("X", 16, models=3)], terrain)
    table.open_fire("a", "x")
    table.roll(3, 4, 5, 6)
    assert (table.question.side, table.needs) == (Side.BLUE, (3, save))
    table.roll(save, save - 1, 1)
    assert (table.question.side, table.needs) == (Side.RED, (2, 4))
    table.roll(3, 4)
    assert len(table["x"].models) == 2


@pytest.mark.parametrize(("shots", "needs"), [(1, (1, 5)), (2, (1, 4)), (3, (1, 4)), (4, (2, 4))])
def test_ws15_snap_fire_halves_the_shots_or_worsens_a_single_one(shots, needs):
    table = WarStrikeTable(
        [unit("A", "troops", (5, 10), stats={"weapon": {"shots": shots}})], [squad("X", 16)]
    )
    table.pick("fire_and_advance", "a")
    table.pick("fire", target="x")
    assert table.needs == needs
