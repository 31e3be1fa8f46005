"""What the Mission page says of a task."""

from game.reports.mission_summary import task_section
from game.scenarios.loading import load_scenario
from tests.lab.errand import write_errand


def test_m4_a_task_lists_what_it_changes_and_none_of_its_messages(tmp_path):
    do = """["open the gate", "bring on Relief at the well", "set rules.sight_range = 12",
        "say Through!", 'say "The key is 42" to blue']"""
    state = load_scenario(write_errand(tmp_path, '"open the gate"', do)).state
    (line,) = task_section(state).lines
    assert line.detail.endswith(
        "Then: open the gate, bring on Relief at the well, set sight range to 12"
    )
