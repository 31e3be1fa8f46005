"""Showdown's rules, and its use of each default. test_outside_game.py installs it to run these."""

import re
from importlib import import_module

import pytest

from game.bots.ladder import BOTS
from game.cli import main
from game.engine.answers import Faces, Pass, Pick
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError
from game.engine.events import Reacted
from game.engine.observation import with_new_secrets
from game.engine.options import offered_options
from game.engine.questions import Choice, Window
from game.engine.sides import BySide, Side
from game.games import ruleset_named
from game.lab.variants import games_named
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from game.match.seats import consult
from game.rules.display import display_of
from game.rules.threats import move_cost
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from game.scenarios.quick_battle import skirmish
from game.training import manual
from game.training.coach import advise
from game.training.debrief import debrief
from tests.bots.general_play import score_against_random
from tests.bundled import play_out
from tests.game_driver import box, scenario
from tests.paths import TOP
from tests.ui.window_driver import WindowDriver


def standoff(blue_x=18):
    """Rust and Clay face Slate in the open, and Red begins."""
    red = [{"name": "Rust", "at": [10, 10]}, {"name": "Clay", "at": [10, 14]}]
    blue = [{"name": "Slate", "at": [blue_x, 10]}]
    units = ([each | {"profile": "gunslinger"} for each in side] for side in (red, blue))
    set_up = scenario("showdown", *units)
    return Game.begin(set_up.ruleset, set_up.state, 1, rolls_dice=False)


def walk(game, unit, to):
    game.answer(Pick("move", unit))
    game.answer(game.question.propose(to))


def test_the_sides_alternate_and_a_side_with_units_to_spare_goes_on():
    game, asked = standoff(), []
    for unit in ("rust", "slate", "clay"):
        asked.append((game.state.turn, game.question.side))
        game.answer(Pick("duck", unit))
    assert asked == [(1, Side.RED), (1, Side.BLUE), (1, Side.RED)]
    assert (game.state.turn, len(game.question.options)) == (2, 8)


def test_a_unit_with_nobody_in_range_cannot_shoot():
    with pytest.raises(IllegalAnswerError, match="it has no target"):
        standoff(blue_x=40).answer(Pick("shoot", "rust"))


def test_a_unit_that_ducks_is_harder_to_hit_and_a_hit_takes_a_wound():
    game = standoff()
    game.answer(Pick("duck", "rust"))
    game.answer(Pick("shoot", "slate"))
    odds = [game.position.forecast(each.pick).worth for each in game.question.options]
    assert odds == pytest.approx([0.2, 0.4])
    game.answer(Pick("shoot", target="rust"))
    game.answer(Faces((2,)))
    assert game.state.unit("rust").wounds == 2


def test_a_unit_that_aims_draws_better_and_only_once_at_a_move():
    game = standoff()
    game.answer(Pick("aim", "rust"))
    walk(game, "slate", (18, 13))
    game.answer(game.question.openings[0].at(0.5))
    assert game.question.checks[0].target == 6
    game.answer(Faces((10,)))
    assert [each.unit for each in game.question.openings] == ["clay"]
    assert game.question.barred() == [("rust", "it has already fired at this move", "G11")]


def test_a_unit_that_ducks_cannot_draw_until_its_next_action():
    game = standoff()
    game.answer(Pick("duck", "rust"))
    walk(game, "slate", (18, 13))
    assert game.question.barred() == [("rust", "it is ducking (SD5)", "G11")]
    for answer in (Pass(), Pick("aim", "clay"), Pick("aim", "rust")):
        game.answer(answer)
    assert not game.state.unit("rust").ducking


def test_a_planned_move_is_warned_of_the_shot_that_it_draws():
    game = standoff()
    game.answer(Pick("move", "rust"))
    rust, move = game.state.unit("rust"), game.question.propose((13, 10))
    threats = game.ruleset.threats(game.state, rust, move.paths)
    assert [each.label for each in threats] == ["Draw"]
    assert move_cost(rust, threats).wounds == pytest.approx(0.4)


def test_the_default_display_shows_its_profile_and_its_markers():
    game = standoff()
    game.answer(Pick("aim", "rust"))
    state, rust, display = game.state, game.state.unit("rust"), display_of(game.ruleset)
    stats = [stat[:2] for stat in display.card(state, rust).stats]
    assert stats == [("Move", '6"'), ("Range", '12"'), ("Skill", "4")]
    assert [token.about for token in display.tokens(state, rust)] == ["Has acted", "Aiming"]
    assert [ring.label for ring in display.rings(state, rust)] == ['Move 6"', 'Range 12"']


