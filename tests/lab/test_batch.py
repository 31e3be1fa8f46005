from collections import Counter

from game.engine.sides import BySide, Side
from game.files.scenarios import load_scenario
from game.lab import batch
from game.lab.batch import Batch, Outcome, Tally

SCENARIO = load_scenario("crossroads-patrol", {"rules.turns": 1})
BATCH = Batch.of(SCENARIO, BySide("random", "random"))


def test_pitfall_16_each_game_can_be_replayed_from_its_seed():
    assert list(BATCH.run([3, 4, 5]))[2] == BATCH.play(5)


def test_pitfall_16_an_endless_game_is_an_error_not_a_draw(monkeypatch):
    monkeypatch.setattr(batch, "MOST_DECISIONS", 3)
    tally = Tally(SCENARIO)
    tally.add(BATCH.play(1))
    assert tally.as_json()["draws"] == 0
    assert tally.errors[0]["error"].startswith("EndlessGameError")


def test_pitfall_16_a_game_that_cannot_even_begin_is_counted(monkeypatch):
    monkeypatch.setattr(type(SCENARIO.ruleset), "opening", lambda *_: 1 / 0)
    assert BATCH.play(1).error.startswith("ZeroDivisionError")


def test_a_tally_counts_reactions_and_the_games_that_had_any():
    tally = Tally(SCENARIO)
    tally.add(Outcome(1, Side.RED, "", 10, 3, Counter(ambush=3)))
    tally.add(Outcome(2, None, "", 5, 0, Counter(ambush=1, escape=1)))
    found = tally.as_json()
    assert (found["wins"], found["draws"], found["decisions"]) == ({"red": 1, "blue": 0}, 1, 15)
    assert (found["reactions"]["ambush"], found["games_with"]["ambush"]) == (4, 2)
    assert (found["paused_moves"], found["games_with"]["paused_moves"]) == (3, 1)
