"""What a click on the table picks."""

from types import SimpleNamespace

import pytest

from game.editor.items import TERRAIN, piece_item
from game.editor.picking import Pointer, item_at
from tests.editor.test_review import piece


@pytest.mark.parametrize("kind", ["door", "window", "barricade"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_smaller_of_two_lines_that_lie_on_one_another_is_picked(kind, order):
    pieces = [piece("wall", (2, 2), (32, 12), (32, 20)), piece(kind, (8, 4), (11, 5))][::order]
    items = [piece_item(each, (*TERRAIN, index)) for index, each in enumerate(pieces)]
    session = SimpleNamespace(items={each.where: each for each in items}, selection=())
    clicks = (9.5, 4.5), (9.1, 4.5), (10, 4.55), (14, 6)
    picked = [item_at(session, Pointer(at, zoom=20)).entry["kind"] for at in clicks]
    assert picked == [kind, kind, kind, "wall"]
