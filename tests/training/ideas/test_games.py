"""Each game's own ideas, where they hold and where they do not."""

import pytest

from game.bots.reasons.reason import Idea
from game.engine.answers import Pass, Pick, React
from game.geometry.plane import shifted
from game.rules.plotting import PlannedAttack, Plot
from tests.game_driver import GameDriver, box, column_of, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.training.ideas.reading import by, drawn, fault, why


def squad(name, kind, x, y, count=4, **keys):
    return unit(name, kind, *column_of(count, x, y), **keys)


def storming(order, breachers_at=22):
    red = [squad("Axes", "breachers", breachers_at, 30), squad("Bows", "scouts", 8, 10)]
    blue = [squad("Nest", "gun_team", 30, 30, 2, order=order)]
    return drawn(GameDriver("antares", red, blue, [box("building", 0, 36, 12, 38)], size=(90, 48)))


def test_an17_a_shot_draws_the_reaction_only_from_an_ambush_in_a_friends_way():
    fire = Pick("fire", "bows")
    reason = why(storming("ambush"), fire)
    assert (reason.idea, reason.threats, reason.friends) == (
        Idea.DRAW_REACTION,
        ("nest",),
        ("axes",),
    )
    assert why(storming("fire"), fire).idea is not Idea.DRAW_REACTION


def test_an10_an_assault_says_whether_its_target_can_shoot_first():
    assault, fire = Pick("assault", "axes"), Pick("fire", "bows")
    assert "Nest cannot react" in why(storming("fire"), assault).text
    assert "Nest could first take" in why(table := storming("ambush"), assault).text
    assert fault(table, assault, fire).threats == ("nest",)


def test_an14_going_down_gives_the_volley_with_it_and_without():
    red, blue = [squad("Ash", "troopers", 10, 10)], [squad("Oak", "gun_team", 25, 10, 2)]
    table = drawn(GameDriver("antares", red, blue), "blue")
    table.pick("fire", "oak")
    table.pick("shoot", target="ash")
    down, forecast = React("go_down", "ash"), table.game.position.forecast
    reason = why(table, down)
    assert (reason.idea, reason.threats) == (Idea.COVER, ("oak",))
    assert f"would take {-forecast(Pass()).worth:.1f} models" in reason.text
    assert forecast(down).headline in reason.text
    assert "would cost Ash this turn's order" in why(table, Pass()).text


@pytest.mark.parametrize("pins", [3, 0])
def test_an2_a_rally_is_for_pins(pins):
    red, blue = [squad("Ash", "troopers", 2, 10, pins=pins)], [squad("Oak", "breachers", 45, 40)]
    reason = why(drawn(GameDriver("antares", red, blue)), Pick("rally", "ash"))
    assert (reason.idea is Idea.RALLY) == bool(pins)


def chain():
    red = [squad("Ash", "fireteam", 10, 10), squad("Elm", "fireteam", 10, 30)]
    blue = [squad("Oak", "support", 25, 10, 2), squad("Yew", "support", 25, 30, 2)]
    table = GameDriver("code-zero", red, blue, [box("building", 0, 19, 48, 24)], first="blue")
    table.pick("combat", "oak")
    return table


def test_cz10_a_steal_is_to_strike_first_only_if_it_has_a_shot_at_the_waiting_enemy():
    table = chain()
    reason = why(table, React("steal", "ash"))
    assert (reason.idea, reason.threats) == (Idea.STEAL, ("oak",))
    assert reason.text.startswith("Oak can shoot next, and take")
    assert "strike first" not in why(table, React("steal", "elm")).text
    assert fault(table, Pass(), React("steal", "ash")).text.startswith("With no steal, Oak")


def test_cz12_the_last_to_steal_acts_first():
    table = chain()
    table.react("steal", "ash")
    table.pick("combat", "ash")
    table.react("chain_steal", "yew")
    table.pick("combat", "yew")
    reason = why(table, React("chain_steal", "elm"))
    assert (reason.idea, reason.threats) == (Idea.LAST_LINK, ("yew",))


