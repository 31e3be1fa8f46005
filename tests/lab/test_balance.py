import pytest

from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.lab.balance import BalanceSearch
from game.lab.batch import TIMEOUT, Seats
from game.lab.study import Variant
from game.lab.variants import ValueRange
from game.reports.findings import even_value
from game.scenarios.loading import load_scenario
from tests.lab.helpers import outcome, write_duel


@pytest.fixture
def search(tmp_path):
    """Searches 0 to 16, where Red wins `wins(value)` games of each 100."""
    duel, seats = load_scenario(write_duel(tmp_path)), Seats.of("random", "random")

    def run(wins, games=400):
        within = ValueRange.parse("x=0..16")
        found = BalanceSearch(
            within, lambda more: Variant(duel, "", more), seats, range(games), TIMEOUT
        )
        for study in found.studies():
            red = wins(study.variants[0].settings["x"])
            for seed in study.seeds:
                study.add([outcome(seed, Side.RED if seed % 100 < red else Side.BLUE)])
        return found

    return run


@pytest.mark.parametrize("wins", [lambda x: 5 * x - 4, lambda x: 104 - 5 * x])
def test_it_halves_its_way_to_the_even_value_and_checks_it_on_fresh_seeds(search, wins):
    found = search(wins)
    assert (list(found.trials), found.best, found.is_even) == ([0, 16, 8, 12, 10, 11], 11, True)
    assert found.check.seeds == range(400, 800)
    assert even_value(found).headline.endswith("--set x=11")


def test_it_finds_an_even_value_between_two_ends_that_one_side_wins(search):
    assert search(lambda x: 80 - 8 * min(x, 16 - x)).best == 4


@pytest.mark.parametrize(
    ("wins", "advice"), [(lambda x: 75 + x, "wider range"), (lambda x: 10 + 75 * (x > 5), "step")]
)
def test_it_says_so_when_no_value_is_even(search, wins, advice):
    found = search(wins)
    assert (found.is_even, found.as_json()["complete"]) == (False, True)
    assert advice in even_value(found).detail


@pytest.mark.parametrize(("wins", "games"), [(lambda x: 100, 3), (lambda x: 50, 100)])
def test_too_few_games_show_no_value_to_be_even_and_it_says_how_many_would(search, wins, games):
    found = search(wins, games)
    assert (found.as_json()["even"], found.as_json()["games_needed"]) == (False, 400)
    assert "not shown to be even" in even_value(found).headline
    assert "400 games" in even_value(found).detail


@pytest.mark.parametrize(
    "word", ["x", "x=1", "x=1..1", "x=1..2:0", "x=a..b", "x=0..999999", "=1..2"]
)
def test_a_bad_range_is_refused(word):
    with pytest.raises(InvalidInputError, match="--vary"):
        ValueRange.parse(word)
