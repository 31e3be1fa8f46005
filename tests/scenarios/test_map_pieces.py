"""The keys of a map's pieces that events change (M3), and those that choose its art."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.records import as_data
from game.formats.folders import SCENARIOS
from game.formats.library import bundled
from game.geometry.board import LOOKS, DoorState, Kind
from game.geometry.looks import PieceLook, TerrainSet
from game.scenarios.boards import load_board
from game.scenarios.maps import map_data, map_text
from tests.paths import TESTS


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


def test_a_look_must_suit_its_kind(tmp_path):
    assert loaded(tmp_path, 'kind = "water", look = "Ice"').terrain[0].look is PieceLook.ICE
    with pytest.raises(InvalidInputError, match=r"line 3, .*look: palms is no look .* clear, ice"):
        loaded(tmp_path, 'kind = "water", look = "palms"')


@pytest.mark.parametrize(
    ("keys", "drawn_as", "mat"),
    [
        ("", "colony", "grass"),
        ('mat = "snow"', "arctic", "snow"),
        ('terrain_set = "orbit"', "orbit", "space"),
        ('terrain_set = "desert"\nmat = "grass"', "desert", "grass"),
    ],
)
def test_a_set_and_a_mat_each_stand_in_for_the_other_and_are_kept(tmp_path, keys, drawn_as, mat):
    (path := tmp_path / "map.toml").write_text(f"size = [9, 9]\n{keys}")
    board = load_board(path)
    assert (board.drawn_as, board.mat) == (drawn_as, mat)
    path.write_text(map_text(board))
    assert load_board(path) == board


def test_every_bundled_table_names_its_set():
    assert [each for each in bundled(SCENARIOS) if not load_board(each).terrain_set] == []


def test_the_manual_lists_every_set_and_look():
    manual = (TESTS.parent / "docs" / "files.md").read_text(encoding="utf-8")
    rows = [f"| `{each}` | `{each.mat}` |" for each in TerrainSet]
    rows += [f"| `{kind}` | `{'`, `'.join(looks)}` |" for kind, looks in LOOKS.items() if looks]
    assert [each for each in rows if each not in manual] == []
