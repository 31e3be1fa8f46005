"""`check` names the cause of a scenario's warnings, and puts what follows from it beneath."""

import pytest

from tests.lab.errand import write_errand

WALL = '{ kind = "wall", points = [[X, 0], [X, 40]] },'
DOOR = '{ kind = "door", name = "gate X", state = "locked", points = [[X, 2], [X, 8]] },'
RIVER = """{ kind = "water", points = [[11, 0], [13, 0], [13, 40], [11, 40]] },
{ kind = "bridge", name = "pontoon", absent = true, points = [[10,2], [14,2], [14,8], [10,8]] },"""


def gates(*places):
    return "".join((WALL + DOOR).replace("X", str(x)) for x in places)


def with_terrain(folder, pieces):
    edits = "terrain = [", f"terrain = [{pieces}", 'profile = "porters",', 'profile = "troopers",'
    return write_errand(folder, *edits, "objectives = ", "# ")


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        (gates(18), "nothing that can happen unlocks gate 18."),
        (gates(17, 19), "nothing that can happen unlocks gate 17; nothing that can happen"),
        (RIVER, "pontoon is absent, and nothing that can happen places it."),
    ],
)
def test_what_bars_the_way_comes_first(snapfire, tmp_path, pieces, cause):
    ran = snapfire("check", str(path := with_terrain(tmp_path, pieces)))
    verdict, first, *following = ran.out.splitlines()
    assert (ran.status, ": ok, with 1 warning: a scenario" in verdict) == (0, True)
    assert first.startswith(f"  {path}, line ")
    assert f"map.terrain[2]: {cause}" in first
    assert "    line 38, red.goals[1]: Cart 1 cannot reach the east edge" in following


def test_a_reserve_is_put_under_the_event_that_fails_to_bring_it_on(snapfire, tmp_path):
    path = write_errand(tmp_path, '"turn 2"', '"turn 9"')
    ((warning,),) = (each["warnings"] for each in snapfire("check", "--json", str(path)).json)
    assert "line 23, events[2]: First Light can never happen" in warning
    assert "As a result: Relief never arrives" in warning


def test_a_locked_door_that_is_in_nobodys_way_is_not_blamed(snapfire, tmp_path):
    pieces = WALL.replace("X", "18") + DOOR.replace("X", "2")
    assert "gate" not in snapfire("check", str(with_terrain(tmp_path, pieces))).out.replace(
        str(tmp_path), ""
    )
