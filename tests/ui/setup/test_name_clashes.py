import shutil

from game.formats.folders import BOARDS, own_folder
from game.ui.toolkit.controls import Sheet
from tests.ui.player import Player


def test_the_menu_and_the_editor_say_that_a_files_name_is_taken(monkeypatch):
    own_folder(BOARDS).mkdir(parents=True)
    shutil.copy(BOARDS / "kiln-town.toml", own_folder(BOARDS))
    shown = []
    monkeypatch.setattr(Sheet, "paragraph", lambda _, words, *__, **___: shown.append(words))
    player = Player()
    assert any("kiln-town.toml: its name is taken by a bundled map" in each for each in shown)
    player.press("e")
    assert player.app.sheet.named("its name is taken kiln-town")
