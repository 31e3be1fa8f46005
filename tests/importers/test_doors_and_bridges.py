"""Doors come in open, shut or locked, and bridges as bridges, each with a name (M3)."""

import pytest

from game.geometry.table import table_for
from tests.importers.builders import objects, outlines, row, spots, tileset, tmx, uvtt


def pieces(board, kind):
    return [(each.name, str(each.state)) for each in board.terrain if each.kind == kind]


def door(name, x=0, **properties):
    listed = "".join(f"<property name='{k}' value='{v}'/>" for k, v in properties.items())
    place = f"x='{x}' y='32' width='32' height='8'"
    return f"<object name='{name}' {place}><properties>{listed}</properties></object>"


def test_m3_an_open_portal_that_is_a_door_is_open_and_its_wall_has_a_gap(import_text):
    portals = [{"bounds": spots((5, y), (5, y + 2)), "closed": y == 1} for y in (1, 5)]
    text = uvtt(line_of_sight=[spots((5, 0), (5, 8))], portals=portals)
    board, report = import_text(text, **{"open-portals": "door"})
    assert pieces(board, "door") == [("door 1", "shut"), ("door 2", "open")]
    assert "open door" in report.taken
    without = table_for(board.with_pieces([len(board.terrain) - 2], absent=True))
    assert without.ground.is_open((4, 2), (6, 2))


@pytest.mark.parametrize(
    ("name", "properties", "state"),
    [
        ("door", {}, "shut"),
        ("Locked Door", {}, "locked"),
        ("door_open", {}, "open"),
        ("door to the open field", {}, "shut"),
        ("unlocked door", {}, "shut"),
        ("door", {"isLocked": "true"}, "locked"),
        ("door", {"open": "true", "locked": "false"}, "open"),
        ("door", {"closed": "false"}, "open"),
        ("door", {"state": "Locked"}, "locked"),
        ("locked door", {"locked": "false"}, "shut"),
    ],
)
def test_m3_a_tiled_door_has_the_state_that_the_file_gives(import_text, name, properties, state):
    board, _ = import_text(objects(door(name, **properties)))
    assert pieces(board, "door") == [("door 1" if name == "door" else name, state)]


def test_m3_doors_take_their_layers_state_and_names_that_are_not_taken(import_text):
    board, _ = import_text(objects(door("") + door("Door 1", 64, open="true"), "Locked doors"))
    assert pieces(board, "door") == [("door 2", "locked"), ("Door 1", "open")]


def test_m3_door_tiles_have_their_own_states(import_text):
    tiles = tileset("<tile id='0' type='door'/><tile id='1' type='open door'/>")
    board, _ = import_text(tmx(tiles + row(1, 0, 2)))
    assert pieces(board, "door") == [("door 1", "shut"), ("door 2", "open")]


@pytest.mark.parametrize(("layer", "gid"), [("Bridges", 1), ("Top", 2)])
def test_m3_bridge_tiles_lie_over_the_water(import_text, layer, gid):
    tiles = tileset("<tile id='0'/><tile id='1' type='bridge'/>")
    board, _ = import_text(tmx(tiles + row(1, 1, 1, name="Water") + row(0, gid, 0, name=layer)))
    assert outlines(board) == [("water", (0, 0, 3, 1)), ("bridge", (1, 0, 2, 1))]
    assert pieces(board, "bridge") == [("bridge 1", "shut")]


def test_a_bridge_keeps_its_railing_and_one_on_dry_land_is_left_out(import_text):
    river = "<object name='river' x='64' width='64' height='256'/>"
    bridge = "<object name='bridge' x='32' y='96' width='128' height='64'/>"
    rail = "<object name='collision' x='32' y='96' width='128' height='16'/>"
    board, _ = import_text(objects(river + bridge + rail))
    assert outlines(board)[-1] == ("bridge", (1, 3.5, 5, 5))
    board, report = import_text(objects(bridge + rail))
    assert (pieces(board, "bridge"), report.left_out) == ([], ["a bridge with no water under it"])
