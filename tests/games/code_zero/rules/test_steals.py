"""Stealing the initiative, chains, and the worked examples."""

import pytest

from game.engine.answers import Pass, Pick
from game.engine.errors import IllegalAnswerError
from game.engine.events import Lapsed, Moved, Reacted
from game.engine.position import waiting
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.rules.display import display_of
from tests.game_driver import box
from tests.games.code_zero.table import MISS, SCREEN, CodeZeroTable, apart, face_to_face, hero, team


def movers(table):
    return [event.unit for event in table.events(Moved)]


def is_fresh(table):
    return not any(unit.fatigue for unit in table.state.units)


def chain(*units):
    """Alpha declared a move, and each unit in turn steals and declares one too."""
    table = apart()
    table.pick("move", "alpha")
    for depth, unit in enumerate(units):
        table.react("chain_steal" if depth else "steal", unit)
        table.pick("move", unit)
    return table


def test_example_1_a_move_to_which_nobody_reacts():
    table = apart()
    table.pick("move", "alpha")
    assert (table.question.side, table.ap) == (Side.BLUE, (6, 7))
    table.decline()
    table.move_by((4, 0))
    assert table.question.prompt == "Declare the second action of Alpha"
    assert table.ap == (6, 7)


def test_example_2_a_steal():
    table = apart()
    table.pick("move", "alpha")
    table.react("steal", "xray")
    table.pick("move", "xray")
    table.decline()
    table.move_by((-4, 0))
    table.pick("move", "xray")
    table.move_by((-4, 0))
    table.move_by((4, 0))
    assert movers(table) == ["xray", "xray", "alpha"]
    assert table.ap == (6, 6)
    assert is_fresh(table)


def test_example_3_a_chain_reaction():
    table = apart(terrain=[box("building", 8, 32, 14, 38)])
    table.pick("move", "alpha")
    table.react("steal", "xray")
    table.pick("move", "xray")
    table.react("chain_steal", "sarge")
    table.pick("special", "sarge")
    again = table.opening("chain_steal", "yankee").at()
    assert table.game.position.forecast(again).headline == "1 AP, +1 Fatigue"
    table.decline()
    table.jump_to(11, 35)
    table.idle("sarge")
    table.move_by((-4, 0))
    table.idle("xray")
    table.move_by((4, 0))
    assert movers(table) == ["sarge", "xray", "alpha"]
    assert 'Sarge jumped 6.0" onto a roof' in table.log
    assert table.ap == (5, 6)
    assert is_fresh(table)


def test_cz10_a_stolen_activation_is_reacted_to_as_usual():
    table = face_to_face()
    table.pick("move", "alpha")
    table.react("steal", "xray")
    table.declare("move", "xray")
    table.move_by((-2, 0))
    assert table.offered == {("snapfire", "alpha"), ("snapfire", "bravo")}


def test_cz10_a_steal_needs_a_point():
    table = CodeZeroTable(
        [team("Alpha", 5, 5), team("Bravo", 5, 20)], [hero("Zed", 40, 35)], [SCREEN]
    )
    table.pick("idle", "alpha")
    table.react("steal", "zed")
    table.idle("zed")
    table.pick("move", "bravo")
    assert table.ap == (4, 0)
    assert not isinstance(table.question, Window)


@pytest.mark.parametrize("needs_sight", [False, True])
def test_cz11_stealing_needs_sight_only_as_an_option(needs_sight):
    table = apart(rules={"steal_needs_sight": needs_sight})
    table.pick("move", "alpha")
    assert isinstance(table.question, Window) != needs_sight


def test_cz11_one_watcher_at_any_range_lets_every_unit_steal():
    blue = [team("Xray", 45, 5), team("Yankee", 25, 30)]
    terrain, rules = [box("building", 5, 20, 30, 24)], {"steal_needs_sight": True}
    table = CodeZeroTable([team("Alpha", 10, 5)], blue, terrain, rules=rules)
    table.pick("move", "alpha")
    assert table.offered == {("steal", "xray"), ("steal", "yankee")}


def test_cz12_the_last_to_steal_acts_first_and_only_units_limit_the_depth():
    order = ["xray", "bravo", "yankee", "sarge", "zed"]
    table = chain(*order)
    for _ in range(6):
        table.move_by((0, 5))
    assert movers(table) == [*reversed(order), "alpha"]
    assert [event.reaction for event in table.events(Reacted)] == ["steal"] + 4 * ["chain_steal"]


def test_cz12_a_unit_in_the_chain_cannot_join_it_again():
    table = chain("xray")
    assert table.offered == {("chain_steal", "bravo"), ("chain_steal", "sarge")}
    with pytest.raises(IllegalAnswerError, match=r"already in the chain.*CZ12"):
        table.react("chain_steal", "alpha")


