"""Mixed units, facings, vehicles and armies in a scenario's draft."""

import shutil

import pytest
from PIL import Image

from game.editor.draft import Draft
from game.editor.mirroring import Symmetry
from game.editor.recruiting import with_units_of
from game.editor.review import load_playable, review
from game.editor.scenario_edits import new_map, new_scenario
from game.editor.session import EditSession
from game.editor.transforms import rotation, scaling, translation
from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.key_paths import get, put
from game.scenarios.armies import army_catalogue, load_army
from game.scenarios.definitions import weapons_of
from game.scenarios.loading import load_scenario
from tests.game_driver import box, line
from tests.paths import PLATOON

ANVIL = "blue", "units", 0
COLUMN = PLATOON.with_name("column.toml")


@pytest.fixture
def platoon(tmp_path):
    text = "# My battle\n" + PLATOON.read_text("utf-8").replace("flank = 2", "flank = 2  # Thin.")
    (path := tmp_path / "platoon.toml").write_text(text, "utf-8")
    return EditSession(Draft.open(path), print)


def problems(session):
    return [each.text for each in review(session.preview)]


def test_the_platoon_is_saved_as_it_was_but_for_what_changed(platoon):
    path = platoon.draft.path
    text = path.read_text("utf-8")
    assert problems(platoon) == []
    platoon.select(ANVIL)
    platoon.move("Turn", rotation((43, 18), 30))
    platoon.draft.save(path)
    assert path.read_text("utf-8") == text.replace("facing = 270", "facing = 300")


@pytest.mark.parametrize(
    ("transform", "facing"),
    [
        (translation((-3, 2)), 300),
        (rotation((43, 18), 90), 30),
        (scaling((43, 18), -1, 1), 60),
        (scaling((43, 18), 1, -1), 240),
    ],
)
def test_a6_a_facing_follows_a_turn_or_a_flip(platoon, transform, facing):
    platoon.commit("Facing", put(platoon.data, (*ANVIL, "facing"), 300), [ANVIL])
    platoon.move("Move", transform)
    assert get(platoon.data, (*ANVIL, "facing")) == facing


@pytest.mark.parametrize(("symmetry", "facing"), [*zip(Symmetry, (90, 90, 270), strict=True)])
def test_a6_a_twin_faces_as_its_mirror_image_would(platoon, symmetry, facing):
    anvil = {"name": "Anvil", "profile": "tank", "at": [43, 32]}
    platoon.commit("Place", put(platoon.data, ANVIL, anvil), [ANVIL])
    platoon.symmetry = symmetry
    platoon.mirror()
    assert load_playable(platoon.preview).state.unit("red-anvil").models[0].facing == facing


def test_a_unit_with_no_front_is_given_no_facing(platoon):
    platoon.commit("Place", put(platoon.data, ("blue", "units", 1, "at"), [42, 30]))
    platoon.select(("blue", "units", 1))
    platoon.move("Turn", rotation((42, 30), 45))
    assert "facing" not in platoon.selected[0].entry


@pytest.mark.parametrize(
    ("barrier", "riders_are_stopped"),
    [
        ([box("woods", 33, 0, 36, 36)], False),
        ([line("wall", (34, 0), (34, 15)), line("door", (34, 15), (34, 36))], True),
    ],
)
def test_a5_what_stops_a_vehicle_is_warned_of(platoon, barrier, riders_are_stopped):
    data = put(put(platoon.data, ("map", "terrain"), barrier), ("map", "roads"), None)
    goal = {"aim": "leave", "edge": "west", "unit": "Anvil"}
    platoon.commit("Build", put(data, ("blue", "goals"), [goal]))
    riders = ["Outriders cannot reach the farm: doors and climbs stop it"] * riders_are_stopped
    assert problems(platoon) == [
        "Anvil cannot reach the farm: woods, doors and climbs stop it",
        *riders,
        "Anvil cannot reach the west edge",
    ]


