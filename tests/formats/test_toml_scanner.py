"""The scanner finds every key and entry that the parser does, on the right line."""

import tomllib

import pytest

from game.formats.documents import Document
from game.formats.folders import BOARDS, DOCTRINES, SCENARIOS
from game.formats.toml_scanner import line_numbers, scan

AWKWARD = """\
about = '''
[not.a.table] # nor a comment
'''
"a.b" . c = { d.e = 1, d.f = [
    "]",  # [
    1979-05-27 07:32:00,
] }
[[units]]
[other]
[[units]]
[units.stats]
base = '32"'\
"""


def paths_in(data, where=()):
    steps = data.items() if isinstance(data, dict) else enumerate(data)
    for step, value in steps:
        yield (*where, step)
        if isinstance(value, dict | list):
            yield from paths_in(value, (*where, step))


def test_lines_are_found_past_strings_comments_and_dotted_keys():
    lines = line_numbers(AWKWARD)
    assert set(lines) == set(paths_in(tomllib.loads(AWKWARD)))
    assert [lines["a.b", "c", "d", "f", index] for index in (0, 1)] == [5, 6]
    assert [lines["units", 0], lines["units", 1], lines["units", 1, "stats", "base"]] == [8, 10, 12]


@pytest.mark.parametrize("folder", [BOARDS, SCENARIOS, DOCTRINES], ids=lambda path: path.name)
def test_each_values_span_in_a_bundled_file_holds_that_value(folder):
    for path in folder.glob("*.toml"):
        data = tomllib.loads(text := path.read_text("utf-8"))
        nodes = dict(scan(text).descendants())
        assert set(nodes) == set(paths_in(data))
        for where, node in nodes.items():
            value = data
            for step in where:
                value = value[step]
            if node.is_value:
                assert tomllib.loads(f"it = {text[node.start : node.end]}")["it"] == value


def test_a_vast_file_is_not_scanned_for_its_lines():
    assert Document("a.toml", {}, "a = [1, 1]").lines
    assert Document("a.toml", {}, f"a = [{'1,' * 600_000}]").lines == {}


def test_keys_that_differ_only_in_spelling_do_not_confuse_it():
    text = "[[T.a]]\n[t]\na.b = 1\n[T.a.c]\n"
    assert tomllib.loads(text)
    assert line_numbers(text)["t", "a"] == 1
