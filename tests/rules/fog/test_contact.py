from random import Random

import pytest

from game.engine.answers import Move
from game.engine.events import Fired, Moved
from game.engine.position import waiting
from game.engine.questions import Choice, Window
from game.geometry.plane import least_gap
from game.rules.fog.contact import is_contact
from game.rules.threats import move_cost, threats_if_halted
from tests.game_driver import box, line, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.ground import GroundTable, every_game, every_game_that_pauses_moves, on_watch
from tests.rules.fog.views import BLUE, FOG, RED, events, knows, log, view

ASH = unit("Ash", "plain", (10, 20))


def wood(game, x=19.5, y=20, **keys):
    """Birch is hidden, and on watch, in rough ground ahead of Ash."""
    blue = [unit("Birch", "plain", (x, y), hidden=True, **on_watch(game))]
    return GroundTable(game, [ASH], blue, [box("rough", x - 0.1, y - 0.1, x + 1, y + 1)], **keys)


@every_game
@pytest.mark.parametrize("legs", [[(4, 0)], [(1, 0), (2.5, 0), (4, 0)]])
def test_f5_scouts_stop_at_the_exact_point_where_they_spot_it(game, legs):
    table = wood(game)
    table.move("ash")
    table.move_by(*legs)
    assert is_contact(table.question)
    assert table.question.prompt == "Ash found Birch. Go on, or halt?"
    assert table["ash"].centre == pytest.approx((12.5, 20), abs=1e-3)
    assert knows(table, RED, "birch")


@every_game
@pytest.mark.parametrize(("answer", "x"), [("go_on", 14), ("halt", 12.5)])
def test_f5_the_player_goes_on_or_halts_and_a_halted_move_is_over(game, answer, x):
    table = wood(game)
    table.move("ash")
    table.move_by((4, 0))
    table.pick(answer)
    assert table["ash"].centre == pytest.approx((x, 20), abs=1e-3)
    assert isinstance(table.question, Choice)
    assert not is_contact(table.question)


@every_game_that_pauses_moves
@pytest.mark.parametrize("answer", ["go_on", "halt"])
def test_f5_then_the_enemy_may_react(game, answer):
    walls = [line("wall", (12, 0), (12, 22)), line("wall", (0, 60), (100, 60))]
    blue = [unit("Birch", "plain", (25, 22), **on_watch(game))]
    table = GroundTable(game, [ASH], blue, walls, rules=FOG, reactions=True)
    table.move("ash")
    table.move_by((0, 4))
    assert is_contact(table.question)
    there = table["ash"].centre
    table.pick(answer)
    assert table.question.paths[0][0] == there
    for side in RED, BLUE:
        assert (waiting(view(table, side))[0].text == "Ash: halted") == (answer == "halt")
    table.game.answer(table.reaction("birch", 0))
    assert table["ash"].centre == there
    table.all_dice(False)
    assert table["ash"].centre == (there if answer == "halt" else (10, 24))


@every_game
def test_f5_a_move_is_planned_through_an_unknown_enemy_but_never_passes_it(game):
    blue = [unit("Birch", "plain", (13, 20), hidden=True)]
    table = GroundTable(game, [ASH], blue, rules={"spotting_range": 0})
    table.move("ash")
    assert table.question.propose((14, 20)).paths == (((10, 20), (14, 20)),)
    table.move_by((3.2, 0))
    assert is_contact(table.question)
    table.pick("go_on")
    assert least_gap(table["ash"].circles, table["birch"].circles) == pytest.approx(0, abs=0.03)
    assert "found the way blocked" in log(table, RED)


def test_f6_a_charge_from_out_of_sight_is_escaped_where_it_is_first_seen():
    red, blue = [ASH, unit("Elm", "plain", (19, 22.5))], [unit("Birch", "plain", (19, 20))]
    table = GroundTable("antares", red, blue, rules=FOG | {"sight_range": 4}, reactions=True)
    table.roll(1)
    table.pick("assault", "ash")
    table.pick("assault", target="birch")
    assert table["ash"].centre == pytest.approx((14, 20), abs=1e-3)
    table.react("escape", "birch")
    table.roll(2)
    table.move_by((10, 0))
    assert table["ash"].centre == pytest.approx((20, 20), abs=0.01)
    assert "Ash did not reach Birch" in log(table, RED)


def test_f5_a_jump_does_not_land_on_an_unknown_enemy():
    jumper = unit("Ash", "plain", (10, 20), stats={"jump_pack": True})
    blue = [unit("Birch", "plain", (18, 20), hidden=True)]
    table = GroundTable("code-zero", [jumper], blue, rules={"spotting_range": 0})
    table.pick("special", "ash")
    table.game.answer(Move((((10, 20), (18, 20)),)))
    table.pick("go_on")
    assert -1e-6 <= least_gap(table["ash"].circles, table["birch"].circles) < 0.1


