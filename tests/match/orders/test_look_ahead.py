"""Looking ahead on a side's view works in any position, and plans only what the rules allow."""

from random import Random

import pytest

from game.engine.questions import Choice
from game.match.orders.look_ahead import previews_of
from game.match.orders.moves import plan_group
from game.match.orders.order import QueuedOrder, why_not_move
from game.match.orders.shots import shared_fire, shots_in
from tests.fog.battles import random_battle

MOST_QUESTIONS = 60


def look_ahead_through(number):
    """Returns how many orders it found."""
    game, random, found = random_battle(number).begin(number), Random(number), 0
    for _ in range(MOST_QUESTIONS):
        if not game.question:
            break
        view = game.observe(game.question.side).position
        if isinstance(question := view.question, Choice):
            units = sorted({each.pick.unit or question.unit for each in question.options} - {""})
            previews = {each: previews_of(view, each) for each in units[:2]}
            for unit, own in previews.items():
                found += len(own)
                shared_fire(view, unit)
                for shot in shots_in(own):
                    shot.preview.position.check(shot.answers[-1])
            shift = random.uniform(-8, 8), random.uniform(-8, 8)
            for first in plan_group(game.ruleset, previews, shift, then_fires=True)[:1]:
                assert not why_not_move(game.ruleset, view, QueuedOrder.to_move(first))
        game.answer(question.any_answer(random))
    return found


@pytest.mark.parametrize("number", range(4))
def test_f5_each_games_orders_are_found_under_fog(number):
    assert look_ahead_through(number)
