"""Fixtures for the importers' tests."""

import pytest

from game.importers.conversion import import_map
from game.scenarios.boards import load_board


@pytest.fixture
def import_text(tmp_path):
    """Import some text at an inch a square, and read the map back as a user's file."""

    def import_text(text, name="in.uvtt", **kinds):
        (tmp_path / name).write_text(text, "utf-8")
        report = import_map(tmp_path / name, tmp_path / "out" / "map.toml", 1, kinds, force=True)
        return load_board(tmp_path / "out" / "map.toml"), report

    return import_text
