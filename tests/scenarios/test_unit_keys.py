"""Members, weapons, facings, abilities and pictures in a scenario's file, and `--set` on them."""

import re

import pytest

from game.engine.errors import InvalidInputError
from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.formats import limits
from game.formats.overrides import parse_settings
from game.scenarios.loading import load_scenario
from game.scenarios.rosters import RosterBuilder
from tests.game_driver import scenario, unit
from tests.paths import PLATOON
from tests.scenarios.army_files import photo, platoon, refusal, written

SECTION = '{ profile = "sergeant" }, { profile = "troopers", models = 6 }, { profile = "gunner" }]'
ESCORT = 'name = "Escort", profile = "troopers"'


def weapons(profile):
    return [each.name for each in profile.armament]


def with_profiles(folder, text, *pairs):
    """The platoon with more profiles, and an Escort of `extra`."""
    escort = ESCORT.replace("troopers", "extra")
    return platoon(folder, "[red]", f"{text}\n[red]", ESCORT, escort, *pairs)


def opened(*words, path=PLATOON):
    return load_scenario(path, parse_settings(words))


def test_a1_each_member_has_its_own_profile_and_the_first_leads(tmp_path):
    path = platoon(tmp_path, "cost = 35", "cost = 35\nwounds = 2")
    section = load_scenario(path).state.unit("first-section")
    makeup = [(member.profile.name, models) for member, models in section.makeup]
    assert makeup == [("Sergeant", 1), ("Line troopers", 6), ("Gunner", 1)]
    assert [(m.member, m.wounds) for m in section.models] == [(0, 2), *[(1, 1)] * 6, (2, 1)]
    assert (section.leader.command, section.strength, section.full_value) == (9, 8, 195)


def test_a1_a_units_stats_reach_every_member_and_a_members_own_win(tmp_path):
    own = SECTION.replace('"gunner"', '"gunner", stats = { resist = 3 }')
    path = platoon(tmp_path, SECTION, own + ", stats = { resist = 8, accuracy = 2 }")
    members = load_scenario(path).state.unit("first-section").members
    assert [(m.profile.resist, m.profile.accuracy) for m in members] == [(8, 2), (8, 2), (3, 2)]


def test_a1_one_member_is_a_plain_unit(tmp_path):
    members = 'name = "Escort", members = [{ profile = "troopers", models = 5 }]'
    escort = load_scenario(platoon(tmp_path, ESCORT, members)).state.unit("escort")
    assert escort == load_scenario(PLATOON).state.unit("escort")


@pytest.mark.parametrize(
    ("profile", "names"),
    [
        ('like = "sergeant"', ["Rifle", "Smoke grenade"]),
        ('like = "sergeant"\nweapons = [{ name = "Pistol", ranges = [4, 8, 9] }]', ["Pistol"]),
        ('like = "sergeant"\nweapon = { name = "Pistol", ranges = [4, 8, 9] }', ["Pistol"]),
        ('like = "troopers"\nweapons = []', []),
        ('like = "troopers"\nweapon = { strike = 3 }', ["Rifle"]),
    ],
)
def test_a3_either_key_replaces_what_is_inherited(tmp_path, profile, names):
    path = with_profiles(tmp_path, f"[profiles.extra]\n{profile}")
    assert weapons(load_scenario(path).state.unit("escort").profile) == names


def test_a3_so_it_does_in_a_change_to_a_stock_profile_and_in_stats(tmp_path):
    stock = '[profiles.scouts]\nweapons = [{ name = "Lance", ranges = [1, 2, 3] }]\n[red]'
    stats = 'facing = 270, stats = { weapon = { name = "Ram", ranges = [1, 1, 1] } }'
    state = load_scenario(platoon(tmp_path, "[red]", stock, "facing = 270", stats)).state
    assert weapons(state.unit("outriders").profile) == ["Lance"]
    assert weapons(state.unit("anvil").profile) == ["Ram"]


def test_a6_models_face_the_far_edge_unless_they_are_turned(tmp_path):
    path = platoon(tmp_path, "facing = 270", "facing = -45", 'edge = "west"', 'edge = "north"')
    facings = {u.id: {m.facing for m in u.models} for u in load_scenario(path).state.units}
    assert (facings["mortar"], facings["escort"], facings["anvil"]) == ({180}, {270}, {315})


