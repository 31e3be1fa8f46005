"""The chances through a battle, and their split into luck and play."""

from statistics import fmean, stdev

import pytest

from game.engine.answers import React
from game.engine.dice import SeededDice
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.match.replay import Replay
from game.scripting.script.parsing import answer_to, read_step
from game.training.chances.reckoning import chances_in, chances_of
from game.training.chances.swings import Swing
from game.training.chances.words import causes, luck_and_play, turning_point_in_words
from tests.finished_battles import BATTLES, finished, missed_ambush
from tests.game_driver import GameDriver, box, unit
from tests.samples import paused_move


@pytest.mark.parametrize("name", BATTLES)
def test_the_parts_of_each_swing_add_up_and_the_last_chance_is_the_result(name):
    match = finished(name)
    chances = chances_of(match)
    assert len(chances.red) == len(chances.swings) + 1 == len(chances.replay.stops)
    for stop, swing in enumerate(chances.swings):
        assert swing.total == pytest.approx(chances.red[stop + 1] - chances.red[stop])
        assert not (swing.red and swing.blue)
    winner = match.game.state.result.winner
    assert chances.red[-1] == {Side.RED: 1, None: 0.5, Side.BLUE: 0}[winner]
    assert turning_point_in_words(chances).startswith("Turn ")


def ambush(seed):
    game = paused_move().game
    game.dice, game.rolls_dice = SeededDice(seed), True
    game.answer(React("ambush", "birch", 0.65))
    if game.question:
        game.intervene(Concede(Side.BLUE))
    return chances_in(Replay(game.reveal()))


def test_luck_averages_to_nothing_and_the_decision_is_worth_the_same_however_the_dice_fall():
    wholes = [ambush(seed).whole.swing for seed in range(120)]
    luck, play = [each.luck for each in wholes], [each.play for each in wholes]
    assert stdev(luck) > 0.05
    assert abs(fmean(luck)) < 2 * stdev(luck) / len(luck) ** 0.5
    assert stdev(play) < stdev(luck) / 2


def test_a_step_with_no_dice_has_no_luck():
    chances = chances_of(finished("relay-raid"))
    stops = chances.replay.stops
    plain = [at for at in range(1, len(stops) - 1) if stops[at + 1].played == stops[at].played + 1]
    assert plain
    assert [chances.swings[at].luck for at in plain] == pytest.approx([0] * len(plain), abs=1e-9)


def test_an_ambush_that_was_let_go_counts_against_the_play_of_its_side():
    swing = chances_of(missed_ambush()).whole.swing.for_side(Side.BLUE)
    assert swing.blue < -0.02


def test_f9_a_battle_that_is_under_way_has_no_chances():
    assert chances_in(Replay(paused_move().game.reveal())) is None


def test_giving_up_is_not_the_turning_point():
    chances = ambush(3)
    assert chances.whole.end == chances.replay.last - 1
    assert not chances.turning_point or chances.turning_point.end < chances.replay.last


def test_the_causes_are_rounded_so_as_to_add_up():
    swing = Swing(dice=0.104, red=0.054, blue=0.024)
    assert causes(swing, Side.BLUE) == [("the dice", -11), ("Red's play", -5), ("Blue's play", -2)]


def test_the_result_is_put_down_to_the_dice_when_they_decided_it():
    chances = min(map(ambush, range(20)), key=lambda each: each.whole.swing.dice)
    words = luck_and_play(chances, Side.BLUE)
    assert words.startswith("Blue's chance went from ")
    assert "The dice gave" in words


def test_f8_finding_a_hidden_enemy_is_luck_only_to_the_side_that_did_not_know():
    red = [unit("Ash", "troopers", (15, 22))]
    blue = [unit("Birch", "troopers", (15, 9), hidden=True)]
    wood, rules = [box("woods", 11, 4, 19, 10)], {"test_every_order": False}
    game = GameDriver("antares", red, blue, wood, rules=rules).game
    for line in ("draw red", "Ash: run", 'Ash: move 10" north'):
        game.answer(answer_to(read_step(line), game.position))
    game.intervene(Concede(Side.RED))
    known, true = (chances_in(Replay(game.reveal()), each) for each in (Side.RED, None))
    assert (bool(known.whole.swing.discoveries), true.whole.swing.discoveries) == (True, 0)
    assert sum(each.total for each in known.swings) == pytest.approx(-known.red[0])


def test_m1_a_surprise_is_neither_luck_nor_play():
    mine = {"name": "Mine", "when": "after red comes within 3 of 15,15", "do": "hit it 20 times"}
    red = [unit("Ash", "troopers", (15, 22)), unit("Elm", "troopers", (3, 40))]
    blue, rules = [unit("Birch", "troopers", (44, 4))], {"test_every_order": False}
    game = GameDriver("antares", red, blue, rules=rules, events=[mine]).game
    for line in ("draw red", "Ash: run", 'Ash: move 10" north'):
        game.answer(answer_to(read_step(line), game.position))
    game.rolls_dice = True
    game.roll()
    game.intervene(Concede(Side.RED))
    swing = chances_in(Replay(game.reveal())).whole.swing
    assert swing.events < -2 * abs(swing.play)
