"""Drawing a secret door (M3)."""

import pytest

from tests.ui.editor.test_scenarios import duel


def with_a_door(wall, door, held=""):
    designer = duel()
    designer.press("2")
    designer.drag_table(*wall, held)
    whole = designer.terrain[0]["points"]
    designer.press("3")
    designer.drag_table(*door)
    return designer, {*map(tuple, whole)}


def corners_of_walls(designer):
    return [{*map(tuple, each["points"])} for each in designer.terrain if each["kind"] == "wall"]


@pytest.mark.parametrize(
    ("wall", "door", "held"),
    [
        (((20, 6), (20, 30)), ((20, 17), (20, 19)), ""),
        (((20, 6), (20, 30)), ((20, 8), (20, 6)), ""),
        (((20, 6), (20, 8)), ((20, 6), (20, 8)), ""),
        (((18, 12), (30, 24)), ((23, 12), (25, 12)), "shift"),
    ],
)
def test_m3_a_secret_door_leaves_its_wall_as_it_was_drawn(wall, door, held):
    designer, whole = with_a_door(wall, door, held)
    designer.click("set Secret")
    (walls,) = corners_of_walls(designer)
    assert whole <= walls <= whole | {*door}
    (selected,) = designer.session.selected
    assert (selected.entry["kind"], selected.entry["absent"]) == ("door", True)
    assert designer.problems == ["An absent door has no name, so nothing can place it"]


def test_m3_a_door_that_is_secret_no_more_has_its_gap_again():
    designer, _ = with_a_door(((20, 6), (20, 30)), ((20, 17), (20, 19)))
    before = corners_of_walls(designer)
    designer.click("set Secret")
    assert corners_of_walls(designer) == [{(20, 6), (20, 30)}]
    designer.click("set Secret")
    assert sorted(map(sorted, corners_of_walls(designer))) == sorted(map(sorted, before))
    assert "absent" not in designer.session.selected[0].entry


def test_m3_a_click_finds_a_secret_door_and_not_the_wall_over_it():
    designer, _ = with_a_door(((20, 6), (20, 30)), ((20, 17), (20, 19)))
    designer.click("set Secret")
    designer.press("f4")
    designer.click_table((16, 18))
    designer.pick("add effect effect", "place [piece]")
    designer.click_table((20, 18))
    assert designer.data["tasks"][0]["do"] in ("place Door", ["place Door"])
    assert designer.problems == []
    designer.press("escape")
    designer.click_table((20, 18))
    assert designer.session.selected[0].entry["kind"] == "door"