def farm(stormers_at, **keys):
    red = [squad("Guns", "gun_team", 4, 10, 2), squad("Axes", "stormers", stormers_at, 20)]
    blue = [squad("Farm", "troops", 30, 20, **keys)]
    return GameDriver("warstrike", red, blue)


def test_ws5_suppressing_names_the_friend_only_if_it_can_close_in():
    fire = Pick("open_fire", "guns")
    reason = why(farm(stormers_at=19), fire)
    assert (reason.idea, reason.threats, reason.friends) == (Idea.SUPPRESS, ("farm",), ("axes",))
    assert why(farm(stormers_at=4), fire).friends == ()
    assert why(farm(19, suppressed=True), fire).idea is not Idea.SUPPRESS


def gate(action, raiders_at=32):
    red = [squad("Post", "troops", 18, 24, 2), squad("Guns", "gun_team", 14, 12, 2)]
    blue = [squad("Axes", "stormers", raiders_at, 24, 2)]
    houses = [box("building", 10, 17, 16.5, 22), box("building", 24, 8, 27, 22)]
    table = GameDriver("warstrike", red, blue, houses, size=(70, 48))
    table.pick(action, "guns")
    return table


def test_ws11_support_is_a_place_from_which_to_fire_on_a_friends_attacker():
    table = gate("advance")
    out, back = by(table, (5, 0)), by(table, (-3, 0))
    reason = why(table, out)
    assert (reason.idea, reason.threats, reason.friends) == (Idea.SUPPORT, ("axes",), ("post",))
    assert why(table, back).idea is not Idea.SUPPORT
    assert "no support fire against Axes" in fault(table, back, out).text
    assert why(gate("at_the_double"), out).idea is not Idea.SUPPORT
    assert why(gate("advance", raiders_at=65), out).idea is not Idea.SUPPORT


def salvo(second, **rules):
    red = [ship("Hail", "missile_boat", 10, 10), ship("Pike", second, 12, 22)]
    table = DeltaVectorTable(red, [ship("Hulk", "capital", 24, 14)], rules=rules).activate("hail")
    return why(table, Plot(table.question.drift, (PlannedAttack(0, "hulk"),)))


def test_dv18_a_salvo_swamps_only_for_a_heavier_missile_and_with_a_counter():
    reason = salvo("torpedo_boat")
    assert (reason.idea, reason.threats, reason.friends) == (Idea.SWAMP, ("hulk",), ("pike",))
    assert salvo("gunboat").idea is not Idea.SWAMP
    assert salvo("torpedo_boat", reaction_penalty="flat").idea is not Idea.SWAMP


def blockade(picket_y):
    red, blue = (
        [ship("Dart", "escort", 6, 24, velocity=(6, 0))],
        [ship("Ward", "cruiser", 18, picket_y)],
    )
    goals = {"goals": [{"aim": "leave", "unit": "Dart", "edge": "east", "points": 9}]}
    return DeltaVectorTable(red, blue, red_side=goals).activate("dart")


def test_dv13_a_course_skirts_a_zone_only_if_one_is_in_the_way():
    table = blockade(picket_y=26)
    wide, straight = (Plot(shifted(table.question.drift, way)) for way in ((0, -4), (4, 0)))
    reason = why(table, wide)
    assert (reason.idea, reason.threats) == (Idea.SKIRT, ("ward",))
    assert why(table, straight).idea is Idea.EXIT
    assert fault(table, straight, wide).text.startswith("Ward could use Offensive fire on Dart")
    assert why(blockade(picket_y=44), wide).idea is Idea.EXIT


def test_dv25_a_course_off_the_table_is_faulted_in_the_rules_own_words():
    red, blue = [ship("Dart", "escort", 4, 24, velocity=(-2, 0))], [ship("Ward", "cruiser", 44, 24)]
    table = DeltaVectorTable(red, blue).activate("dart")
    off, back = (Plot(shifted(table.question.drift, (inches, 0))) for inches in (-4, 4))
    assert str(fault(table, off, back)) == "Bad course: It leaves the table, and is lost."
