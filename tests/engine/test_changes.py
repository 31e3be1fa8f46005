import pytest

from game.engine.changes import Change
from game.engine.records import adapter, as_data, evolve
from tests.game_driver import box
from tests.games.antares.table import AntaresTable, squad

GONE = {"absent": True, "state": "shut", "was_removed": True}


@pytest.fixture
def state():
    terrain = [box("water", 20, 0, 24, 48), box("bridge", 19, 20, 25, 24)]
    return AntaresTable([squad("Red", 5, 5)], [squad("Blue", 40, 40)], terrain=terrain).state


def test_m3_a_save_records_only_the_pieces_that_changed_and_shares_the_rest(state):
    after = evolve(state, board=state.board.with_pieces([1], absent=True))
    data = as_data(Change.between(state, after))
    assert (data["state"], data["pieces"]) == ({}, {"1": GONE})
    replayed = adapter(Change).validate_python(data).apply(state)
    assert replayed == after
    assert replayed.board.terrain[0] is state.board.terrain[0]


@pytest.mark.parametrize("pieces", [{2: GONE}, {-1: GONE}, {0: GONE | {"points": []}}])
def test_a_change_that_makes_no_piece_is_refused(state, pieces):
    with pytest.raises(ValueError, match=r"no piece 3|validation error"):
        adapter(Change).validate_python({"pieces": pieces}).apply(state)
