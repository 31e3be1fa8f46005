"""A5 and A6 under fire: cover, wrecks, flanks and oblong targets."""

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.events import Fired
from tests.game_driver import box, line, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)


def tanks(game, red, blue, terrain=(), reactions=False, **keys):
    tank = profile(game, type="vehicle", base=[2, 4], flank=1, rear=3, move=20) | keys
    return GroundTable(game, red, blue, terrain, reactions, {"tank": tank})


def has_cover(table):
    """Code Zero counts it on the roll to hit, and the other games on the save."""
    if table.name != "code-zero":
        table.all_dice(True)
    return "cover" in table.terms[0]


@every_game
@pytest.mark.parametrize(
    ("x", "kind", "covered"), [(22, "foot", True), (23, "foot", False), (22, "mounted", False)]
)
def test_a5_a_vehicle_is_a_barricade_to_foot_behind_it(game, x, kind, covered):
    blue = [unit("Anvil", "tank", (20, 20), facing=0)]
    blue.append(unit("Birch", "plain", (x, 21), stats={"type": kind}))
    table = tanks(game, [unit("Ash", "plain", (8, 21))], blue)
    table.shoot("ash", "birch")
    assert has_cover(table) == covered


@every_game
def test_a5_a_vehicle_gives_no_cover_from_its_own_guns(game):
    table = tanks(game, [unit("Anvil", "tank", (20, 20))], [unit("Birch", "plain", (22.8, 20))])
    table.shoot("anvil", "birch")
    assert not has_cover(table)


@every_game
def test_a5_a_vehicle_leaves_a_wreck_which_is_rough_ground(game):
    table = tanks(
        game, [unit("Ash", "plain", (8, 20))], [unit("Anvil", "tank", (20, 20), facing=0)]
    )
    table.shoot("ash", "anvil")
    table.dice(True)
    table.wound(True)
    (wreck,) = table.state.wrecks
    assert (wreck.at, wreck.facing, wreck.length) == ((20, 20), 0, 4)
    assert table.state.table.ground.cost(((10, 20), (30, 20)), 0.5) == pytest.approx(23, abs=0.1)
    assert "Anvil became a wreck" in table.log


def test_a5_a_vehicle_that_breaks_is_abandoned():
    anvil = unit("Anvil", "tank", (20, 20), pins=7)
    table = tanks("antares", [unit("Ash", "plain", (8, 20))], [anvil], wounds=3)
    table.shoot("ash", "anvil")
    table.dice(True)
    table.wound(False)
    assert (table["anvil"].on_table, len(table.state.wrecks)) == (False, 1)


def test_a5_an_antares_vehicle_cannot_go_down():
    red, blue = [unit("Hammer", "tank", (8, 20))], [unit("Anvil", "tank", (20, 20))]
    table = tanks("antares", red, blue, reactions=True)
    table.roll(1)
    with pytest.raises(IllegalAnswerError, match="cannot go to ground"):
        table.pick("down", "hammer")
    table.shoot("hammer", "anvil")
    assert table.offered == {("firefight", "anvil")}


def test_a5_a_vehicle_that_a_failed_test_puts_down_gains_nothing_by_it():
    red, blue = [unit("Ash", "plain", (8, 20))], [unit("Anvil", "tank", (20, 20), pins=1)]
    table = tanks("antares", red, blue)
    table.move("anvil")
    table.roll(10)
    table.shoot("ash", "anvil")
    table.dice(True)
    assert (table["anvil"].order, table.question.prompt) == ("down", "Roll to save for Anvil")


def test_a5_a_warstrike_vehicle_cannot_get_down_even_as_the_phase_ends():
    table = tanks("warstrike", [unit("Anvil", "tank", (8, 20)), unit("Ash", "plain", (8, 40))], [])
    with pytest.raises(IllegalAnswerError, match="cannot go to ground"):
        table.pick("get_down", "anvil")
    table.pick("end_phase")
    assert (table["anvil"].action, table["ash"].action) == (None, "get_down")


