"""The window with its lengths in centimetres (A13)."""

import re
from dataclasses import replace
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.records import evolve
from game.engine.sides import BySide
from game.formats.lengths import LengthUnit
from game.match.match import Match
from game.match.save_folder import save_as_new
from game.match.seating import Seating
from game.scenarios.loading import load_scenario
from game.training import manual
from game.ui.battle.screen import BattleScreen
from game.ui.lab.screen import Lab
from game.ui.manual.typesetting import in_unit
from game.ui.preferences import load_preferences
from game.ui.toolkit.widgets import draw_tip
from tests.finished_battles import finished, missed_ambush
from tests.ui.editor.designer import Designer
from tests.ui.replay.test_replay import await_control
from tests.ui.window_driver import WindowDriver

CM = LengthUnit.CENTIMETRES
IN_INCHES = re.compile(r'\d(["″]|[ -](square )?inch)')
BATTLES = ("crossroads-patrol", "relay-raid", "frost-post", "picket-duel")
GUN = '12" Gun'


def read_tips(player):
    gui = player.app.gui
    for control in gui.controls:
        if control.tip:
            draw_tip(gui, control.tip, control.rect)


def visit(player, *steps):
    """Take each step, a control's name or a key, and read all that it leads to."""
    for step in steps:
        (player.press if player.app.gui.for_key(step) else player.click)(step)
        read_tips(player)


def assert_all_metric(drawn):
    assert [text for text in drawn if IN_INCHES.search(text)] == []
    assert any(re.search(r"\d cm", text) for text in drawn)


def decide(game, random):
    game.answer(BOTS["veteran"].choose(game.observe(game.question.side), random).answer)


def test_a13_the_setting_takes_effect_at_once_in_a_battle_and_is_remembered(drawn):
    game, random = load_scenario("picket-duel").begin(1), Random(1)
    for _ in range(8):
        decide(game, random)
    player = WindowDriver(game)
    player.app.surface.set_clip(None)  # Or no panel would be cached.
    player.press("tab")
    before = {text for text in drawn if IN_INCHES.search(text)}
    visit(player, "f10", "settings")
    player.hover(player.app.gui.named("next Lengths").rect.center)
    drawn.clear()
    visit(player, "next Lengths", "escape")
    assert before
    assert_all_metric(drawn)
    assert load_preferences().lengths is CM


@pytest.mark.parametrize("name", BATTLES)
def test_a13_no_prompt_card_or_log_of_a_battle_is_in_inches(name, drawn):
    game, random, kinds = load_scenario(name).begin(1), Random(1), set()
    player = WindowDriver(lengths=CM)
    while game.question and game.state.turn < 3:
        if (kind := (type(game.question), game.question.rule)) not in kinds:
            kinds.add(kind)
            player.app.show(BattleScreen(player.app, Match(game.copy(), BySide("human", "human"))))
            player.wait()
            for unit in [*game.state.on_table()][::3]:
                player.hover(player.pixel(unit.models[0].at))
                read_tips(player)
        decide(game, random)
    visit(player, "r", "u")
    player.click_table((5, 5))
    player.hover(player.pixel((15, 5)))
    for event in game.observe(None).events():
        player.app.gui.paragraph(event.text, (0, 0), 240)
    assert_all_metric(drawn)
    assert [text for text in drawn if re.fullmatch(r"[\d.]+( c)?…", text)] == []  # A stat, cut.


def test_a13_no_other_screen_is_in_inches(drawn):
    save_as_new(finished("picket-duel"))
    player = WindowDriver(lengths=CM)
    visit(player, "settings", "escape", "rules", "escape", "load", "escape")
    visit(player, "drills", "escape", "new", "any map", "escape", "random", "escape")
    visit(player, "2", "3", "4", "forces", "add red", "escape", "escape", "escape")
    visit(player, "editor", "scenario abbey-ford", "tab table", "tab red", "tab rules")
    player.app.back_to_menu()
    player.wait()
    visit(player, "tutorials", "1")
    assert_all_metric(drawn)


