import pytest

from game.engine.answers import Pass, Place
from game.engine.events import Fired, Moved
from game.engine.questions import Choice, Undisclosed, Window
from tests.game_driver import line, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.ground import GroundTable, every_game, profile, weapon
from tests.rules.fog.views import BLUE, FOG, RED, events, knows, log, view

FAR_WALL = line("wall", (0, 60), (100, 60))
"""It keeps the spare units out of it."""
ENDINGS = "end_phase", "idle", "end_round"
CENTRES = FOG | {"sight": "centres"}


def street(game, ash, *walls, others=(), birch=(30, 20), rules=CENTRES, **keys):
    red, blue = [unit("Ash", "plain", ash), *others], [unit("Birch", "plain", birch)]
    return GroundTable(game, red, blue, [FAR_WALL, *walls], rules=rules, **keys)


def go(table, unit_id, *offsets):
    table.move(unit_id)
    table.move_by(*offsets)
    if table.question.rule == "F5":
        table.pick("go_on")


@every_game
def test_f4_a_unit_is_known_only_while_an_enemy_sees_it(game):
    wall = line("wall", (12, 0), (12, 20))
    assert knows(street(game, (10, 22), wall), RED, "birch")
    table = street(game, (10, 18), wall)
    assert not knows(table, RED, "birch")
    assert not knows(table, BLUE, "ash")
    assert view(table).last_seen("birch") is None


@every_game
def test_f4_a_marker_stays_where_each_was_last_seen(game):
    table = street(game, (10, 22), line("wall", (12, 0), (12, 20)))
    go(table, "ash", (0, -4))
    assert view(table, BLUE).last_seen("ash") == pytest.approx((10, 20), abs=0.02)
    assert view(table, RED).last_seen("birch") == (30, 20)
    assert view(table, RED).sighting("ash") is None


@every_game
def test_f4_the_marker_goes_when_its_place_is_seen_to_be_empty(game):
    table = street(game, (10, 22), line("wall", (12, 0), (12, 20)))
    go(table, "ash", (0, -4))
    while isinstance(table.question, Choice) and table.question.side is RED:
        table.game.answer(next(p for p in table.question.legal() if p.action in ENDINGS))
    assert view(table, BLUE).last_seen("ash")
    go(table, "birch", (0, 4))
    assert not knows(table, BLUE, "ash")
    assert view(table, BLUE).last_seen("ash") is None
    assert view(table, BLUE).sighting("ash").turn == 1
    assert "Blue found nothing where Ash was last seen" in log(table, BLUE)


@every_game
def test_f4_a_dash_across_a_gap_is_witnessed_only_in_the_gap(game):
    walls = line("wall", (12, 0), (12, 19.5)), line("wall", (12, 20.5), (12, 40))
    table = street(game, (10, 18), *walls)
    go(table, "ash", (0, 4))
    heights = [y for each in events(table, BLUE, Moved) for _, y in each.paths[0]]
    assert (min(heights), max(heights)) == pytest.approx((19.444, 20.556), abs=0.02)
    assert '4.0"' not in log(table, BLUE)
    assert '4.0"' in log(table, RED)
    assert not knows(table, BLUE, "ash")
    assert view(table, RED).last_seen("birch") == (30, 20)


@every_game
def test_f4_an_unseen_move_is_not_witnessed_at_all(game):
    table = street(game, (10, 10), line("wall", (12, 0), (12, 40)))
    table.move("ash")
    assert isinstance(table.game.observe(BLUE).question, Undisclosed)
    table.move_by((0, 4))
    assert not events(table, BLUE, Moved)
    assert "Ash" not in log(table, BLUE)
    assert not any(
        entry.is_decision and entry.side is RED for entry in table.game.observe(BLUE).history
    )


@every_game
def test_f4_deployment_is_secret_and_each_side_places_all_its_units_at_once(game):
    red = [{"name": name, "profile": "plain"} for name in ("Ash", "Elm")]
    table = GroundTable(game, red, [{"name": "Birch", "profile": "plain"}], rules=FOG)
    table.game.answer(Place("ash", ((2, 20),)))
    assert table.question.side is RED
    table.game.answer(Place("elm", ((2, 30),)))
    assert not knows(table, BLUE, "ash")
    assert not knows(table, BLUE, "red-spare")
    table.game.answer(Place("birch", ((98, 20),)))
    assert knows(table, BLUE, "ash")


@every_game
def test_f4_indirect_fire_does_not_show_where_it_came_from(game):
    mortar = {"mortar": profile(game, weapon(game, indirect=True, blast=2))}
    others, wall = [unit("Elm", "mortar", (10, 10))], line("wall", (12, 0), (12, 16))
    table = street(game, (10, 22), wall, others=others, profiles=mortar, reactions=True)
    table.shoot("elm", "birch")
    if game == "antares":
        assert table.offered == {("go_down", "birch")}
        assert table.question.prompt == "React to a shot at Birch by an unseen unit?"
        table.game.answer(Pass())
    table.all_dice(True)
    assert [(each.unit, each.lines) for each in events(table, BLUE, Fired)] == [("", ())]
    assert "An unseen unit shot at Birch" in log(table, BLUE)
    assert "Elm" not in log(table, BLUE)
    assert view(table, BLUE).last_seen("elm") is None


def test_f4_the_initiative_can_be_stolen_from_an_unknown_unit_which_is_not_named():
    table = street("code-zero", (10, 10), line("wall", (12, 0), (12, 40)), reactions=True)
    table.pick("move", "ash")
    assert isinstance(table.question, Window)
    assert (table.question.prompt, table.question.unit) == ("An unseen unit activated. React?", "")
    table.react("steal", "birch")
    assert "An unseen unit reacted: stole the initiative" in log(table, RED)
    assert "Birch" not in log(table, RED)
    table.pick("idle", "birch")
    table.decline()
    assert table.question.prompt.startswith("Move Ash")


def test_f4_a_ship_is_seen_only_within_the_sensors():
    red, blue = [ship("Ash", "escort", 10, 30, velocity=(20, 0))], [ship("Birch", "escort", 20, 22)]
    table = DeltaVectorTable(red, blue, rules=FOG | {"sight_range": 10})
    table.activate("ash").plot()
    table.pick("go_on")
    across = [x for each in events(table, BLUE, Moved) for x, _ in each.paths[0]]
    assert (min(across), max(across)) == pytest.approx((14, 26), abs=1e-3)
    assert view(table, BLUE).unit("ash").velocity == (0, 0)
    assert view(table, BLUE).last_seen("ash") == pytest.approx((26, 30), abs=0.01)
