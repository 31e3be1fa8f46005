"""Taking back, and changing the players, in the window."""

from game.engine.answers import Pass, Pick
from game.engine.questions import Pause
from game.engine.sides import BySide, Side
from game.match import saves
from game.ui.battle.players_dialog import PlayersDialog
from tests.game_driver import box
from tests.games.antares.table import squad
from tests.match.test_take_backs import skirmish, texts
from tests.ui.window_driver import WindowDriver


def window(blue="human", **keys):
    return WindowDriver(skirmish(**keys).game, blue=blue, waits_to_draw=True)


def go_down(driver):
    driver.take_the_screen()
    driver.click("pick down")
    driver.wait()


def test_the_next_die_waits_for_space_and_ctrl_z_takes_the_order_back():
    driver = window()
    before = driver.game.state
    go_down(driver)
    assert isinstance(driver.battle.session.question, Pause)
    driver.press("ctrl+z")
    assert driver.game.state == before
    go_down(driver)
    driver.press("space")
    assert texts(driver.game)[-1].endswith("die was drawn")


def test_a_space_that_follows_the_click_at_once_draws_nothing():
    driver = window()
    driver.wait()
    driver.click("pick down")
    driver.press("space")
    assert isinstance(driver.game.question, Pause)


def test_after_the_draw_the_opponent_is_asked_and_may_refuse():
    driver = window()
    before = driver.game.state
    go_down(driver)
    driver.press("space")
    drawn = driver.game.state
    for keys in ("ctrl+z", "1", "escape"):
        driver.press(keys)
    assert driver.game.state == drawn
    for keys in ("ctrl+z", "1", "y"):
        driver.press(keys)
    assert driver.game.state == before
    assert texts(driver.game)[-1] == "Red took back to here, and Blue agreed"


def test_a_bot_allows_it_only_by_making_the_game_a_practice_game():
    driver = window(blue="recruit")
    go_down(driver)
    driver.press("space")
    driver.battle.session.runner.run()
    driver.wait()
    driver.press("ctrl+z")
    assert not driver.game.practice
    driver.press("y")
    assert driver.game.practice
    assert texts(driver.game)[-1] == "Red rewound the practice game to here"


def open_players(driver):
    driver.press("f10")
    driver.click("players")
    assert isinstance(driver.screen, PlayersDialog)


def test_a_bot_takes_over_a_seat_and_plays_on():
    driver = window()
    open_players(driver)
    for name in ("player red", "seat recruit", "confirm"):
        driver.click(name)
    driver.battle.session.runner.run()
    match = driver.battle.session.match
    assert "Red changed hands, from a person to recruit" in texts(driver.game)
    assert driver.game.question.side is Side.BLUE
    assert saves.loads(saves.dumps(match)).players == BySide("recruit", "human")


def test_going_back_from_the_dialog_changes_nothing():
    driver = window()
    open_players(driver)
    for name in ("player red", "seat recruit", "next Coach", "cancel"):
        driver.click(name)
    match = driver.battle.session.match
    assert (match.players, match.seating.coach) == (BySide("human", "human"), True)


def test_f7_a_friend_who_takes_over_from_a_bot_brings_the_curtain_down():
    driver = window(blue="recruit", rules={"fog": True})
    assert not driver.battle.session.curtain.is_in_use
    open_players(driver)
    for name in ("player blue", "seat human", "confirm"):
        driver.click(name)
    assert driver.battle.session.curtain.is_down


def test_a_coach_that_is_switched_off_gives_no_hint_even_after_a_save():
    driver = window()
    open_players(driver)
    for name in ("next Coach", "confirm"):
        driver.click(name)
    driver.wait()
    driver.press("h")
    match = driver.battle.session.match
    assert not driver.battle.session.hint.is_asked_for
    assert texts(driver.game)[-1] == "The coach was switched off"
    assert not saves.loads(saves.dumps(match)).seating.coach
    assert not match.rematch().seating.coach


def test_a_decision_from_before_the_last_hidden_unit_was_revealed_can_be_taken_back():
    driver = window(red=[squad("Fir", 5, 40, hidden=True)], terrain=[box("woods", 2, 38, 6, 46)])
    driver.take_the_screen()
    for answer in (Pick("fire", "fir"), Pick("shoot", target="lark"), Pass()):
        driver.carry_out(answer)
        driver.take_the_screen()
    assert not driver.battle.session.is_behind_curtain
    for keys in ("ctrl+z", "3", "y"):
        driver.press(keys)
    driver.wait()
    assert driver.game.state.is_hidden(driver.game.state.unit("fir"))
    assert driver.battle.session.curtain.waits_for is Side.RED
