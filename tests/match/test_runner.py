"""A whole match, driven with no window."""

import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from game.bots.bot import Bot
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Roll, Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.runner import MatchRunner
from game.match.save_folder import own_games
from game.match.seating import Seating, StandingOrder
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.paths import TOP

SHORT = {"rules.turns": 2, "rules.secret_objectives": True}


def raid(red="human", blue="random", seed=1, **more):
    return Match.begin(load_scenario("relay-raid", SHORT), BySide(red, blue), seed, **more)


def questions(runner):
    """Each that a person is asked, answered at random."""
    random = Random(1)
    while question := runner.run():
        yield question
        runner.answer(question.any_answer(random))


def test_a_person_plays_a_bot_to_the_end_and_it_is_autosaved():
    with closing(MatchRunner(match := raid())) as runner:
        assert {question.side for question in questions(runner)} == {Side.RED}
    (autosave,) = own_games()
    assert match.game.state.result
    assert saves.load(autosave).game.state == match.game.state


def test_bots_play_the_same_game_as_in_the_lab():
    match, players = raid("random", "recruit"), BySide("random", "recruit")
    with closing(MatchRunner(match, autosaves=False)) as runner:
        assert runner.run() is None
    play_out(game := load_scenario("relay-raid", SHORT).begin(1), players)
    assert [e.answer for e in match.game.history] == [e.answer for e in game.history]
    assert not own_games()


def test_standing_orders_answer_for_a_person():
    def windows(order):
        with closing(MatchRunner(match := raid(), autosaves=False)) as runner:
            runner.give_standing_order([unit.id for unit in match.game.state.units], order)
            return sum(isinstance(question, Window) for question in questions(runner))

    assert windows(StandingOrder.ASK) > 0 == windows(StandingOrder.HOLD_FIRE)


def test_with_real_dice_people_roll_all_but_the_secret_draws():
    events = []
    match = raid(seating=Seating(real_dice=True))
    with closing(MatchRunner(match, events.extend, autosaves=False)) as runner:
        question = runner.run()
    assert isinstance(question, Roll)
    assert not question.is_secret
    assert [event.text.split(":")[0] for event, _ in events] == ["Red drew its secret objective"]


def test_undo_takes_back_the_last_decision_of_a_person():
    with closing(MatchRunner(match := raid(blue="human"), autosaves=False)) as runner:
        question, before = runner.run(), match.game.state
        with pytest.raises(IllegalAnswerError, match="nothing to undo"):
            runner.undo()
        runner.answer(question.any_answer(Random(1)))
        runner.undo()
        assert (match.game.state, runner.can_redo) == (before, True)
        assert match.observe(None).history == match.copy().observe(None).history


def test_a_bot_that_fails_is_reported_once_and_the_match_goes_on():
    class Broken(Bot):
        def choose(self, seen, random):
            raise KeyError("lost")

    match = raid("random", "broken")
    match.bots["broken"] = Broken()
    with closing(MatchRunner(match, autosaves=False)) as runner:
        assert runner.run() is None
    assert [alert.title for alert in runner.alerts] == ["broken has failed"]


def test_with_no_seed_the_bots_randomness_says_nothing_of_the_dice():
    game = raid(seed=None).game
    assert game.bot_seed != game.dice.seed
    assert min(game.bot_seed, game.dice.seed) > 10**9


def test_a_match_needs_no_pygame():
    script = """
import sys
sys.modules["pygame"] = None
from game.engine.sides import Side
from game.match.loading import open_match
from game.match.runner import MatchRunner
match = open_match("picket-duel", 1, {"rules.turns": 1})
for side in Side:
    match.seat(side, "random")
MatchRunner(match).run()
print(match.game.state.result is not None)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=TOP, text=True) == "True\n"
    assert len(own_games()) == 1
