"""The veteran plays with purpose."""

from math import dist

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pick
from game.engine.events import Reacted
from game.engine.questions import Roll
from game.engine.sides import BySide, Side
from game.games.warstrike.rules.state import Phase
from game.match.seats import consult
from game.rules.measuring import distance_between
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.games.warstrike.table import WarStrikeTable, squad
from tests.scenarios.borrowed_forces import skirmish_with_force_of


def veteran(table):
    return consult(BOTS["veteran"], table.game).answer


def act(table):
    """Follow the veteran through Red's Action Phase. Every shot misses."""
    while (table.state.current, table.state.phase) == (Side.RED, Phase.ACTION):
        table.game.answer(veteran(table))
        if isinstance(table.question, Roll) and table.question.rule == "WS15":
            table.attack()


def test_it_runs_for_an_objective():
    table = WarStrikeTable(
        [squad("A", 5, models=4)], [squad("X", 46, 44)], objectives=[{"at": (16, 12)}]
    )
    act(table)
    assert table.state.score.red == 1


def test_it_fires_from_afar_before_the_nearer_unit_acts():
    red = [squad("Near", 20, models=5), squad("Gun", 8, 20, profile="gun_team")]
    table = WarStrikeTable(
        red, [squad("X", 30, models=3)], objectives=[{"at": (30, 11)}, {"at": (8, 20)}]
    )
    assert veteran(table) == Pick("open_fire", "gun")


@pytest.mark.parametrize(
    ("blue", "closes"),
    [
        ([squad("X", 30, models=3, suppressed=True, nerve_markers=1)], True),
        ([squad("X", 30, models=6, profile="stormers"), squad("Y", 33, models=6)], False),
    ],
)
def test_it_closes_on_the_shaken_and_not_on_the_strong(blue, closes):
    table = WarStrikeTable([squad("A", 20, models=5), squad("Rear", 2, 45)], blue)
    act(table)
    assert (distance_between(table["a"], table["x"]) <= 6) is closes


def test_an_officer_follows_its_troops_and_not_an_objective():
    red = [squad("A", 20, models=4), squad("Chief", 10, 20, profile="officer")]
    table = WarStrikeTable(
        red, [squad("X", 46, 44)], objectives=[{"at": (20, 12)}, {"at": (8, 28)}]
    )
    act(table)
    assert distance_between(table["a"], table["chief"]) <= 6
    assert dist(table["a"].centre, (20, 12)) < 5


def test_it_splits_its_fire_to_suppress_two_attackers():
    table = WarStrikeTable(
        [squad("A", 10, models=4), squad("B", 20, models=4)], [squad("X", 15, models=6)]
    )
    table.stand("a", "b")
    while not isinstance(table.question, Roll):
        table.game.answer(veteran(table))
    assert table.needs == (3, 4)


@pytest.mark.parametrize("side", Side)
def test_it_beats_random_play(side):
    game = load_scenario("frost-post").begin(seed=0)
    play_out(game, BySide("random", "random").having(side, "veteran"))
    assert game.state.result.winner is side


def test_it_uses_both_reactions_on_another_games_map():
    game = skirmish_with_force_of("abbey-ford", load_board("crossroads")).begin(seed=0)
    play_out(game, BySide("veteran", "veteran"))
    used = {event.reaction for event in game.events() if isinstance(event, Reacted)}
    assert used == {"defensive_fire", "support_fire"}
