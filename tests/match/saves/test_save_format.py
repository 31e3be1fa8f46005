"""A save that a release wrote opens in every later one."""

import json

import pytest

from game.match import saves
from tests.match.saves.freezing import (
    SHAPE,
    bundled_frames,
    frames_kept,
    kept_saves,
    shape,
    text_of,
)
from tests.random_games import play


def test_the_format_has_not_changed_since_its_number_was_given():
    assert shape() == set(SHAPE.read_text().splitlines()), (
        "Raise saves.FORMAT, add to saves.MIGRATIONS, and run: python -m tests.match.saves.freezing"
    )


def test_every_older_format_has_a_migration():
    assert sorted(saves.MIGRATIONS) == list(range(1, saves.FORMAT))


def test_a_save_is_kept_for_every_kind_of_frame():
    assert frames_kept() >= bundled_frames(), "Run: python -m tests.match.saves.freezing"


@pytest.mark.parametrize("path", kept_saves(), ids=lambda path: path.name.removesuffix(".json.gz"))
def test_a_kept_save_opens_whole_and_plays_out(path):
    text = text_of(path)
    game, written = saves.loads(text).game, json.loads(text)
    assert [unit.name for unit in game.state.units] == [
        unit["name"] for unit in written["state"]["units"]
    ]
    logged = [[event["text"] for event in entry["events"]] for entry in written["history"]]
    kept = [[event.text for event in entry.events] for entry in game.history]
    assert (kept[: len(logged)], game.dice.rolled) == (logged, written["dice"]["rolled"])
    assert not any(entry.answer for entry in game.history[len(logged) :])
    assert play(game, seed=1, veteran=0, shown=0).state.result
