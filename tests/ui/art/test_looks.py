"""How a profile is drawn."""

import pytest

from game.scenarios.loading import load_scenario
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from tests.lab.errand import write_errand


@pytest.mark.parametrize(
    ("keys", "icon"),
    [("weapons = []", "unarmed"), ('weapons = []\nicon = "medic"', "medic"), ("", "rifle")],
)
def test_a_model_with_no_weapon_is_not_drawn_with_a_rifle(tmp_path, keys, icon):
    unit = load_scenario(write_errand(tmp_path, "weapons = []", keys)).state.units[0]
    assert Look.of(Livery(unit.side), unit.profiles[0]).icon == icon
