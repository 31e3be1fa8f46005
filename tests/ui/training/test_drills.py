import pytest

from game import api
from game.formats.folders import SCENARIOS, own_folder
from game.match.loading import open_match
from game.match.save_folder import saved_games
from game.scripting.script.parsing import answer_to, read_script, read_step
from game.training import drills
from game.training.drills import DrillRecord
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.background import wait_for_workers
from game.ui.training.drill import DrillScreen
from game.ui.training.drill_list import DrillList
from game.ui.training.drill_result import DrillResult
from tests.ui.window_driver import WindowDriver


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    seeds = iter(range(1, 99))
    monkeypatch.setattr("game.match.match.new_seed", lambda: next(seeds))


def at_drill(name):
    player = WindowDriver()
    player.press("d")
    while player.screen.chosen.name != name:
        player.press("down")
    player.press("return")
    return player


def until_asked(player):
    for _ in range(500):
        player.wait()
        if player.screen is not player.battle or player.battle.session.question:
            return player.wait()
    raise AssertionError("nothing was asked")


def follow(player, script):
    """The window itself gives the answer to a question that has only one."""
    (side,) = player.battle.session.match.humans
    for number, line in enumerate(read_script(script, read_step)):
        until_asked(player)
        if sum(each.is_decision and each.side is side for each in player.game.history) <= number:
            player.carry_out(answer_to(line.parsed, player.game.position))
    until_asked(player)


def give_up(player):
    while player.screen is player.battle:
        until_asked(player)
        player.press("space")


def test_a_drill_is_played_graded_and_remembered_and_leads_to_the_next():
    player = at_drill("win-the-chain")
    follow(player, player.battle.session.match.drill.solution)
    assert isinstance(player.screen, DrillResult)
    player.press("escape")
    player.press("return")
    assert drills.records() == {"win-the-chain": DrillRecord(1, 1, 3)}
    assert not [path for path in saved_games() if path.name.startswith("autosave")]
    player.press("return")
    assert player.game.state.mission.name == "spring-the-ambush"
    assert [type(each) for each in player.app.screens[1:]] == [DrillList, DrillScreen]


def test_a_drill_played_by_the_coach_is_marked_and_sets_no_record_but_the_next_try_does():
    player = at_drill("win-the-chain")
    until_asked(player)
    player.press("h")
    wait_for_workers()
    player.wait()
    player.press("h")
    follow(player, player.battle.session.match.drill.solution)
    assert (drills.grade_of(player.battle.session.match).stars, drills.records()) == (3, {})
    assert player.screen._note == "Not recorded: the coach gave a hint."
    player.press("t")
    give_up(player)
    assert drills.records() == {"win-the-chain": DrillRecord(1, 0, 0)}


def test_nor_does_one_during_which_the_solution_was_watched():
    player = at_drill("win-the-chain")
    player.press("f10")
    player.click("solution")
    player.app.back_to(player.app.screens[2])
    follow(player, player.battle.session.match.drill.solution)
    assert (drills.grade_of(player.battle.session.match).stars, drills.records()) == (3, {})


def test_the_solution_can_be_watched_while_the_enemy_is_still_hidden():
    player = at_drill("find-the-ambush")
    until_asked(player)
    player.press("escape")
    player.click("solution")
    assert isinstance(player.screen, ReplayScreen)


def test_nor_one_that_is_played_on_from_the_solution():
    player = WindowDriver()
    player.press("d")
    player.press("s")
    player.screen._play_on()
    assert drills.why_unrecorded(player.screen.session.match)


def test_nor_one_that_is_opened_from_a_save_whose_dice_are_known(tmp_path):
    api.load("win-the-chain").save(tmp_path / "start.json")
    player = WindowDriver()
    player.screen.play(open_match(str(tmp_path / "start.json"), 1, {}))
    follow(player, player.battle.session.match.drill.solution)
    assert (drills.grade_of(player.battle.session.match).stars, drills.records()) == (3, {})


def test_a_loss_is_retried_at_one_key_with_new_dice():
    player = at_drill("win-the-chain")
    give_up(player)
    assert drills.records() == {"win-the-chain": DrillRecord(1, 0, 0)}
    player.press("t")
    assert (player.screen, player.game.dice.seed) == (player.battle, 2)
    assert player.game.state.unit("envoy").on_table
    player.press("t")
    assert (len(player.app.screens), player.game.dice.seed) == (3, 3)


def test_the_list_opens_at_the_first_drill_that_is_not_passed_and_shows_its_solution():
    drills.record_attempt("cross-the-street", 2)
    player = WindowDriver()
    player.press("d")
    assert player.screen.chosen.name == drills.list_drills().scenarios[1].name
    player.press("s")
    assert isinstance(player.screen, ReplayScreen)
    assert drills.grade_of(player.screen.session.match).stars == 3


def test_a_drill_that_is_opened_by_name_is_a_drill():
    player = WindowDriver()
    player.screen.play(open_match("dead-ground", 1, {}))
    assert isinstance(player.screen, DrillScreen)


def test_a_users_drill_is_listed_beside_a_broken_one_and_a_win_can_become_its_solution(
    saves_folder,
):
    text = (SCENARIOS / "win-the-chain.toml").read_text(encoding="utf-8")
    before, solution, after = text.split("'''")
    own_folder(SCENARIOS).mkdir(parents=True)
    (own_folder(SCENARIOS) / "mine.toml").write_text(f"{before}''{after}", encoding="utf-8")
    (own_folder(SCENARIOS) / "torn.toml").write_text('kind = "drill"')
    player = at_drill("mine")
    follow(player, solution)
    player.click("keep")
    assert "Sergeant: chain steal" in (saves_folder / "solutions" / "mine.txt").read_text()
    player.app.back_to(player.app.screens[1])
    player.wait()
    assert player.app.gui.named("problems")
