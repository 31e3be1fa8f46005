"""Passing for a time, breaking in, and the questions that are not worth asking."""

import pytest

from game.engine.answers import Pass, Pick, React
from game.engine.events import Reacted
from game.engine.questions import Choice, Roll, Window
from game.engine.sides import Side
from game.match import saves
from game.match.breaking_in import can_reopen
from game.match.passing import passes_on_offer, passing_span
from game.match.risks import risk
from game.match.seating import Asking, Preset, Prompting, Seating, SideOrders, StandingOrder
from game.rules.plotting import PlannedAttack, Plot, Plotting
from tests.game_driver import unit
from tests.games.code_zero.table import SCREEN, team
from tests.games.delta_vector.table import ship
from tests.match.hotseat import Hotseat

RED, BLUE = Side


def asking(prompting, **more):
    return Seating().with_side_orders(BLUE, SideOrders(prompting=prompting, **more))


def raid(seating=None, **keys):
    """Two teams a side, which see each other across 20" of open ground."""
    red = [team("Ash", 10, 10), team("Birch", 10, 20)]
    blue = [team("Cedar", 30, 10), team("Elm", 30, 20)]
    return Hotseat("code-zero", red, blue, seating or Seating(), **keys)


def pass_for(table, period=""):
    assert isinstance(table.asked, Window)
    offers = passes_on_offer(table.game.observe(table.asked.side).state)
    table.runner.pass_for(next(each for each in offers if each.period == period))


def is_asked_to_react(table, side=BLUE):
    return isinstance(table.asked, Window) and table.asked.side is side


def span(table):
    return passing_span(table.game.observe(BLUE).state, BLUE, table.match.seating)


def walk(table, name):
    """A whole activation, in which Blue must not be asked."""
    table.pick("move", name)
    table.move_by((1, 0))
    table.pick("idle", name)


def test_a_pass_for_the_activation_covers_all_its_windows_and_no_more():
    table = raid()
    table.pick("move", "ash")
    pass_for(table, "activation")
    assert span(table) == "for this activation"
    table.move_by((1, 0))
    table.pick("idle", "ash")
    assert (table.asked.side, span(table)) == (RED, "")
    table.pick("move", "birch")
    assert is_asked_to_react(table)


def test_a_pass_for_the_round_holds_even_under_attack_and_ends_with_the_round():
    table = raid()
    table.pick("idle", "ash")
    pass_for(table, "round")
    table.pick("combat", "birch")
    table.pick("aim")
    table.pick("shoot", target="elm")
    assert (table.asked.prompt, table.asked.side, span(table)) == ("Activate a unit", BLUE, "")


def test_cz12_a_pass_in_a_chain_does_not_cover_the_activation_that_resumes():
    table = raid()
    table.pick("move", "ash")
    table.answer(React("steal", "cedar"))
    table.pick("idle", "cedar")
    table.answer(React("chain_steal", "birch"))
    table.pick("idle", "birch")
    pass_for(table, "activation")
    while table.asked.side is RED and isinstance(table.asked, Window):
        table.answer(Pass())
    table.move_by((1, 0))
    assert is_asked_to_react(table)


def test_a_pass_until_risk_ends_at_a_declared_attack():
    table = raid()
    table.pick("idle", "ash")
    pass_for(table)
    table.pick("combat", "birch")
    assert is_asked_to_react(table)
    assert risk(table.game.observe(BLUE).position) == "Birch about to attack"
    table.answer(Pass())
    assert span(table) == ""


@pytest.mark.parametrize(
    ("keys", "offset", "words"),
    [
        ({}, (3, 0), ""),
        ({"objectives": [{"name": "Mast", "at": (16, 11)}]}, (3, 0), "Ash going for Mast"),
        ({"objectives": [{"name": "Mast", "at": (9, 11)}]}, (1, 0), ""),
        ({"tasks": [{"name": "Relay", "at": (14, 10)}]}, (3, 0), "Ash at Relay"),
    ],
)
def test_a_move_is_a_risk_if_it_gains_an_objective_or_reaches_a_task(keys, offset, words):
    table = raid(asking(Prompting.RISK), **keys)
    table.pick("move", "ash")
    table.move_by(offset)
    assert is_asked_to_react(table) == bool(words)
    assert risk(table.game.observe(BLUE).position) == words


@pytest.mark.parametrize(("offset", "is_asked"), [((3, 0), True), ((-3, 0), False)])
def test_an_enemy_that_closes_is_a_risk_and_one_that_draws_off_is_not(offset, is_asked):
    table = Hotseat(
        "code-zero", [team("Ash", 24, 10)], [team("Cedar", 30, 10)], asking(Prompting.RISK)
    )
    table.pick("move", "ash")
    table.move_by(offset)
    assert is_asked_to_react(table) == is_asked


