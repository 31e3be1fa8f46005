"""The Mission page, and who is shown which briefing (M6)."""

import pytest

from game.engine.interventions import Concede
from game.engine.sides import BySide, Side
from game.formats.lengths import LengthUnit
from game.match import saves
from game.match.match import Match
from game.reports.battle_summary import figures
from game.ui.battle.mission_dialog import MissionDialog
from game.ui.battle.mission_page import MissionPage, Prose
from game.ui.battle.screen import BattleScreen
from game.ui.result.battle_result import BattleResult
from game.ui.setup.screen import SetupScreen
from game.ui.training.drill import screen_for
from tests.game_driver import scenario, unit
from tests.ui.missions.sabotage import (
    BLUE_BRIEFING,
    PROFILES,
    RED_BRIEFING,
    on_show,
    playing,
    red_to_act,
    sabotage,
)
from tests.ui.test_layout import faults
from tests.ui.window_driver import WindowDriver

EVENTS = [
    {"name": "Mines", "when": "after red comes within 1 of the minefield", "do": "hit it once"},
    {"name": "Held out", "when": "turn 4", "do": ['say "Relieved!"', "score 2 for blue"]},
]


def briefings_in(words):
    return [
        side
        for side, text in zip(Side, (RED_BRIEFING, BLUE_BRIEFING), strict=True)
        if text in words
    ]


@pytest.mark.parametrize("game", PROFILES)
def test_m6_a_lone_player_is_briefed_first_and_again_on_a_key(game, drawn):
    player = playing(sabotage(game, briefed=True), blue="veteran")
    assert briefings_in(on_show(player, drawn)) == [Side.RED]
    assert not any(entry.is_decision for entry in player.game.history)
    player.press("return")
    player.wait()
    assert player.screen is player.battle
    for key in ("i", "f4"):
        player.press(key)
        assert briefings_in(on_show(player, drawn)) == [Side.RED]
        player.press(key)
        assert player.screen is player.battle


def test_m6_players_who_share_the_screen_each_uncover_their_own(drawn):
    player = playing(sabotage(briefed=True))
    for side in Side:
        assert briefings_in(words := on_show(player, drawn)) == []
        assert f"For {side.label} only" in words
        player.press("return")
        assert briefings_in(on_show(player, drawn)) == [side]
        player.press("return")
    player.wait()
    player.click("mission")
    assert briefings_in(on_show(player, drawn)) == []
    player.press("return")
    assert briefings_in(on_show(player, drawn)) == [Side.RED]


def test_m6_behind_the_curtain_a_briefing_waits_for_its_player(drawn):
    player = playing(sabotage(briefed=True, guard={"hidden": True}))
    assert briefings_in(on_show(player, drawn)) == []
    player.press("b")
    assert briefings_in(on_show(player, drawn)) == [Side.BLUE]
    player.press("return")
    player.wait()
    player.press("return")
    player.wait()
    player.press("r")
    assert briefings_in(on_show(player, drawn)) == [Side.RED]


def test_m6_a_save_opens_without_its_briefing(tmp_path):
    match = Match(red_to_act(sabotage(briefed=True)), BySide("human", "veteran"))
    saves.save(match, tmp_path / "raid.json")
    player = WindowDriver()
    player.app.push(screen_for(player.app, saves.load(tmp_path / "raid.json")))
    player.wait()
    assert isinstance(player.screen, BattleScreen)


def test_m6_the_page_has_goals_tasks_reserves_and_the_ending_but_no_surprise(drawn):
    reserves = [
        {"name": "Oak", "profile": "troopers", "arrives": 3, "edge": "north"},
        {"name": "Yew", "profile": "troopers"},
    ]
    call = {"name": "Help", "when": "turn 5", "do": "bring on Yew"}
    rules = {"wipe_out": False, "extra_turn_chance": 0.5, "turns": 6}
    player = playing(sabotage(events=[*EVENTS, call], reserves=reserves, rules=rules))
    assert "Turn 1/6+" in on_show(player, drawn)
    player.press("i")
    words = on_show(player, drawn)
    for expected in (
        "Get home",
        "3 points: do the task “Fell the mast”",
        "2 points each: destroy any of the sappers",
        "2 actions, by sappers",
        "0 of 2",
        "Arrives in turn 3, by the north edge",
        "On call",
        "Turn 4: score 2 for blue",
        "with a 50% chance of one more",
        "Destroying every enemy unit does not win it",
    ):
        assert expected in words
    assert [each for each in ("Mines", "minefield", "Relieved", "Help") if each in words] == []
    assert [*faults(player.app.gui)] == []


