from itertools import combinations

import pygame
import pytest

from game.cli import main
from game.engine.answers import Faces, Pick, React
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import Side
from game.games import rulesets
from game.match.save_folder import own_games
from game.training import manual
from game.training.tutorials import TutorialMatch
from game.ui.battle.screen import BattleScreen
from game.ui.manual.screen import ManualScreen
from game.ui.preferences import load_preferences
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import ButtonMenu
from game.ui.training.tutorial import TutorialScreen
from tests.ui.training.pupil import Pupil
from tests.ui.window_driver import WindowDriver


def assert_all_is_in_view(pupil):
    gui, screen = pupil.app.gui, pupil.screen
    assert not gui.named("scroll card"), pupil.session.step.title
    buttons = [each for each in gui.controls if each.takes_focus]
    assert all(gui.area.contains(each.rect) for each in buttons)
    pairs = combinations(buttons, 2)  # Rows that abut may share a rounding error.
    assert [(a, b) for a, b in pairs if a.rect.inflate(-0.01, -0.01).colliderect(b.rect)] == []
    assert not gui.named("card").rect.colliderect(screen.table.camera.table_rect)


def completed_by_clicks(game):
    pupil = Pupil(game)
    for _ in range(3 * len(pupil.session.progress.steps)):
        if isinstance(pupil.screen, TutorialScreen):
            assert not pupil.session.objection
            assert_all_is_in_view(pupil)
            pupil.follow_the_mark()
    assert isinstance(pupil.screen, ButtonMenu)
    return pupil


@pytest.mark.parametrize("game", rulesets())
def test_a_tutorial_is_completed_by_clicking_what_it_marks(game):
    pupil = completed_by_clicks(game)
    reactions = [e.answer for e in pupil.game.history if e.side == "red"]
    assert len({each.reaction for each in reactions if isinstance(each, React)}) >= 2
    assert load_preferences().tutorials_done == (f"{game}-tutorial",)
    assert own_games() == []


def test_the_fog_tutorial_is_completed_by_clicks_and_played_on_with_everyone_where_they_were():
    pupil = completed_by_clicks("fog")
    truth = pupil.game.state.units
    pupil.click("play on")
    assert [each.models for each in pupil.game.state.units] == [each.models for each in truth]


def test_the_fog_tutorial_shows_each_enemy_only_once_it_has_been_found():
    pupil, shown = Pupil("fog"), []
    for step in pupil.session.progress.steps[:-1]:
        shown.append(" ".join(each.name for each in pupil.session.state.on_table(Side.BLUE)))
        pupil.press("y" if step.answer else "return")
    assert shown == [*[""] * 3, *["Rook"] * 3, *["Rook Kite"] * 3, "Rook Kite Heron"]


def test_every_tutorial_is_listed_within_the_window():
    player = WindowDriver()
    player.press("t")
    gui = player.app.gui
    assert gui.for_key("5").name == "fog-tutorial"
    assert all(gui.area.contains(each.rect) for each in gui.controls if each.takes_focus)


@pytest.mark.parametrize("game", [*rulesets(), "fog"])
def test_a_tutorial_is_completed_by_keys_and_each_correction_fits_its_card(game):
    pupil = Pupil(game)
    for step in pupil.session.progress.steps:
        if step.answer:
            pupil.session.objection = pupil.session.progress.objection(Faces(()))
            pupil.wait(0)
            assert not pupil.app.gui.named("scroll card"), step.title
        pupil.press("y" if step.answer else "return")
    assert isinstance(pupil.screen, ButtonMenu)


def test_a_wrong_choice_is_explained_and_changes_nothing():
    pupil = Pupil("antares", step=3)
    before = pupil.game.position
    pupil.click("pick run")
    assert pupil.session.objection == pupil.session.step.wrong
    assert (pupil.game.position, pupil.session.number) == (before, 3)
    pupil.click("pick ambush")
    assert (pupil.session.objection, pupil.session.number) == ("", 4)


def test_the_pupil_drags_a_paused_mover_to_the_mark():
    pupil = Pupil("antares", step=4)
    pupil.press("1")
    assert "from the green mark" in pupil.session.objection
    kite = pupil.game.state.unit("kite").centre
    pupil.drag(pupil.pixel(kite), pupil.pixel(pupil.screen.cue.at))
    pupil.press("1")
    assert pupil.session.number == 5


def test_a_move_near_the_mark_is_the_pupils_own_and_one_far_off_is_not_taken():
    pupil = Pupil("antares", step=9)
    x, y = pupil.screen.cue.at
    pupil.click_table((x, y - 4))
    assert pupil.session.objection.startswith('That is 4.0"')
    pupil.click_table((x - 1, y))
    assert pupil.game.state.unit("cedar").centre == pytest.approx((x - 1, y), abs=0.1)


def test_the_marks_lead_out_of_an_attack_on_the_wrong_ship():
    pupil = Pupil("delta-vector", step=12)
    pupil.follow_the_mark()
    pupil.click_table(pupil.game.state.unit("hawk").centre)
    pupil.press("return")
    assert pupil.session.objection == pupil.session.step.wrong
    for _ in range(3):
        pupil.follow_the_mark()
    assert pupil.session.number == 13


def test_back_restores_the_step_and_escape_does_not():
    pupil = Pupil("code-zero", step=3)
    before = pupil.game.state, pupil.game.history
    pupil.press("y")
    pupil.press("ctrl+z")
    assert (pupil.game.state, pupil.game.history, pupil.session.number) == (*before, 3)
    pupil.press("escape")
    assert (pupil.session.number, type(pupil.screen)) == (3, ButtonMenu)
    pupil.click("again")
    assert pupil.screen.session.number == 1