def test_a_good_shot_is_asked_about_once_for_a_move_and_a_poor_one_not_at_all():
    table = raid(asking(Prompting.RISK_OR_SHOT))
    table.pick("move", "ash")
    assert table.asked.side is RED
    table.move_by((1, 0))
    assert is_asked_to_react(table)
    choosy = raid(asking(Prompting.RISK_OR_SHOT, good_shot=1))
    walk(choosy, "ash")
    assert choosy.asked.side is RED


def test_a_unit_with_orders_to_react_still_does_while_its_player_passes():
    seating = asking(Prompting.NEVER).with_standing_order(["elm"], StandingOrder.BEST_POINT)
    table = raid(seating)
    table.pick("move", "ash")
    table.move_by((1, 0))
    assert table.asked.side is RED
    assert [each.unit for each in table.events(Reacted)] == ["elm"]


def test_a_pass_is_logged_and_saved_but_is_not_taken_into_a_new_game():
    table = raid()
    table.pick("move", "ash")
    pass_for(table, "round")
    opened = saves.loads(saves.dumps(table.match))
    assert "Blue chose to pass for this round" in [each.text for each in opened.game.events()]
    assert opened.seating.passes[BLUE] == table.match.seating.passes[BLUE] is not None
    assert opened.restarted().seating.passes[BLUE] is None


def test_the_mover_cannot_take_back_once_the_other_player_has_chosen_to_pass():
    table = raid()
    table.pick("move", "ash")
    pass_for(table, "activation")
    assert table.runner.undoer is BLUE


def test_breaking_in_reopens_a_steal_until_the_move_has_been_shown():
    table = raid()
    table.pick("move", "ash")
    pass_for(table, "round")
    assert table.runner.break_in(BLUE)
    assert "steal" in {each.reaction for each in table.asked.openings}
    pass_for(table, "round")
    table.move_by((1, 0))
    table.runner.run()
    assert table.runner.break_in(BLUE)
    assert {each.reaction for each in table.asked.openings} == {"snapfire"}
    assert table.asked.paths


def test_cz5_nobody_goes_back_to_a_steal_having_seen_where_the_unit_went():
    table = raid(asking(Prompting.NEVER), terrain=[SCREEN])
    table.pick("move", "ash")
    table.move_by((1, 0))
    assert not table.runner.break_in(BLUE)
    table.pick("idle", "ash")
    table.pick("move", "birch")
    assert is_asked_to_react(table)
    table.answer(Pass())
    assert span(table) == "until breaking in"


@pytest.mark.parametrize("practice", [False, True])
def test_cz3_nobody_goes_back_having_seen_that_a_move_was_a_bluff(practice):
    table = raid(asking(Prompting.NEVER), terrain=[SCREEN])
    table.game.practice = practice
    table.pick("idle", "ash")
    table.runner.run()
    assert not can_reopen(table.game, BLUE)


@pytest.mark.parametrize("practice", [False, True])
def test_nobody_goes_back_past_dice(practice):
    red, blue = unit("Ash", "troopers", (10, 10)), unit("Elm", "troopers", (20, 10))
    spare = unit("Oak", "troopers", (20, 30), order="run")
    table = Hotseat("antares", [red], [blue, spare], asking(Prompting.NEVER), seed=2)
    table.game.practice = practice
    assert table.asked.side is RED
    table.pick("fire", "ash")
    table.pick("shoot", target="elm")
    table.runner.run()
    assert Pass() in [each.answer for each in table.game.history]
    assert not can_reopen(table.game, BLUE)


def test_a_player_who_has_broken_in_is_asked_about_the_rest_of_that_window():
    table = raid(asking(Prompting.NEVER))
    table.runner.break_in(BLUE)
    table.pick("move", "ash")
    table.answer(React("snapfire", "cedar"))
    assert [each.unit for each in table.asked.openings] == ["elm"]


def test_f6_a_pass_saves_curtains_and_leaves_the_enemy_no_trace():
    def played(is_long):
        table = raid(rules={"fog": True})
        table.pick("move", "ash")
        table.curtains.clear()
        pass_for(table, "round") if is_long else table.answer(Pass())
        table.move_by((1, 0))
        while is_asked_to_react(table):
            table.answer(Pass())
        return table

    long, short = played(True), played(False)
    assert (long.curtains, short.curtains) == ([BLUE, RED], [BLUE, RED, BLUE, RED])
    assert long.game.observe(RED).history == short.game.observe(RED).history
    assert any("chose to pass" in each.text for each in long.game.observe(BLUE).events())
    assert not can_reopen(long.game, BLUE)


