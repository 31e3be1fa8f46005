import re

import pytest

from game.cli.file_checks import check_file
from game.engine.answers import Pick, React
from game.engine.errors import InvalidInputError
from game.games import rulesets
from game.training.tutorial_progress import TutorialProgress
from game.training.tutorials import load_tutorial
from tests.paths import TOP

PAGE = (TOP / "docs" / "tutorials.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def written(tmp_path):
    def write(old="", new=""):
        assert old in EXAMPLE
        (path := tmp_path / "first.toml").write_text(EXAMPLE.replace(old, new, 1))
        return path

    return write


@pytest.mark.parametrize("subject", [*rulesets(), "fog"])
def test_a_bundled_tutorial_checks_and_the_manual_lists_it(subject):
    assert check_file(f"{subject}-tutorial").description.startswith("a tutorial of ")
    assert f"`{subject}-tutorial`" in PAGE


def test_a_step_may_ask_for_a_task_and_expect_what_it_does(written):
    task = 'tasks = [{ name = "Signal", at = [15, 7], do = \'say "Sent."\' }]\n'
    step = """
[[steps]]
title = "Call it in"
text = "Ash stands by the radio."
do = "Choose Signal."
answer = "Ash: do Signal"
then = '''
expect Signal is done by Red
expect message "Sent."
'''
"""
    start = EXAMPLE[: EXAMPLE.index("[[steps]]")].replace(', order = "ambush"', "")
    text = task + start.replace("at = [10, 20]", 'at = [10, 20], order = "fire"') + step
    progress = TutorialProgress(load_tutorial(written(EXAMPLE, text)))
    assert progress.objection(Pick("run", "ash"))
    progress.advance(Pick("task", "ash", task="Signal"))
    assert progress.game.state.progress.done_by("Signal") == "red"


def test_the_manuals_example_checks(written):
    assert check_file(str(written())).description == "a tutorial of 3 steps"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("leeway =", "leway =", r"steps\[2\].leway: .*did you mean 'leeway'"),
        ('["Kite"]', '["Kit"]', r"steps\[1\].show: .*did you mean 'kite'"),
        ('"AN18"', '"AN99"', r"steps\[2\].rules: there is no rule 'AN99'"),
        ("Ash: ambush after", "Ash: firefight after", r"steps\[2\].answer: .*is not offered"),
        ("roll 2\n", "roll 2 2\n", r"steps\[2\].then: roll 2 2: "),
        ("status = destroyed", "status = left", r"steps\[2\].then: .*Kite status = destroyed"),
        ("Kite: run", "set Kite pins = 1", "only answers, dice and expectations"),
        ("do = ", "wrong = ", "'do' and 'answer' go together"),
        ("show = ", 'do = "Run."\nanswer = "Kite: run"\nshow = ', "of Red's; use 'then'"),
        ('kind = "tutorial"', "", 'steps: belong in a tutorial; add kind = "tutorial"'),
        (EXAMPLE[EXAMPLE.index("[[steps]]") :], "", r"needs its \[\[steps\]\]"),
    ],
)
def test_a_faulty_tutorial_names_the_step_and_the_cause(written, old, new, message):
    with pytest.raises(InvalidInputError, match=rf"first\.toml.*{message}"):
        check_file(str(written(old, new)))


@pytest.mark.parametrize(("expectation", "played"), [("", 0.6), ("expect Kite at = 15,20\n", 0.5)])
def test_a_near_answer_stands_unless_the_script_needs_the_exact_one(written, expectation, played):
    progress = TutorialProgress(load_tutorial(written("roll 2\n", f"{expectation}roll 2\n")))
    progress.advance()
    near, far = (React("ambush", "ash", at) for at in (0.6, 0.8))
    assert (progress.objection(near), progress.objection(far)[:12]) == ("", 'That is 3.0"')
    progress.advance(near)
    assert [e.answer.at for e in progress.game.history if isinstance(e.answer, React)] == [played]