def test_a_card_stays_up_while_what_it_led_to_is_shown():
    pupil = Pupil("antares", step=2, speed=1)
    pupil.press("return")
    pupil.wait(5)
    pupil.press("y")
    assert (pupil.session.number, pupil.screen.cue) == (3, None)
    pupil.wait(10)
    assert pupil.session.number == 4


@pytest.mark.parametrize(("step", "title"), [(9, "Sergeant: Steal"), (11, "Alpha: Steal back")])
def test_the_odds_are_those_of_the_marked_reaction_until_another_is_pointed_at(step, title):
    pupil = Pupil("code-zero", step=step)
    assert pupil.tool.odds().title == title
    pupil.hover(pupil.app.gui.for_key("1").rect.center)
    pupil.wait(0)
    assert pupil.tool.odds().title.endswith("Snapfire")


def test_a_card_that_is_only_read_is_answered_in_the_prompt_bar():
    gui = Pupil("antares").app.gui
    bar = gui.named("prompt bar").rect
    assert all(bar.contains(gui.for_key(key).rect) for key in ("return", "f3"))


def test_a_long_card_scrolls_to_its_last_word(monkeypatch):
    pupil = Pupil("antares")
    step = evolve(pupil.session.step, text="word " * 150 + "\n\n" + "word " * 150 + "omega")
    monkeypatch.setattr(type(pupil.session), "step", step)
    drawn, text = {}, Gui.text

    def noted(gui, words, at, *more, **keys):
        drawn[words.rpartition(" ")[2]] = at
        return text(gui, words, at, *more, **keys)

    monkeypatch.setattr(Gui, "text", noted)
    pupil.app.draw()
    bar = pupil.app.gui.named("scroll card").rect
    assert drawn["omega"][1] > bar.bottom
    for _ in range(12):
        pupil.press("page down")
    assert bar.top < drawn["omega"][1] < bar.bottom


def test_a_card_links_to_the_rules():
    pupil = Pupil("warstrike")
    pupil.click("read WS3")
    assert isinstance(pupil.screen, ManualScreen)
    assert manual.block_at(pupil.screen.place).rule == "WS3"


def at_the_last_card(game):
    return Pupil(game, step=len(Pupil(game).session.progress.steps))


def test_the_antares_tutorial_is_a_battle_won_by_its_orders_and_leads_to_a_real_one():
    pupil = at_the_last_card("antares")
    given = {
        e.answer.action
        for e in pupil.game.history
        if e.side == "red" and isinstance(e.answer, Pick)
    }
    assert given >= {"fire", "shoot", "run", "rally", "ambush", "recover"}
    assert pupil.game.state.result.winner is Side.RED
    pupil.press("return")
    pupil.press("b")
    match = pupil.battle.session.match
    assert (match.game.state.mission.name, match.humans) == ("crossroads-patrol", [Side.RED])


def test_a_finished_tutorial_can_be_played_on_or_followed_by_the_next():
    pupil = at_the_last_card("code-zero")
    pupil.press("return")
    pupil.press("escape")
    pupil.click("next step")
    assert pupil.app.gui.named("next tutorial")
    taught = pupil.game.history
    pupil.click("play on")
    assert type(pupil.screen) is BattleScreen
    assert pupil.game.history[: len(taught)] == taught
    assert not isinstance(pupil.game.question, Roll)


def test_one_key_leads_from_a_finished_tutorial_to_the_next():
    pupil = at_the_last_card("antares")
    pupil.press("return")
    pupil.press("n")
    assert (pupil.game.ruleset.title, pupil.screen.session.number) == ("Code Zero", 1)


@pytest.mark.parametrize(("flags", "is_guided"), [([], True), (["--blue", "veteran"], False)])
def test_play_opens_a_tutorial_unless_it_is_given_players(monkeypatch, flags, is_guided):
    opened = []
    monkeypatch.setattr("game.ui.launch.open_window", opened.append)
    with pytest.raises(SystemExit):
        main(["play", "warstrike-tutorial", *flags])
    assert [isinstance(each, TutorialMatch) for each in opened] == [is_guided]


def test_a_gauge_that_has_no_room_is_not_marked():
    pupil = Pupil("code-zero")
    pupil.app.surface = pygame.Surface((1, 1), depth=32)
    pupil.wait()
    assert all(each.rect.width >= 0 for each in pupil.app.gui.controls if "gauge" in each.name)


@pytest.mark.parametrize(
    ("game", "title", "unit"),
    [
        ("antares", "Take the objective", "birch"),
        ("warstrike", "Hurry up the reserve", "petrel"),
        ("warstrike", "Open fire", "tern"),
    ],
)
def test_a_drag_to_the_mark_does_two_steps_at_once(game, title, unit):
    pupil = Pupil(game)
    while pupil.session.step.title != title:
        pupil.press("y" if pupil.session.step.answer else "return")
    number, start = pupil.session.number, pupil.pixel(pupil.game.state.unit(unit).models[0].at)
    pupil.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    pupil.hover((start[0] + 40, start[1]))
    pupil.hover(mark := pupil.pixel(pupil.screen.cue.at))
    pupil.send(pygame.MOUSEBUTTONUP, pos=mark, button=1)
    assert (pupil.session.number, pupil.session.objection) == (number + 2, "")
