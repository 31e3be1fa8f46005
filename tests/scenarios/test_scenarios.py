"""Map and scenario files, as people write them and as they break them."""

from random import Random

import pytest

from game.editor.draft import Draft
from game.engine.errors import InvalidInputError
from game.formats.overrides import parse_settings
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from tests.formats.mangling import mangled_text
from tests.samples import MAP, SCENARIO, write_samples


@pytest.fixture
def raid(tmp_path):
    return write_samples(tmp_path)[1]


def test_a_scenario_is_read_as_written(raid):
    state = load_scenario(raid).state
    raiders, wave, watch = state.units
    assert (state.board.name, state.rules.turns, state.mission.first) == ("Alley", 2, "red")
    assert (raiders.pins, raiders.centre, len(raiders.models)) == (1, pytest.approx((5, 30)), 4)
    assert (wave.id, wave.on_table, wave.arrives, wave.strength) == ("second-wave", False, 2, 2)
    guards = watch.profile
    assert (watch.order, guards.accuracy, guards.resist, guards.command) == ("ambush", 6, 7, 8)
    assert (guards.weapon.ranges, guards.weapon.strike) == ((10, 20, 30), 1)
    assert state.mission.forces.red.goals[0].unit == "watch"


def test_the_smallest_map_needs_no_name_or_height(tmp_path):
    text = 'format = 1\nsize = [9, 9]\n[[terrain]]\nkind = "wall"\npoints = [[1, 1], [2, 2]]'
    board = load_board(write_samples(tmp_path, text)[0])
    assert (board.name, board.terrain[0].height) == ("alley", 1)


@pytest.mark.parametrize(
    "data",
    [
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.encode("utf-16"),
        MAP.replace('kind = "building"', 'Kind = " Building"').encode(),
        MAP.replace("[48, 48]", '["48 in", "121.92cm"]').encode(),
        MAP.replace("[8, 24]]", "[8, 24], [8, 18]]").encode(),
    ],
    ids=["windows", "utf-16", "capitals", "units", "closed outline"],
)
def test_a_map_reads_the_same_however_it_was_typed(data, tmp_path):
    path, _ = write_samples(tmp_path)
    plain = load_board(path)
    path.write_bytes(data)
    assert load_board(path) == plain


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "line 1, format: .*needs a newer Snapfire"),
        ("[48, 48]", "[48, 48", r"line 5: is not valid TOML: the \[ on line 3 is never closed"),
        ('"Alley"', "\u201cAlley\u201d", "line 2.*curly quotes"),
        pytest.param(MAP, "", "is empty", id="empty"),
        ("size = [48, 48]", "", "size: is missing"),
        ("[48, 48]", "[48, 0]", r"line 3, size\[2\]: must be greater than or equal to 1"),
        ('"wall"', '"wal"', r"line 12, terrain\[2\].kind: .*did you mean 'wall'"),
        ("height = 1", "hieght = 1", "line 7, .*did you mean 'height'"),
        ("height = 1", "height = true", "line 7, .*must be a number, not true"),
        ("height = 1", "height = nan", "line 7, .*height: must be"),
        ("[23, 18], [23, 24]", "[23, 24], [23, 18]", "line 9, .*the outline crosses itself"),
        ("[[25, 18], [40, 18]]", "[[25, 18]]", "line 13, .*two or more different points"),
    ],
)
def test_a_broken_map_names_the_file_the_place_and_the_cause(old, new, message, tmp_path):
    board, scenario = write_samples(tmp_path, MAP.replace(old, new))
    for load, path in ((load_board, board), (load_scenario, scenario)):
        with pytest.raises(InvalidInputError, match=rf"alley\.toml.*{message}"):
            load(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"antares"', '"antaris"', "line 3, ruleset: .*did you mean 'antares'"),
        ('"alley.toml"', '"lane.toml"', "line 4, map: .*does not exist"),
        ("[24, 26]", "[24, 60]", "line 6, .*is off the 48 by 48 table"),
        ("turns = 2", "turn = 2", "line 9, rules.turn: .*did you mean 'turns'"),
        ("turns = 2", "turns = true", "line 9, rules.turns: must be a number"),
        ('"move"', '"walk"', r"line 14, rules.reactions\[1\].trigger"),
        ('like = "troopers"', 'like = "troops"', "line 21, .*did you mean 'troopers'"),
        ("[10, 20, 30]", "[30, 20, 10]", "unit 'watch' has weapon ranges out of order"),
        ('unit = "Watch"', 'unit = "Wach"', "line 27, .*did you mean 'watch'"),
        ('"scouts"', '"scout"', r"line 29, red.units\[1\].profile: .*did you mean 'scouts'"),
        ("arrives = 2", "arrives = 3", r"line 30, red.units\[2\].arrives: .*lasts 2 turns"),
        ("pins = 1", "pins = 6", "unit 'raiders' has 6 pins"),
        ('"Second Wave"', '"Raiders"', "'raiders' is taken"),
        ("[24, 8.5]", "[24, 9.5]", "line 41, .*cannot stand on another"),
        ("[[40, 0], [48, 0], [48, 48], [40, 48]]", "[[40, 0]]", "line 35, blue.zone: an area"),
        ("[[40, 0], [48, 0], [48, 48], [40, 48]]", "[[50, 0], [60, 0], [60, 9]]", "off the table"),
        ("[48, 0], [48, 48], [40, 48]]", "[60, 0], [60, 9], [40, 9], [55, 5]]", "cut in pieces"),
        ("[[0, 0], [9, 0], [9, 9]]", "[[1e300, 0], [9, 0], [9, 9]]", "equal to 2000"),
        (', edge = "north"', "", "line 36, .*needs the key 'edge'"),
        ("at = [30, 30]", "at = [30, 90]", "line 27, .*off the 48 by 48 table"),
    ],
)
def test_a_broken_scenario_names_the_file_the_place_and_the_cause(old, new, message, tmp_path):
    _, path = write_samples(tmp_path, scenario=SCENARIO.replace(old, new))
    with pytest.raises(InvalidInputError, match=rf"raid\.toml.*{message}"):
        load_scenario(path)


