"""The lab's counts of smoke, blasts, shots at a flank and abilities."""

from game.engine import events
from game.engine.frames import Happening
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.lab.batch import Seats
from game.lab.outcome import Recorder
from game.lab.totals import Totals
from game.lab.totals_json import totals_json
from game.reports import tables
from game.scenarios.loading import load_scenario
from tests.paths import PLATOON

SMOKE = events.SmokeLaid("", at=(9, 9), diameter=4)
BLAST = events.BlastLanded("", at=(9, 9), diameter=3)
FRONT, FLANK = (events.Fired("", lines=(), at_flank=each) for each in (False, True))


def totals_of(name, *games):
    """Each game is a list of events, after which Blue concedes."""
    scenario = load_scenario(name)
    totals = Totals(scenario, Seats.of("random", "random", False))
    for seed, happened in enumerate(games):
        recorder = Recorder(game := scenario.begin(seed), seed)
        recorder.record(Happening(each, game.state) for each in happened)
        game.intervene(Concede(Side.BLUE))
        totals.add(recorder.finish())
    return totals


def test_each_is_counted_in_all_and_by_the_games_that_had_it():
    totals = totals_of(PLATOON, [SMOKE, SMOKE, FRONT, BLAST], [SMOKE, FLANK])
    assert totals_json(totals)["tactics"] == {
        "smoke": {"games": 2, "times": 3},
        "blast": {"games": 1, "times": 1},
        "flank_shot": {"games": 1, "times": 1},
        "ability": {"games": 0, "times": 0},
    }
    assert tables.tactics(totals).rows[0].cells == ("Smoke laid", "2", "100%", "1.5")


def test_a_battle_that_has_none_of_them_shows_none():
    totals = totals_of("crossroads-patrol", [FRONT])
    assert ("tactics" in totals_json(totals), tables.tactics(totals).rows) == (False, [])


def test_a8_friends_that_a_blast_kills_are_not_its_firers_kills():
    def loss(side, unit):
        return events.Casualties(
            "", side=side, unit=unit, target="mortar", wounds=1, fallen=((9, 9),)
        )

    totals = totals_of(PLATOON, [loss(Side.RED, "first-section"), loss(Side.BLUE, "escort")])
    assert totals_json(totals)["units"]["mortar"]["kills"] == 1
