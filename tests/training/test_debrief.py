from random import Random

import pytest

from game.engine.answers import Move, Pass, React
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.interventions import Concede
from game.engine.sides import BySide, Side
from game.match.match import Match
from game.match.replay import Replay
from game.training.debrief import debrief, sides_to_judge
from game.training.explanations import describe_answer, describe_odds
from tests.finished_battles import BATTLES, finished, missed_ambush
from tests.samples import paused_move


def test_progress_is_told_before_each_decision_is_weighed():
    shares = []
    debrief(Replay(missed_ambush().game.observe(None)), [Side.BLUE], shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-2:]) == (0, [0.15, 0.5])


def test_the_debrief_names_an_ambush_that_was_let_go_and_the_place_to_see_it():
    replay = Replay(missed_ambush().game.observe(None))
    (mistake,) = debrief(replay, [Side.BLUE])
    assert (mistake.title, mistake.taken.answer) == ("Blue, turn 1", Pass())
    assert isinstance(mistake.better.answer, React)
    assert mistake.better.words.startswith("Birch: Ambush")
    assert replay.stops[mistake.stop].state == paused_move().state


def test_how_the_dice_fell_plays_no_part():
    def mistakes(seed):
        game = paused_move().game
        game.dice, game.rolls_dice = SeededDice(seed), True
        game.answer(React("ambush", "birch", 0.65))
        if game.question:
            game.intervene(Concede(Side.BLUE))
        return game.state.units, debrief(Replay(game.observe(None)), Side)

    (lucky, one), (unlucky, other) = mistakes(3), mistakes(4)
    assert (lucky != unlucky, one) == (True, other)


def test_a_game_with_no_decisions_has_no_mistakes():
    old = finished("relay-raid").game
    game = Game.begin(old.ruleset, old.start, 1)
    game.intervene(Concede(Side.RED))
    assert debrief(Replay(game.observe(None)), Side) == []


def test_the_humans_are_debriefed_or_else_both_bots():
    game = paused_move().game
    assert sides_to_judge(Match(game, BySide("veteran", "human"))) == [Side.BLUE]
    unplayed = Game.begin(game.ruleset, game.start, 1)
    assert sides_to_judge(Match(unplayed, BySide("veteran", "elite"))) == [Side.RED, Side.BLUE]


def test_a_person_who_handed_the_seat_to_a_bot_is_still_debriefed():
    assert sides_to_judge(Match(paused_move().game, BySide("veteran", "elite"))) == [Side.RED]


@pytest.mark.parametrize("name", BATTLES)
def test_any_answer_can_be_put_in_words(name):
    game = finished(name).game
    replay = Replay(game.observe(None))
    for at in range(1, replay.last):
        position, played = replay.position_at(at), replay.stops[at].played
        view = position.seen_by(position.question.side)
        other = view.question.any_answer(Random(played))
        for answer in (game.history[played].answer, other):
            assert describe_answer(view, answer) not in (
                "",
                "Move",
                "Plot",
                "Pick",
                "React",
                "Place",
            )
            assert "None" not in describe_odds(game.ruleset, view, answer)


def test_a_move_is_told_by_its_bearing_its_place_and_who_could_react():
    game = paused_move().game
    replay = Replay(game.observe(None))
    position, played = replay.position_at(replay.last - 1), replay.stops[-2].played
    move = game.history[played].answer
    assert isinstance(move, Move)
    assert describe_answer(position, move) == "Ash: Move east, staying behind the building"
    assert "open to Birch" in describe_odds(game.ruleset, position, move)
