"""Each warning that the editor's manual promises is given, and only where it is true."""

from pathlib import Path

import pytest

from game.cli.file_checks import check_file
from game.editor.draft import Draft
from game.editor.preview import build_preview
from game.editor.review import review
from tests.paths import TOP

BUNDLED = sorted([*TOP.glob("maps/boards/*.toml"), *TOP.glob("maps/scenarios/*.toml")])
APART = "No way joins the two sides, so they can never meet"


def piece(kind, *points, **keys):
    return {"kind": kind, "points": [list(each) for each in points]} | keys


def box(kind, left, top, right, bottom, **keys):
    return piece(kind, (left, top), (right, top), (right, bottom), (left, bottom), **keys)


def room(left, top, right, bottom):
    return piece("wall", (left, top), (right, top), (right, bottom), (left, bottom), (left, top))


def unit(name, at=None, profile="troopers", **keys):
    return (
        {"name": name, "id": name.lower(), "profile": profile, "models": 1}
        | keys
        | ({"at": list(at)} if at else {})
    )


def warnings(terrain=(), red=(), blue=(), **keys):
    """Scout and Tank are Red's, and Guard is Blue's. All begin in the west."""
    data = {
        "ruleset": "antares",
        "profiles": {"tank": {"like": "troopers", "base": 3}},
        "map": {"size": [48, 36], "terrain": list(terrain)},
        "red": {"edge": "west", "units": [unit("Scout", (4, 4)), unit("Tank", (4, 12), "tank")]},
        "blue": {"edge": "east", "units": [unit("Guard", (4, 30))]},
    } | keys
    data["red"].update(red)
    data["blue"].update(blue)
    found = review(build_preview(data, Path("draft.toml")))
    assert not [each for each in found if each.is_error]
    return [each.text for each in found]


RIVER = [box("water", 28, 0, 31, 36)]
FOOTBRIDGE = [box("water", 28, 0, 31, 17), box("water", 28, 19, 31, 36)]
FAR_BANK = [[40, 4], [46, 4], [46, 10], [40, 10]]


def test_an_exit_beyond_a_river_cannot_be_reached():
    path = TOP / "tests" / "faults" / "unreachable-exit.toml"
    (found,) = review(build_preview(Draft.open(path).data, path))
    assert found == (("red", "goals", 0), "Red Line troopers cannot reach the east edge", False)


@pytest.mark.parametrize("key", ["goals", "secret_goals"])
@pytest.mark.parametrize(
    ("terrain", "goal", "expected"),
    [
        (RIVER, {"aim": "leave", "edge": "east"}, "Red cannot reach the east edge"),
        (RIVER, {"aim": "leave", "edge": "north"}, None),
        (FOOTBRIDGE, {"aim": "leave", "edge": "east"}, "Tank cannot reach the east edge"),
        (FOOTBRIDGE, {"aim": "leave", "edge": "east", "unit": "scout"}, None),
        ([box("water", 47.5, 0, 48, 36)], {"aim": "leave", "edge": "east"}, None),
        (
            [piece("wall", (47.5, 0), (47.5, 36))],
            {"aim": "leave", "edge": "east"},
            "Red cannot reach the east edge",
        ),
        (RIVER, {"aim": "reach", "zone": FAR_BANK}, "Red cannot reach the area of its goal"),
        (FOOTBRIDGE, {"aim": "reach", "zone": FAR_BANK}, None),
        (
            FOOTBRIDGE,
            {"aim": "reach", "zone": FAR_BANK, "unit": "tank"},
            "Tank cannot reach the area of its goal",
        ),
        (
            [room(40, 4, 46, 10)],
            {"aim": "reach", "zone": FAR_BANK},
            "Red cannot reach the area of its goal",
        ),
        (RIVER, {"aim": "hold", "at": [40, 4]}, "Red cannot reach the place of its goal"),
        (RIVER, {"aim": "hold", "at": [30.5, 4]}, None),
        (RIVER, {"aim": "survive"}, None),
    ],
)
def test_each_kind_of_goal_is_tried_with_each_unit_s_own_base(terrain, goal, expected, key):
    assert warnings(terrain, {key: [goal]}) == [expected] * bool(expected)


def test_a_unit_that_is_yet_to_deploy_has_its_own_base_too():
    red = {"units": [unit("Scout"), unit("Tank", profile="tank")]}
    red["goals"] = [{"aim": "leave", "edge": "east"}]
    assert warnings(FOOTBRIDGE, red) == ["Tank cannot reach the east edge"]


def test_a_unit_that_must_be_destroyed_can_be_locked_away():
    red = {"goals": [{"aim": "destroy", "unit": "boss"}, {"aim": "destroy", "unit": "guard"}]}
    blue = {"units": [unit("Guard", (4, 30)), unit("Boss", (43, 7))]}
    expected = ["Red cannot reach Boss, which it must destroy"]
    assert warnings([room(40, 4, 46, 10)], red, blue) == expected


