"""Mixed units, vehicles, abilities and armies, by input events alone."""

import pytest
from PIL import Image

from game.editor.handles import HandleKind, handles
from game.engine.sides import Side
from game.scenarios.armies import army_catalogue, load_army
from game.scenarios.loading import load_scenario
from tests.paths import PLATOON
from tests.ui.editor.designer import Designer


@pytest.fixture
def designer(tmp_path):
    (path := tmp_path / "platoon.toml").write_text(PLATOON.read_text("utf-8"), "utf-8")
    return Designer.opening(path)


def saved(designer):
    designer.press("ctrl+s")
    return load_scenario(designer.session.draft.path).state


def test_a6_a_tank_is_picked_by_its_nose_and_turned_by_its_handle_its_keys_or_a_number(designer):
    def facing():
        return designer.data["blue"]["units"][0]["facing"]

    designer.click_table((41.2, 18))
    (knob,) = handles(designer.session, designer.editor.viewport.camera.zoom)
    assert knob.kind is HandleKind.FACING
    designer.drag_table(knob.at, (43.2, 12))
    assert facing() == 0
    designer.press("q")
    assert facing() == 345
    designer.fill("Facing", "200")
    tank = saved(designer).unit("anvil").models[0]
    assert (tank.at, tank.facing) == ((43, 18), 200)


def test_a1_a_placed_squad_gains_a_sergeant_and_forms_up_again(designer):
    designer.place_unit("i", "troopers", (6, 8))
    designer.click_table((6, 8))
    designer.press("e")
    assert "positions" in designer.data["red"]["units"][-1]
    designer.click("add member")
    designer.click("profile sergeant")
    designer.click("lead 2")
    designer.click("open red units 3 members 0 stats")
    designer.click("plus wounds")
    designer.click("back")
    designer.press("e")
    designer.pick("set Starts", "In reserve")
    squad = saved(designer).units[3]
    assert [(member.kind, n) for member, n in squad.makeup] == [("sergeant", 1), ("troopers", 5)]
    assert (squad.leader.wounds, squad.arrives) == (2, 2)


def test_a_profile_gets_a_photo_and_a_new_ability(designer, tmp_path):
    Image.new("RGB", (40, 40), "olive").save(tmp_path / "photo.png")
    designer.click_table((43, 18))
    designer.click("member 1")
    designer.drop_file(tmp_path / "photo.png")
    designer.click("abilities")
    designer.click("new ability")
    designer.type("Thick hull")
    designer.press("return")
    designer.click("plus save")
    designer.click("back")
    designer.click("back")
    assert designer.session.selection == (("blue", "units", 0),)
    tank = saved(designer).unit("anvil")
    assert [(each.name, each.modify.save) for each in tank.abilities] == [("Thick hull", 1)]
    assert tank.profile.picture.startswith(str(tmp_path / "pictures"))
    assert "picture" not in designer.data["map"]


@pytest.mark.parametrize("key", "13")
def test_a12_one_side_is_given_an_army_and_the_other_takes_its_units(key):
    designer = Designer.starting(key)
    army = load_army(army_catalogue(designer.session.preview.ruleset).armies[0].key)
    designer.click("tab red")
    designer.click("set Army")
    designer.click(f"army {army.path.stem}")
    designer.click("tab blue")
    designer.click("take units")
    designer.click(f"army {army.path.stem}")
    designer.click("all")
    assert designer.problems == []
    designer.save_as("mine")
    scenario = load_scenario("mine")
    assert scenario.armies == {Side.RED: army.name}
    for side in Side:
        assert sum(u.full_value for u in scenario.state.units if u.side is side) == army.points
