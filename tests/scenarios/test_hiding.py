"""Hidden units, night and fog in files and settings, as users really type them."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.documents import Document
from game.match import saves
from game.match.loading import open_match
from game.scenarios.armies import army_from_data
from game.scenarios.hiding import at_first_look, hiding_warnings, sight_range_warning
from game.scenarios.loading import load_scenario, scenario_from
from game.scenarios.rosters import RosterBuilder
from tests.wood_ambush import PROFILES, ambush, ambush_data, begun, write_ambush

TYPED = """\
ruleset = "antares"
map = "crossroads"
{top}
[rules]
{rules}
[profiles.troopers]
{profile}
[red]
edge = "west"
{side}
[[red.units]]
name = "Gun"
profile = "troopers"
{unit}
[blue]
edge = "east"
units = [{{ profile = "troopers" }}]
"""
_LINES = {"top": 3, "rules": 5, "profile": 7, "side": 10, "unit": 14}


def typed(folder, **lines):
    path = folder / "typed.toml"
    path.write_text(TYPED.format(**dict.fromkeys(_LINES, "") | lines))
    return load_scenario(path).state


def test_the_keys_may_be_spelt_in_any_way_that_is_clear(tmp_path):
    rules = 'Sight Range = "50.8cm"\nFOG = True\nspotting-range = \'4"\''
    state = typed(tmp_path, rules=rules, unit='Hidden = "yes"')
    assert (state.rules.sight_range, state.rules.fog, state.rules.spotting_range) == (20, True, 4)
    assert state.unit("gun").hidden


@pytest.mark.parametrize(
    ("place", "line", "cause"),
    [
        ("top", "fog = true", "write fog = true under a scenario's [rules]"),
        ("top", "night = true", "such as sight_range = 12 under a scenario's [rules]"),
        ("top", "spotting_range = 4", "it belongs under a scenario's [rules]"),
        ("rules", "night = 12", "such as sight_range = 12"),
        ("rules", "fog of war = true", "write fog = true"),
        ("unit", "fog = true", "under a scenario's [rules]"),
        ("rules", "hidden = true", "in its own entry"),
        ("profile", "hidden = true", "in its own entry"),
        ("side", "hidden = true", "in its own entry"),
        ("unit", "stats = { hidden = true }", "in its own entry"),
        ("unit", "hiden = true", "did you mean 'hidden'?"),
        ("rules", "sight_rnage = 12", "did you mean 'sight_range'?"),
        ("unit", 'hidden = "in the wood"', "must be true or false"),
        ("rules", "fog = 12", "must be true or false"),
        ("rules", "sight_range = true", "must be a number, not true"),
        ("rules", "sight_range = -1", "must be greater than or equal to 0"),
        ("rules", 'sight_range = "12 paces"', "a length may be in"),
        ("rules", 'open_ground_spotting = "18in"', "it is in multiples"),
    ],
)
def test_a_slip_is_named_once_with_its_file_line_and_cause(tmp_path, place, line, cause):
    with pytest.raises(InvalidInputError) as refused:
        typed(tmp_path, **{place: line})
    (message,) = str(refused.value).splitlines()
    assert f"typed.toml, line {_LINES[place]}, " in message
    assert cause in message


@pytest.mark.parametrize("game", PROFILES)
def test_set_hides_a_unit_and_brings_fog_and_night(game, tmp_path):
    settings = {"units.patrol.hidden": True, "units.gun.hidden": False}
    settings |= {"rules.fog": True, "rules.sight_range": "30.48cm"}
    state = load_scenario(write_ambush(tmp_path, game), settings).state
    assert [unit.id for unit in state.units if unit.hidden] == ["patrol"]
    assert (state.rules.fog, state.rules.sight_range) == (True, 12)


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("rules.night", "rules.sight_range"),
        ("fog_of_war", "rules.fog"),
        ("units.picket.concealed", "units.picket.hidden"),
    ],
)
def test_a_setting_by_another_name_is_told_its_own(key, meant, tmp_path):
    with pytest.raises(InvalidInputError, match=f"did you mean '{meant}'"):
        load_scenario(write_ambush(tmp_path), {key: True})


@pytest.mark.parametrize("fog", [False, True])
def test_no_unit_is_placed_on_a_hidden_one(fog):
    data = ambush_data(fog=fog)
    data["red"]["units"][0] |= {"models": 1, "at": [27, 6], "hidden": True}
    data["blue"]["units"][0] |= {"models": 1}
    with pytest.raises(InvalidInputError, match="Gun cannot stand there"):
        scenario_from(Document("raid.toml", data), {})


def test_a_unit_stays_hidden_when_it_is_resized_or_comes_in_an_army(tmp_path):
    builder = RosterBuilder(ambush())
    resized = builder.scenario_with(tuple(evolve(each, models=3) for each in builder.roster))
    assert resized.state.unit("gun").hidden
    units = [{"name": "Sniper", "profile": "scouts", "hidden": True}]
    army = army_from_data({"ruleset": "antares", "units": units}, tmp_path / "army.toml")
    assert ambush().with_armies({Side.RED: army}).state.unit("sniper").hidden


@pytest.mark.parametrize("game", PROFILES)
def test_the_first_look_is_what_the_battle_begins_with(game):
    first = at_first_look(ambush(game, fog=True).state).state
    assert first.in_sight == begun(game, fog=True).game.state.in_sight


@pytest.mark.parametrize(
    ("gun", "warning"),
    [
        ((27, 6), None),
        ((18, 8), 'Patrol spots it at once: it has no cover, so it is spotted from 18"'),
        ((26, 12), "is given away as soon as the well is scored, since it stands by it"),
    ],
)  # fmt: skip
def test_a_designer_is_warned_of_a_unit_that_cannot_stay_hidden(gun, warning):
    found = [why for _, why in hiding_warnings(ambush(gun=gun).state)]
    assert found == [f"Gun is hidden, but {warning}"] * bool(warning)


def test_a_sight_range_that_limits_nothing_is_doubted():
    assert "limits nothing" in sight_range_warning(ambush(sight_range=45).state)
    assert sight_range_warning(ambush(sight_range="45cm").state) is None


def test_fog_can_fall_and_lift_in_a_saved_game(tmp_path):
    def reopened(match, fog):
        saves.save(match, tmp_path / "game.json")
        match = open_match(str(tmp_path / "game.json"), None, {"rules.fog": fog})
        return saves.loads(saves.dumps(match))

    foggy = reopened(begun(), True)
    known = foggy.observe(Side.RED).state
    assert not known.unit("picket").on_table
    assert known.last_seen("picket") == foggy.game.state.unit("picket").centre
    known = reopened(foggy, False).observe(Side.RED).state
    assert [unit.id for unit in known.on_table()] == ["patrol", "picket"]
