"""Nothing made from an unfinished game gives a secret away (G17, CZ18)."""

from functools import cache
from random import Random

import pytest

from game.engine.answers import Faces, Pass, Pick
from game.engine.controller import Game
from game.engine.interventions import Concede
from game.engine.questions import Choice, Roll, Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from game.reports.battle_report import chapters
from game.scenarios.loading import load_scenario
from game.scripting.situations.export_points import decision_rows, points_of
from game.scripting.situations.exporting import export
from game.scripting.situations.running import run_file


@cache
def _played(blue_draws):
    """Twin games, which differ only in Blue's secret. Each ends as a unit is to be activated."""
    scenario = load_scenario("relay-raid", {"rules.secret_objectives": True})
    game, random = Game.begin(scenario.ruleset, scenario.state, 1, rolls_dice=False), Random(1)
    game.answer(Faces((1,)))
    game.answer(Faces((blue_draws,)))
    while len(game.history) < 30 or not (idle(game) and game.question.rule != "CZ8"):
        game.answer(game.question.any_answer(random))
    return game


def idle(game):
    picks = game.question.legal() if isinstance(game.question, Choice) else ()
    return next((pick for pick in picks if pick.action == "idle"), None)


def twins():
    games = _played(2).copy(), _played(3).copy()
    assert games[0].state.secrets.blue != games[1].state.secrets.blue
    return games


def everything_made_from(game):
    stops = Replay(game.observe(None)).stops
    return (
        export(game.observe(None)),
        export(game.observe(None), stops[-2].played),
        list(decision_rows(points_of(game.observe(None)))),
        [chapter.log for chapter in chapters(Replay(game.observe(None)))],
    )


def test_exports_do_not_depend_on_a_secret_objective():
    one, other = map(everything_made_from, twins())
    assert one == other


def test_exports_do_not_tell_an_idle_from_the_move_that_was_announced():
    idling, moving = _played(2).copy(), _played(2).copy()
    pick = idle(idling)
    idling.answer(pick)
    moving.answer(Pick("move", pick.unit))
    assert isinstance(idling.question, Window)
    assert everything_made_from(idling) == everything_made_from(moving)
    assert ": idle" in export(idling.reveal(), -1)


def test_an_export_names_an_idle_once_it_has_been_seen():
    game = _played(2).copy()
    game.answer(pick := idle(game))
    while game.state.unit(pick.unit).idles:
        game.answer(Pass())
    assert f"{game.state.unit(pick.unit).name}: idle" in export(game.observe(None), 30)


@pytest.mark.parametrize("with_secrets", [False, True])
def test_an_export_passes_with_or_without_its_secrets(with_secrets, tmp_path):
    game = twins()[0]
    text = export(game.reveal() if with_secrets else game.observe(None))
    (tmp_path / "test.toml").write_text(text, "utf-8")
    assert run_file(tmp_path / "test.toml").status == "passed"
    assert ("drew its secret" in text) == with_secrets


def test_a_finished_game_has_no_secrets():
    game = twins()[0]
    game.intervene(Concede(Side.RED))
    assert "Blue drew its secret" in export(game.observe(None))


def test_playing_on_from_an_unfinished_game_draws_the_enemys_secret_again():
    replays = [Replay(game.observe(Side.RED)) for game in twins()]
    branches = [replay.play_on(replay.last, 7) for replay in replays]
    for game in branches:
        assert isinstance(game.question, Roll)
        game.roll_once()
        assert game.state.secrets.red == twins()[0].state.secrets.red
        assert game.state.secrets.blue
    one, other = (saves.dumps(Match(game, BySide("human", "veteran"))) for game in branches)
    assert one == other
