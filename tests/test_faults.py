"""Each script in tests/faults shows a ruling that was once wrong."""

from pathlib import Path

import pytest

from game.scripting.situations import results
from game.scripting.situations.reading import is_situation
from game.scripting.situations.running import run_file

SCRIPTS = [
    path for path in sorted(Path(__file__).with_name("faults").glob("*.toml")) if is_situation(path)
]


def test_all_the_scripts_are_found():
    assert len(SCRIPTS) == 13


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_the_referee_gives_the_right_ruling(path):
    verdict = run_file(path)
    assert verdict.status == "passed", verdict.error or results.details(verdict)
