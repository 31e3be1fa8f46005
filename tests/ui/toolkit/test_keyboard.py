"""Keys on any layout, keys that are held, and Enter in a text field."""

import json
from collections import defaultdict

import pygame
import pytest

from game.ui.setup.forces import ForceEditor
from game.ui.setup.random_table import RandomTable
from game.ui.setup.screen import SetupScreen
from game.ui.toolkit import typography
from game.ui.toolkit.keyboard import key_name
from tests.ui.street_ambush import street
from tests.ui.toolkit.record_keys import RECORDING, cases
from tests.ui.window_driver import WindowDriver

RECORDED = json.loads(RECORDING.read_text(encoding="utf-8"))


def recorded(layout, chord):
    return dict(zip(("key", "scancode", "mod", "unicode"), RECORDED[layout][chord], strict=True))


def strike(player, layout, chord):
    fields = recorded(layout, chord)
    player.send(pygame.KEYDOWN, **fields)
    if fields["unicode"] and not fields["mod"] & pygame.KMOD_CTRL:
        player.send(pygame.TEXTINPUT, text=fields["unicode"])
    player.send(pygame.KEYUP, **fields)


@pytest.fixture
def hold(monkeypatch):
    """Holds a key down for a second."""
    down = defaultdict(bool)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: down)

    def hold(player, name):
        down[pygame.key.key_code(name)] = True
        player.press(name)
        for _ in range(16):
            player.wait(1 / 16)
        down.clear()
        player.wait(0)

    return hold


@pytest.fixture
def naming():
    """At the set-up screen, in Red's name."""
    player = WindowDriver()
    player.press("n")
    player.click("name red")
    return player


def red_name(player):
    return player.screen.setup.match(1).seating.names.red


@pytest.mark.parametrize(("layout", "chord", "meaning"), [*cases()])
def test_a_recorded_key_means_what_its_layout_says(layout, chord, meaning):
    assert key_name(pygame.Event(pygame.KEYDOWN, recorded(layout, chord))) == meaning


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        ({}, ""),
        ({"key": pygame.K_h}, "h"),
        ({"key": pygame.K_KP_3}, "3"),
        ({"key": pygame.K_LEFTBRACKET}, "["),
        ({"unicode": "H"}, "h"),
        ({"unicode": "\r"}, "return"),
        ({"scancode": pygame.KSCAN_Z, "mod": pygame.KMOD_LCTRL}, "ctrl+z"),
        ({"scancode": pygame.KSCAN_ESCAPE}, "escape"),
        ({"key": 0, "scancode": pygame.KSCAN_F1}, "f1"),
        ({"key": pygame.K_MINUS, "scancode": pygame.KSCAN_6}, "-"),
        ({"key": pygame.K_MINUS, "scancode": pygame.KSCAN_6, "mod": pygame.KMOD_LSHIFT}, "6"),
        ({"key": ord("é"), "scancode": pygame.KSCAN_2}, "2"),
        ({"key": pygame.K_s, "mod": pygame.KMOD_LMETA}, "ctrl+s"),
        ({"key": pygame.K_z, "mod": pygame.KMOD_LCTRL | pygame.KMOD_RALT, "unicode": "ż"}, "ż"),
    ],
)
def test_an_event_of_another_make_is_understood(fields, meaning):
    assert key_name(pygame.Event(pygame.KEYDOWN, fields)) == meaning


@pytest.mark.parametrize(
    ("layout", "chord", "meaning"), [each for each in cases() if each[2] in ("+", "-")]
)
def test_plus_and_minus_zoom_and_give_no_order(layout, chord, meaning):
    player = WindowDriver(street())
    player.press("+")
    camera, question = player.battle.table.camera, player.game.question
    before = camera.zoom
    strike(player, layout, chord)
    assert camera.zoom / before == pytest.approx(1.3 if meaning == "+" else 1 / 1.3)
    assert player.game.question is question


@pytest.mark.parametrize(("layout", "chord"), [("fr", "2"), ("cz", "shift+2"), ("ch", "3")])
def test_a_digit_answers_and_a_russian_ctrl_z_takes_it_back(layout, chord):
    player = WindowDriver(street())
    player.select("runners")
    made = len(player.game.history)
    strike(player, layout, chord)
    assert len(player.game.history) > made
    strike(player, "ru", "ctrl+z")
    assert len(player.game.history) == made