def test_f5_a_jump_from_behind_a_wall_is_seen_as_it_takes_off():
    jumper = unit("Ash", "plain", (10, 20), stats={"jump_pack": True})
    walls = [line("wall", (12, 0), (12, 40)), line("wall", (0, 60), (100, 60), height=3)]
    walls.append(box("building", 7, 23, 11, 27, height=2))
    blue = [unit("Birch", "plain", (25, 20))]
    table = GroundTable("code-zero", [jumper], blue, walls, rules=FOG, reactions=True)
    table.pick("special", "ash")
    table.decline()
    table.game.answer(Move((((10, 20), (10, 25)),)))
    assert is_contact(table.question)
    table.pick("go_on")
    assert table.offered == {("snapfire", "birch")}


def test_f5_a_forced_move_does_not_pause_and_stops_short_of_an_unknown_enemy():
    red = [unit("Ash", "plain", (10, 20), suppressed=True)]
    blue = [unit("Birch", "plain", (6, 20), hidden=True)]
    table = GroundTable("warstrike", red, blue, rules={"spotting_range": 0.5})
    table.pick("fall_back", "ash")
    assert table["ash"].centre == pytest.approx((7, 20), abs=0.06)
    assert knows(table, RED, "birch")


def falling_back_past_a_gap(**keys):
    """Ash falls back from Cedar. Half way, it passes a gap in a wall, behind which Birch stands."""
    red = [unit("Ash", "plain", (20, 20), suppressed=True, **keys)]
    blue = [unit("Birch", "plain", (17, 26)), unit("Cedar", "plain", (30, 20))]
    walls = [line("wall", (5, 22), (16.5, 22)), line("wall", (17.5, 22), (40, 22))]
    walls.append(line("wall", (0, 30), (40, 30)))
    table = GroundTable("warstrike", red, blue, walls, rules=FOG | {"spotting_range": 0.5})
    table.pick("fall_back", "ash")
    return table


def test_f6_the_enemy_sees_no_break_in_a_forced_move_where_it_finds_a_unit():
    table = falling_back_past_a_gap()
    assert [each.text for each in events(table, BLUE, Moved)] == ['Ash fell back 6"']
    assert "Ash sighted Birch" in log(table, RED)
    assert not knows(table, RED, "birch")
    assert [each.unit for each in view(table, RED).sightings] == ["birch"]


def test_f3_a_hidden_unit_learns_that_a_forced_move_has_taken_it_through_an_enemys_sight():
    assert not view(falling_back_past_a_gap(hidden=True), RED).unit("ash").hidden


@pytest.mark.parametrize(("answer", "x"), [("go_on", 20), ("halt", 14)])
def test_f5_a_ship_pauses_on_contact_and_keeps_its_velocity(answer, x):
    red, blue = [ship("Ash", "escort", 10, 20, velocity=(10, 0))], [ship("Birch", "escort", 34, 20)]
    table = DeltaVectorTable(red, blue, rules=FOG | {"sight_range": 20})
    table.activate("ash").plot()
    assert table["ash"].at == pytest.approx((14, 20), abs=1e-3)
    table.pick(answer)
    assert table["ash"].at == pytest.approx((x, 20), abs=1e-3)
    assert table["ash"].velocity == (10, 0)


@every_game_that_pauses_moves
def test_f6_a_path_shows_as_safe_and_a_gun_opens_up_from_an_empty_wood(game):
    table = wood(game, x=25, reactions=True)
    table.move("ash")
    seen = table.game.observe(RED)
    assert seen.ruleset.threats(seen.state, seen.state.unit("ash"), [((10, 20), (14, 20))]) == []
    table.move_by((4, 0))
    table.game.answer(table.reaction("birch", 0.75))
    assert view(table).unit("ash").centre == (13, 20)
    assert knows(table, RED, "birch")
    table.all_dice(False)
    assert [each.unit for each in events(table, RED, Fired)] == ["birch"]
    assert [(each.start, each.end) for each in events(table, RED, Moved)] == [(0, 0.75), (0.75, 1)]


@every_game_that_pauses_moves
def test_f6_a_chance_let_go_leaves_no_trace(game):
    near, far = (wood(game, x=x, reactions=True) for x in (37, 80))
    for table in near, far:
        table.move("ash")
        table.move_by((4, 0))
    assert isinstance(near.question, Window)
    assert near["ash"].centre[0] > 11
    assert view(near).unit("ash").centre == (10, 20)
    near.decline()
    one, other = (table.game.observe(RED) for table in (near, far))
    assert (one.state.units, one.state.stack) == (other.state.units, other.state.stack)
    assert list(one.events()) == list(other.events())
    assert [each.answer for each in one.history] == [each.answer for each in other.history]


