import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own saves."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("SNAPFIRE_SAVES", str(folder))
    return folder
