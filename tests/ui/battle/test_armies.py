"""How an army's own models, pictures and cards are shown (A1, A6, A11, A13)."""

from random import Random

import pygame
import pytest
from PIL import Image

from game.bots.ladder import BOTS
from game.engine.markers import Wreck
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.lengths import LengthUnit
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.miniatures import miniature
from game.ui.battle.tools.tool import unit_at
from game.ui.board.ground_caption import describe_ground
from game.ui.board.table_pictures import table_picture
from game.ui.toolkit.dialogs import Message
from tests.game_driver import unit
from tests.games.ground import every_game, mixed, profile
from tests.random_armies import army_scenario
from tests.ui.army_table import ArmyWindow, army_table
from tests.ui.window_driver import WindowDriver

FOE = unit("Foe", "plain", (35, 20))
GREEN, PURPLE = (0, 200, 0), (160, 0, 200)


def pictured(file):
    profiles = {"own": profile("warstrike", picture=str(file), base=3)}
    return army_table("warstrike", [unit("Ours", "own", (15, 20))], [FOE], profiles=profiles)


def test_an_oblong_is_found_and_exported_along_its_facing():
    table = army_table("antares", [unit("Tank", "tank", (15, 20), facing=90)], [FOE])
    assert unit_at(table.state, (16.9, 20)).id == "tank"
    assert unit_at(table.state, (15, 21.9)) is None
    pygame.font.init()
    picture = table_picture(table.game.ruleset, table.state, (), 1000)
    (red, green, *_), beside = picture.get_at((139, 195)), picture.get_at((150, 218))
    assert red > green + 30
    assert beside.r < beside.g + 30


def test_a_vehicle_or_a_mount_that_inherits_a_rifle_is_drawn_as_what_it_is():
    kinds = {
        "lorry": profile("antares", unarmed=True, type="vehicle"),
        "rider": profile("antares", type="mounted"),
    }
    red = [unit(name, name, (10 * n, 20)) for n, name in enumerate(("tank", *kinds), start=1)]
    table = army_table("antares", red, [FOE], profiles=kinds)
    looks = [Look.of(Livery(Side.RED), table[name].profile) for name in ("tank", *kinds)]
    drawn = [(each.figure, each.has_turret) for each in looks]
    assert drawn == [("tank", True), ("truck", False), ("bike", False)]


def test_a13_armies_of_one_colour_keep_their_sides_rims():
    table = army_table("antares", [unit("Ours", "plain", (15, 20))], [FOE])
    red, blue = (
        miniature(Look.of(Livery(side, colour=(0, 0, 0)), table["ours"].profile), 100)
        for side in Side
    )
    x, y = red.get_rect().center
    face, rim = (x, y), (x - 47, y)
    assert red.get_at(face) == blue.get_at(face)
    assert red.get_at(rim).r > 200 > blue.get_at(rim).r
    assert blue.get_at(rim).b > 200 > red.get_at(rim).b


def test_a13_a_photo_is_cropped_into_its_base_the_right_way_up(tmp_path):
    photo, exif = Image.new("RGB", (300, 200), PURPLE), Image.Exif()
    photo.paste(GREEN, (0, 0, 150, 200))
    exif[0x0112] = 6  # The camera was turned, so the left of the file is the top of the scene.
    photo.save(file := tmp_path / "model.jpg", exif=exif)
    base = miniature(Look.of(Livery(Side.RED), pictured(file)["ours"].profile), 100)
    x, y = base.get_rect().center
    assert base.get_at((x, y - 23))[:3] == pytest.approx(GREEN, abs=8)
    assert base.get_at((x, y + 22))[:3] == pytest.approx(PURPLE, abs=8)
    assert base.get_at((20, 20)).a == 0


@pytest.mark.parametrize("data", [None, b"not a picture"])
def test_a13_a_picture_that_cannot_be_shown_is_said_once(tmp_path, data):
    file = tmp_path / "model.png"
    if data:
        file.write_bytes(data)
    window = ArmyWindow(pictured(file))
    assert isinstance(window.screen, Message)
    assert "will be drawn without it" in window.words().replace("\n", " ")
    window.press("escape")
    window.click("pick advance")
    window.wait()
    assert window.screen is window.battle


def test_a13_a_picture_that_is_lost_in_mid_battle_is_said(tmp_path):
    Image.new("RGB", (20, 20), GREEN).save(file := tmp_path / "model.png")
    window = ArmyWindow(pictured(file))
    file.unlink()
    window.click("pick advance")
    window.wait()
    assert "A picture cannot be shown" in window.words()


@every_game
@pytest.mark.parametrize("lengths", LengthUnit)
def test_the_card_of_four_kinds_of_model_fits_the_smallest_window(game, lengths):
    kinds = ("sergeant", "rocketeer", "gun", "mortar")
    squad = mixed("Squad", *((kind, (10 + 1.8 * n, 20)) for n, kind in enumerate(kinds)))
    window = ArmyWindow(army_table(game, [squad], [FOE]), lengths=lengths)
    window.point_at((10, 20))
    names = [each.name for each in window.app.gui.controls]
    assert sum(name.startswith("card member") for name in names) == 4
    assert sum(name.startswith("card weapon") for name in names) == 5
    assert "card more" not in names
    assert "Opening volley: 1 left" in window.words()
    assert "1 use" in window.control("card ability Opening volley").tip.lines[0]
    assert window.control("log").rect.height > 100


def test_a_wreck_has_a_caption():
    table = army_table("warstrike", [unit("Tank", "tank", (15, 20), facing=90)], [FOE])
    state = evolve(table.state, wrecks=(Wreck("Anvil", Side.BLUE, (25, 20), 0, 2, 4),))
    assert "wreck of Anvil" in describe_ground(state, (25, 21.5))


@pytest.mark.parametrize("number", range(3))
def test_a_battle_of_random_armies_is_animated_and_carded_throughout(number):
    game, random = army_scenario(number).begin(1), Random(number)
    window = WindowDriver(game, speed=1)
    session = window.battle.session
    for _ in range(25):
        while session.playback or window.screen is not window.battle:
            window.wait(0.45) if window.screen is window.battle else window.press("escape")
        if question := session.question:
            window.wait()
            session.selected = random.choice(game.state.units).id
            session.answer(BOTS["random"].choose(game.observe(question.side), random).answer)
    assert len(game.history) > 25
