"""Building an army in the window, as a new user would, and taking it to a battle."""

import pytest
from PIL import Image

from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.formats.folders import ARMIES, own_folder
from game.formats.lengths import LengthUnit
from game.scenarios.armies import load_army
from game.ui.setup.screen import SetupScreen
from tests.ui.armies.collector import Collector

GROUND_GAMES = {"1": "troopers", "2": "fireteam", "4": "troops"}


def with_a_squad(key="1", **more):
    user = Collector.starting(key, **more)
    user.add_unit(f"profile {GROUND_GAMES[key]}")
    return user


def fielded(user):
    user.press("f5")
    assert isinstance(user.screen, SetupScreen)
    user.click("start")
    return [each for each in user.game.state.units if each.side is Side.RED]


@pytest.mark.parametrize("key", GROUND_GAMES)
def test_a12_eight_rifles_a_machine_gun_a_sergeant_and_a_tank_go_to_battle(key, tmp_path):
    Image.new("RGB", (1600, 1200), "olive").save(photo := tmp_path / "IMG_0042.JPG")
    user = with_a_squad(key, lengths=LengthUnit.CENTIMETRES)
    user.fill("unit name", "First Section")
    user.fill("models 1", "8")
    for start, name in (("gunner", "Machine gunner"), ("leader", "Section leader")):
        user.click("add member")
        user.click(f"start {start}")
        user.answer(name)
        user.press("escape")
    user.add_unit("start vehicle")
    user.answer("Anvil")
    user.fill("move", "20")
    user.drop_file(photo)
    user.press("ctrl+s")
    points = user.points
    user.click("close")
    user.settle()
    photo.unlink()

    user.click("army iron-wolves")
    assert (user.points, user.faults) == (points, [])
    squad, tank = fielded(user)
    makeup = [(member.profile.name, models) for member, models in squad.makeup]
    assert (makeup[0], makeup[1][1], makeup[2]) == (("Section leader", 1), 8, ("Machine gunner", 1))
    assert (tank.name, tank.profile.type, tank.profile.move) == ("Anvil", ModelType.VEHICLE, 7.874)
    assert Image.open(tank.profile.picture).size == (768, 576)
    assert squad.full_value + tank.full_value == points


def test_a12_a_fleet_has_squadrons_a_flagship_and_a_weapon_of_its_own():
    user = Collector.starting("3", "Home Fleet")
    user.add_unit("profile escort")
    user.fill("squadron", "Picket")
    fault = user.editor.form.fault_in(("units", 0, "squadron"))
    assert fault == "The squadron 'Picket' has 1 ship; give it two to four"
    user.press("ctrl+d")
    user.add_unit("start other")
    user.click("profile cruiser")
    user.answer("Lancer")
    user.click("remove weapon 2")
    user.click("new weapon")
    user.click("weapon beam")
    user.answer("Lance")
    user.fill("weapon damage", "2")
    user.click("unit 3")
    user.click("set flagship")

    ships = fielded(user)
    assert [(s.squadron, s.flagship) for s in ships] == [("Picket", False)] * 2 + [("", True)]
    weapons = user.game.state.weapons(ships[2])
    assert [(each.label, each.damage) for each in weapons] == [("Beam", 1), ("Lance", 2)]


def test_a11_an_ability_is_made_from_lists_and_read_back_as_a_sentence():
    user = with_a_squad(lengths=LengthUnit.CENTIMETRES)
    user.click("member 1")
    user.click("abilities")
    user.click("tick marksmen")
    user.click("new ability")
    user.answer("Point blank")
    user.click("plus to_hit")
    user.pick("add condition enemy", "enemy within …")
    user.fill("condition 1 n", "25.4")
    user.pick("add condition unit", "shaken")
    user.click("not condition 2")
    user.fill("uses", "2")
    user.press("ctrl+s")

    marksmen, made = load_army("iron-wolves").units[0].abilities
    assert (marksmen.name, made.name, made.uses) == ("Marksmen", "Point blank", 2)
    assert (made.when, made.modify.to_hit) == (('enemy within 10"', "not shaken"), 1)

    user.click("remove")
    assert user.data["profiles"]["troopers"] == {"abilities": ["marksmen"]}
    assert ("abilities" in user.data, user.faults) == (False, [])


def test_a3_a_weapon_is_copied_changed_and_reset():
    user = with_a_squad()
    user.click("member 1")
    user.click("weapon 1")
    user.fill("weapon ranges 1", "18")
    assert user.data["profiles"]["troopers"] == {"weapon": {"ranges": [18, 30, 50]}}
    user.click("reset weapon ranges 1")
    assert "profiles" not in user.data

    user.click("add weapon")
    user.click("weapon Smoke grenade")
    user.fill("weapon name", "Fog")
    rifle, fog = user.session.preview.army.units[0].profile.armament
    assert (rifle.name, fog.name, fog.smoke) == ("Rifle", "Fog", 4)
    user.click("reset weapons")
    assert "profiles" not in user.data