def test_a13_no_debrief_or_lab_is_in_inches(drawn):
    player = WindowDriver(lengths=CM)
    player.screen.replay(missed_ambush())
    player.wait()
    visit(player, "debrief")
    await_control(player, "mistake 1")
    visit(player, "mistake 1")
    player.app.push(Lab(player.app, load_scenario("picket-duel"), games=1))
    player.wait()
    read_tips(player)
    player.app.quit()
    assert_all_metric(drawn)


def test_a13_the_manuals_prose_is_converted_and_its_code_is_not():
    for block in (block for page in manual.pages().values() for block in page):
        for was, now in zip(sum(block.cells, ()), sum(in_unit(block, CM).cells, ()), strict=True):
            assert now == was if was.code else not IN_INCHES.search(now.text), now.text


def test_a13_a_battle_report_is_exported_in_centimetres():
    player = WindowDriver(lengths=CM)
    player.screen.replay(finished("picket-duel"))
    player.wait()
    visit(player, "export", "report")
    if player.app.gui.named("skip"):
        player.click("skip")
    page = player.screen.path.read_text(encoding="utf-8")
    assert re.search(r"\d cm", page)
    assert not re.search(r"\d&#34;", page)


def test_a13_names_stay_as_they_were_written(drawn):
    scenario = load_scenario("picket-duel")
    units = tuple(evolve(unit, name=f"{GUN} {unit.name}") for unit in scenario.state.units)
    game, random = replace(scenario, state=evolve(scenario.state, units=units)).begin(1), Random(1)
    for _ in range(8):
        decide(game, random)
    player, seating = WindowDriver(lengths=CM), Seating(BySide('Ada 12"', '"Team 12"'))
    player.app.show(BattleScreen(player.app, Match(game, BySide("human", "human"), seating)))
    player.wait()
    visit(player, "tab")
    assert any(GUN in text for text in drawn)
    assert not [text for text in drawn if re.search(r"cm Gun|(Ada|Team) 30", text)]

    drawn.clear()
    player.app.gui.paragraph(f'{units[0].name} moved 12"', (0, 0), 62)
    assert {'12"', "30.5 cm"} <= drawn or {GUN, "30.5 cm"} <= drawn


def test_a13_what_is_typed_is_drawn_as_typed(drawn):
    designer = Designer.starting("m", lengths=CM)
    designer.fill("Table's name", 'My 48" table')
    assert {'My 48"', 'My 48" table'} <= drawn
    assert not [text for text in drawn if text.startswith("My 122")]


def test_a13_a_field_is_typed_in_centimetres_and_stored_in_inches(drawn):
    designer = Designer.starting("m", lengths=CM)
    for typed, inches in (("127", 50), ("30in", 30), ("100", 39.37)):
        designer.fill("Width", typed)
        assert designer.data["map"]["size"][0] == inches
    designer.click("plus Width")
    assert {"Width (cm)", "101"} <= drawn
    designer.fill("Width", "3000")
    assert designer.app.notice.startswith("Width must be less than or equal to 2540 cm")


def test_a13_a_field_that_is_opened_and_closed_keeps_its_value():
    designer = Designer.starting("m", lengths=CM)
    designer.fill("Width", "40.123in")
    for typed in ("", "101.9"):
        designer.fill("Width", typed)
        assert designer.data["map"]["size"][0] == 40.123


def test_a13_a_base_is_typed_in_millimetres_and_a_cost_is_no_length():
    designer = Designer.starting("1", lengths=CM)
    designer.click("tab rules")
    key = next(iter(designer.session.preview.profiles))
    designer.click("open profiles")
    designer.click(f"profile {key}")
    designer.fill("base diameter", "40")
    designer.fill("cost", "40")
    assert designer.data["profiles"][key] == {"base": 1.575, "cost": 40}
