"""No verdict says more than the games bear out."""

from concurrent.futures import Future
from threading import Event

import pytest

from game.engine.sides import Side
from game.lab.batch import Seats
from game.lab.outcome import Outcome
from game.lab.study import Study, Variant
from game.reports import findings, tables
from game.scenarios.loading import load_scenario
from game.ui.lab import background_study
from game.ui.lab.background_study import BackgroundStudy
from tests.lab.helpers import InProcessWorkers, outcome
from tests.paths import TESTS

MIRROR = load_scenario(TESTS / "faults" / "mirror-duel.toml")
WINNERS = {"r": Side.RED, "b": Side.BLUE, "d": None}


def game(seed, letter, first=None):
    if letter == "x":
        return Outcome(seed, "RuntimeError: tripped")
    return outcome(seed, WINNERS[letter], first=first or [*Side][seed % 2])


def study_of(*variants, swap=False, first=None):
    """Each variant is a letter for each game: who won it, `d` for a draw or `x` for an error."""
    seats = Seats.of("veteran", "random" if swap else "veteran", swap)
    study = Study([Variant(MIRROR)] * len(variants), seats, range(1, len(variants[0]) + 1))
    for seed, letters in enumerate(zip(*variants, strict=True), 1):
        study.add([game(seed, each, first) for each in letters])
    return study


def headlines(study):
    return [each.headline for each in findings.verdicts(study.totals[0])]


@pytest.mark.parametrize(
    ("games", "verdict", "headline"),
    [
        ("bbbb", "unknown", "No clear favourite"),
        ("bbbbbddddd", "unknown", "No clear favourite"),
        ("bbbbbb", "uneven", "Blue has the edge"),
        ("bbbbbbxx", "unknown", "No clear favourite"),
        ("b" * 20 + "xx", "lopsided", "Lopsided in Blue's favour"),
        ("rb" * 100, "balanced", "Balanced"),
        ("rb" * 100 + "x" * 50, "unknown", "No clear favourite"),
        ("ddxx", "unknown", "No verdict"),
    ],
)
def test_a_verdict_allows_for_few_games_draws_and_errors(games, verdict, headline):
    study = study_of(games)
    assert (study.as_json()[0]["balance"]["verdict"], headlines(study)[0]) == (verdict, headline)


@pytest.mark.parametrize(
    ("games", "bot", "first"),
    [
        ("rbrb", "No clearly stronger bot", "No clear edge in going first"),
        ("rbrbrb", "The stronger bot is veteran", "Going first hurts"),
        ("rbrbrbxx", "No clearly stronger bot", "No clear edge in going first"),
    ],
)
def test_so_do_the_verdicts_on_bots_and_on_going_first(games, bot, first):
    assert headlines(study_of(games, swap=True))[1:] == [bot, first]


def test_a_side_that_always_went_first_says_nothing_about_going_first():
    assert headlines(study_of("r" * 20, first=Side.RED))[1] == "Red went first in every game"


def test_one_lucky_variant_of_many_has_no_edge():
    study = study_of("rrrrrr", *["rbrbrb"] * 9)
    assert {each["balance"]["verdict"] for each in study.as_json()} == {"unknown"}
    assert "luck among 10 variants" in findings.balance(study.totals[0]).detail


def test_a_variant_whose_every_game_failed_shows_no_figures():
    study = study_of("rb", "xx")
    assert tables.variants(study).rows[1].cells[3:] == ("–", "–", "No verdict")
    assert set(tables.how_they_play(study).rows[1].cells[1:]) == {"–"}
    assert not tables.units(study.totals[1]).rows


def test_quick_games_that_overtake_a_slow_one_are_left_out_of_a_batch_cut_short():
    stop = Event()

    class SlowThird(InProcessWorkers):
        def capacity(self):
            return 10

        def submit(self, batch, seed):
            if seed == 8:
                stop.set()
            future = Future()
            if seed != 3:
                future.set_result(game(seed, "r"))
            return future

    study = Study([Variant(MIRROR)], Seats.of("random", "random"), range(1, 100))
    assert [each.seed for (each,) in study.play(SlowThird(), stop)] == [1, 2]


def test_a_lucky_start_is_no_verdict_for_one_who_watches_and_may_stop(monkeypatch):
    monkeypatch.setattr(background_study, "LocalWorkers", InProcessWorkers)
    run = BackgroundStudy(study := study_of("rrrrrr"), lambda: None)
    run.play(100)
    run.stop()
    assert headlines(study)[0] == "No clear favourite"
    run.play(6)
    assert headlines(study)[0] == "Red has the edge"
    run.close()