def test_it_is_saved_in_mid_move():
    game = standoff()
    walk(game, "rust", (13, 10))
    loaded = saves.loads(saves.dumps(Match(game, BySide("human", "human")))).game
    assert isinstance(loaded.question, Window)
    assert loaded.state == game.state


def test_its_reaction_is_not_taken_for_the_step_that_draws_a_die(tmp_path, capsys):
    game = standoff()
    walk(game, "rust", (13, 10))
    game.answer(game.question.openings[0].at())
    game.answer(Faces((1,)))
    save, script = tmp_path / "noon.json", tmp_path / "drawn.toml"
    save.write_bytes(saves.dumps(Match(game, BySide("human", "human"))))
    for words in (["export", save, "-o", script], ["test", script]):
        with pytest.raises(SystemExit):
            main([*map(str, words)])
    assert ": draw\n" in script.read_text()
    assert "1 passed" in capsys.readouterr().out


def test_the_general_bot_beats_random():
    noon = load_scenario("noon")
    assert sum(score_against_random(noon, seed, side) for seed in range(4) for side in Side) >= 7


def test_the_bots_find_a_hidden_enemy_under_fog_and_the_game_can_be_played_on_from_a_view():
    red = [{"name": "Rust", "at": [4, 10]}, {"name": "Clay", "at": [4, 14]}]
    blue = [{"name": "Slate", "hidden": True}]
    units = ([each | {"profile": "gunslinger"} for each in side] for side in (red, blue))
    rules, rocks = {"fog": True, "sight_range": 10}, [box("rough", 22, 8, 28, 14)]
    game = scenario("showdown", *units, rocks, (30, 24), rules=rules).begin(1)
    while game.question and not game.state.revealed:
        view = game.observe(Side.RED).state
        game.answer(consult(BOTS["elite" if game.state.turn == 2 else "veteran"], game).answer)
    assert game.state.revealed == ("slate",)
    played_on = Game.begin(game.ruleset, with_new_secrets(game.ruleset, view), 2)
    assert played_on.state.unit("slate").on_table


def test_the_recruit_the_coach_and_the_debrief_work_with_the_general_bot():
    game = load_scenario("noon", {"rules.turns": 3}).begin(2)
    while game.question:
        if game.state.turn == 2 and isinstance(game.question, Choice):
            game.position.check(advise(game.observe(game.question.side)).answer)
        bot = BOTS["recruit" if game.question.side is Side.RED else "random"]
        game.answer(consult(bot, game).answer)
    assert debrief(Replay(game.observe(None)), [Side.BLUE])


def test_doctrines_know_its_actions_and_its_reaction_by_their_names():
    game = load_scenario("noon").begin(1)
    play_out(game, BySide("ambusher", "rusher"))
    ordered = (each for each in game.history if ", rule " in each.reason)
    assert {"move", "aim"} <= {each.answer.action for each in ordered if type(each.answer) is Pick}
    assert any(isinstance(event, Reacted) and event.side is Side.RED for event in game.events())


def test_its_smallest_battle_lends_a_force_to_a_bare_map():
    battle = skirmish(load_board("crossroads"), ruleset_named("showdown"))
    assert [unit.kind for unit in battle.state.units] == 2 * [*2 * ["gunslinger"], "rifleman"]
    assert "showdown" in games_named("all")


def test_its_rules_are_in_the_manual():
    assert manual.rule_text("SD4") == "Aim: until its next action, the unit draws at +2."


def test_it_is_played_from_its_tab_to_the_end():
    player = WindowDriver()
    for control in ("new", "game showdown", "scenario noon", "start"):
        player.click(control)
    player.play_to_the_end()
    assert (player.game.ruleset.name, bool(player.game.state.result)) == ("showdown", True)


def test_the_manuals_further_examples_work_and_their_roll_is_logged(monkeypatch):
    page = (TOP / "docs/adding-a-game.md").read_text("utf-8").partition("## Going further")[2]
    names = vars(import_module("showdown")).copy()
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]:
        exec(code, names)
    assert offered_options(names["StreetRules"])["dusk"].values == (False, True)
    monkeypatch.setattr(names["Street"], "actions", (*names["Street"].actions, names["Taunt"]))
    game = standoff()
    game.answer(Pick("taunt", "rust"))
    game.answer(Pick("taunt", target="slate"))
    (rolled, _), *_ = game.answer(Faces((9,)))
    assert (rolled.text, rolled.faces, rolled.side) == ("Nerve test for Slate", (9,), Side.BLUE)


def test_a_frame_that_returns_nothing_is_named(monkeypatch):
    monkeypatch.setattr("showdown.Duck.run", lambda *_: None)
    with pytest.raises(TypeError, match="Duck must return its next frames"):
        standoff().answer(Pick("duck", "rust"))
