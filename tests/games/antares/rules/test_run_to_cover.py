"""AN13: the run ends out of sight, in cover or at longer range, whoever chooses it."""

from random import Random

import pytest
import shapely

from game.bots.ladder import BOTS
from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.geometry.plane import centroid, shifted
from game.match.seats import consult
from game.scripting.script.move_steps import MoveToStep
from tests.game_driver import box, line
from tests.games.antares.table import PASS, facing

ROUGH = box("rough", 26, 18, 30, 25)
WALL = line("wall", (27, 24), (27, 34))
FENCE = line("barricade", (30, 10), (30, 18))
MOAT = [box("water", 35.6, 0, 50, 100)]


def running(*terrain, **keys):
    """Birch stands 29" east of Ash, at x = 35."""
    table = facing(29, terrain=terrain, **keys)
    table.aim("ash", "birch")
    table.react("run_to_cover", "birch")
    table.roll(PASS)
    return table


def by(table, offset):
    return Move(tuple((at, shifted(at, offset)) for at, _ in table["birch"].bases))


def end_of(move):
    return centroid([path[-1] for path in move.paths])


@pytest.mark.parametrize(
    ("offset", "gain"),
    [
        ((1, 0), "at longer range"),
        ((-6, 0), "in cover"),
        ((-4, -7), "in cover"),
        ((-5, 8), "out of sight"),
    ],
)
def test_each_of_the_three_is_allowed_and_named(offset, gain):
    table = running(ROUGH, WALL, FENCE)
    assert table.game.position.forecast(by(table, offset)).headline == gain
    table.move_by(offset)


@pytest.mark.parametrize("offset", [(-1, 0), (-10, 0), (0, 1.5), (-5, -7)])
def test_any_other_run_is_refused(offset):
    table = running()
    with pytest.raises(
        IllegalAnswerError, match=r"out of Ash's sight, in cover or at longer.*AN13"
    ):
        table.move_by(offset)


def test_the_near_side_of_a_fence_is_no_cover():
    with pytest.raises(IllegalAnswerError, match="AN13"):
        running(FENCE).move_by((-5.7, -6))


def test_a_unit_with_nowhere_to_go_may_stay():
    table = running(*MOAT)
    table.game.answer(table.question.stay())
    assert table.prompt == "Roll to hit for Ash"


def test_a_move_towards_a_place_in_the_open_ends_in_the_shelter_nearest_to_it():
    position = running(ROUGH).game.position
    assert position.forecast(position.question.propose((25, 10))).headline == "in cover"
    with pytest.raises(IllegalAnswerError, match="AN13"):
        position.after(position.question.sketch((25, 10)))
    assert end_of(running().question.propose((10, 21.5))) == (35, 21.5)


@pytest.mark.parametrize("terrain", [(), MOAT, (ROUGH, WALL, FENCE)])
def test_every_proposal_and_every_bots_answer_is_legal(terrain):
    table = running(*terrain)
    for seed in range(15):
        table.question.check(table.question.any_answer(Random(seed)))
    for bot in BOTS.values():
        table.question.check(consult(bot, table.game).answer)


def test_the_ground_that_is_shown_leaves_out_what_would_be_refused():
    table = running(ROUGH)
    reach = table.question.reach(table["birch"].bases[1])
    places = [(40, 21.5), (28, 21.5), (33, 21.5), (30, 14)]
    assert [reach.contains(shapely.Point(at)) for at in places] == [True, True, False, False]


def test_escape_may_go_anywhere():
    table = facing(8)
    table.assault("ash", "birch")
    table.react("escape", "birch")
    table.roll(PASS)
    table.move_by((-2, 0))
    assert table["birch"].centre[0] == 12


def test_a_script_that_moves_towards_a_place_finds_shelter_and_one_that_moves_to_it_is_refused():
    position = running(ROUGH).game.position
    position.after(MoveToStep.read("move towards 26,12").answer(position))
    with pytest.raises(IllegalAnswerError, match="AN13"):
        MoveToStep.read("move to 30,14").answer(position)
