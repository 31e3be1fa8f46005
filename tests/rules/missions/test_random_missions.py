"""A seeded sample of what `soak --missions` runs at length."""

import pytest

from tests.random_missions import soak_mission


@pytest.mark.parametrize("number", range(16))
def test_random_events_play_to_an_end_with_a_save_in_the_middle_of_each(number):
    assert soak_mission(number).state.result
