"""M8: escorts, routes, tasks, jumps, dodges, ships' weapons, and forcing a ship to move."""

from math import dist

import pytest

from game.engine.answers import Pick, React
from game.engine.errors import InvalidInputError
from game.engine.events import Fired, Moved, TurnBegan
from game.engine.mission_events import TaskWorked
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.rules.measuring import distance_between
from game.rules.plotting import Plot
from tests.bots.doctrine.set_ups import GAMES, STILL, doing, events, field, played, squad, trail
from tests.game_driver import box

every_game = pytest.mark.parametrize("game", GAMES)
SPACE = "delta-vector"
LEAVE_EAST = {"aim": "leave", "edge": "east", "unit": "Ash"}


def far_off(game):
    return [squad(game, "Birch", (4, 46))]


def answers(game, kind):
    return [e.answer for e in game.history if e.side == "red" and isinstance(e.answer, kind)]


@every_game
def test_m8_an_escort_keeps_up_with_its_charge(game):
    reds = [squad(game, "Ash", (8, 10)), squad(game, "Elm", (3, 18))]
    doctrine = doing({"units": "Elm", "do": "escort Ash"}, "advance to 44,10")
    end = played(field(game, doctrine, reds=reds, blues=far_off(game), turns=5))
    turns = [at for e in end.history for event, at in e.happenings if isinstance(event, TurnBegan)]
    gaps = [distance_between(at.unit("ash"), at.unit("elm")) for at in (*turns[2:], end.state)]
    assert end.state.unit("ash").centre[0] > 20
    assert max(gaps) < 6


@every_game
def test_m8_an_escort_stands_guard_beside_a_charge_that_does_not_move(game):
    reds = [squad(game, "Ash", (20, 24)), squad(game, "Elm", (10, 24))]
    blues = [squad(game, "Birch", (28, 24))]
    end = played(field(game, doing({"units": "Elm", "do": "escort Ash"}), reds=reds, blues=blues))
    assert distance_between(end.state.unit("ash"), end.state.unit("elm")) <= 3
    assert events(end, Fired, "elm")


@every_game
def test_m8_a_unit_joins_a_route_where_it_stands_runs_along_it_and_leaves_at_its_end(game):
    road = {"name": "the road", "points": [(0, 24), (24, 24), (32, 12), (48, 12)]}
    doctrine, reds = doing("run along the road", routes=[road]), [squad(game, "Ash", (18, 24))]
    end = played(field(game, doctrine, STILL, reds, far_off(game), 7, [LEAVE_EAST]))
    walked = [at for move in events(end, Moved, "ash") for at in move.paths[0]]
    assert min(x for x, _ in walked) > 16
    assert all(min(dist(at, point) for at in walked) < 4 for point in road["points"][1:])
    assert end.state.unit("ash").whereabouts is Whereabouts.LEFT


def test_m8_a_run_does_not_stop_at_each_point_of_its_route():
    road = {"name": "road", "points": [(6, 24), (10, 24), (10, 28), (30, 28)]}
    reds = [squad("antares", "Ash", (6, 24), models=1)]
    end = played(field("antares", doing("run along road", routes=[road]), reds=reds, turns=1))
    assert trail(end, "ash") == [pytest.approx((12, 28), abs=0.1)]


@pytest.mark.parametrize("velocity", [(0, 0), (2, -5)])
def test_m8_a_ship_does_not_brake_for_its_exit(velocity):
    reds = [squad(SPACE, "Ash", (4, 24), velocity=velocity)]
    end = played(field(SPACE, doing("run to exit"), STILL, reds, far_off(SPACE), 6, [LEAVE_EAST]))
    legs = [dist(move.paths[0][0], move.paths[0][-1]) for move in events(end, Moved, "ash")]
    assert legs[1:-1] == sorted(legs[1:-1])
    assert (end.state.unit("ash").whereabouts, end.state.score.red) == (Whereabouts.LEFT, 1)


def test_m8_a_jump_lands_on_a_roof_and_only_a_jump_pack_makes_one():
    jumper = squad("code-zero", "Ash", (14, 24), profile="jump_team")
    reds, house = [jumper, squad("code-zero", "Elm", (14, 30))], box("building", 16, 20, 24, 28)
    end = played(field("code-zero", doing("jump to 20,24"), reds=reds, terrain=[house], turns=2))
    assert dist(end.state.unit("ash").centre, (20, 24)) < 1.5
    assert (len({*trail(end, "ash")}), trail(end, "elm")) == (1, [])