@every_game
@pytest.mark.parametrize(
    ("facing", "keys", "terms"),
    [
        (270, {}, {}),
        (315, {}, {}),
        (316, {}, {"flank": -1}),
        (44, {}, {"flank": -1}),
        (45, {}, {"rear": -3}),
        (90, {"rear": 0}, {"flank": -1}),
        (0, {"flank": 0}, {}),
    ],
)
def test_a6_a_save_is_worse_outside_the_front_and_inside_the_rear(game, facing, keys, terms):
    anvil = unit("Anvil", "tank", (20, 20), facing=facing)
    table = tanks(game, [unit("Ash", "plain", (8, 20))], [anvil], **keys)
    table.shoot("ash", "anvil")
    table.dice(True)
    assert table.terms == [terms]
    assert table.events(Fired)[0].at_flank == bool(terms)


@every_game
def test_a6_each_shooter_has_its_own_angle(game):
    ash = unit("Ash", "plain", (14, 15), (15, 13.5))
    table = tanks(game, [ash], [unit("Anvil", "tank", (20, 20), facing=270)], wounds=3)
    table.shoot("ash", "anvil")
    table.dice(True, True)
    assert table.terms == [{}]
    table.wound(False)
    assert table.terms == [{"flank": -1}]


@every_game_that_pauses_moves
def test_a6_an_ambush_can_wait_for_the_flank_and_the_rear(game):
    birch = unit("Birch", "plain", (20, 25), **on_watch(game))
    table = tanks(game, [unit("Anvil", "tank", (10, 20))], [birch], reactions=True, wounds=3)
    table.move("anvil")
    table.move_by((20, 0))
    forecast = table.game.position.forecast
    front, flank, rear = (forecast(table.reaction("birch", at)).worth for at in (0.1, 0.5, 0.9))
    assert front < flank < rear


@every_game
@pytest.mark.parametrize(("facing", "is_seen"), [(0, True), (90, False)])
def test_a6_an_oblong_is_seen_by_its_end(game, facing, is_seen):
    house = box("building", 14, 18.5, 16, 30)
    anvil = unit("Anvil", "tank", (20, 20), facing=facing)
    table = tanks(game, [unit("Ash", "plain", (8, 19))], [anvil], [house])
    if is_seen:
        table.shoot("ash", "anvil")
    else:
        with pytest.raises(IllegalAnswerError):
            table.aim("ash")


@every_game
@pytest.mark.parametrize(("facing", "is_in_range"), [(270, True), (0, False)])
def test_a6_range_is_measured_to_its_nearest_end(game, facing, is_in_range):
    anvil = unit("Anvil", "tank", (34.5, 20), facing=facing)
    ash = unit("Ash", "plain", (8, 20))
    table = tanks(game, [ash], [anvil, unit("Birch", "plain", (12, 40))])
    table.aim("ash")
    assert (table.refusal(table.shot_at("anvil")) is None) == is_in_range


@every_game_that_pauses_moves
def test_a6_a_nose_that_a_turn_swings_into_a_wall_is_not_seen_through_it(game):
    birch = unit("Birch", "plain", (30, 20), **on_watch(game))
    wall = line("wall", (21, 0), (21, 100))
    table = tanks(game, [unit("Anvil", "tank", (10, 20))], [birch], [wall], True, base=[2, 6])
    table.move("anvil")
    table.move_by((10, 0), (10, 5))
    assert (table.places("anvil"), table.offered) == ([(20, 25)], set())


@every_game
def test_a6_an_oblong_has_cover_from_a_barricade_at_its_nose(game):
    anvil = unit("Anvil", "tank", (20, 20), facing=270)
    fence = line("barricade", (17.2, 10), (17.2, 30))
    table = tanks(game, [unit("Ash", "plain", (8, 20))], [anvil], [fence], weapons=[weapon(game)])
    table.shoot("ash", "anvil")
    assert has_cover(table)
