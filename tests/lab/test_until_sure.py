"""M10: `--until-sure` stops early, and what it then says still holds."""

from collections import Counter
from random import Random

import pytest

from game import api
from game.engine.sides import Side
from game.lab.batch import Seats
from game.lab.execution import workers
from game.lab.outcome import Outcome
from game.lab.statistics import ALPHA, PairedResults, Proportion
from game.lab.study import Study, Variant
from game.lab.totals import Verdict
from game.reports import findings
from game.scenarios.loading import load_scenario
from tests.lab.helpers import InProcessWorkers, outcome, write_duel
from tests.lab.stopping import behaviour
from tests.paths import TESTS

MIRROR = load_scenario(TESTS / "faults" / "mirror-duel.toml")
WINNERS = {"r": Side.RED, "b": Side.BLUE, "d": None}


def until_sure(*patterns, limit=400, swap=False, baseline=False):
    """Each variant repeats its pattern of results: a winner, `d` for a draw or `x` for an error."""
    variants = [Variant(MIRROR, is_baseline=baseline and not n) for n in range(len(patterns))]
    seats = Seats.of("veteran", "veteran", swap)
    study = Study(variants, seats, range(limit), until_sure=True)
    while not study.is_complete:
        seed = study.played
        letters = [each[seed % len(each)] for each in patterns]
        study.add([Outcome(seed, "!") if c == "x" else outcome(seed, WINNERS[c]) for c in letters])
    return study


@pytest.mark.parametrize("draws", [0, 0.3])
@pytest.mark.parametrize("share", [0.4, 0.5, 0.6, 0.61, 0.8])
def test_m10_it_is_wrong_no_more_than_5_percent_of_the_time(share, draws):
    found = behaviour(share, draws, 300)
    assert max(found.wrong, found.missed) <= ALPHA
    assert found.games.sum() == pytest.approx(1)


def test_m10_a_lopsided_scenario_needs_at_most_a_quarter_of_400_games():
    assert behaviour(0.8, 0, 300).games_at(0.9) <= 100


def test_studies_of_random_results_stop_when_the_exact_working_says():
    random = Random(1)
    results = ("".join(random.choices("rbd", (64, 16, 20), k=300)) for _ in range(40))
    studies = [until_sure(each, limit=300) for each in results]
    expected = behaviour(0.8, 0.2, 300)
    median = sorted(each.played for each in studies)[20]
    assert expected.games_at(0.3) <= median <= expected.games_at(0.7)
    assert {each.totals[0].verdict for each in studies} == {Verdict.LOPSIDED}


@pytest.mark.parametrize(
    ("pattern", "verdict", "is_settled"),
    [
        ("b", "lopsided", True),
        ("rb", "balanced", True),
        ("rrrbb", "uneven", False),
        ("d", "unknown", False),
        ("rx", "unknown", False),
    ],
)
def test_only_balanced_and_lopsided_are_settled(pattern, verdict, is_settled):
    study = until_sure(pattern)
    (found,) = study.as_json()
    assert (found["balance"]["verdict"], found["complete"]) == (verdict, True)
    assert found["until_sure"] == {"limit": 400, "settled": is_settled}
    assert (found["games"] < 400) is is_settled
    assert ("as soon as" if is_settled else "at the limit") in findings.description(study)


def test_a_draw_counts_as_a_game_and_favours_neither_side():
    assert until_sure("dr").played == 2 * until_sure("r").played


def test_every_interval_that_it_reports_allows_for_the_stopping():
    (found,) = until_sure("rrrrb").as_json()
    fixed = Proportion(found["wins"]["red"], found["games"])
    valid = pytest.approx(fixed._replace(is_sequential=True).interval, abs=1e-4)
    assert found["balance"]["interval"] == found["win_rates"]["red"]["interval"] == valid
    assert found["balance"]["interval"][0] < fixed.interval.low


def test_bots_that_change_sides_play_each_side_equally_often():
    assert (until_sure("r").played % 2, until_sure("r", swap=True).played % 2) == (1, 0)


def test_a_sweep_waits_for_every_verdict_but_not_for_a_baseline():
    sweep = until_sure("r", "bbbbr")
    assert [each.verdict for each in sweep.totals] == [Verdict.LOPSIDED] * 2
    assert sweep.played > until_sure("bbbbr").played
    assert sweep.comparisons()[0].is_significant
    assert until_sure("rb", "r", baseline=True).played == until_sure("r").played


def test_variants_that_do_not_differ_are_seldom_told_apart_at_any_look():
    random, alarms = Random(1), Counter()
    for _ in range(100):
        pairs, least = PairedResults(is_sequential=True), 1.0
        for _ in range(100):
            pairs.add(*random.choices((0.0, 0.5, 1.0), (2, 1, 2), k=2))
            least = min(least, pairs.p_value)
        alarms[least < ALPHA] += 1
    assert alarms[True] <= 5


def test_simulate_plays_until_sure(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "LocalWorkers", InProcessWorkers)
    found = api.simulate(write_duel(tmp_path, red=8, blue=1), until_sure=True)
    assert (found["balance"]["verdict"], found["until_sure"]["limit"]) == ("lopsided", 1000)
    assert found["games"] <= 100
