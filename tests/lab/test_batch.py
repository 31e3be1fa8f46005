import pickle
from pathlib import Path

import pytest

from game.engine.errors import InvalidInputError
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.geometry.board import Board, Edge, Kind, Piece
from game.geometry.table import table_for
from game.lab import batch
from game.lab.batch import Batch, Seats
from game.lab.heat import HeatGrid, seen_from_zone
from game.lab.outcome import Outcome, Recorder
from game.lab.totals import Totals
from game.lab.totals_json import totals_json
from game.match import saves
from game.reports import findings
from game.scenarios.loading import Scenario, load_scenario
from tests.bundled import play_out
from tests.games.antares.table import street
from tests.lab.helpers import outcome, played, study_of, write_bots, write_duel
from tests.scenarios.army_files import photo

RANDOM = Seats.of("random", "random")
RED, BLUE = Side


@pytest.fixture
def duel(tmp_path):
    return load_scenario(write_duel(tmp_path))


@pytest.mark.parametrize("name", ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"])
def test_a_game_depends_only_on_its_seed(name):
    games = Batch(load_scenario(name, {"rules.turns": 1}), RANDOM)
    first = games.play(5)
    assert (first.error, first.turns) == ("", 1)
    assert games.play(6) != first
    assert pickle.loads(pickle.dumps(games)).play(5) == first


def test_an_endless_game_is_an_error_not_a_draw(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "MOST_DECISIONS", 1)
    found = played(study_of(write_duel(tmp_path), 1))
    assert (found["games"], found["draws"]) == (1, 0)
    assert found["errors"][0]["error"].startswith("EndlessGameError")


def test_a_game_that_cannot_even_begin_is_counted(duel, monkeypatch):
    monkeypatch.setattr(type(duel.ruleset), "opening", lambda *_: 1 / 0)
    assert Batch(duel, RANDOM).play(1).error.startswith("ZeroDivisionError")


def test_a_bot_that_never_answers_is_stopped(tmp_path):
    stuck = f"{write_bots(tmp_path, 'Stuck.choose = lambda self, *_: self.mishap()')}:Stuck"
    found = played(study_of(write_duel(tmp_path), 1, stuck, timeout=0.1))
    assert found["errors"] == [
        {"seed": 1, "error": "EndlessGameError: the game did not end within 0.1 s"}
    ]


def test_a_finished_game_is_refused(duel):
    game = duel.begin(1)
    play_out(game, RANDOM.names(1))
    with pytest.raises(InvalidInputError, match="is over"):
        Batch(Scenario(game.ruleset, game.state), RANDOM)


def test_a_bot_that_does_not_fit_is_refused_before_any_game(duel):
    with pytest.raises(InvalidInputError, match="gives Blue no doctrine"):
        Batch(duel, Seats.of("veteran", "scenario"))


def test_an_ambush_is_credited_with_its_offer_its_wounds_and_its_place(monkeypatch):
    table = street()
    recorder, answer = Recorder(table.game, 1), table.game.answer
    monkeypatch.setattr(table.game, "answer", lambda each: recorder.record(answer(each)))
    table.run("ash", (10, 0))
    table.react("ambush", "birch", at=0.65)
    table.volley(hits=2, wounds=1)
    table.game.intervene(Concede(RED))
    found = recorder.finish()
    figures = {"offers": 1, "attempts": 1, "successes": 1, "wounds_dealt": 1}
    assert found.reactions["ambush"] == figures
    assert (found.units["birch"]["kills"], found.units["ash"]["models_left"]) == (1, 2)
    assert found.interruptions == [pytest.approx((24, 26))]
    assert [y for _, y in found.deaths] == [26]


def test_a_game_that_has_ended_keeps_its_score_in_later_turns(duel):
    totals = Totals(duel, RANDOM)
    totals.add(outcome(1, RED, [(4, 0)]))
    totals.add(outcome(2, BLUE, [(0, 1), (2, 3)], first=BLUE))
    totals.add(Outcome(3, "RuntimeError: tripped"))
    found = totals_json(totals)
    assert [(each["red"], each["blue"]) for each in found["score_by_turn"]] == [(2, 0.5), (3, 1.5)]
    assert found["turns"] == {"mean": 1.5, "games": {"1": 1, "2": 1}}
    assert (found["games"], found["win_rates"]["red"]["rate"]) == (3, 0.5)
    assert found["first_player"]["wins"] == 2


def test_with_sides_swapped_the_stronger_bot_is_told_from_the_stronger_side(duel):
    totals = Totals(duel, Seats.of("veteran", "random", swap=True))
    for seed in range(1, 21):
        totals.add(outcome(seed, RED if totals.seats.names(seed).red == "veteran" else BLUE))
    assert totals_json(totals)["wins"] == {"red": 10, "blue": 10}
    assert findings.stronger_bot(totals).headline == "The stronger bot is veteran"
    assert "look more even" in findings.balance(totals).detail


def test_the_totals_do_not_grow_with_their_games(duel):
    totals, sizes = Totals(duel, RANDOM), []
    game = Batch(duel, Seats.of("veteran", "veteran")).play(1)
    for games in (300, 1700):
        for _ in range(games):
            totals.add(game)
        sizes.append(len(pickle.dumps(totals)))
    assert sizes[1] < sizes[0] + 100


def test_heat_lies_where_things_happened():
    heat = HeatGrid((48, 24))
    heat.add([(36.1, 6.1), (36.1, 6.1), (-5, 99)])
    grid = heat.grid()
    assert (grid.shape, grid[18, 108], heat.total) == ((72, 144), 1, 3)
    assert grid[-1, 0] > 0.5 > 0.001 > grid[18, 36]


def test_a_zone_sees_the_ground_before_a_wall_and_not_behind_it():
    board = Board("wall", (24, 12), (Piece(Kind.WALL, ((12, 0), (12, 12))),))
    grid = seen_from_zone(table_for(board), Edge.WEST.band(4, board.size))
    assert (grid[:, :47].min(), grid[:, 49:].max()) == (1, 0)


def test_a_game_that_is_kept_has_its_picture_although_its_worker_had_none(tmp_path):
    picture = photo(tmp_path / "valley.png")
    duel = load_scenario(write_duel(tmp_path), {"map.picture": {"file": str(picture)}})
    games = Batch(duel, RANDOM, keeps_saves=True)
    picture.unlink()
    kept = saves.loads(games.play(1).save)
    assert Path(kept.game.state.board.picture.file).is_file()