def test_a_fault_is_said_beside_its_field_and_the_draft_is_kept():
    user = with_a_squad()
    user.click("member 1")
    user.click("weapon 1")
    user.fill("weapon min_range", "60")
    where = ("profiles", "troopers", "weapon", "min_range")
    assert user.editor.form.fault_in(where) == 'It could never fire: its range is only 50"'
    user.click("tab army")
    user.press("f5")
    assert "not ready" in user.app.notice
    user.settle()
    assert user.app.gui.named("set weapon min_range")

    user.press("ctrl+s")
    assert "draft" in user.app.notice
    again = Collector.opening(own_folder(ARMIES) / "iron-wolves.toml")
    assert again.faults == user.faults


def test_a_value_out_of_bounds_is_left_as_it_was():
    user = with_a_squad()
    user.fill("models 1", "500")
    assert (user.points, "left as it was" in user.app.notice) == (100, True)


def test_units_are_ordered_copied_removed_and_brought_back():
    user = with_a_squad()
    user.add_unit("profile scouts")
    user.click("set In reserve")
    for key in ("ctrl+up", "ctrl+d", "page down", "delete"):
        user.press(key)
    assert [(u["name"], u["arrives"]) for u in user.data["units"]] == [
        ("Scouts", 2),
        ("Scouts 2", 2),
    ]
    user.press("ctrl+z")
    assert user.session.unit_names() == ["Scouts", "Scouts 2", "Line troopers"]


def test_a1_any_member_can_be_made_the_leader():
    user = with_a_squad()
    user.click("add member")
    user.click("profile captain")
    user.click("lead 2")
    assert user.session.preview.army.units[0].leader.command == 10
    user.click("remove member 2")
    assert user.data["units"] == [{"name": "Line troopers", "profile": "captain", "models": 1}]


def test_a_profile_in_use_is_not_deleted():
    user = Collector.starting("1")
    user.add_unit("start vehicle")
    user.answer()
    user.click("remove")
    assert user.app.notice == "First take it out of Tank."


def test_a6_a_base_is_chosen_by_its_size_or_typed_in_millimetres():
    user = with_a_squad(lengths=LengthUnit.CENTIMETRES)
    user.click("member 1")
    user.pick("set base shape", "25 × 50 mm")
    assert (user.shown("base width"), user.shown("base length")) == ("25", "50")
    user.fill("base width", "60")
    assert user.faults == ["A base cannot be wider than it is long"]
    user.fill("base length", "100")
    assert user.session.preview.army.units[0].profile.base == (2.362, 3.937)


def test_a13_a_photo_dropped_on_a_mixed_unit_asks_whose_it_is(tmp_path):
    Image.new("RGB", (40, 40)).save(photo := tmp_path / "captain.png")
    user = with_a_squad()
    user.click("add member")
    user.click("profile captain")
    user.drop_file(photo)
    user.click("photo captain")
    assert user.data["profiles"] == {"captain": {"picture": "pictures/command-group.jpg"}}

    (own_folder(ARMIES) / "pictures" / "command-group.jpg").unlink()
    user.click("plus models 1")
    assert user.faults == ["Its photo does not exist, so it is drawn without one"]
    assert user.session.preview.army


def test_an_army_is_built_from_the_keyboard_alone():
    def go_to(name):
        for _ in range(80):
            if user.app.focus == name:
                return
            user.press("tab")
            user.wait(0)
        raise AssertionError(f"Tab never reaches {name!r}")

    user = Collector.starting("1")
    user.press("a")
    for name in ("profile scouts", "member 1", "set base shape", "item Oblong", "plus rear"):
        go_to(name)
        user.press("return")
    user.press("ctrl+s")
    profile = load_army("iron-wolves").units[0].profile
    assert (profile.base, profile.rear) == ((1, 2), 1)


@pytest.mark.parametrize(("key", "has_tests"), [("1", True), ("2", False)])
def test_a11_only_a_game_with_tests_offers_to_modify_them(key, has_tests):
    user = with_a_squad(key)
    user.editor.form.open_page(("profiles", GROUND_GAMES[key]))
    user.click("abilities")
    assert bool(user.app.gui.named("tick inspiring")) == has_tests
    user.click("new ability")
    user.answer("Steady")
    assert bool(user.app.gui.named("set test")) == has_tests


def test_a11_an_ability_that_does_nothing_is_listed_and_the_army_can_be_fielded(tmp_path):
    unit = '{ name = "One", profile = "fireteam", stats = { abilities = ["inspiring"] } }'
    (path := tmp_path / "army.toml").write_text(f'ruleset = "code-zero"\nunits = [{unit}]')
    user = Collector.opening(path)
    assert user.faults == ["It does nothing in Code Zero, which has no test roll"]
    assert [each.name for each in fielded(user)] == ["One"]


def test_an_apostrophe_is_left_out_of_a_new_armys_file_name():
    with_a_squad(name="Kessler's Ironsides").press("ctrl+s")
    assert load_army("Kessler's Ironsides").path.name == "kesslers-ironsides.toml"


def test_f3_a_unit_that_is_hidden_in_the_builder_goes_to_battle_hidden():
    user = with_a_squad()
    user.click("set Hidden")
    assert [unit.hidden for unit in fielded(user)] == [True]