def test_m8_a_ship_forces_the_enemy_that_it_is_told_to():
    def forced(*orders):
        blues = [squad(SPACE, "Birch", (10, 24)), squad(SPACE, "Cedar", (6, 28))]
        end = played(field(SPACE, doing(*orders), blues=blues, turns=6))
        return {each.target for each in answers(end, Pick) if each.action == "force"}

    assert (forced("force Cedar"), forced()) == ({"cedar"}, set())


@pytest.mark.parametrize(("weapon", "number"), [("beam", 0), ("Mass Driver", 1)])
def test_m8_a_ship_shoots_and_reacts_with_the_weapon_that_is_named(weapon, number):
    reds = [squad(SPACE, "Ash", (6, 24), stats={"wounds": 60, "weapons": ["beam", "mass_driver"]})]
    doctrine = doing(f"shoot with {weapon}", reactions=[{"do": f"shoot with {weapon}"}])
    blues = [squad(SPACE, "Birch", (14, 24))]
    end = played(field(SPACE, doctrine, doing("shoot"), reds, blues))
    assert {each.weapon for plot in answers(end, Plot) for each in plot.attacks} == {number}
    picked = {each.action for each in answers(end, Pick)} - {"activate"}
    assert picked == {reds[0]["stats"]["weapons"][number]}


def test_m8_a_ship_weapon_that_nobody_has_is_refused():
    with pytest.raises(InvalidInputError, match="no weapon 'beem'; did you mean 'beam'"):
        field(SPACE, doing("shoot with beem"))


@pytest.mark.parametrize("game", ["antares", SPACE])
@pytest.mark.parametrize(("words", "y"), [("dodge to", 4), ("dodge towards", 44)])
def test_m8_a_dodge_goes_where_it_is_told(game, y, words):
    doctrine = {"rules": [{"do": "advance to 6,24"}], "reactions": [{"do": f"{words} 6,{y}"}]}
    blues = [squad(game, "Birch", (16 if game == SPACE else 30, 24))]  # AN13: from over 20".
    set_up = field(game, doctrine, doing("shoot"), blues=blues, turns=3)
    dodges = [
        entry.answer
        for seed in range(1, 5)
        for entry in played(set_up, seed).history
        if "reaction 1: dodge" in entry.reason and not isinstance(entry.answer, React)
    ]
    ends = [each.end if isinstance(each, Plot) else each.paths[0][-1] for each in dodges]
    assert ends
    assert all(abs(end[1] - y) < 19 for end in ends)


def raid(game, doctrine, goals=(), turns=6, reds=None, **keys):
    """The sappers can cut the wire, which is a goal. Ash is one of them, and Elm is not."""
    reds = reds or [squad(game, "Ash", (6, 24), group="sappers"), squad(game, "Elm", (6, 12))]
    task = {"name": "Cut the wire", "at": (20, 22), "units": "sappers", "actions": 2}
    goals = [{"aim": "task", "task": "Cut the wire"}, *goals]
    return field(game, doctrine, STILL, reds, far_off(game), turns, goals, tasks=[task], **keys)


@every_game
def test_m8_a_unit_goes_to_a_task_and_works_until_it_is_done_and_others_act_on_that(game):
    signal = {"when": "after Cut the wire is done", "units": "red", "do": "run to north edge"}
    end = played(raid(game, doing("do Cut the wire", signal), turns=7))
    assert len(events(end, TaskWorked, "ash")) == 2
    assert end.state.progress.done_by("Cut the wire") == "red"
    assert all(each.centre[1] < 16 and each.centre[0] < 24 for each in end.state.on_table(Side.RED))
    assert all(x < 9 for x, _ in trail(end, "elm"))


@every_game
@pytest.mark.parametrize("name", ["ambusher", "defender", "patrol", "rusher"])
def test_m8_a_bundled_doctrine_does_its_task_and_takes_its_group_off_the_table(game, name):
    reds = [squad(game, "Ash", (14, 22), group="sappers"), squad(game, "Elm", (6, 8), group="van")]
    leave = {"aim": "leave", "edge": "north", "unit": "van"}
    end = played(raid(game, name, [leave], 4, reds))
    assert end.state.score.red == 2


def test_m8_its_objective_is_a_units_task():
    end = played(raid("antares", doing("run to its objective"), turns=2))
    assert dist(end.state.unit("ash").centre, (20, 22)) < 1.5