@pytest.mark.parametrize(
    ("at", "cause"),
    [("[35, 9]", "woods"), ("[23.5, 11.5]", "building|roof"), ("[46.5, 18]", "table")],
)
def test_a5_a6_a_tank_is_refused_where_any_of_it_could_not_stand(tmp_path, at, cause):
    (line,) = refusal(load_scenario, platoon(tmp_path, "[43, 18]", at))
    assert re.search(f"line 59, .*Anvil cannot stand there: .*({cause})", line), line


def test_a6_a_tank_that_is_turned_fits_where_it_otherwise_would_not(tmp_path):
    path = platoon(tmp_path, "[43, 18], facing = 270", "[46.5, 18], facing = 0")
    assert load_scenario(path).state.unit("anvil").centre == (46.5, 18)


def test_a11_a_unit_carries_the_abilities_that_its_profiles_and_weapons_list(tmp_path):
    changed = "[abilities.marksmen]\nmodify = { to_hit = 3 }\n[red]"
    path = platoon(tmp_path, "[red]", changed, "loads = 2", 'loads = 2, abilities = "Marksmen"')
    state = load_scenario(path).state
    marksmen, crack_shots = state.unit("first-section").abilities
    assert (marksmen.name, marksmen.modify.to_hit, bool(marksmen.when)) == ("Marksmen", 3, True)
    assert (crack_shots.when, state.unit("escort").abilities) == (("reacting",), ())


def test_a_profile_may_be_like_a_later_one_however_long_the_chain(tmp_path):
    last = limits.MOST_PROFILES - 10
    chain = "".join(f'[profiles.p{n}]\nlike = "p{n + 1}"\n' for n in range(last))
    text = f'[profiles.extra]\nlike = "p0"\n{chain}[profiles.p{last}]\nlike = "tank"'
    escort = load_scenario(with_profiles(tmp_path, text)).state.unit("escort")
    assert escort.has_type(ModelType.VEHICLE)


def test_a13_a_picture_is_found_from_its_files_folder_and_a_bad_one_is_only_noted(tmp_path):
    found = photo(tmp_path / "photos" / "Tank.png")
    (tmp_path / "cut.png").write_bytes(found.read_bytes()[:50])
    pictures = ("cost = 220", r"photos\tank.PNG"), ("cost = 35", "no.png"), ("cost = 40", "cut.png")
    edits = (text for key, file in pictures for text in (key, f"{key}\npicture = '{file}'"))
    scenario = load_scenario(platoon(tmp_path, *edits))
    assert scenario.state.unit("anvil").profile.picture == str(found)
    missing, broken = scenario.notes
    assert missing.endswith(
        "no.png: this picture does not exist; Sergeant will be drawn without it"
    )
    assert "cut.png: is not a whole PNG" in broken


def test_a13_a_side_may_have_a_style(tmp_path):
    path = platoon(tmp_path, 'edge = "west"', 'edge = "west"\nstyle = "Raider"')
    forces = load_scenario(path).state.mission.forces
    assert (forces.red.style, forces.blue.style) == ("raider", None)


def test_a13_a_side_may_have_a_colour(tmp_path):
    path = platoon(tmp_path, 'edge = "west"', 'edge = "west"\ncolour = "Olive Drab"')
    forces = load_scenario(path).state.mission.forces
    assert (forces.red.colour, forces.blue.colour) == ("#6b8e23", "")


