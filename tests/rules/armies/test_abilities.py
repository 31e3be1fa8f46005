"""A11 in the ground games: each modifier, conditions, auras and uses."""

import pytest

from game.engine.abilities import Ability
from game.engine.answers import React
from game.engine.events import AbilityUsed, Rolled
from game.engine.records import adapter
from game.formats.assets import abilities_data
from game.formats.folders import DOCS
from game.rules.abilities import describe_ability
from tests.game_driver import unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    mixed,
    on_watch,
    profile,
    weapon,
)

ASH, BIRCH = unit("Ash", "plain", (10, 20)), unit("Birch", "plain", (20, 20))


def gifted(game, red, blue, reactions=False, own=(), **ability):
    """The profile `gifted` has one ability, which is called Knack."""
    profiles = {"gifted": profile(game, abilities=["knack"]) | dict(own)}
    return GroundTable(game, red, blue, (), reactions, profiles, abilities={"knack": ability})


def with_knack(entry, **keys):
    return entry | {"profile": "gifted"} | keys


def used(table):
    return [(each.unit, each.ability) for each in table.events(AbilityUsed)]


@every_game
@pytest.mark.parametrize("modifies", ["to_hit", "to_be_hit", "save", "shots"])
def test_a11_a_positive_number_helps_the_owner_by_name_in_the_odds_and_the_log(game, modifies):
    is_red = modifies in ("to_hit", "shots")
    red, blue = (with_knack(ASH), BIRCH) if is_red else (ASH, with_knack(BIRCH))
    table, plain = (
        gifted(game, [red], [blue], modify={modifies: 1}),
        GroundTable(game, [ASH], [BIRCH]),
    )
    for each in (table, plain):
        each.aim("ash")
    assert (table.odds("birch").worth > plain.odds("birch").worth) == is_red
    assert table.odds("birch").worth != pytest.approx(plain.odds("birch").worth)
    assert "Knack" in "\n".join(table.odds("birch").lines)
    table.game.answer(table.shot_at("birch"))
    table.all_dice(True)
    table.all_dice(True)
    assert used(table) == [("ash" if is_red else "birch", "Knack")]


@every_game
def test_a11_range_reaches_further_and_is_used_only_when_it_is_needed(game):
    blue = [BIRCH, unit("Fir", "plain", (38, 20))]
    for target, uses in (("birch", []), ("fir", [("ash", "Knack")])):
        table = gifted(game, [with_knack(ASH)], blue, modify={"range": 3}, uses=1)
        table.shoot("ash", target)
        table.dice(False)
        assert used(table) == uses


@every_game
def test_a11_move_goes_further_and_is_used_only_when_it_is_needed(game):
    for inches, uses in ((4, ()), (5.5, ("knack",))):
        table = gifted(game, [with_knack(ASH)], [], own={"move": 4}, modify={"move": 2}, uses=1)
        table.move("ash")
        assert 'up to 6"' in table.question.prompt
        table.move_by((inches, 0))
        assert table["ash"].used == uses


def test_a11_test_helps_an_antares_order_and_reaction_helps_its_reaction():
    ash, birch = with_knack(ASH, pins=1), with_knack(BIRCH)
    table = gifted("antares", [ash], [birch], True, modify={"test": 1, "reaction": 2})
    table.aim("ash")
    table.roll(8)
    table.game.answer(table.shot_at("birch"))
    table.game.answer(React("firefight", "birch"))
    table.roll(9)
    order, reaction = (each.checks[0] for each in table.events(Rolled))
    assert (order.modifiers[-1], reaction.modifiers[-1]) == (("Knack", 1), ("Knack", 2))
    assert (table["ash"].order, table["birch"].order) == ("fire", "fire")


def test_a11_test_helps_each_die_of_a_leadership_test():
    table = gifted("warstrike", [ASH], [with_knack(BIRCH, suppressed=True)], modify={"test": 1})
    table.pick("end_phase")
    assert table.terms == [{"Knack": 1}] * 2


@pytest.mark.parametrize("game", ["code-zero", "warstrike"])
def test_a11_where_a_reaction_has_no_test_reaction_helps_its_shot(game):
    birch = with_knack(BIRCH, positions=[(15, 20)])
    table = gifted(game, [ASH], [birch], True, modify={"reaction": 1})
    table.pick(*(("end_phase",) if game == "warstrike" else ("move", "ash")))
    table.game.answer(table.question.openings[0].at())
    assert table.terms[0]["Knack"] == 1


@every_game_that_pauses_moves
@pytest.mark.parametrize(
    ("when", "applies"), [("reacting and not shaken", True), ("not reacting", False)]
)
def test_a11_when_is_the_language_of_conditions(game, when, applies):
    birch = with_knack(BIRCH, **on_watch(game))
    table = gifted(game, [ASH], [birch], True, when=when, modify={"to_hit": 1})
    table.move("ash")
    table.move_by((0, 3))
    table.game.answer(table.reaction("birch", 0.5))
    assert ("Knack" in table.terms[0]) == applies