def test_cz12_the_stack_shows_who_waits_with_which_action():
    table = chain("xray")
    table.react("chain_steal", "sarge")
    assert [(line.side, line.text) for line in waiting(table.state)] == [
        (Side.RED, "Sarge: declaring an action"),
        (Side.BLUE, "Xray: waiting with a move"),
        (Side.RED, "Alpha: waiting with a move"),
    ]


def test_cz12_a_save_three_steals_deep_plays_on_the_same():
    table = chain("xray", "bravo", "yankee")
    match = Match(table.game, BySide("human", "human"))
    loaded = saves.loads(saves.dumps(match)).game
    assert [line.unit for line in waiting(loaded.state)] == ["yankee", "bravo", "xray", "alpha"]
    for game in (table.game, loaded):
        game.answer(Pass())
        for _ in range(4):
            game.answer(game.question.stay())
            game.answer(Pick("idle", game.question.unit))
    assert (loaded.state, loaded.history) == (table.state, table.game.history)
    assert not waiting(loaded.state)


def test_cz13_each_side_has_its_own_free_steal_and_the_next_tires_at_once():
    table = chain("xray", "bravo")
    assert is_fresh(table)
    table.react("chain_steal", "yankee")
    assert table["yankee"].fatigue == 1
    table.declare("move", "yankee")
    assert table.question.short.allowance == 3


def test_cz13_the_free_steal_returns_each_round_and_steals_are_not_the_rounds_activations():
    def free_steals():
        gauge = display_of(table.game.ruleset).gauges(table.state)[-1]
        return gauge.red, gauge.blue

    table = chain("xray")
    assert free_steals() == (1, 0)
    table.react("chain_steal", "bravo")
    table.idle("bravo")
    table.move_by((0, 5))
    table.move_by((0, 5))
    assert (table.state.round, free_steals()) == (1, (0, 0))
    table.idle("bravo")
    assert (table.state.round, free_steals()) == (2, (1, 1))


def test_cz13_overwork_and_a_second_steal_each_add_a_level():
    red = [team("Alpha", 5, 5), team("Bravo", 5, 20)]
    table = CodeZeroTable(red, [team("Xray", 40, 5, activations=1)], [SCREEN])
    table.pick("idle", "alpha")
    steal = table.opening("steal", "xray").at()
    assert table.game.position.forecast(steal).headline == "1 AP, no Fatigue"
    table.game.answer(steal)
    table.idle("xray")
    table.pick("idle", "bravo")
    assert table.game.position.forecast(steal).headline == "1 AP, +2 Fatigue"
    table.game.answer(steal)
    assert table["xray"].fatigue == 2


def test_cz13_the_first_steal_is_free_even_for_an_overworked_unit():
    table = CodeZeroTable([team("Alpha", 5, 5)], [team("Xray", 40, 5, activations=2)], [SCREEN])
    table.pick("idle", "alpha")
    steal = table.opening("steal", "xray").at()
    assert table.game.position.forecast(steal).headline == "1 AP, no Fatigue"
    table.game.answer(steal)
    assert (table["xray"].fatigue, table["xray"].activations) == (0, 3)


def test_cz14_a_unit_killed_while_it_waits_loses_its_activation_and_the_point():
    table = face_to_face()
    table.pick("move", "alpha")
    table.react("steal", "xray")
    table.declare("combat", "xray")
    table.pick("shoot", target="alpha")
    table.kill_with_every_die()
    table.idle("xray")
    assert [(event.unit, event.rule) for event in table.events(Lapsed)] == [("alpha", "CZ14")]
    assert table.ap == (5, 5)
    assert {option.pick.unit for option in table.question.options} == {"bravo", ""}


def test_g13_a_declared_shot_lapses_when_the_thief_has_slipped_out_of_range():
    table = CodeZeroTable([hero("Sarge", 5, 5)], [hero("Zed", 29, 5)])
    table.pick("combat", "sarge")
    table.react("steal", "zed")
    table.declare("move", "zed")
    table.move_by((9, 0))
    table.let_pass()
    assert [event.unit for event in table.events(Lapsed)] == ["sarge"]
    assert table.question.prompt == "Declare the second action of Sarge"


def test_each_shot_in_a_chain_keeps_its_own_shooter_and_target():
    table = face_to_face()
    table.pick("combat", "alpha")
    table.react("steal", "xray")
    table.pick("combat", "xray")
    table.react("chain_steal", "bravo")
    table.declare("combat", "bravo")
    for shooter, target in [("Bravo", "yankee"), ("Xray", "bravo"), ("Alpha", "xray")]:
        table.pick("aim")
        table.pick("shoot", target=target)
        assert table.question.prompt == f"Roll to hit for {shooter}"
        table.roll(1, MISS, MISS)
        table.roll(10)
        assert len(table[target].models) == 2
    assert len(table["alpha"].models) == 3