def test_nothing_is_reached_through_a_wall():
    marks = {"objectives": [{"name": "Safe", "at": [41, 7]}]}
    marks["places"] = [{"name": "Post", "at": [40.2, 7]}]
    expected = ["No one can reach Safe", "No one can reach Post"]
    assert warnings([room(40, 4, 46, 10)], **marks) == expected


def test_an_objective_that_only_one_side_s_bases_can_get_to():
    red, objectives = {"units": [unit("Tank", (4, 12), "tank")]}, [{"name": "Mill", "at": [40, 4]}]
    assert warnings(FOOTBRIDGE, red, objectives=objectives) == ["Red cannot reach Mill"]


def test_a_route_must_suit_the_unit_that_patrols_it():
    routes = [{"name": "Beat", "points": [[10, 18], [40, 18]]}]
    tank = unit("Tank", (4, 12), "tank", doctrine={"rules": [{"do": "patrol Beat"}]})
    assert warnings(RIVER, routes=routes) == ["No one can reach a point of Beat"]
    assert warnings(FOOTBRIDGE, routes=routes) == []
    found = warnings(FOOTBRIDGE, {"units": [tank]}, routes=routes)
    assert found == ["Tank cannot reach a point of Beat"]


def test_sides_do_not_meet_across_a_thin_wall():
    assert warnings([piece("wall", (0, 29.4), (48, 29.4))]) == [APART]


def test_zones_that_are_drawn_over_each_other():
    zone = {"zone": FAR_BANK}
    assert warnings([], zone, zone) == ["The two deployment zones overlap"]


@pytest.mark.parametrize(
    ("terrain", "is_stuck"),
    [
        ([box("building", 2, 2, 6, 6)], True),
        ([box("building", 0, 0, 6, 6)], True),
        ([box("building", 2, 2, 6, 6, climbable=True)], False),
        ([box("building", 2, 2, 6, 6), box("building", 6, 2, 9, 6, climbable=True)], False),
    ],
)
def test_a_roof_needs_a_way_down(terrain, is_stuck):
    assert warnings(terrain) == ["Scout is on a roof that has no way down"] * is_stuck


def test_a_jump_pack_is_a_way_down_and_a_way_over():
    red = {
        "units": [unit("Jumper", (4, 4), "jump_team")],
        "goals": [{"aim": "leave", "edge": "east"}],
    }
    blue = {"units": [unit("Guard", (4, 30), "jump_team")]}
    terrain = [box("building", 2, 2, 6, 6), *RIVER]
    assert warnings(terrain, red, blue, ruleset="code-zero", profiles={}) == []


@pytest.mark.parametrize(("x", "terrain"), [(9, []), (5.5, [piece("wall", (4.75, 0), (4.75, 9))])])
def test_a_squad_must_be_one_group(x, terrain):
    squad = unit("Squad", models=2, positions=[[4, 4], [x, 4]])
    (text,) = warnings(terrain, {"units": [squad]})
    assert text.startswith("Squad is not one group")


@pytest.mark.parametrize(
    ("wall", "has_gap"),
    [
        ([piece("wall", (20, 10), (20, 20))], True),
        ([piece("wall", (20.08, 10), (20.08, 20))], False),
        ([box("building", 19, 10, 21, 20, name="wall")], False),
        ([piece("wall", (20, 10), (20, 14)), piece("wall", (20, 16), (20, 20))], True),
        ([box("building", 19, y, 21, y + 4, name="wall") for y in (10, 16)], True),
    ],
)
def test_a_door_needs_a_gap_in_any_kind_of_wall(wall, has_gap):
    expected = [] if has_gap else ["Door lies along a wall that has no gap for it"]
    assert warnings([*wall, piece("door", (20, 14), (20, 16))]) == expected


@pytest.mark.parametrize("kind", ["door", "window"])
def test_g3_only_a_door_makes_its_own_gap(kind):
    opening = piece(kind, (20, 14), (20, 16)) | ({"state": "locked"} if kind == "door" else {})
    expected = ["Window lies along a wall that has no gap for it"] * (kind == "window")
    assert warnings([piece("wall", (20, 10), (20, 20)), opening]) == expected


def test_m3_a_locked_door_is_not_the_wall_in_which_it_needs_a_gap():
    wall = [piece("wall", (20, 10), (20, 14)), piece("wall", (20, 16), (20, 20))]
    assert warnings([*wall, piece("door", (20, 14), (20, 16)) | {"state": "locked"}]) == []


@pytest.mark.parametrize(("left", "is_off"), [(47, False), (48, True), (50, True)])
def test_a_piece_off_the_table(left, is_off):
    assert warnings([box("woods", left, 2, 55, 6)]) == ["Woods is off the table"] * is_off


def test_troops_in_space():
    (text,) = warnings(map={"size": [48, 36], "mat": "space"})
    assert text.endswith("is fought on the ground, but the mat is space")


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_no_bundled_file_has_a_warning(path):
    assert review(build_preview(Draft.open(path).data, path)) == []


def test_check_prints_the_editor_s_warning():
    path = TOP / "tests" / "faults" / "unreachable-exit.toml"
    (warning,) = check_file(str(path)).warnings
    assert str(warning).endswith(": Red Line troopers cannot reach the east edge")
