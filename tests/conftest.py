import gc
import os
import secrets
from random import Random

import pytest

from game.match.autosave import BackgroundAutosave

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
gc.set_threshold(50_000)  # At the usual 700, much of the run goes on searching the caches.


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own saves, or leaves an autosave for the next test."""
    folder, autosaves = tmp_path / "saves", []

    def tracked(*given):
        autosaves.append(BackgroundAutosave(*given))
        return autosaves[-1]

    monkeypatch.setenv("SNAPFIRE_SAVES", str(folder))
    monkeypatch.setattr("game.match.runner.BackgroundAutosave", tracked)
    yield folder
    for each in autosaves:
        each.is_due = False
        each.poll(wait=True)


@pytest.fixture(autouse=True)
def seeded_window(monkeypatch):
    """The seeds that the window picks for itself are the same in every run."""
    monkeypatch.setattr(secrets, "randbelow", Random(1).randrange)
