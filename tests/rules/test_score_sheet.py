"""Points in hand, and where each point came from."""

from functools import cache

import pytest

from game.bots.ladder import BOTS
from game.engine.events import Scored
from game.engine.mission import Aim
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.state import Ending
from game.match.seats import consult
from game.reports.score_summary import caveats, effects_of_move, why_it_was_won
from game.rules.objectives import scored_objectives
from game.rules.score_sheet import Source, score_sheet, total
from game.scenarios.loading import load_scenario

BATTLES = {
    "crossroads-patrol": {},
    "relay-raid": {"rules.secret_objectives": True},
    "frost-post": {},
    "picket-duel": {},
}


@cache
def played(name):
    settings = BATTLES[name] | {"rules.turns": 2, "rules.wipe_out": False}
    game = load_scenario(name, settings).begin(4)
    while game.question:
        game.answer(consult(BOTS["recruit"], game).answer)
    return game


def sheets(game, side=None):
    """After each event, as a side saw it while the game went on."""
    happenings = [each for entry in game.history for each in entry.happenings]
    events = [event for event, _ in happenings]
    for index, (event, state) in enumerate(happenings, 1):
        yield event, state, score_sheet(state.seen_by(side) if side else state, events[:index])


@pytest.mark.parametrize("name", BATTLES)
def test_g16_every_point_of_the_result_has_its_source(name):
    game = played(name)
    sheet = score_sheet(game.state, game.events())
    assert any(sheet.lines)
    assert Source.OTHER not in {line.source for line in sheet.lines}
    assert BySide(*(total(sheet.lines, side) for side in Side)) == game.state.score
    assert sheet.in_hand == BySide(0, 0)


@pytest.mark.parametrize("name", BATTLES)
def test_g16_no_point_arrives_at_the_last_instant_without_having_been_in_hand(name):
    game = played(name)
    steps = [*sheets(game)]
    before = max(index for index, (event, *_) in enumerate(steps) if event.unit)
    assert game.state.result.ending is Ending.TURN_LIMIT
    for _, _, sheet in steps[before + 1 :]:
        assert BySide(*(total(sheet.lines, side) for side in Side)) == game.state.score
        assert sheet.outlook.winner is game.state.result.winner


def test_cz18_a_side_has_its_own_secret_in_hand_and_never_the_enemys():
    game = played("relay-raid")
    state = next(state for _, state, _ in sheets(game) if state.turn == 2)
    survive = evolve(state.secrets.red, aim=Aim.SURVIVE, unit="", name="")
    state = evolve(state, secrets=BySide(survive, survive))
    for side in Side:
        known = state.seen_by(side)
        secrets = [e for e in score_sheet(known, ()).lines if e.source is Source.SECRET]
        assert [(each.side, each.in_hand) for each in secrets] == [(side, 2)]
        assert "secret objective" in next(caveats(known))


def test_g16_an_objective_is_found_in_the_log_even_with_a_comma_in_its_name():
    state = load_scenario("crossroads-patrol").state
    first, second, *_ = state.mission.objectives
    objectives = evolve(first, name="Well, old"), evolve(second, name="old")
    state = evolve(state, mission=evolve(state.mission, objectives=objectives))
    event = Scored("Red scored 2 points: it held Well, old, old", side=Side.RED, points=2)
    assert scored_objectives(state, event) == ["Well, old", "old"]


def test_a_planned_move_says_what_it_would_take_and_what_it_would_deny():
    game = played("crossroads-patrol")
    state = next(state for _, state, _ in sheets(game) if state.turn == 1)
    place = state.mission.objectives[0]

    def standing_there(side):
        unit = state.on_table(side)[0]
        return evolve(unit, models=(evolve(unit.models[0], at=place.at),))

    assert [*effects_of_move(state, standing_there(Side.RED))] == [f"+1 in hand: {place.name}"]
    held = state.having(standing_there(Side.BLUE))
    denied = f"−1 in hand for Blue: {place.name}"
    assert [*effects_of_move(held, standing_there(Side.RED))] == [denied]


def test_the_result_is_told_in_a_sentence():
    game = played("picket-duel")
    state, winner = game.state, game.state.result.winner
    words = why_it_was_won(state, score_sheet(state, game.events()))
    points = f"{state.score[winner]:g} to {state.score[winner.other]:g}"
    assert words == f"{winner.label} won on points, {points}, by damage to the enemy."