def test_a_side_may_be_only_an_army_which_goes_with_a_copy_of_the_scenario(platoon, tmp_path):
    army = COLUMN.read_text("utf-8").replace("flank = 2", 'flank = 2\npicture = "tank.png"')
    (tmp_path / "column.toml").write_text(army, "utf-8")
    for name in ("tank.png", "gunner.png"):
        Image.new("RGB", (40, 40), "olive").save(tmp_path / name)
    data = put(platoon.data, ("red",), {"edge": "west", "army": "column"})
    data = put(data, ("blue", "units", 2), {"profile": "gunner"})
    platoon.commit("Army", put(data, ("profiles", "gunner", "picture"), "gunner.png"))
    assert problems(platoon) == []
    assert platoon.preview.state.units == load_playable(platoon.preview).state.units

    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "column.toml").write_text("# Somebody else's file.\n")
    for _ in range(2):
        platoon.draft.save(elsewhere / "copy.toml")
    shutil.move(elsewhere, tmp_path / "moved")
    copy = load_scenario(tmp_path / "moved" / "copy.toml")
    assert (copy.armies, copy.notes) == ({Side.RED: "Ninth Column"}, ())
    assert sum("moved" in unit.profile.picture for unit in copy.state.units) == 2
    assert len([*(tmp_path / "moved").glob("*.toml")]) == 3


def test_a_missing_army_or_photo_is_listed(platoon):
    data = put(platoon.data, ("profiles", "tank", "picture"), "gone.png")
    platoon.commit("Army", put(data, ("red", "army"), "nobody"))
    army, photo = problems(platoon)
    assert "nobody" in army
    assert photo == "The photo gone.png is missing or broken"


def test_a_broken_unit_or_army_is_listed_where_it_can_be_mended(platoon):
    data = put(platoon.data, ("red", "units", 0, "members", 0, "profile"), "sargeant")
    platoon.commit("Army", put(data, ("blue", "army"), "far-beacon-watch"))
    unit, army = review(platoon.preview)
    assert unit.text.startswith("First Section, members 1 profile: there is no profile 'sargeant'")
    assert (army.where, "is for Delta Vector" in army.text) == (("blue", "army"), True)


def test_an_army_is_not_opened_as_a_scenario():
    with pytest.raises(InvalidInputError, match="is an army"):
        Draft.open(COLUMN)


def as_played(unit, rules):
    """Its stats, weapons and abilities, without the keys by which they find each other."""
    abilities = {each.key: evolve(each, key="") for each in unit.abilities}

    def resolved(owner, **changes):
        return evolve(owner, abilities=(), **changes), [abilities[k] for k in owner.abilities]

    def model(profile):
        keys = {key: None for key in ("weapon", "weapons") if hasattr(profile, key)}
        weapons = [resolved(each, name="") for each in weapons_of(profile, rules)]
        return resolved(profile, **keys), weapons

    return [model(each) for each in unit.profiles]


@pytest.mark.parametrize("name", ["column", *(each.key for each in army_catalogue().armies)])
def test_a12_units_taken_from_an_army_keep_their_stats_whatever_the_scenario_defines(name):
    army = load_army(COLUMN if name == "column" else name)
    data = new_scenario(army.ruleset, new_map((72, 48), "grass")["map"])
    stock = next(iter(army.forces.definitions.profiles))
    data["profiles"] = {
        key: {"like": stock, "cost": 999} if key != stock else {"cost": 998}
        for key in (stock, *list(army.forces.data["profiles"])[:2])
    }
    data["abilities"] = {key: {"modify": {"save": 9}} for key in army.forces.data["abilities"]}
    session = EditSession(Draft.new(put(data, ("abilities",), data["abilities"] or None)), print)
    sizes = []
    for side in Side:
        session.commit("Take", with_units_of(session.preview, side, army, army.forces.specs))
        sizes.append([len(session.data.get(key, ())) for key in ("profiles", "abilities")])
    state = session.preview.state
    assert session.preview.problems == []
    wanted = [as_played(unit, army.rules) for unit in army.units]
    assert [as_played(unit, state.rules) for unit in state.units] == wanted * 2
    assert sizes[0] == sizes[1]
