"""The coach and the debrief are one judge, so neither contradicts the other."""

from random import Random

import pytest

from game.bots.ladder import BOTS
from game.bots.search.likeness import is_alike
from game.engine.answers import Pass, React
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training.coach import advise, judge_of
from game.training.debrief import debrief, mistake_at
from tests.finished_battles import BATTLES
from tests.samples import paused_move
from tests.training.pupil import by_hand, decisions, reopened

COACHED = 3  # Decisions in each game.


@pytest.mark.parametrize(
    ("name", "fog"), [*((each, False) for each in BATTLES), ("crossroads-patrol", True)]
)
def test_a_move_that_the_coach_gave_is_never_faulted_even_by_hand_and_after_a_reload(name, fog):
    game, given = load_scenario(name, {"rules.fog": fog}).begin(2), []
    while len(given) < COACHED:
        question = game.question
        if question.side is Side.BLUE or game.state.turn < 2:
            game.answer(consult(BOTS["veteran"], game).answer)
            continue
        given.append(advise(game.observe(Side.RED)))
        game.mark("A take-back, say, leaves a line in the log", Side.RED)
        game.answer(by_hand(question, given[-1].answer, Random(1)))
    game.intervene(Concede(Side.BLUE))
    replay = reopened(game)
    for advice, (stop, seen) in zip(given, decisions(replay, Side.RED)[-COACHED:], strict=True):
        assert advise(seen) == advice
        assert mistake_at(replay, stop, seen) is None


def test_the_better_move_of_the_debrief_is_the_coachs_advice_with_its_figures():
    game = paused_move().game
    advice = advise(game.observe(Side.BLUE))
    game.answer(Pass())
    game.intervene(Concede(Side.BLUE))
    (mistake,) = debrief(reopened(game), [Side.BLUE])
    assert mistake.better == (advice.answer, advice.words, advice.reason, advice.chance)
    assert advice.next_best == f"{round(100 * mistake.cost)} points worse: {mistake.taken.words}"


def test_no_figure_of_the_judge_depends_on_what_it_was_asked_before():
    seen = paused_move().game.observe(Side.BLUE)
    one, other = judge_of(seen), judge_of(seen)
    cost, chance = one.cost_of(Pass()), one.chance
    assert (other.chance, other.next_best.cost) == (chance, cost)


def test_a_reaction_is_the_same_an_inch_further_on_but_not_at_the_other_end_of_the_move():
    window, shot = paused_move().game.question, React("ambush", "birch", 0.5)
    assert is_alike(window, shot, React("ambush", "birch", 0.6))
    assert not is_alike(window, shot, React("ambush", "birch", 0.7))
    assert not is_alike(window, shot, Pass())