MISTAKES = [
    ('like = "troopers"', 'like = "sergeant"', "line 11, .*cycle: sergeant is like sergeant;"),
    (
        "[red]",
        '[profiles.troopers]\nlike = "scouts"\n[red]',
        "line 49, profiles.troopers.like: makes a cycle: troopers is like scouts, which is like tr",
    ),
    ('["crack_shots"]', '["crack_shot"]', "line 25, .*no ability 'crack_shot'; did you mean"),
    ("arc = 90", 'arc = 90, abilities = ["x"]', r"line 45, .*weapons\[2\].abilities: there is no"),
    ("move = 8", 'move = 8, abilities = ["x"]', r"line 61, .*stats.abilities: there is no ability"),
    ('"reacting"', '"reactin"', "line 7, abilities.crack_shots.when: .*did you mean 'reacting'"),
    ('"reacting"', '"within 3 of the barn"', "line 7, .*there is no place 'the barn'"),
    ("to_hit = 1", "to_hti = 1", "line 8, .*did you mean 'to_hit'"),
    ("modify = { to_hit = 1 }", "", "line 5, abilities.crack_shots.modify: is missing"),
    ("min_range = 10", "min_range = 70", "line 29, profiles.mortar.weapon: could never fire"),
    ("[2.2, 4]", "[4, 2.2]", r"line 42, profiles.tank.base: .*must be \[2.2, 4\]"),
    ('"Hull gun"', '"cannon"', "line 31, profiles.tank: has two weapons called"),
    (
        "cost = 35",
        "cost = 35\nweapon = { name = 'A', ranges = [1, 2, 3] }",
        "line 10, .*has both weapon and weapons",
    ),
    ("ranges = [8, 8, 8], ", "", r"line 17, profiles.sergeant.weapons\[2\].ranges: is missing"),
    ('"gunner" }', '"guner" }', r"line 51, .*members\[3\].profile: .*did you mean 'gunner'"),
    ("models = 6", "modles = 6", r"line 51, .*members\[2\].modles: .*did you mean 'models'"),
    ("models = 6", "models = 99", "line 51, .*members: has 101 models; the limit is 100"),
    (SECTION, SECTION + ", models = 9", "line 51, .*models: cannot be given for a unit that has"),
    (SECTION, SECTION + ', profile = "scouts"', "line 51, .*only one of profile and members"),
    (SECTION, SECTION + ", positions = [[2, 2]]", "line 51, .*1 positions for 8 models"),
    (SECTION, SECTION + ", stats = { resist = -1 }", r"line 51, .*\].stats.resist: must be"),
    (SECTION, "]", "line 51, .*members: must have 1 or more entries"),
    (SECTION, '"sergeant"]', r"line 51, .*members\[1\]: must be a table"),
    (SECTION, '{ profile = "scouts" },' * 21 + "]", "line 51, .*must have at most 20 entries"),
    (', profile = "mortar"', "", r"line 53, .*profile: is missing; add it, or list the unit's"),
    ("facing = 270", 'facing = "3in"', "line 59, .*facing: .*it is in degrees"),
    ('edge = "west"', 'edge = "west"\nstyle = "armored"', "line 50, .*did you mean 'armoured'"),
    ('edge = "west"', 'edge = "west"\ncolour = "gren"', "line 50, .*did you mean 'green'"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_one_mistake_gets_one_line_with_its_place_and_cause(tmp_path, old, new, message):
    (line,) = refusal(load_scenario, platoon(tmp_path, old, new))
    assert re.search(rf"platoon\.toml, {message}", line), line


def test_all_mistakes_are_given_at_once(tmp_path):
    edits = "[2.2, 4]", "[4, 2]", '["crack_shots"]', '["x"]', '"scouts"', '"scout"'
    lines = refusal(load_scenario, platoon(tmp_path, *edits))
    assert [re.search(r"line (\d+)", each)[1] for each in lines] == ["25", "42", "61"]


def test_ships_have_no_members(tmp_path):
    side = '{ edge = "west", units = [{ members = [{ profile = "escort" }] }] }'
    text = f'ruleset = "delta-vector"\nmap = "cinder-reach"\nred = {side}\nblue = {side}'
    lines = refusal(load_scenario, written(tmp_path / "ships.toml", text))
    assert "line 3, red.units[1].members: Delta Vector has no mixed units" in lines[0]


@pytest.mark.parametrize(
    ("word", "old", "new"),
    [
        ("profiles.tank.weapons.cannon.strike=5", "strike = 4", "strike = 5"),
        ("profiles.tank.weapons.Hull gun.arc=45", "arc = 90", "arc = 45"),
        ("profiles.mortar.weapon.blast=5", "blast = 3", "blast = 5"),
        ("profiles.mortar.weapons.mortar.blast=5", "blast = 3", "blast = 5"),
        ("profiles.tank.base=[2, 4]", "[2.2, 4]", "[2, 4]"),
        ("profiles.gunner.abilities=['marksmen']", '["crack_shots"]', '["marksmen"]'),
        ("abilities.crack_shots.modify.to_hit=2", "to_hit = 1", "to_hit = 2"),
        ("abilities.crack_shots.uses=2", "to_hit = 1 }", "to_hit = 1 }\nuses = 2"),
        ("units.anvil.facing=90", "facing = 270", "facing = 90"),
        ("units.first-section.members.troopers.models=8", "models = 6", "models = 8"),
        ("units.first-section.members.gunner.resist=2", '"gunner"', '"gunner", stats.resist = 2'),
        ("units.first-section.resist=2", SECTION, SECTION + ", stats.resist = 2"),
        ("units.escort.weapons=[]", ESCORT, ESCORT + ", stats.weapons = []"),
    ],
)
def test_a_setting_gives_the_battle_that_the_same_edit_gives(tmp_path, word, old, new):
    scenario = opened(word)
    assert (scenario.state, scenario.notes) == (
        load_scenario(platoon(tmp_path, old, new)).state,
        (),
    )


def test_a_setting_reaches_one_weapon_of_an_inherited_list_and_keeps_the_rest(tmp_path):
    path = with_profiles(tmp_path, '[profiles.extra]\nlike = "tank"')
    words = "profiles.extra.weapons.hull_gun.shots=5", "profiles.tank.weapons.hull_gun.arc=10"
    state = opened(*words, path=path).state
    guns = [[(w.shots, w.arc) for w in state.unit(u).profile.armament] for u in ("escort", "anvil")]
    assert guns == [[(1, 360), (5, 10)], [(1, 360), (2, 10)]]


def test_a_mixed_units_weapon_is_set_for_the_members_that_carry_it():
    section = opened("units.first-section.weapons.rifle.strike=4").state.unit("first-section")
    assert [[w.strike for w in m.profile.armament] for m in section.members] == [[4, 0], [4], [1]]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("units.first-section.models=9", "give each member its own `models`"),
        ("profiles.tank.weapons.canon.strike=1", "did you mean 'profiles.tank.weapons.cannon.str"),
        ("profiles.tank.weapons.cannon.strike=-1", "strike: must be greater"),
        ("profiles.tank.weapons.cannon.abilities=['x']", "there is no ability 'x'"),
        ("abilities.crack_shots.when=reactin", "did you mean 'reacting'"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(word, message):
    (line,) = refusal(opened, word)
    assert line.startswith("--set")
    assert message in line


@pytest.mark.parametrize("word", ["abilities.marksmen.uses=1", "profiles.sergeant.models=3"])
def test_a_setting_that_touches_no_model_is_noted(word):
    (note,) = opened(word).notes
    assert "touches no unit in this battle" in note


@pytest.mark.parametrize(("models", "counts"), [(10, [1, 8, 1]), (4, [1, 2, 1]), (2, [1, 1])])
def test_a_mixed_unit_on_a_roster_gains_and_loses_its_most_numerous_models(models, counts):
    builder = RosterBuilder(load_scenario(PLATOON))
    first, *others = builder.roster
    roster = (type(first)(first.id, first.side, first.kind, first.name, models), *others)
    state = builder.scenario_with(roster).state
    assert [number for _, number in state.unit(first.id).makeup] == counts
    value = sum(unit.full_value for unit in state.units if unit.side is Side.RED)
    assert (builder.points(roster, Side.RED), builder.refusal(roster)) == (value, "")


def test_a_unit_that_is_added_to_a_roster_has_its_profiles_abilities():
    builder = RosterBuilder(load_scenario(PLATOON))
    unit = builder.unit(builder.new_line(builder.roster, Side.BLUE, "gunner"))
    assert ([each.key for each in unit.abilities], unit.models[0].facing) == (["crack_shots"], 270)


def test_a_unit_that_is_larger_than_its_zone_is_refused_without_trying_each_place(monkeypatch):
    monkeypatch.delattr(Deployment, "propose")
    tanks, blue = {"profile": "gun_carrier", "models": 100}, unit("Birch", "troopers", (40, 9))
    with pytest.raises(InvalidInputError, match="has no room for"):
        scenario("antares", [tanks], [blue])


def test_a_unit_that_nearly_fills_its_zone_is_tried_in_few_places(monkeypatch):
    tried = []
    monkeypatch.setattr(Deployment, "propose", lambda _, unit, at: tried.append(at))
    tanks, blue = {"profile": "gun_carrier", "models": 50}, unit("Birch", "troopers", (40, 9))
    with pytest.raises(InvalidInputError, match="has no room for"):
        scenario("antares", [tanks], [blue])
    assert 1 < len(tried) <= 5
