"""What the commands say of a file that is not what they expect."""

import pytest

from game.editor.draft import Draft
from game.editor.preview import build_preview
from game.editor.review import review
from tests.paths import TESTS

FOREIGN = TESTS / "importers/foreign"
SHIPS = """
ruleset = "delta-vector"
map = { size = [48, 36], mat = "MAT" }
profiles.skiff = { cost = 10, cq = 6, thrust = 4 }
red = { edge = "west", units = [{ profile = "skiff" }] }
blue = { edge = "east", units = [{ profile = "skiff" }] }
"""


@pytest.mark.parametrize("command", ["play", "sim", "replay", "check"])
@pytest.mark.parametrize("name", ["cellar.uvtt", "farm.tmx", "yard.tmj"])
def test_another_program_s_map_is_pointed_to_the_importer(snapfire, command, name):
    ran = snapfire(command, FOREIGN / name)
    assert ran.status == 2
    assert "'snapfire import' reads it" in ran.out + ran.err


@pytest.mark.parametrize("mat", ["grass", "space"])
def test_ships_on_grass_are_remarked_on_but_not_refused(snapfire, tmp_path, mat):
    (file := tmp_path / "ships.toml").write_text(SHIPS.replace("MAT", mat))
    doubt = "Delta Vector is fought in space, but the mat is grass"
    ran, found = snapfire("check", file), review(build_preview(Draft.open(file).data, file))
    assert (ran.status, doubt in ran.out) == (0, mat == "grass")
    assert [(each.text, each.is_error) for each in found] == [(doubt, False)] * (mat == "grass")
