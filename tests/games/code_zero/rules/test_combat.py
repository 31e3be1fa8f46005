"""Shooting, melee and their odds."""

from fractions import Fraction

import pytest

from game.engine.answers import Pick, React
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Roll
from game.games.code_zero.bot.gunnery import CodeZeroGunnery
from game.games.code_zero.display import CodeZeroDisplay
from tests.game_driver import box
from tests.games.code_zero.table import CodeZeroTable, face_to_face, hero, team
from tests.games.enumeration import outcomes

RUBBLE = box("rough", 23, 3, 27, 10)
ROOF = box("building", 8, 3, 12, 10)


def duel(terrain=(), blue=None):
    table = CodeZeroTable([team("Alpha", 10, 5)], [blue or team("Xray", 25, 5)], terrain)
    table.declare("combat", "alpha")
    return table


@pytest.mark.parametrize(
    ("terrain", "aims", "needs"),
    [
        ([], False, 5),
        ([RUBBLE], False, 3),
        ([ROOF], False, 6),
        ([ROOF, box("building", 23, 3, 27, 10)], False, 5),
        ([], True, 7),
        ([ROOF, RUBBLE], True, 6),
    ],
)
def test_cz17_cover_height_and_aim_change_the_number_to_hit(terrain, aims, needs):
    table = duel(terrain)
    if aims:
        table.pick("aim")
    table.pick("shoot", target="xray")
    assert table.target_numbers == [needs] * 3


def test_cz17_hits_and_saves_are_at_or_under_the_number():
    table = duel()
    table.pick("shoot", target="xray")
    table.roll(5, 5, 6)
    table.roll(5, 6)
    assert len(table["xray"].models) == 2


def test_cz17_a_one_always_succeeds_and_a_ten_always_fails():
    red = team("Alpha", 10, 5, stats={"skill": 0})
    table = CodeZeroTable([red], [team("Xray", 25, 5, stats={"armour": 12})])
    table.declare("combat", "alpha")
    table.pick("shoot", target="xray")
    table.roll(1, 1, 2)
    table.roll(9, 10)
    assert len(table["xray"].models) == 2


def test_cz17_rifles_reach_exactly_twenty_four_inches():
    assert duel(blue=team("Xray", 35, 5)).question.rule == "CZ17"
    with pytest.raises(IllegalAnswerError, match="no enemy in sight and range"):
        duel(blue=team("Xray", 35.01, 5))


def test_cz17_a_hero_takes_three_wounds():
    table = duel(blue=hero("Zed", 25, 5))
    table.pick("shoot", target="zed")
    table.roll_all(1)
    table.roll(10, 10, 1)
    assert (table["zed"].on_table, table["zed"].wounds) == (True, 1)


def test_cz17_in_base_contact_both_actions_may_be_melee_with_no_cover():
    table = duel([box("rough", 5, 3, 15, 10)], blue=hero("Zed", 11, 5))
    for _ in range(2):
        assert list(table.question.legal()) == [Pick("melee", target="zed")]
        table.pick("melee", target="zed")
        assert table.target_numbers == [7, 7, 7]
        table.roll_all(10)
        if table["alpha"].actions:
            table.declare("combat", "alpha")
    assert table.log.count("in melee") == 2


def test_cz17_just_out_of_contact_it_is_a_shot():
    assert Pick("shoot", target="zed") in duel(blue=hero("Zed", 11.05, 5)).question.legal()


@pytest.mark.parametrize(("x", "acts_again"), [(14, True), (19, False)])
def test_cz17_a_click_on_an_enemy_moves_into_base_contact(x, acts_again):
    table = CodeZeroTable([team("Alpha", 10, 5)], [hero("Zed", x, 6.5)])
    table.declare("move", "alpha")
    table.go_to(x, 6.5)
    table.let_pass()
    assert bool(table["alpha"].actions) == acts_again
    assert min(abs(complex(*m.at) - complex(x, 6.5)) for m in table["alpha"].models) < 1.02