def test_m6_a_long_briefing_scrolls_to_its_last_word_and_stays_text(drawn):
    briefing = "<b>{0}</b> 橋を守れ، احمِ الجسر. " * 60 + 'Stay within 10" of it. Over.'
    red, blue = [unit("Ash", "troopers", (5, 5))], [unit("Birch", "troopers", (40, 40))]
    set_up = scenario("antares", red, blue, red_side={"briefing": briefing})
    player = playing(set_up, blue="veteran", lengths=LengthUnit.CENTIMETRES)
    assert "<b>{0}</b> 橋を守れ" in (words := on_show(player, drawn))
    assert "Over." not in words
    for _ in range(4):
        player.press("page down")
    assert "Over." in (words := on_show(player, drawn))
    assert '10"' in words


def test_cz18_a_secret_objective_is_on_its_own_players_page_and_not_on_the_table(drawn):
    player = playing(sabotage("code-zero", rules={"secret_objectives": True}), blue="veteran")
    assert "Red's secret objective, for" not in on_show(player, drawn)
    player.press("i")
    assert "Red's secret objective, for" in (words := on_show(player, drawn))
    assert "Blue's secret" not in words


def test_m6_the_result_says_how_the_game_ended_and_how_each_goal_went(drawn):
    player = playing(sabotage(tasks=[{"name": "Fell the mast", "at": (11, 10)}]))
    player.press("g")
    player.battle.session.intervene(Concede(Side.BLUE))
    player.wait()
    assert isinstance(player.screen, BattleResult)
    assert "Blue conceded in turn 1." in on_show(player, drawn)
    player.press("3")
    words = on_show(player, drawn)
    for expected in ("A player conceded", "Scored 3", "Failed", "Done by Red"):
        assert expected in words
    assert [*faults(player.app.gui)] == []


@pytest.mark.parametrize("bonus", [0, 5])
def test_m6_the_result_accounts_for_points_that_no_goal_gave(bonus):
    task = {"name": "Fell the mast", "at": (11, 10), "do": [f"score {bonus} for red"] * bool(bonus)}
    player = playing(sabotage(tasks=[task]))
    player.press("g")
    rows = figures(player.game.observe(None))
    shares = [rows.get(each) for each in ("Points for goals", "Other points")]
    assert shares == ([["3", "0"], ["5", "0"]] if bonus else [None, None])


def test_m6_messages_go_under_the_pages_shorter_column():
    gui, long, short = WindowDriver().app.gui, Prose("Long", ["a"] * 9), Prose("Short", ["a"])
    messages = Prose("Messages", ["Fire!"])
    bare = MissionPage([long], [short]).height(gui, 900)
    assert MissionPage([long], [short], last=messages).height(gui, 900) == bare
    assert MissionPage([long], [long], last=messages).height(gui, 900) > bare


def test_m6_the_set_up_screen_shows_a_briefing_only_to_a_lone_player(drawn):
    player = WindowDriver()
    player.app.push(screen := SetupScreen(player.app, print))
    screen.setup.open(sabotage(briefed=True))
    for blue, expected in (("veteran", [Side.RED]), ("human", [])):
        screen.setup.seat(Side.RED, "human")
        screen.setup.seat(Side.BLUE, blue)
        assert briefings_in(words := on_show(player, drawn)) == expected
        assert "Red: Sabotage, Get home" in words
        player.press("i")
        assert isinstance(player.screen, MissionDialog)
        assert briefings_in(on_show(player, drawn)) == expected
        player.press("escape")
