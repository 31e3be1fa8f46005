"""A quick battle between the forces of any bundled battle, in place of the smallest."""

from unittest.mock import patch

from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.scenarios import quick_battle
from game.scenarios.loading import load_scenario


def skirmish_with_force_of(name, board):
    lender, data = load_scenario(name), Document.read(SCENARIOS / f"{name}.toml").data
    with patch.object(quick_battle, "_smallest_battle", return_value=(lender, data)):
        return quick_battle.skirmish(board, lender.ruleset)
