"""The example saves are found wherever Snapfire is run from and wherever it saves."""

import pytest

from game.engine.errors import InvalidInputError
from game.formats.folders import EXAMPLE_SAVES
from game.match import save_folder, saves
from game.match.autosave import Autosave
from game.match.loading import locate

AMBUSH = EXAMPLE_SAVES / "ambush.json"


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    (folder := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("name", ["saves/examples/ambush.json", "examples/ambush"])
def test_an_example_is_found_by_its_path_in_a_checkout(name):
    assert locate(name) == AMBUSH


def test_a_file_of_the_users_at_that_path_comes_first(tmp_path):
    (own := tmp_path / "elsewhere/saves/examples/ambush.json").parent.mkdir(parents=True)
    own.write_bytes(AMBUSH.read_bytes())
    assert locate("saves/examples/ambush.json").resolve() == own


def test_a_missing_file_is_not_taken_for_an_example_of_the_same_name():
    with pytest.raises(InvalidInputError, match="does not exist"):
        locate("other/ambush.json")


def test_an_example_is_listed_after_the_users_saves_and_is_never_autosaved_over():
    before, match = AMBUSH.read_bytes(), saves.load(AMBUSH)
    Autosave(match).write(match)
    (autosave,) = save_folder.own_games()
    assert save_folder.saved_games() == [autosave, AMBUSH]
    assert AMBUSH.read_bytes() == before
