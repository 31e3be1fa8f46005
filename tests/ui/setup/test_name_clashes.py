import shutil

from game.formats.folders import BOARDS, own_folder
from game.ui.toolkit.controls import Gui
from tests.ui.window_driver import WindowDriver


def test_the_menu_and_the_editor_say_that_a_files_name_is_taken(monkeypatch):
    own_folder(BOARDS).mkdir(parents=True)
    shutil.copy(BOARDS / "kiln-town.toml", own_folder(BOARDS))
    shown = []
    monkeypatch.setattr(Gui, "paragraph", lambda _, words, *__, **___: shown.append(words))
    player = WindowDriver()
    assert any("kiln-town.toml: its name is taken by a bundled map" in each for each in shown)
    player.press("e")
    assert player.app.gui.named("its name is taken kiln-town")
