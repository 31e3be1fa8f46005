"""The lab's account of when and how units were found, and of whether there was a fight."""

import csv
import io

import pytest

from game.engine import events
from game.engine.answers import Pass
from game.engine.events import Reveal
from game.engine.frames import Happening
from game.engine.interventions import Concede
from game.engine.questions import Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.lab.batch import Batch, Seats
from game.lab.discoveries import Discoveries, Revelation
from game.lab.outcome import Recorder
from game.lab.study import Study, Variant
from game.lab.totals import Totals
from game.lab.totals_json import totals_json
from game.match import saves
from game.reports import tables
from game.reports.games_csv import GamesCsv
from game.reports.study_report import write_report
from game.rules.fog.contact import GO_ON
from game.scenarios.loading import load_scenario
from tests.games.antares.table import facing, street
from tests.lab.helpers import outcome
from tests.wood_ambush import PROFILES, ambush

RANDOM = Seats.of("random", "random")
GAMES = (
    Discoveries({"gun": Revelation(1, Reveal.ATTACK)}, {"gun": 1, "patrol": 1}, 1),
    Discoveries({"gun": Revelation(2, Reveal.ATTACK)}, {"gun": 2, "patrol": 1}, 2),
    Discoveries({"gun": Revelation(3, Reveal.SPOTTED)}, {"gun": 3, "patrol": 1}),
    Discoveries({}, {"patrol": 1}),
)


@pytest.fixture
def study():
    study = Study([Variant(ambush(fog=True))], RANDOM, range(4))
    study.rows = GamesCsv(study)
    for seed, found in enumerate(GAMES):
        game = evolve(outcome(seed, Side.RED), discoveries=found)
        study.add([game])
        study.rows.add([game])
    yield study
    study.rows.close()


def test_the_json_gives_the_share_the_turn_and_the_cause(study):
    found = study.as_json()[0]
    gun = found["revealed"]["gun"]
    assert (gun["games"], gun["rate"], gun["mean_turn"]) == (3, 0.75, 2)
    assert gun["turns"] == {"1": 1, "2": 1, "3": 1}
    assert gun["how"] == {"attack": 2, "move": 0, "objective": 0, "spotted": 1}
    assert (found["fight"]["rate"], found["fight"]["mean_turn"]) == (0.5, 1.5)
    assert [each["mean_turn"] for each in found["sighted"].values()] == [1, 2, None]


def test_the_tables_the_page_and_the_csv_say_the_same(study, tmp_path):
    (totals,) = study.totals
    (gun,) = tables.hidden_units(totals).rows
    assert gun.cells == ("Gun", "75%", "2.0", "50%", "0%", "0%", "25%")
    assert tables.sightings(totals).rows[1].cells == ("Gun", "75%", "2.0", "1", "3")
    assert tables.results(totals).rows[-1].cells[:3] == ("With a fight", "2", "50%")
    page = write_report(study, study.rows, tmp_path).read_text("utf-8")
    assert "<h2>Hidden units</h2>" in page
    assert "<h2>First sightings</h2>" in page
    rows = list(csv.DictReader(io.StringIO(study.rows.read().decode("utf-8-sig"))))
    assert [row["units.gun.revealed_by"] for row in rows] == ["attack", "attack", "spotted", ""]
    assert [row["first_attack_turn"] for row in rows] == ["1", "2", "", ""]


def test_a_battle_in_plain_view_reports_none_of_it():
    totals = Totals(load_scenario("crossroads-patrol"), RANDOM)
    totals.add(outcome(1, Side.RED))
    assert not {"fight", "revealed", "sighted"} & totals_json(totals).keys()
    assert len(tables.results(totals).rows) == 3


def test_a_unit_that_is_spotted_before_the_first_decision_is_counted():
    found = Batch(ambush(gun=(18, 8)), RANDOM).play(1).discoveries
    assert found.revealed == {"gun": (1, Reveal.SPOTTED)}


def test_only_the_first_revealing_counts():
    state = ambush().state
    told = (
        Happening(events.Revealed("", unit="gun", how=how), evolve(state, turn=turn))
        for turn, how in ((1, Reveal.MOVE), (2, Reveal.ATTACK))
    )
    assert Discoveries.of(state, told).revealed == {"gun": (1, Reveal.MOVE)}


def test_hand_to_hand_fighting_is_a_fight():
    table = facing(4, rules={"no_reactions": "both"})
    table.assault("ash", "birch")
    table.game.rolls_dice = True
    happenings = [each for each in table.game.roll() if not isinstance(each.event, events.Fired)]
    assert Discoveries.of(table.game.start, happenings).first_attack == 1


@pytest.mark.parametrize("game", PROFILES)
def test_the_figures_of_a_game_under_fog_agree_with_its_true_log(game):
    batch = Batch(ambush(game, fog=True, sight_range=18), RANDOM, keeps_saves=True)
    for played in map(batch.play, range(4)):
        assert not played.error
        truth = saves.loads(played.save).game
        log = list(truth.events())

        def logged(kind, log=log):
            return [event for event in log if isinstance(event, kind)]

        assert {*played.discoveries.revealed} == {*truth.state.revealed}
        assert {*played.discoveries.sighted} == {each.unit for each in logged(events.Sighted)}
        assert len(played.deaths) == sum(u.strength - len(u.models) for u in truth.state.units)
        assert played.interruptions == [each.at for each in logged(events.Interrupted)]
        attempts = sum(each["attempts"] for each in played.reactions.values())
        passed = sum(each["successes"] for each in played.reactions.values())
        assert attempts == len(logged(events.Reacted))
        assert attempts - passed == len(logged(events.ReactionFailed))


def test_an_ambush_counts_the_same_under_fog_although_the_move_is_logged_in_more_pieces():
    def counted(fog):
        table = street(rules={"fog": fog})
        table.run("ash", (10, 0))
        if fog:
            table.game.answer(GO_ON)
        table.react("ambush", "birch")
        table.volley(hits=1, wounds=1)
        while isinstance(table.question, Window):
            table.game.answer(Pass())
        table.game.intervene(Concede(Side.BLUE))
        recorder = Recorder(table.game, 0)
        recorder.record(each for entry in table.game.history for each in entry.happenings)
        return recorder.finish(), sum(isinstance(e, events.Moved) for e in table.game.events())

    (plain, few), (foggy, more) = counted(False), counted(True)
    assert more > few
    assert foggy.reactions == plain.reactions
    assert plain.reactions["ambush"]["wounds_dealt"] == 1
    for places in ("deaths", "interruptions"):
        (there,), (here,) = getattr(plain, places), getattr(foggy, places)
        assert here == pytest.approx(there, abs=0.01)
