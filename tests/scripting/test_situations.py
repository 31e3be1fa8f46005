import re
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from game.engine.answers import Faces
from game.engine.interventions import Concede, SetToken
from game.engine.questions import Roll
from game.engine.sides import BySide, Side
from game.games import rulesets
from game.match import saves
from game.match.match import Match
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import load_scenario
from game.scripting.situations.reading import SITUATIONS
from tests.paths import TOP
from tests.samples import hotseat, paused_move

PAGE = (TOP / "docs" / "situations.md").read_text("utf-8")
AMBUSH = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
LAST = "expect Ash at = 20,20"
PAUSE = 'Birch: ambush after 4"'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(old="", new="", name="ambush.toml"):
    """The manual's example, with one change."""
    assert old in AMBUSH
    Path(name).write_text(AMBUSH.replace(old, new, 1), "utf-8")
    return name


@pytest.mark.parametrize("name", sorted(path.stem for path in SITUATIONS.glob("*.toml")))
def test_a_worked_example_passes(snapfire, name):
    ran = snapfire("test", name)
    assert ran.status == 0, ran.out + ran.err


def test_every_game_has_worked_examples(snapfire):
    files = [
        Path(each["file"]) for each in snapfire("test", "examples", "--json").json["situations"]
    ]
    assert all(any(path.stem.startswith(game) for path in files) for game in rulesets())


def test_the_manuals_example_passes_and_checks(snapfire):
    assert snapfire("test", written())[:2] == (
        0,
        "passed  ambush: An ambush halts a run\n1 passed, 0 failed\n",
    )
    assert "a situation for Antares" in snapfire("check", "ambush.toml").out


def test_a_failure_shows_expected_against_actual_with_the_log_as_in_the_manual(snapfire):
    ran = snapfire("test", written("pins = 1", "pins = 2"))
    assert ran.status == 1
    assert ran.out.startswith(re.search(r"```\n(FAILED.*?) +\.\.\.", PAGE, re.DOTALL)[1])
    assert "    Birch reacted: Ambush (AN18)\n" in ran.out


@pytest.mark.parametrize(
    ("line", "opposite", "actual"),
    [
        ("Birch order = ambush", "Birch order != ambush", "Birch order = ambush"),
        ("Ash models < 2", "Ash models > 1", "Ash models = 1"),
        ("Ash model 1 at = 10,20", "Ash model 1 at = 10.2,20", "at = 10,20"),
        ("Red bag = 0", "Red bag = 1", "Red bag = 0"),
        ("winner = none", "winner = red", "winner = none"),
        ("Ash sees Birch", "Ash does not see Birch", "they see each other"),
        ('Blue is asked to react "the run"', "Blue is asked to move", "Blue is asked: React"),
        ("only Birch may react", "nobody may react", "Birch may react"),
        ("Birch may react", "Birch may not react", "Birch may react"),
        ("Birch may only ambush", "Birch may only go down", "Birch may: ambush"),
        ('Birch may ambush from 0" to 10"', 'Birch may ambush from 1" to 10"', 'from 0.00"'),
        ("Birch may not firefight", "Birch may not firefigt", "did you mean 'firefight'"),
        ('Birch may not ambush after 11"', 'Birch may not ambush after 9"', "rules allow it"),
        ("log order: Run", "no log order: Run", "the log has: Ash got the order"),
        ("no event reacted", "event reacted with unit = Birch", "0 such events"),
        ("1 event turn_began with turn = 1", "2 events turn_began", "1 such event"),
        ("turn = 1", "1 die", "Blue is asked"),
    ],
)
def test_each_expectation_can_hold_and_can_fail(snapfire, line, opposite, actual):
    name = written(PAUSE, f"expect {opposite}\nexpect {line}\n{PAUSE}")
    [failure] = snapfire("test", name, "--json").json["situations"][0]["failures"]
    assert (failure["line"], failure["expected"]) == (8, opposite)
    assert actual in failure["actual"]


@pytest.mark.parametrize(
    ("old", "new", "actual"),
    [
        (LAST, f"{LAST}\nBirch: ambush after 9", "it is unused, as"),
        (LAST, f"{LAST}\nroll 1", "it is unused, as 'draw red' or 'draw blue' must come next"),
        (PAUSE, "roll 3", "it is unused, as Blue is asked: React"),
        (LAST, "Blue: concede\nroll 3", "it is unused, as the game is over"),
        ("roll 2 ", "roll 2 2 ", "it is refused"),
        ('10" east', '11" east', r"it is refused: .*\(G8\); 9 more lines not run"),
        ("Ash: run", "Ash: dance", "choose from .*'Ash: run'"),
    ],
)
def test_a_step_that_is_unused_or_refused_fails_and_ends_the_script(snapfire, old, new, actual):
    ran = snapfire("test", written(old, new), "--json")
    [failure] = ran.json["situations"][0]["failures"]
    assert ran.status == 1
    assert re.search(actual, failure["actual"])


