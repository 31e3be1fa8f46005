"""A refusal carries each problem as data, and one mistake gives one problem."""

import pickle

import pytest

from game.formats.problems import ProblemKind, ProblemsError
from game.scenarios.loading import load_scenario
from tests.samples import MAP, SCENARIO, write_samples


def refusal(folder, board=MAP, scenario=SCENARIO):
    with pytest.raises(ProblemsError) as caught:
        load_scenario(write_samples(folder, board, scenario)[1])
    return caught.value


@pytest.mark.parametrize(
    ("old", "new", "where", "kind", "name", "line"),
    [
        ("turns =", "turn =", ("rules", "turn"), ProblemKind.UNKNOWN_KEY, "turns", 9),
        ('ruleset = "antares"', "", ("ruleset",), ProblemKind.MISSING_KEY, "", 0),
        ("ruleset =", "rulset =", ("rulset",), ProblemKind.UNKNOWN_KEY, "ruleset", 3),
        ('unit = "Watch"', 'unit = "X"', ("red", "goals", 0), ProblemKind.UNKNOWN_NAME, "x", 27),
        ("pins = 1", "pins = 6", ("red", "units", 0), ProblemKind.INVALID, "", 29),
        ('["guards"]', '["x"]', ("rules", "reactions", 0), ProblemKind.UNKNOWN_NAME, "x", 11),
        ("turns = 2", "turns = two", (), ProblemKind.INVALID, "", 9),
    ],
)
def test_a_problem_has_its_kind_key_path_file_and_line(old, new, where, kind, name, line, tmp_path):
    (problem,) = refusal(tmp_path, scenario=SCENARIO.replace(old, new)).problems
    assert (problem.where, problem.kind, problem.name, problem.line) == (where, kind, name, line)
    assert problem.file == str(tmp_path / "raid.toml")


def test_a_scenarios_problems_come_before_those_of_its_map(tmp_path):
    error = refusal(tmp_path, MAP.replace('"wall"', '"wal"'), SCENARIO.replace("turns =", "turn ="))
    files = [each.file for each in error.problems]
    assert files == [str(tmp_path / "raid.toml"), str(tmp_path / "alley.toml")]


def test_what_names_a_dropped_unit_is_not_reported(tmp_path):
    """A goal and a reaction both name it."""
    text = SCENARIO.replace('profile = "guards"', 'profile = "gaurds"')
    (problem,) = refusal(tmp_path, scenario=text.replace('["guards"]', '["watch"]')).problems
    assert problem.where == ("blue", "units", 0, "profile")


def test_a_refusal_can_be_sent_between_processes(tmp_path):
    error = refusal(tmp_path, MAP.replace('"wall"', '"wal"'))
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.problems, str(copy)) == (error.problems, str(error))
