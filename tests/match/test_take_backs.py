"""Taking a decision back: alone while it has taught nothing, and otherwise by agreement."""

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Faces, Pass
from game.engine.questions import Choice, Pause, Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.runner import MatchRunner
from game.match.seating import Seating, StandingOrder
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.games.antares.table import squad
from tests.match.hotseat import Hotseat


def skirmish(seed=1, red=(), blue=(), **keys):
    """Red's die has been drawn, and each side has another in the bag."""
    reds = [squad("Ash", 10, 10), squad("Birch", 10, 30), *red]
    blues = [squad("Kite", 30, 10), squad("Lark", 30, 30), *blue]
    for each in range(seed, seed + 50):
        table = Hotseat("antares", reds, blues, seed=each, **keys)
        table.runner.waits_to_draw = True
        if table.game.question.side is Side.RED:
            return table
    raise AssertionError("Red never drew first")


def texts(game):
    return [event.text for event in game.events()]


def rolls(game):
    return [entry.answer for entry in game.history if isinstance(entry.answer, Faces)]


def test_a_misclicked_move_is_taken_back_before_any_die_is_drawn():
    table = skirmish()
    before, dice = table.game.state, table.game.dice
    table.pick("run", "ash")
    table.move_by((6, 0))
    assert table.asked == Pause(Side.RED, "Draw the next die", "AN1")
    assert table.game.dice == dice
    table.runner.undo()
    table.runner.undo()
    assert table.game.state == before


def test_the_draw_makes_it_final():
    table = skirmish()
    table.pick("down", "ash")
    table.runner.play_on()
    assert isinstance(table.asked, Choice)
    assert table.runner.undo_refusal == "Undo stops here: dice have been rolled."


def test_redo_comes_back_to_the_undrawn_die():
    table = skirmish()
    table.pick("down", "ash")
    table.runner.undo()
    table.runner.redo()
    assert isinstance(table.asked, Pause)


def test_nothing_waits_after_an_action_whose_dice_have_made_it_final():
    table = skirmish()
    table.pick("fire", "ash")
    table.pick("shoot", target="kite")
    while isinstance(table.asked, Window):
        table.answer(Pass())
    assert not isinstance(table.asked, Pause)


def test_a_bot_waits_too_when_only_its_own_dice_are_left():
    table = Hotseat("antares", [squad("Ash", 10, 10)], [squad("Kite", 30, 10)], seed=2)
    human = table.game.question.side
    table.match.seat(human.other, "veteran")
    runner = MatchRunner(table.match, autosaves=False)
    runner.waits_to_draw = True
    runner.answer(next(each for each in runner.run().legal() if each.action == "down"))
    assert isinstance(runner.run(), Pause)
    assert not runner.undo_refusal


@pytest.mark.parametrize("enemy_order", [None, "ambush"])
def test_f6_the_wait_does_not_tell_whether_an_unknown_enemy_has_a_die_in_the_bag(enemy_order):
    keys = {"order": enemy_order} if enemy_order else {}
    hidden = squad("Kite", 44, 44, hidden=True, **keys)
    for seed in range(20):
        table = Hotseat("antares", [squad("Ash", 4, 4), squad("Birch", 4, 14)], [hidden], seed=seed)
        if table.game.question.side is Side.RED:
            break
    table.runner.waits_to_draw = True
    table.pick("down", "ash")
    assert table.asked == Pause(Side.RED, "Draw the next die", "AN1")
    table.runner.undo()
    assert table.game.state.unit("ash").order is None


def test_waiting_for_the_draws_changes_no_game():
    scenario = load_scenario("crossroads-patrol", {"rules.turns": 2})
    match = Match.begin(scenario, BySide("human", "human"), 3)
    runner, pauses = MatchRunner(match, autosaves=False), 0
    runner.waits_to_draw = True
    while asked := runner.run():
        if isinstance(asked, Pause):
            pauses += 1
            runner.play_on()
        else:
            runner.answer(consult(BOTS["veteran"], match.game).answer)
    play_out(game := scenario.begin(3), BySide("veteran", "veteran"))
    assert pauses > 3
    assert [e.happenings for e in match.game.history] == [e.happenings for e in game.history]