def test_f6_closing_on_a_hidden_unit_brings_no_curtain_down():
    red = [team("Ash", 10, 10)]
    blue = [team("Cedar", 30, 10), team("Elm", 14, 16, hidden=True)]
    seating = asking(Prompting.RISK).with_standing_order(["elm"], StandingOrder.HOLD_FIRE)
    keys = {"rules": {"spotting_range": 0.1, "open_ground_spotting": 1}}
    table = Hotseat("code-zero", red, blue, seating, **keys)
    table.pick("move", "ash")
    table.curtains.clear()
    table.move_by((3, 0))
    assert (table.asked.side, table.curtains) == (RED, [])


def test_an_antares_pass_for_the_order_covers_its_move_and_its_shot():
    red = unit("Ash", "troopers", (10, 10))
    blue = unit("Elm", "troopers", (25, 10), order="ambush")
    table = Hotseat("antares", [red], [blue])
    table.pick("advance", "ash")
    table.move_by((2, 0))
    assert [each.period for each in passes_on_offer(table.game.state)] == ["order", "turn", ""]
    pass_for(table, "order")
    table.pick("hold_fire")
    assert table.asked.prompt == "Should Elm stay in Ambush?"
    assert span(table) == ""


def test_routine_choices_can_be_left_to_the_orders_in_any_battle():
    red, blue = unit("Ash", "troopers", (10, 10)), unit("Elm", "troopers", (25, 10), order="ambush")
    table = Hotseat("antares", [red], [blue], asking(Prompting.ALWAYS, routine=Asking.NEVER))
    table.pick("rally", "ash")
    assert (table.asked.prompt, table.game.state.turn) == ("Give an order", 2)


def test_a_sole_target_is_not_asked_for():
    table = Hotseat("code-zero", [team("Ash", 10, 10)], [team("Cedar", 30, 10)])
    table.pick("combat", "ash")
    table.answer(Pass())
    table.pick("aim")
    table.runner.run()
    (shot,) = (each for each in table.game.history if each.answer == Pick("shoot", target="cedar"))
    assert shot.reason == "not asked, since it was the only choice"


def long_shot(*mates, target=None, seating=None, **keys):
    """Fang fires from 20" at a ship that passes at 10" a turn, and so needs 12 on a d10."""
    red = [ship("Fang", "escort", 10, 10, **keys), *mates]
    blue = [target or ship("Mark", "escort", 30, 10, velocity=(0, 10), activated=True)]
    table = Hotseat("delta-vector", red, blue, seating or Seating())
    while isinstance(table.asked, Choice):
        table.answer(next(table.asked.legal()))
    while isinstance(table.asked, Plotting) and not table.events(Reacted):
        plot = Plot(table.asked.drift, (PlannedAttack(0, "mark"),))
        table.forecast = table.game.position.forecast(plot)
        is_last = len(table.game.state.activation.ships) == 1 or table.asked.unit != "fang"
        table.answer(plot)
        if is_last:
            break
    return table


def test_dv22_a_shot_that_cannot_hit_says_why_and_its_target_is_not_asked():
    table = long_shot()
    assert table.forecast.headline == "needs 12 on a d10 (10 at this range, +2 relative velocity)"
    assert isinstance(table.game.question, Window)
    assert (table.runner.impending.answer, table.runner.time_to_break_in) == (Pass(), 2)


def test_dv17_its_target_can_still_break_in_and_evade():
    table = long_shot()
    table.runner.break_in(BLUE)
    assert "evade" in {each.reaction for each in table.asked.openings}


def test_dv17_its_target_is_asked_if_it_could_hit_back():
    table = long_shot(target=ship("Mark", "missile_boat", 28, 10, velocity=(0, 15), activated=True))
    assert table.forecast.headline.startswith("needs")
    assert is_asked_to_react(table)


def test_dv20_its_target_is_asked_if_the_shot_would_help_a_mate():
    table = long_shot(ship("Claw", "escort", 12, 10, squadron="Grey"), squadron="Grey")
    assert is_asked_to_react(table)
    assert table.asked.unit == "fang"


def test_real_dice_are_not_asked_for_a_roll_with_one_result():
    table = long_shot(seating=Seating(real_dice=True))
    assert not (isinstance(table.asked, Roll) and "to hit" in table.asked.prompt)
    assert any("rolled to hit: 0 of 1" in each.text for each in table.game.events())


def test_a_ship_with_no_move_and_no_shot_is_not_plotted():
    red = [ship("Fang", "escort", 10, 10, moved=True)]
    table = Hotseat("delta-vector", red, [ship("Mark", "escort", 40, 40, activated=True)])
    assert table.asked
    assert table.game.state.turn == 2


def test_a_player_who_wants_to_know_of_risks_is_asked_although_units_fire_at_will():
    seating = asking(Prompting.RISK).with_preset(BLUE, ["cedar", "elm"], Preset.BRISK)
    table = raid(seating)
    table.pick("combat", "ash")
    assert is_asked_to_react(table)
