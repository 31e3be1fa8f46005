"""A short run of `python -m tests.benchmarks clicks`."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.benchmarks.clicks import confine, run
from tests.ui.navigation import STARTS

REACHED = {
    *("SetupScreen", "ForceEditor", "Lab", "ReplayScreen", "DebriefDialog", "BattleResult"),
    *("SavedGames", "DrillScreen", "TutorialScreen", "Editor", "PlaytestScreen", "ManualScreen"),
    *("ArmyList", "ArmyBuilder"),
}


def test_random_clicks_on_every_screen_break_nothing_and_there_is_a_way_home(tmp_path):
    folder, starts = str(tmp_path), [*dict.fromkeys(STARTS)]
    # In a process of its own, because one that is confined stays so.
    with ProcessPoolExecutor(1, get_context("spawn"), confine, (folder,)) as pool:
        visits, _, fault = pool.submit(run, 1, folder, starts, 8).result()
    assert not fault, fault
    assert visits.keys() >= REACHED
    assert any(name.startswith("BattleScreen") for name in visits)
