"""The keys of a map's pieces that events change (M3)."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.records import as_data
from game.geometry.board import DoorState, Kind
from game.scenarios.boards import load_board
from game.scenarios.maps import map_data, map_text


def loaded(tmp_path, *pieces):
    lines = (f"{{ {each}, points = [[1, 1], [5, 1], [5, 5]] }}," for each in pieces)
    (path := tmp_path / "map.toml").write_text(
        "\n".join(("size = [9, 9]\nterrain = [", *lines, "]"))
    )
    return load_board(path)


@pytest.mark.parametrize(
    ("word", "state"),
    [("open", "open"), ("Locked", "locked"), ("shut", "shut"), ("Closed", "shut")],
)
def test_m3_a_door_has_a_state(tmp_path, word, state):
    (door,) = loaded(tmp_path, f'kind = "door", state = "{word}"').terrain
    assert door.state is DoorState(state)


@pytest.mark.parametrize("state", DoorState)
def test_m3_nothing_else_has_one(tmp_path, state):
    with pytest.raises(InvalidInputError, match=rf"line 3, .*state: only a door can be {state}"):
        loaded(tmp_path, f'kind = "wall", state = "{state}"')


def test_m3_a_map_is_written_as_it_was_read(tmp_path):
    pieces = 'kind = "bridge", absent = true', 'kind = "door", state = "open"', 'kind = "wall"'
    board = loaded(tmp_path, *pieces)
    assert (board.terrain[0].kind, board.terrain[0].absent) == (Kind.BRIDGE, True)
    (tmp_path / "map.toml").write_text(map_text(board))
    assert load_board(tmp_path / "map.toml") == board
    assert "state" not in as_data(board)["terrain"][2]
    assert "was_removed" not in map_data(board.with_pieces([2], absent=True))["terrain"][2]
