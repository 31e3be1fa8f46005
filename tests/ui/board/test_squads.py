"""Telling squads apart, who has still to act, and which way models turn."""

from itertools import combinations, count
from math import dist
from operator import is_
from random import Random

import pygame
import pytest
import shapely

from game.bots.ladder import BOTS
from game.engine.display import Posture, Readiness
from game.engine.events import Fired
from game.engine.records import evolve
from game.engine.sides import Side
from game.geometry.footprints import angle_between, bearing
from game.rules.placing import along, placed
from game.scenarios.loading import load_scenario
from game.ui.art import miniatures
from game.ui.board import stamping
from game.ui.board.markings import Markings
from game.ui.board.poses import latest_aims, taking_aim
from game.ui.board.squad_marks import squad_marks
from game.ui.board.trays import tray_shape
from game.ui.board.unit_label import UnitLabel
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from tests.game_driver import GameDriver, column_of, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.ground import every_game
from tests.ui.army_table import army_table

FOE = unit("Foe", "plain", (25, 32))


def markings(table):
    return Markings(table.game.ruleset, table.state)


def poses(table, unit_id):
    aim = latest_aims([*table.game.events()]).get(unit_id)
    return [each.pose for each in markings(table).figures(table[unit_id], aim)]


def squads(*places):
    red = [unit(f"Squad {n}", "troopers", *each) for n, each in enumerate(places, start=1)]
    return GameDriver("antares", red, [unit("Foe", "troopers", (45, 45))])


@pytest.mark.parametrize("seed", range(5))
def test_in_a_melee_each_model_is_on_its_own_squads_tray_and_no_other(seed):
    ground = [(10 + 1.1 * x, 10 + 1.1 * y) for x in range(4) for y in range(3)]
    Random(seed).shuffle(ground)
    apart = squads(*(column_of(4, x, 10) for x in (5, 15, 25))).state.on_table(Side.RED)
    units = [placed(each, ground[4 * n : 4 * n + 4]) for n, each in enumerate(apart)]
    for each in units:
        tray = tray_shape(each, units)
        assert all(tray.shape.contains(shapely.Point(model.at)) for model in each.models)
        assert tray.shape.geom_type == "Polygon" or len(tray.shape.geoms) == 1
        body = tray.shape.buffer(-0.2)  # Without the strips that join its strays to it.
        others = (model.at for other in units if other is not each for model in other.models)
        assert not any(body.contains(shapely.Point(at)) for at in others)


def test_a_model_that_is_cut_off_from_its_squad_is_a_stray():
    table = squads([(10, 10), (11.1, 10), (13.4, 10)], [(12.25, 8.9), (12.25, 10), (12.25, 11.1)])
    assert [markings(table).tray(table[f"squad-{n}"]).outline.strays for n in (1, 2)] == [
        {2},
        set(),
    ]


def test_models_on_one_spot_have_a_tray():
    one, other = squads([(10, 10), (11.5, 10)], [(20, 10)]).state.on_table(Side.RED)
    heaped = placed(one, [(20, 10)] * 2)
    assert tray_shape(heaped, [other]).shape.contains(shapely.Point(20, 10))


def test_no_two_units_of_a_side_share_a_letter_and_each_keeps_it_under_fog():
    state = load_scenario("dust-junction").state
    marks = squad_marks(state)
    assert len({(each.side, each.letter) for each in marks.values()}) == len(state.units)
    assert [marks[each].letter for each in ("2nd-furnace", "yard-levy")] == ["2", "Y"]
    foggy = evolve(state, rules=evolve(state.rules, fog=True))
    assert squad_marks(foggy.seen_by(Side.BLUE)) == marks


def test_squads_of_one_colour_differ_while_they_are_together():
    table = squads(*([(5 * n, 10)] for n in range(1, 7)))
    apart = squad_marks(table.state)
    together = squad_marks(table.state.having(placed(table["squad-6"], [(5, 11.5)])))
    assert apart["squad-6"].colour == apart["squad-1"].colour != together["squad-6"].colour
    assert (together["squad-1"], together["squad-6"].letter) == (apart["squad-1"], "6")


def test_with_no_colour_to_spare_a_squad_shares_that_of_its_furthest_neighbour():
    table = squads([(11.2, 10)], [(8.8, 10)], [(10, 14)], [(10, 8.8)], [(10, 11.2)], [(10, 10)])
    marks = squad_marks(table.state)
    assert marks["squad-6"].colour == marks["squad-3"].colour


