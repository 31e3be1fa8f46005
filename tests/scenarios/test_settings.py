"""A setting means what the same edit in the file means."""

import pytest

from game import api
from game.engine.errors import InvalidInputError
from game.formats.folders import SCENARIOS
from game.formats.overrides import parse_settings
from game.match.loading import open_scenario
from game.scenarios.loading import load_scenario
from tests.paths import TESTS
from tests.samples import SCENARIO, write_samples

SET_AND_LIKE = TESTS / "faults" / "set-and-like.toml"


@pytest.fixture
def raid(tmp_path):
    return write_samples(tmp_path)[1]


def opened(path, *words, ruleset=None):
    return open_scenario(str(path), parse_settings(words), ruleset)


def above_guards(text):
    return "[profiles.guards]", f"{text}\n[profiles.guards]"


def test_a_profiles_setting_reaches_those_that_are_like_it():
    scenario = opened(SET_AND_LIKE, "profiles.troopers.accuracy=9")
    assert ([unit.profile.accuracy for unit in scenario.state.units], scenario.notes) == (
        [9, 9],
        (),
    )


@pytest.mark.parametrize(
    ("word", "old", "new"),
    [
        ("profiles.troopers.accuracy=9", *above_guards("[profiles.troopers]\naccuracy = 9")),
        ("Profiles.Troopers.Resist=2", *above_guards("[profiles.troopers]\nresist = 2")),
        ("profiles.troopers.base=25mm", *above_guards("[profiles.troopers]\nbase = '25mm'")),
        ("profiles.troopers.models=3", *above_guards("[profiles.troopers]\nmodels = 3")),
        ("profiles.scouts.models=2", *above_guards("[profiles.scouts]\nmodels = 2")),
        (
            "profiles.troopers.weapon.shots=3",
            *above_guards("[profiles.troopers.weapon]\nshots = 3"),
        ),
        ("profiles.guards.weapon.shots=3", "weapon = {", "weapon = { shots = 3,"),
        ("profiles.guards.resist=2", "accuracy = 6", "accuracy = 6\nresist = 2"),
        ("profiles.guards.like=scouts", 'like = "troopers"', 'like = "scouts"'),
        ("units.watch.resist=3", "resist = 7", "resist = 3"),
        ("units.watch.stats.resist=3", "resist = 7", "resist = 3"),
        ("units.watch.weapon.shots=2", "resist = 7", "resist = 7, weapon.shots = 2"),
        ("units.second-wave.models=4", "models = 2", "models = 4"),
        ("units.Second Wave.arrives=1", "arrives = 2", "arrives = 1"),
        ("units.raiders.name=Wolves", '"Raiders"', '"Wolves"'),
        ("units.raiders.profile=guards", '"scouts"', '"guards"'),
        ("units.raiders.at=[5, 35]", "[5, 30]", "[5, 35]"),
        ("units.raiders.pins=2", "pins = 1", "pins = 2"),
        ("rules.turns=5", "turns = 2", "turns = 5"),
        ("rules.reactions.duck.within=1ft", "within = 12", "within = '1ft'"),
        ("rules.reactions.duck.units=['Scouts']", '["guards"]', '["Scouts"]'),
        (
            "rules.reactions.firefight.within=9",
            *above_guards("[[rules.reactions]]\nname = 'firefight'\nwithin = 9"),
        ),
    ],
)
def test_a_setting_gives_the_battle_that_the_same_edit_gives(raid, word, old, new):
    by_setting = opened(raid, word).state
    assert SCENARIO.count(old) == 1
    raid.write_text(SCENARIO.replace(old, new))
    assert by_setting == load_scenario(raid).state


def test_so_does_one_of_a_ships_weapon(tmp_path):
    (path := tmp_path / "duel.toml").write_bytes((SCENARIOS / "picket-duel.toml").read_bytes())
    by_setting = opened(path, "rules.weapons.railgun.range=9").state
    path.write_text(path.read_text() + "\n[[rules.weapons]]\nname = 'railgun'\nrange = 9")
    assert by_setting == load_scenario(path).state


def test_under_another_game_a_units_setting_is_for_its_side_alone():
    plain = opened(SET_AND_LIKE, ruleset="warstrike").state.units
    changed = opened(SET_AND_LIKE, f"units.{plain[0].id}.nerve=1", ruleset="warstrike").state.units
    assert (changed[0].profile.nerve, changed[1:]) == (1, plain[1:])


@pytest.mark.parametrize(
    ("word", "note"),
    [
        ("profiles.captain.accuracy=9", "touches no unit in this battle: none has that profile"),
        ("profiles.guards.resist=9", "touches no unit in this battle: each .* of its own"),
        ("profiles.guards.models=3", "touches no unit in this battle: each .* of its own"),
        ("rules.turns=1", "Second Wave never arrives"),
    ],
)
def test_a_setting_that_touches_no_unit_says_so(raid, word, note):
    with pytest.warns(UserWarning, match=note):
        api.load(raid, settings=parse_settings([word]))


@pytest.mark.parametrize(
    "word", ["profiles.guards.accuracy=6", "profiles.troopers.command=9", "rules.advance=5"]
)
def test_one_that_touches_some_unit_has_no_note_even_if_it_changes_nothing(raid, word):
    assert opened(raid, word).notes == ()


def test_a_weapon_that_no_ship_carries_is_noted_in_a_scenario_and_in_a_save(tmp_path):
    api.load("picket-duel").save(save := tmp_path / "duel.json")
    for source in ("picket-duel", save):
        assert opened(source, "rules.weapons.beam.range=9").notes == ()
        (note,) = opened(source, "rules.weapons.torpedo.range=9").notes
        assert note.startswith("rules.weapons.torpedo.range touches no unit")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("units.raiders.pins=-1", "--set, units.raiders.pins: must be"),
        ("units.watch.resist=tough", "--set, units.watch.resist: must be a whole number"),
        ("profiles.troopers.icon=rifel", "--set, profiles.troopers.icon: .*did you mean 'rifle'"),
        ("rules.reactions.escape.test=luck", "--set, rules.reactions.escape.test: 'luck' is not"),
        ("units.raiders.name=a\x1b[2J", "control character"),
        ("units.second-wave.arrives=3", "is too late"),
    ],
)
def test_what_the_file_would_refuse_is_refused(raid, word, message):
    with pytest.raises(InvalidInputError, match=message):
        opened(raid, word)


def test_a_save_refuses_a_rule_that_its_scenario_would(raid, tmp_path):
    api.load(raid).save(save := tmp_path / "raid.json")
    with pytest.raises(InvalidInputError, match=r"--set.*could never be made"):
        opened(save, "rules.reactions.duck.over=20")