def test_a_save_made_before_the_draw_draws_the_same_die():
    table = skirmish()
    table.pick("down", "ash")
    opened = MatchRunner(saves.loads(saves.dumps(table.match)), autosaves=False)
    table.runner.play_on()
    assert isinstance(opened.run(), Choice)
    assert opened.match.game.state == table.game.state


def watched_run():
    table = skirmish(blue=[squad("Owl", 24, 20, order="ambush")])
    table.pick("run", "ash")
    return table


def test_a_standing_order_that_both_know_does_not_make_a_move_final():
    table = watched_run()
    table.runner.give_standing_order(["owl"], StandingOrder.HOLD_FIRE)
    planning = table.game.state
    table.move_by((6, 0))
    assert isinstance(table.asked, Pause)
    table.runner.undo()
    assert table.game.state == planning


def test_a_choice_stays_final_after_the_opponent_has_undone_the_answer_to_it():
    match = Match.begin(load_scenario("crossroads-patrol"), BySide("human", "human"), 1)
    runner = MatchRunner(match, autosaves=False)
    first, second = runner.run().side, runner.run().side.other
    for _ in Side:
        runner.answer(consult(BOTS["veteran"], match.game).answer)
    runner.undo()
    assert runner.undoer is first
    assert runner.undo_refusal == f"Undo stops here: {second.label} made a decision since."


def shot_taken_back():
    table = skirmish()
    for _ in range(2):
        table.pick("fire", "ash")
        table.pick("shoot", target="kite")
        table.answer(Pass())
        yield table, rolls(table.game)
        *_, order = table.runner.take_backs.decisions()
        table.runner.take_back(order)


def test_an_agreed_take_back_is_marked_and_no_roll_that_was_seen_comes_again():
    (_, first), (table, second) = shot_taken_back()
    assert first[0] == second[0]  # The draw before the order stands.
    assert first[1:] != second[1:]
    assert texts(table.game).count("Red took back to here, and Blue agreed") == 1
    assert table.game.state.unit("ash").order is None


def test_undoing_further_brings_back_neither_the_old_dice_nor_a_clean_log():
    table = skirmish()
    dice = table.game.dice
    table.pick("fire", "ash")
    table.pick("shoot", target="kite")
    table.answer(Pass())
    _, shot, _ = table.runner.take_backs.decisions()
    table.runner.take_back(shot)
    table.runner.undo()
    assert table.game.state.unit("ash").order is None
    assert table.game.dice.seed != dice.seed
    assert texts(table.game)[-1] == "Red took back to here, and Blue agreed"
    assert texts(saves.loads(saves.dumps(table.match)).game) == texts(table.game)


def test_behind_the_curtain_only_ones_own_decisions_are_offered():
    table = skirmish(rules={"fog": True})
    table.runner.waits_to_draw = False
    deciders = set()
    while len(deciders) < 2:
        deciders.add(table.asked.side)
        table.answer(next(each for each in table.asked.legal() if each.action == "down"))
    side = table.asked.side
    assert {each.side for each in table.runner.take_backs.decisions()} == {side}


def test_with_real_dice_the_players_draw_from_their_own_bag_with_no_wait():
    reds, blues = [squad("Ash", 10, 10), squad("Birch", 10, 30)], [squad("Kite", 30, 10)]
    table = Hotseat("antares", reds, blues, Seating(real_dice=True))
    table.runner.waits_to_draw = True
    table.answer(Faces((1,)))
    table.pick("down", "ash")
    assert table.asked.prompt == "Draw an order die"
    assert not table.runner.undo_refusal