@pytest.mark.parametrize("name", ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"])
def test_in_every_game_a_unit_is_to_act_and_then_has_acted(name):
    game, random, seen = load_scenario(name).begin(1), Random(1), {}
    while not any(each[-1] is Readiness.ACTED for each in seen.values()):
        game.answer(BOTS["recruit"].choose(game.observe(game.question.side), random).answer)
        for unit_id, now in Markings(game.ruleset, game.state).readiness.items():
            assert game.state.turn or now is Readiness.NOT_DUE
            seen.setdefault(unit_id, []).append(now)
    acted = next(each for each in seen.values() if each[-1] is Readiness.ACTED)
    assert acted[-2] is Readiness.TO_ACT
    assert any(each[-1] is Readiness.TO_ACT for each in seen.values())


def test_ws1_only_the_side_whose_turn_it_is_has_units_to_act():
    table = army_table("warstrike", [unit("Ours", "plain", (15, 20))], [FOE])
    readiness = markings(table).readiness
    assert (readiness["ours"], readiness["foe"]) == (Readiness.TO_ACT, Readiness.NOT_DUE)


@pytest.mark.parametrize("has_name", [True, False])
def test_labels_to_act_and_acted_differ_without_colour(has_name):
    pygame.font.init()
    table, greys = squads([(10, 10)]), []
    for readiness in Readiness:
        label = UnitLabel.of(markings(table), table["squad-1"], False)._replace(readiness=readiness)
        canvas = Canvas(pygame.Surface((120, 20), depth=32), 1)
        canvas.surface.fill(theme.FAINT)
        label.draw(canvas, pygame.FRect(2, 2, label.widths(canvas)[not has_name], 16), has_name)
        greys.append(pygame.surfarray.array_red(pygame.transform.grayscale(canvas.surface)))
    for one, other in combinations(greys, 2):
        assert (abs(one.astype(int) - other) > 60).sum() > 50


@every_game
def test_soldiers_face_the_enemys_edge_then_their_target_and_a_turret_turns_alone(game):
    red = [unit("Ours", "plain", (15, 20)), unit("Tank", "tank", (25, 20), facing=90)]
    for firer, turned in (("ours", (140, 0)), ("tank", (90, 90))):
        table = army_table(game, red, [FOE])
        assert poses(table, firer)[0][:2] == (90, 0)
        table.shoot(firer, "foe")
        table.all_dice(False)
        assert poses(table, firer)[0][:2] == turned


@every_game
def test_soldiers_face_along_their_move(game):
    table = army_table(game, [unit("Ours", "plain", (15, 20))], [FOE])
    table.move("ours")
    table.move_by((0, -3))
    assert poses(table, "ours")[0].facing == 0


def test_soldiers_turn_to_an_enemy_at_arms_length_unless_a_rule_reads_their_facing():
    red = [unit("Ours", "plain", (25, 34)), unit("Gun", "gun", (27.2, 32), facing=90)]
    table = army_table("warstrike", red, [FOE])
    assert angle_between(poses(table, "ours")[0].facing, bearing((25, 34), (25, 32))) == 0
    assert poses(table, "gun")[0].facing == 90


@pytest.mark.parametrize(("order", "posture"), [("down", "prone"), ("ambush", "kneeling")])
def test_an_order_shows_in_the_posture(order, posture):
    table = army_table("antares", [unit("Ours", "plain", (15, 20))], [FOE | {"order": order}])
    assert poses(table, "foe")[0].posture is Posture(posture)


def test_soldiers_and_turrets_swing_to_a_new_target():
    red = [unit("Ours", "plain", (15, 20)), unit("Tank", "tank", (25, 20), facing=90)]
    for firer, turned in (("ours", 140), ("tank", 180)):
        table = army_table("antares", red, [FOE])
        table.shoot(firer, "foe")
        table.all_dice(False)
        past = [*table.game.events()]
        shot = next(each for each in past if isinstance(each, Fired))
        aims = (taking_aim(past, shot, age)[firer] for age in (0, 0.05, 0.1, 1))
        ways = [sum(markings(table).figures(table[firer], aim)[0].pose[:2]) for aim in aims]
        assert 90 < ways[0] < ways[1] < ways[2] < ways[3] == turned


def test_a_token_that_many_units_have_is_quiet_and_a_rare_one_is_bold():
    orders = [*["run"] * 5, "ambush"]
    red = [unit(f"S{n}", "troopers", (5 + 5 * n, 10), order=o) for n, o in enumerate(orders)]
    table = GameDriver("antares", red, [unit("Foe", "troopers", (45, 45))])
    runner, ambusher = (UnitLabel.of(markings(table), table[key], False) for key in ("s0", "s5"))
    assert (runner.tokens, runner.quiet_icons) == ((), ("run",))
    assert ([each.icon for each in ambusher.tokens], ambusher.quiet_icons) == (["ambush"], ())


def test_from_afar_helmets_have_their_squads_colour_and_close_up_squads_share_pictures():
    table = squads([(10, 10)], [(12, 10)])
    figures = [markings(table).figures(table[f"squad-{n}"])[0] for n in (1, 2)]
    for each, mark in zip(figures, markings(table).marks.values(), strict=False):
        picture = miniatures.figure(each.look, each.pose, 16)
        assert dist(picture.get_at(picture.get_rect().center)[:3], mark.colour) < 45
    assert is_(*(miniatures.figure(each.look, each.pose, 40) for each in figures))


def test_after_a_zoom_figures_are_made_sharp_a_few_in_each_frame(monkeypatch):
    monkeypatch.setattr(stamping, "thread_time", count().__next__)  # Each takes a second.
    table, sharpener = squads(column_of(3, 10, 10)), stamping.Sharpener()
    figures = markings(table).figures(table["squad-1"])

    def sharp_ones(width):
        sharpener.for_new_frame()
        tops = [sharpener.pictures(each, width, width)[1] for each in figures]
        return sum(map(is_, tops, (miniatures.figure(f.look, f.pose, width) for f in figures)))

    assert sharp_ones(13) == 3
    frames = [(sharp_ones(40), sharpener.is_behind) for _ in range(3)]
    assert frames == [(1, True), (2, True), (3, False)]


def test_a_ship_points_along_its_velocity_and_in_flight_along_its_path():
    spark, kestrel = (
        ship("Spark", "escort", 14, 30, velocity=(3, 0)),
        ship("Kestrel", "escort", 40, 9),
    )
    table = DeltaVectorTable([spark], [kestrel])
    flying = along(table["spark"], [((14, 30), (14, 36))], 0.5)
    headings = [markings(table).figures(each)[0].pose.facing for each in (table["spark"], flying)]
    assert headings == [90, 180]