def test_a_name_may_have_an_apostrophe_or_take_one(snapfire):
    text = AMBUSH.replace("Ash", "Abbot's Warden").replace("Warden pins", "Warden's pins")
    Path("abbot.toml").write_text(text)
    assert snapfire("test", "abbot.toml").status == 0


def test_set_changes_a_field(snapfire):
    name = written(LAST, "set Birch pins = 3\nexpect Birch pins = 3")
    assert snapfire("test", name).status == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Ash: run", "Ashh: run", "line 5: .*did you mean 'ash'"),
        ("Ash pins", "Ash pims", "line 14: .*did you mean 'pins'"),
        ("roll 2 ", "roll two ", "line 11: .*give each die's face"),
        (LAST, "expect victory", "line 15: .*no known expectation"),
        (LAST, "set Ash side = blue", "only the rules can change that"),
        ("script =", "scirpt =", "did you mean 'script'"),
        ('"troopers"', '"troppers"', "did you mean 'troopers'"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(snapfire, old, new, message):
    ran = snapfire("test", written(old, new))
    assert ran.status == 2
    assert re.match(rf"ambush\.toml.*{message}", ran.err)


def test_a_folder_gives_junit_with_names_as_text(snapfire):
    Path("suite/deep").mkdir(parents=True)
    Path("suite/map.toml").write_text("size = [20, 20]")
    written("An ambush halts a run", r"<b>Tom & Jerry\uffff", "suite/a.toml")
    written("pins = 1", "pins = 2", "suite/b.toml")
    written("Ash: run", "Elk: run", "suite/deep/c.toml")
    ran = snapfire("test", "suite", "--junit", "out.xml")
    assert (ran.status, ran.out.splitlines()[-1]) == (2, "1 passed, 1 failed, 1 could not be read")
    assert "map.toml: skipped" in ran.err
    [suite] = ElementTree.parse("out.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[0].get("name") == "<b>Tom & Jerry\ufffd"
    assert suite[1][0].get("message") == "line 14: expected: Ash pins = 2; actual: Ash pins = 1"
    assert "Birch reacted" in suite[1][0].text
    assert re.search(r"Roll to hit .* \[2( \d+)*\]", suite[1][0].text)


def test_junit_never_overwrites_a_situation(snapfire):
    assert snapfire("test", written(), "--junit", "ambush.toml").status == 2
    assert Path("ambush.toml").read_text() == AMBUSH


@pytest.mark.parametrize("ruleset", rulesets())
def test_any_stretch_of_a_played_game_exports_as_a_situation_that_passes(snapfire, ruleset):
    game, random = load_scenario(bundled_of_kind("battle")[ruleset][0]).begin(seed=2), Random(2)
    for _ in range(45):
        game.answer(game.question.any_answer(random))
    saves.save(Match(game, BySide("human", "human")), Path("game.json"))
    assert snapfire("export", "game.json", "-o", "all.toml").out.startswith("Wrote 45 decisions")
    snapfire("export", "game.json", "--from", 31, "--to", 38, "-o", "part.toml")
    Path("game.json").unlink()
    ran = snapfire("test", "all.toml", "part.toml", "--json").json
    whole, part = ("\n".join(each["log"]) for each in ran["situations"])
    assert ran["passed"] == 2
    assert part
    assert part in whole


@pytest.fixture
def ambushed():
    table = paused_move()
    table.react("ambush", "birch", at=0.65)
    table.game.answer(Faces((2, 2, 10)))
    table.game.answer(Faces((10, 2)))
    while isinstance(table.game.question, Roll):
        table.game.roll_once()
    table.game.intervene(SetToken("ash", "pins", 2))
    table.game.intervene(Concede(Side.RED))
    saves.save(hotseat(table), Path("game.json"))
    return "game.json"


def test_an_export_begins_inside_a_paused_move_and_notices_other_dice(snapfire, ambushed):
    point = snapfire("export", ambushed, "--json").json[-1]
    assert (point["answer"], point["paused_move"]) == ('Birch: ambush after 6.5"', True)
    text = snapfire("export", ambushed, "--from", point["decision"]).out
    assert {"set Ash pins = 2", "Red: concede", "expect Ash models = 2"} <= {*text.splitlines()}
    Path("same.toml").write_text(text)
    Path("other.toml").write_text(text.replace("roll 10 2", "roll 2 2"))
    assert snapfire("test", "same.toml").status == 0
    assert "actual:   Ash models = 3" in snapfire("test", "other.toml").out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--from", "99"], "--from 99: the decisions run from 1 to"),
        (["--to", "turn9"], "--to turn9: the turns played run from 1 to 1"),
        (["--from", "soon"], "write a decision's number"),
        (["--from", "3", "--to", "1"], "comes after"),
        (["-o", "game.json"], "already exists"),
    ],
)
def test_a_bad_export_is_explained(snapfire, ambushed, flags, message):
    ran = snapfire("export", ambushed, *flags)
    assert ran.status == 2
    assert message in ran.err
