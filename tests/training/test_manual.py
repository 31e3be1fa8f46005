import re
from pathlib import Path
from random import Random

import pytest

import game
from game.engine.questions import Choice, Window
from game.games import rulesets
from game.training import manual
from game.training.manual import BlockKind
from tests.bundled import bundled_scenarios


def is_stated(number):
    place = manual.locate(number)
    return bool(place and manual.block_at(place).rule == number and manual.rule_text(number))


def test_every_rule_that_the_source_cites_is_found():
    prefixes = {b.rule.rstrip("0123456789") for page in manual.pages().values() for b in page} - {
        ""
    }
    # Not a colour, the start of an SVG path, or WarStrike's authors.
    number = re.compile(rf"(?<!#)(?<! d=.)\b(?:{'|'.join(prefixes)})\d+\b(?! Project)")
    sources = Path(game.__file__).parent.rglob("*.py")
    cited = {each for path in sources for each in number.findall(path.read_text("utf-8"))}
    assert len(cited) > 80
    function_keys = {"F11", "F12"}
    assert [each for each in cited - function_keys if not is_stated(each)] == []


@pytest.mark.parametrize("name", rulesets())
def test_every_rule_that_events_and_questions_cite_is_found(name):
    battles = [each for each in bundled_scenarios() if each.kind == "battle"]
    played, random = next(s for s in battles if s.ruleset.name == name).begin(seed=1), Random(1)
    cited = set()
    while (question := played.question) and len(played.history) < 150:
        cited.add(question.rule)
        if isinstance(question, Choice):
            cited |= {option.rule for option in question.options}
        elif isinstance(question, Window):
            cited |= {each.rule for each in (*question.openings, *question.barred())}
        played.answer(question.any_answer(random))
    cited |= {event.rule for event in played.events()}
    numbers = {number for each in cited - {""} for number in each.split(", ")}
    assert len(numbers) > 4
    assert [each for each in numbers if not is_stated(each)] == []
    assert manual.locate(name) == (name, 0)


def test_a_rules_short_text_is_plain_whole_sentences():
    text = manual.rule_text("AN12, AN13")
    assert text.startswith("Firefight. A unit shot at")
    assert text.endswith(".")
    assert not set(text) & set("[*`")
    assert manual.rule_text("AN999") == manual.rule_text("") == manual.rule_text("antares") == ""


def test_a_search_needs_every_word_and_puts_the_rule_and_then_the_game_first():
    assert manual.search("an9")[0] == manual.locate("AN9")
    assert manual.search("cover", first="warstrike")[0].page == "warstrike"
    texts = [manual.block_at(place).text.lower() for place in manual.search("STEAL fatigue")]
    assert texts
    assert all("steal" in text and "fatigue" in text for text in texts)
    assert manual.block_at(manual.search("ambush", first="antares")[0]).text == "Ambush and Down"
    assert manual.search("  ") == manual.search("(.*") == []


def test_tables_emphasis_and_links_are_read():
    blocks = manual.pages()["antares"]
    spans = [span for block in blocks for cell in block.cells for span in cell]
    assert {BlockKind.HEADING, BlockKind.ITEM, BlockKind.TABLE_HEAD, BlockKind.TABLE_ROW} <= {
        b.kind for b in blocks
    }
    assert any(span.italic and span.text == "Firefight." for span in spans)
    assert {"G11", "common", "common#options"} <= {span.link for span in spans}
    assert manual.block_at(manual.locate("common#options")).text == "Options"