def test_f6_a_hidden_unit_gives_support_fire_or_holds_it_unnoticed():
    def played(x):
        blue = [unit("Birch", "plain", (15, 20)), unit("Fir", "plain", (10, x), hidden=True)]
        table = GroundTable("warstrike", [ASH], blue, [box("rough", 9, 27, 11, 50)], reactions=True)
        table.pick("end_phase")
        return table

    near, far = played(28), played(48)
    assert near.offered - far.offered == {("support_fire", "fir")}
    for table in near, far:
        table.decline()
    assert log(near, RED) == log(far, RED)
    near = played(28)
    near.react("support_fire", "fir", target="ash")
    assert knows(near, RED, "fir")


def test_f6_a_hidden_ship_opens_fire_on_one_that_crosses_its_zone():
    red, blue = (
        [ship("Ash", "escort", 10, 20, velocity=(12, 0))],
        [ship("Birch", "escort", 18, 24, hidden=True)],
    )
    table = DeltaVectorTable(
        red, blue, [box("nebula", 15, 23, 25, 30)], rules={"spotting_range": 2}
    )
    table.activate("ash")
    assert table.game.observe(RED).question.threats(table.question.any_answer(Random(1))) == []
    table.plot()
    assert view(table).unit("ash").at == (10, 20)
    table.react("offensive", "birch", at=2 / 3)
    assert view(table).unit("ash").at == pytest.approx((18, 20))
    assert knows(table, RED, "birch")


@every_game_that_pauses_moves
def test_f6_the_enemy_is_shown_only_the_stretch_that_it_sees_and_is_asked_for_each(game):
    ends = (0, 20.5), (21, 23), (23.5, 40)
    walls = [*(line("wall", (11, a), (11, b)) for a, b in ends), line("wall", (0, 60), (100, 60))]
    blue = [unit("Birch", "plain", (30, 22), **on_watch(game))]
    table = GroundTable(game, [ASH], blue, walls, rules=FOG | {"sight": "centres"}, reactions=True)
    table.move("ash")
    table.move_by((0, 4))
    table.pick("go_on")
    for ends in (20.42, 20.95), (23.05, 23.58):
        (path,) = table.game.observe(BLUE).question.paths
        assert [y for _, y in path] == pytest.approx(ends, abs=0.02)
        table.decline()
    assert table["ash"].centre == (10, 24)


@every_game
def test_f9_undo_stops_at_anything_learned_even_that_a_place_is_empty(game):
    table = wood(game, x=40)
    table.move("ash")
    assert table.game.undo_refusal(RED) is None
    table.move_by((1, 0))
    assert "F9" in table.game.undo_refusal(RED)


def at_contact(game):
    table = wood(game, reactions=True)
    table.move("ash")
    table.move_by((4, 0))
    if isinstance(table.question, Window):
        table.decline()
    return table


def risks(table):
    """For going on and then for halting: who could react, and what Ash would expect to lose."""
    seen = table.game.observe(RED)
    both = seen.ruleset.threats_ahead(seen.state), threats_if_halted(seen.ruleset, seen.state)
    ash = seen.state.unit("ash")
    return [({each.unit for each in threats}, move_cost(ash, threats).wounds) for threats in both]


@every_game
def test_f5_both_going_on_and_halting_have_their_threats(game):
    table = at_contact(game)
    for enemies, loss in risks(table):
        assert enemies == {"birch"}
        assert loss > 0


@every_game_that_pauses_moves
def test_f5_the_risk_of_halting_is_that_of_the_shot_that_the_enemy_is_then_offered(game):
    table = at_contact(game)
    _, (_, loss) = risks(table)
    table.pick("halt")
    forecast = table.game.position.forecast(table.reaction("birch", 0))
    assert loss == pytest.approx(next(e.mean for e in forecast.spreads if e.unit == "ash"))


@pytest.mark.parametrize(("sensors", "at_halt"), [(10, set()), (4, {"birch"})])
def test_f5_a_ship_that_halts_is_at_risk_only_inside_a_control_zone(sensors, at_halt):
    red, blue = [ship("Ash", "escort", 10, 20, velocity=(12, 0))], [ship("Birch", "escort", 24, 20)]
    table = DeltaVectorTable(red, blue, rules=FOG | {"sight_range": sensors})
    table.activate("ash").plot()
    assert [enemies for enemies, _ in risks(table)] == [{"birch"}, at_halt]
    table.pick("halt")
    assert {unit for _, unit in table.offered} == at_halt
