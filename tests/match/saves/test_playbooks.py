"""A scenario's doctrines and drill stay out of the state, and go wherever the game goes."""

import json

import pytest

from game import api
from game.engine.errors import InvalidInputError
from game.engine.records import as_data
from game.engine.sides import Side
from game.lab.batch import Batch, Seats
from game.match import loading, saves
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training import drills
from game.training.drill_solutions import solve
from tests.bots.doctrine.set_ups import STILL, field, reasons, trail

DRILLS = drills.list_drills().scenarios


def as_format_1(match):
    """Its save as the first release wrote it, with the playbook and the drill in each mission."""
    data = json.loads(saves.dumps(match))
    playbook, drill = data.pop("playbook"), data.pop("drill")
    for mission in (data["state"]["mission"], data["start"]["mission"]):
        mission |= {"places": playbook["places"], "routes": playbook["routes"], "drill": drill}
        for side, force in mission["forces"].items():
            del force["must_meet_goal"]
            force["doctrine"] = playbook["sides"][side]["shared"]
            force["unit_doctrines"] = playbook["sides"][side]["by_unit"]
    return json.dumps(data | {"format": 1})


@pytest.mark.parametrize(
    ("scenario", "write"),
    [(each, saves.dumps) for each in DRILLS]
    + [(each, as_format_1) for each in DRILLS if not each.state.has_fog],  # Format 1 has no fog.
    ids=lambda each: getattr(each, "name", None),
)
def test_a_save_keeps_them(scenario, write):
    match = saves.loads(write(loading.new_match(scenario, seed=1)))
    assert (match.playbook, match.drill) == (scenario.playbook, scenario.drill)
    assert match.game.start.mission == match.game.state.mission == scenario.state.mission
    assert match.bot(scenario.drill.side.other).playbook == scenario.playbook


def test_a_saved_attempt_is_graded_the_same():
    match = solve(load_scenario("win-the-chain"))
    assert drills.grade_of(saves.loads(saves.dumps(match))) == drills.grade_of(match)


def test_no_state_holds_them():
    scenario = load_scenario("win-the-chain")
    state = json.dumps(as_data(scenario.state))
    assert not [word for word in ("doctrine", "solution", '"when"', "merits") if word in state]


def test_a_rematch_and_a_game_kept_by_the_lab_have_them():
    scenario = load_scenario("win-the-chain")
    outcome = Batch(scenario, Seats.of("random", "scenario"), keeps_saves=True).play(1)
    kept = saves.loads(outcome.save)
    assert not [each for each in reasons(kept.game, "blue") if "leaves it to" in each]
    for match in (kept, kept.rematch()):
        assert (match.playbook, match.drill) == (scenario.playbook, scenario.drill)


def test_a_save_that_is_opened_as_a_scenario_has_them(tmp_path):
    api.load("win-the-chain").save(path := tmp_path / "start.json")
    opened, listed = (
        loading.open_scenario(str(path), {"rules.turns": 1}),
        load_scenario("win-the-chain"),
    )
    assert (opened.playbook, opened.drill) == (listed.playbook, listed.drill)


def test_a_doctrine_that_is_named_as_a_player_knows_the_scenarios_places(tmp_path):
    (path := tmp_path / "plan.toml").write_text('rules = [{ do = "run to the well" }]')
    scenario = field("antares", STILL, turns=2, places=[{"name": "the well", "at": (6, 14)}])
    match = loading.new_match(scenario, seed=1)
    match.seat(Side.RED, str(path))
    match.seat(Side.BLUE, "scenario")
    match = saves.loads(saves.dumps(match))
    while question := match.game.question:
        match.game.answer(consult(match.bot(question.side), match.game).answer)
    outcome = Batch(scenario, Seats.of(str(path), "scenario"), keeps_saves=True).play(1)
    for game in (match.game, saves.loads(outcome.save).game):
        assert trail(game, "ash")[-1] == pytest.approx((6, 14), abs=2)


def test_a_faulty_doctrine_in_a_save_is_refused():
    data = json.loads(saves.dumps(loading.new_match(field("antares", STILL), seed=1)))
    data["playbook"]["sides"]["blue"]["shared"]["rules"][0]["do"] = "shot"
    with pytest.raises(InvalidInputError, match=r"playbook.sides.blue.shared.*mean 'shoot'"):
        saves.loads(json.dumps(data))