@pytest.mark.parametrize("game", ["antares", SPACE])
def test_m8_a_group_that_a_rule_names_draws_as_one(game):
    def ways(units):
        reds = [squad(game, name, (x, 24), group="van") for name, x in (("Ash", 6), ("Elm", 14))]
        rule = {"units": units, "do": "run to one of north edge or south edge"}
        set_up = field(game, doing(rule), reds=reds, turns=1)
        ends = (played(set_up, seed).state.on_table(Side.RED) for seed in range(1, 9))
        return {len({unit.centre[1] < 24 for unit in each}) for each in ends}

    assert (ways("van"), ways("red")) == ({1}, {1, 2})


def test_m8_a_piece_is_a_place_and_a_group_is_a_target():
    wood = box("woods", 12, 30, 18, 36) | {"name": "the copse"}
    blues = [squad("antares", "Birch", (20, 26)), squad("antares", "Fir", (26, 36), group="guns")]
    doctrine = doing({"when": "after red reaches the copse", "do": "shoot"}, "run to the copse")
    end = played(field("antares", doctrine | {"targets": "guns"}, blues=blues, terrain=[wood]))
    assert {each.target for each in events(end, Fired, "ash")} == {"fir"}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"do": "do Cut the wier"}, "no task 'cut the wier'; did you mean 'cut the wire'"),
        ({"do": "Cut the wire"}, "is a task, and not an order; write 'do Cut the wire'"),
        ({"do": "escort sapers"}, "no unit 'sapers'; did you mean 'sappers'"),
        ({"do": "one of: hold, run along lane"}, "no route 'lane'"),
        ({"do": "hold", "when": "Dawn has happened"}, "no event 'dawn'; the scenario has none"),
        ({"do": "hold", "when": "the gate is open"}, "no piece 'the gate'"),
        ({"do": "hold", "units": "blue"}, "Red has no unit 'blue'"),
    ],
)
def test_m8_an_unknown_name_gets_the_nearest(rule, message):
    with pytest.raises(InvalidInputError, match=message):
        raid("antares", doing(rule))


@every_game
@pytest.mark.parametrize("order", ["run to north edge", "advance to 6,1"])
def test_m8_a_unit_that_must_leave_does_so_when_it_is_sent_to_that_edge(game, order):
    reds = [squad(game, "Ash", (6, 8)), squad(game, "Elm", (12, 8))]
    goal = {"aim": "leave", "edge": "north", "unit": "Ash"}
    end = played(field(game, doing(order), STILL, reds, far_off(game), 3, [goal]))
    assert [each.id for each in end.state.on_table(Side.RED)] == ["elm"]


@pytest.mark.parametrize("order", ["follow", "run along"])
def test_m8_a_unit_does_not_turn_back_when_a_bridge_falls_behind_it(order):
    terrain = [box("water", 14, 0, 17, 48), box("bridge", 13, 22, 18, 26) | {"name": "span"}]
    road = {"name": "road", "points": [(8, 16), (12, 24), (22, 24), (44, 24)]}
    fall = {"name": "Fall", "when": "after Ash comes within 1 of 22,24", "do": "remove span"}
    reds = [squad("antares", "Ash", (8, 16), models=1)]
    doctrine, mission = doing(f"{order} road", routes=[road]), {"events": [fall]}
    end = played(field("antares", doctrine, reds=reds, turns=7, terrain=terrain, **mission))
    xs = [x for x, _ in trail(end, "ash")]
    assert (end.state.progress.has_happened("Fall"), xs) == (True, sorted(xs))
    assert xs[-1] > 28


@pytest.mark.parametrize("game", ["antares", "code-zero", "warstrike"])
@pytest.mark.parametrize("base", [1, 2.5])
@pytest.mark.parametrize(
    "barrier", [box("water", 44, 0, 48, 30), {"kind": "wall", "points": [(47.5, 0), (47.5, 30)]}]
)
def test_m8_a_unit_finds_the_part_of_its_exit_that_is_open(game, base, barrier):
    reds = [squad(game, "Ash", (36, 18), models=1, stats={"base": base})]
    set_up = field(
        game, doing("run to exit"), STILL, reds, far_off(game), 4, [LEAVE_EAST], terrain=[barrier]
    )
    assert played(set_up).state.unit("ash").whereabouts is Whereabouts.LEFT
