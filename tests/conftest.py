import gc
import os
import secrets
from random import Random

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
gc.set_threshold(50_000)  # At the usual 700, much of the run goes on searching the caches.


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own saves."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("SNAPFIRE_SAVES", str(folder))
    return folder


@pytest.fixture(autouse=True)
def seeded_window(monkeypatch):
    """The seeds that the window picks for itself are the same in every run."""
    monkeypatch.setattr(secrets, "randbelow", Random(1).randrange)
