"""A long session plays on many maps, and keeps the geometry of only the last few."""

import gc
import weakref

import pytest

from game import api
from game.geometry.board import Board
from game.geometry.table import table_for


def table_after_play(name):
    """On a map of a size that no other test has, so that nothing else holds its table."""
    width, height = api.load(name).view.size
    game = api.load(name, settings={"map.size": [width + 0.125, height], "rules.fog": True})
    for _ in range(8):
        game.answer(game.suggest())
    return weakref.ref(game._game.state.table.unmarked)


@pytest.mark.parametrize("name", ["ice-road", "turbine-hall", "last-bridge", "quarantine-line"])
def test_no_cache_keeps_the_table_of_a_map_that_has_been_put_away(name):
    table = table_after_play(name)
    for width in range(20, 25):
        table_for(Board(name, (width + len(name) / 100, 20)))
    gc.collect()
    assert table() is None