@every_game
@pytest.mark.parametrize(("y", "applies"), [(27, True), (27.1, False)])
def test_a11_an_aura_is_measured_from_the_model_that_has_it(game, y, applies):
    elm = mixed("Elm", ("plain", (10, y - 2)), ("gifted", (10, y)))
    table = gifted(game, [ASH, elm], [BIRCH], modify={"to_hit": 1}, aura=6, uses=2)
    table.shoot("ash", "birch")
    assert ("Knack" in table.terms[0]) == applies
    table.dice(False)
    assert (table["ash"].used, table["elm"].used) == ((), ("knack",) * applies)


@every_game
def test_a11_two_auras_of_one_kind_do_not_add_up_and_an_enemys_gives_nothing(game):
    red = [with_knack(ASH), unit("Elm", "gifted", (10, 22))]
    table = gifted(game, red, [BIRCH], modify={"to_hit": 1, "save": 1}, aura=30)
    table.shoot("ash", "birch")
    assert [term for term in table.question.checks[0].modifiers if term[0] == "Knack"] == [
        ("Knack", 1)
    ]
    table.dice(True)
    assert table.terms == [{}]


@every_game
def test_a11_one_use_serves_a_whole_volley_and_then_it_is_gone(game):
    red = [unit("Ash", "plain", (10, 20), (10, 22)), unit("Elm", "plain", (10, 30))]
    birch = with_knack(BIRCH, positions=[(20, 20), (20, 22), (20, 24)])
    table = gifted(game, red, [birch], modify={"save": 2}, uses=1)
    table.shoot("ash", "birch")
    table.all_dice(True)
    assert table.terms == [{"Knack": 2}] * 2
    table.all_dice(True)
    assert "Birch used Knack, with 0 uses left" in table.log
    if game == "code-zero":
        table.pick("idle", "ash")
    table.shoot("elm", "birch")
    table.dice(True)
    assert table.terms == [{}]


@every_game
def test_a11_a_weapons_ability_helps_only_that_weapon(game):
    guns = [weapon(game, "Scoped", abilities=["knack"]), weapon(game, "Plain")]
    own = {"type": "vehicle", "abilities": [], "weapons": guns}
    table = gifted(game, [with_knack(ASH)], [BIRCH], own=own, modify={"to_hit": 1})
    table.shoot("ash", "birch")
    assert ["Knack" in terms for terms in table.terms] == [True, False]


@every_game
@pytest.mark.parametrize(("others", "applies"), [(1, True), (2, False)])
def test_a11_half_the_models_must_have_to_be_hit_as_with_cover(game, others, applies):
    plain = [("plain", (20, 22 + 2 * n)) for n in range(others)]
    birch = mixed("Birch", ("gifted", (20, 20)), *plain)
    table = gifted(game, [ASH], [birch], modify={"to_be_hit": 1})
    table.shoot("ash", "birch")
    assert (table.terms[0].get("Knack") == -1) == applies


def test_a11_abilities_count_in_melee():
    birch = with_knack(BIRCH, positions=[(11, 20)])
    table = gifted(
        "code-zero", [with_knack(ASH)], [birch], when="in melee", modify={"to_hit": 1, "save": 2}
    )
    table.aim("ash")
    table.pick("melee", target="birch")
    assert table.terms[0]["Knack"] == 1
    table.dice(True)
    assert table.terms == [{"Knack": 2}]


def test_a11_the_manual_lists_each_bundled_ability_as_it_is():
    page = (DOCS / "rules" / "armies.md").read_text(encoding="utf-8")
    for key, data in abilities_data().items():
        ability = adapter(Ability).validate_python({**data, "key": key})
        assert f"| `{key}` | {describe_ability(ability)} |" in page


def test_a11_the_run_of_a_reaction_is_reacting():
    table = gifted("antares", [ASH], [with_knack(BIRCH)], True, when="reacting", modify={"move": 2})
    table.roll(1)
    table.pick("assault", "ash")
    table.pick("assault", target="birch")
    table.react("escape", "birch")
    table.roll(2)
    assert table.question.manoeuvre.allowance == 14


@every_game
def test_a11_foot_beside_a_vehicle_are_in_cover(game):
    anvil = unit("Anvil", "dummy", (18.5, 20), stats={"type": "vehicle"})
    table = gifted(
        game, [ASH], [with_knack(BIRCH), anvil], when="in cover", modify={"to_be_hit": 1}
    )
    table.shoot("ash", "birch")
    assert table.terms[0]["Knack"] == -1