def test_a_side_that_could_not_deploy_is_refused_before_any_game(tmp_path):
    text = SCENARIO.replace('edge = "west"', 'edge = "west"\nzone = [[0, 0], [1, 0], [1, 1]]')
    with pytest.raises(InvalidInputError, match="has no room for Second Wave"):
        load_scenario(write_samples(tmp_path, scenario=text)[1])


def test_a_zone_that_overhangs_the_table_is_cut_to_it(tmp_path):
    text = SCENARIO.replace("[48, 48], [40, 48]]", "[48, 1000], [40, 1000]]")
    scenario = load_scenario(write_samples(tmp_path, scenario=text)[1])
    assert set(scenario.state.mission.forces.blue.zone) == {(40, 0), (48, 0), (48, 48), (40, 48)}


@pytest.mark.parametrize("broken", ["board", "scenario"])
def test_a_mangled_file_begins_a_game_or_is_refused_by_name(broken, tmp_path):
    random, refusals = Random(1), []
    for _ in range(120):
        text = mangled_text(MAP if broken == "board" else SCENARIO, random)
        try:
            load_scenario(write_samples(tmp_path, **{broken: text})[1]).begin(seed=1)
        except InvalidInputError as error:
            refusals.append(str(error))
    assert len(refusals) > 60
    assert all(each.startswith(str(tmp_path)) for each in refusals)


def test_settings_change_rules_profiles_and_units_and_a_units_own_wins(raid):
    words = [
        "rules.no_reactions=red",
        "rules.reactions.firefight.within=12",
        "units.second-wave.accuracy=9",
        "profiles.troopers.accuracy=2",
        "profiles.troopers.weapon.ranges=[1, 2, 3]",
        "units.raiders.models=2",
    ]
    state = load_scenario(raid, parse_settings(words)).state
    raiders, wave, _ = state.units
    assert (state.rules.no_reactions, state.rules.reaction("firefight").within) == ("red", 12)
    assert (wave.profile.accuracy, wave.profile.weapon.ranges) == (9, (1, 2, 3))
    assert (len(raiders.models), raiders.profile.accuracy) == (2, 2)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("rules.turns", "write KEY=VALUE"),
        ("turns=4", "did you mean 'rules.turns'"),
        ("rules.turns=many", "must be a whole number"),
        ("rules.turns=0", "greater than or equal to 1"),
        ("rules.turns=" + "9" * 5000, "must be a whole number"),
        ("units.raider.models=2", "did you mean 'units.raiders.models'"),
    ],
    ids=range(6),
)
def test_a_bad_setting_says_what_to_write(raid, word, message):
    with pytest.raises(InvalidInputError, match=f"--set.*{message}"):
        load_scenario(raid, parse_settings([word]))


def test_a_profile_with_an_empty_name_is_named_as_one_with_none(raid):
    def named(line):
        raid.write_text(SCENARIO.replace("[profiles.guards]", f"[profiles.guards]\n{line}"))
        return load_scenario(raid).state.unit("watch").profile.name

    assert named('name = " "') == named("") == "Line troopers"


def test_a_scenario_named_after_its_bundled_map_opens_in_the_game_and_the_editor(tmp_path):
    path = tmp_path / "Crossroads.toml"
    path.write_text(
        'ruleset = "antares"\nmap = "Crossroads"\n'
        'red = { edge = "west", units = [{ profile = "scouts" }] }\n'
        'blue = { edge = "east", units = [{ profile = "scouts" }] }\n'
    )
    assert load_scenario(path).state.board.size == (44, 30)
    assert Draft.open(path).data["map"]["size"] == [44, 30]