def test_two_presses_of_the_french_minus_in_one_frame_both_zoom():
    player, minus = WindowDriver(street()), recorded("fr", "6")
    for _ in range(4):
        player.press("+")
    camera, text = player.battle.table.camera, pygame.Event(pygame.TEXTINPUT, text="-")
    before = camera.zoom
    first, second = (pygame.Event(pygame.KEYDOWN, minus | {"unicode": each}) for each in "-6")
    player.app.step([first, text, second, text], 0)
    assert before / camera.zoom == pytest.approx(1.3**2)


def test_a_dead_key_does_not_turn_a_zoom_into_an_order():
    player = WindowDriver(street())
    player.select("runners")
    question = player.game.question
    strike(player, "fr", "[")
    player.send(pygame.KEYDOWN, **recorded("fr", "2") | {"unicode": "^"})
    assert player.game.question is question
    strike(player, "fr", "2")
    assert player.game.question is not question


def test_a_peek_ends_with_its_key_whatever_else_is_held_by_then():
    player, fields = WindowDriver(street()), recorded("ru", "o")
    player.send(pygame.KEYDOWN, **fields)
    assert player.battle.table.is_peeking
    player.send(pygame.KEYUP, **fields | {"mod": pygame.KMOD_LCTRL})
    assert not player.battle.table.is_peeking


def test_a_russian_letter_that_opens_a_screen_is_not_typed_there():
    player = WindowDriver()
    player.app.gui.bind(lambda: player.press("n") or player.click("name red"), "h")
    strike(player, "ru", "h")
    assert red_name(player) == ""


def test_a_held_backspace_repeats_until_it_is_let_go(naming, hold):
    naming.type("a" + "b" * 14)
    hold(naming, "backspace")
    assert red_name(naming) == "abbb"
    naming.wait(1)
    assert red_name(naming) == "abbb"


@pytest.mark.parametrize(("key", "sign"), [("w", -1), ("s", 1)])
def test_a_held_letter_goes_on_panning(key, sign, hold):
    player = WindowDriver(street())
    camera = player.battle.table.camera
    for _ in range(8):
        player.press("+")
    start = camera.centre[1]
    player.press(key)
    once = camera.centre[1]
    hold(player, key)
    assert sign * (camera.centre[1] - once) > 2 * abs(once - start) > 0


@pytest.mark.parametrize("key", ["1", "0", "return", "space", "y", "e", "escape", "s"])
def test_a_held_key_that_answers_acts_once(key, hold, monkeypatch):
    player, acts = WindowDriver(), []
    monkeypatch.setattr(player.screen, "draw", lambda s: s.bind(lambda: acts.append(key), key))
    player.wait(0)
    hold(player, key)
    assert acts == [key]


@pytest.mark.parametrize("field", ["name red", "name blue", "seed"])
def test_enter_confirms_a_field_and_only_then_starts_the_battle(field):
    player = WindowDriver()
    player.press("n")
    player.click("player blue")
    player.click("seat human")
    player.click(field)
    player.type("42")
    player.press("return")
    assert isinstance(player.screen, SetupScreen)
    assert not player.app.focus
    player.press("return")
    assert player.screen is player.battle


def test_enter_in_a_units_name_stays_among_the_forces(naming):
    naming.press("return")
    naming.press("f")
    naming.click(next(each.name for each in naming.app.gui.controls if each.typing))
    naming.type("Owls")
    naming.press("return")
    assert isinstance(naming.screen, ForceEditor)
    assert naming.screen.roster[0].name == "Owls"


def test_enter_in_a_random_tables_seed_does_not_take_the_table():
    player, taken = WindowDriver(), []
    player.app.push(RandomTable(player.app, "ground", taken.append))
    player.wait(0)
    player.click("seed")
    player.press("return")
    assert not taken


def test_what_an_input_method_is_composing_is_shown_but_not_yet_typed(naming, monkeypatch):
    texts, rendered = [], typography.rendered
    monkeypatch.setattr(typography, "rendered", lambda *a: texts.append(a[0]) or rendered(*a))
    naming.type("1")
    naming.send(pygame.TEXTEDITING, text="たい")
    assert "1たい" in texts
    assert red_name(naming) == "1"
    naming.send(pygame.TEXTINPUT, text="隊")
    assert "1隊" in texts
    assert red_name(naming) == "1隊"


def test_the_caret_takes_a_letter_with_its_marks_and_follows_the_script(naming):
    naming.send(pygame.TEXTINPUT, text="می\u200cرود👩\u200d🚀")
    naming.press("backspace")
    naming.press("right")
    naming.press("delete")
    assert red_name(naming) == "می\u200cرو"