def assert_forecast_is_exact(table, answer, target):
    (spread,) = table.game.position.forecast(answer).spreads
    before = table[target].wounds

    def lost(position):
        is_rolling = isinstance(position.question, Roll)
        return None if is_rolling else before - position.state.unit(target).wounds

    real = outcomes(table.game.position.after(answer), lost)
    assert spread.chances == pytest.approx([real[wounds] for wounds in range(len(real))])
    assert table.game.dice.rolled == 0


def test_previews_of_shots_and_melee_equal_the_real_dice():
    table = duel([ROOF, RUBBLE])
    assert_forecast_is_exact(table, Pick("shoot", target="xray"), "xray")
    promised = table.game.position.forecast(Pick("aim"))
    table.pick("aim")
    assert table.game.position.forecast(Pick("shoot", target="xray")) == promised
    assert_forecast_is_exact(table, Pick("shoot", target="xray"), "xray")
    assert_forecast_is_exact(duel(blue=hero("Zed", 11, 5)), Pick("melee", target="zed"), "zed")


def test_previews_of_snapfire_equal_the_real_dice():
    table = face_to_face(terrain=[box("rough", 12, 3, 15, 10)])
    table.pick("move", "alpha")
    assert_forecast_is_exact(table, React("snapfire", "xray"), "alpha")
    table.decline()
    table.move_by((3, 0))
    early, late = React("snapfire", "xray", 0.1), React("snapfire", "xray", 0.9)
    assert table.game.position.forecast(early).worth > table.game.position.forecast(late).worth
    for react in (early, late):
        assert_forecast_is_exact(table, react, "alpha")


def test_the_preview_of_an_activation_counts_the_fatigue_that_it_brings():
    table = CodeZeroTable([team("Alpha", 10, 5, activations=2)], [team("Xray", 25, 5)])
    promised = table.game.position.forecast(Pick("combat", "alpha"))
    assert promised.headline == "0.6 kills if no reaction, +1 Fatigue"
    table.declare("combat", "alpha")
    assert table.game.position.forecast(Pick("shoot", target="xray")).spreads == promised.spreads


@pytest.mark.parametrize(
    ("roll", "cover", "fatigue", "wound"),
    [("shot", 0, 0, "1/4"), ("aimed", 1, 1, "1/5"), ("snapfire", 1, 0, "1/20")],
)
def test_cz17_the_odds_tables(roll, cover, fatigue, wound):
    game = face_to_face().game
    given = {"skill": [5], "armour": [5], "cover": [cover], "fatigue": [fatigue]}
    chances = game.ruleset.odds[roll].work_out(game.state.rules, given)
    assert (chances["wound"], sum(chances.values())) == (Fraction(wound), 1)


def piercing(pierce):
    return team("Alpha", 10, 5, stats={"weapon": {"pierce": pierce}})


def test_cz17_pierce_is_taken_from_armour_by_name():
    table = CodeZeroTable([piercing(3)], [team("Xray", 25, 5)])
    table.declare("combat", "alpha")
    table.pick("shoot", target="xray")
    table.roll(1, 1, 10)
    assert table.target_numbers == [2, 2]
    assert table.question.checks[0].modifiers == (("pierce", -3),)
    table.roll(2, 3)
    assert len(table["xray"].models) == 2


def test_cz17_pierce_does_not_count_in_melee():
    table = CodeZeroTable([piercing(3)], [team("Xray", 11, 5)])
    table.declare("combat", "alpha")
    table.pick("melee", target="xray")
    table.roll(1, 1, 10)
    assert table.target_numbers == [5, 5]


def test_cz17_the_card_and_the_veteran_know_of_pierce():
    table = CodeZeroTable([piercing(3)], [team("Xray", 25, 5)])
    gun, victim = table["alpha"].profile.weapon, table["xray"].profile
    assert CodeZeroDisplay(table.game.ruleset).weapon_effects(gun) == ["pierce 3"]
    chance = CodeZeroGunnery(table.state, None).wound_chance(gun, victim, False, 0)
    assert chance == pytest.approx(0.8)
