"""The odds of mixed units and blasts, against every roll of the dice in the real engine."""

from random import Random

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.questions import Roll
from game.rules import attack_odds
from tests.game_driver import box, unit
from tests.games.enumeration import assert_spreads, assert_threats_are_true, ends
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    mixed,
    on_watch,
    profile,
    weapon,
)
from tests.random_armies import random_abilities, random_profile

PLACES = [(20, 20), (21.8, 20.3), (20.2, 21.8), (22, 22.2)]


def skirmish(game, random):
    """Ash, two models, and Birch, three, with a unit of either side close beside Birch."""
    round_based = {"base": 1, "move": 6}
    kinds = {f"k{n}": random_profile(random, game, 2) | round_based for n in range(4)}

    def some(name, places):
        members = [(random.choice(sorted(kinds)), at) for at in places]
        return mixed(name, *members, facing=random.randrange(360))

    red = [some("Ash", [(12, 20), (13, 23)])]
    blue = [some("Birch", random.sample(PLACES, 3))]
    random.choice([red, blue]).append(some("Elm", [(20.5, 18.3)]))
    keys = {"abilities": random_abilities(random)}
    return GroundTable(game, red, blue, [box("rough", 19, 21, 24, 24)], False, kinds, **keys)


def is_done_shooting(position):
    is_roll = isinstance(position.question, Roll)
    return not is_roll or position.question.rule in ("AN1", "WS8", "WS16")


def random_shot(game, seed):
    for attempt in range(100):
        random = Random(f"{seed}/{attempt}")
        table = skirmish(game, random)
        try:
            table.aim("ash")
        except IllegalAnswerError:
            continue
        answer = table.question.any_answer(random)
        if answer.target == "birch":
            return table, answer
    raise AssertionError("Ash never had a shot")


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_a2_the_odds_of_any_volley_are_exact_for_every_unit_that_it_can_hit(game, seed):
    table, shot = random_shot(game, seed)
    position = table.game.position
    found = ends(position.after(shot), lambda _: None, is_done_shooting)
    forecast = position.forecast(shot)
    assert_spreads(forecast, table.state, found)
    hurt = {u.id for state in found for u in state.units if u.wounds < table[u.id].wounds}
    assert hurt <= {each.unit for each in forecast.spreads}


@every_game
def test_a8_the_odds_stay_exact_when_like_damages_are_merged(game, monkeypatch):
    monkeypatch.setattr(attack_odds, "_MOST_DAMAGES", 1)
    own = {"antares": {"command": 4}}.get(game, {})
    profiles = {
        "gun": profile(game, weapon(game, blast=6), weapon(game, "Gun"), type="vehicle"),
        "ogre": profile(game, wounds=2, tough=True, **own),
    }
    birch = mixed("Birch", *zip(["plain", "ogre", "plain", "ogre"], PLACES, strict=True))
    table = GroundTable(game, [unit("Ash", "gun", (10, 20))], [birch], profiles=profiles)
    table.aim("ash")
    found = ends(
        table.game.position.after(table.shot_at("birch")), lambda _: None, is_done_shooting
    )
    assert_spreads(table.odds("birch"), table.state, found)


def test_a8_a_great_blast_on_a_great_crowd_has_odds_too():
    game = "antares"
    places = [(20 + 1.1 * (n % 8), 20 + 1.1 * (n // 8)) for n in range(40)]
    members = [{"profile": each, "models": 20} for each in ("plain", "tough")]
    birch = {"name": "Birch", "members": members, "positions": places[::2] + places[1::2]}
    profiles = {"gun": profile(game, weapon(game, blast=24)), "tough": profile(game, tough=True)}
    table = GroundTable(game, [unit("Ash", "gun", (2, 20))], [birch], profiles=profiles)
    table.aim("ash")
    (spread,) = table.odds("birch").spreads
    assert sum(spread.chances) == pytest.approx(1)
    assert spread.mean == pytest.approx(0.6 * (20 * 0.4 + 20 * 0.2), rel=0.01)


@every_game_that_pauses_moves
def test_a2_what_a_move_risks_is_exact_under_two_blasts_with_one_use_of_an_ability(game):
    profiles = {
        "gun": profile(game, weapon(game, blast=3)),
        "tough": profile(game, tough=True, flank=2, abilities=["ablative"]),
    }
    ash = mixed("Ash", ("plain", (10, 20)), ("tough", (11.5, 20)), ("plain", (11.5, 21.5)))
    blue = [
        unit(n, "gun", at, **on_watch(game)) for n, at in (("Birch", (17, 20)), ("Fir", (17, 23)))
    ]
    table = GroundTable(
        game,
        [ash],
        blue,
        (),
        True,
        profiles,
        abilities={"ablative": {"modify": {"save": 2}, "uses": 1, "aura": 1}},
    )
    table.move("ash")
    move = table.question.propose((12, 22.5))
    position = table.game.position
    assert (
        assert_threats_are_true(
            table.game.ruleset, position, move, lambda p: getattr(p.question, "rule", "") == "AN1"
        )
        == 2
    )


def test_a11_a_use_that_the_volley_spends_is_gone_for_the_break_test():
    knack = {"modify": {"to_be_hit": 1, "test": 3}, "uses": 1}
    birch = unit("Birch", "plain", *PLACES[:2], stats={"abilities": ["knack"]})
    table = GroundTable(
        "antares", [unit("Ash", "plain", (10, 20))], [birch], abilities={"knack": knack}
    )
    table.aim("ash")
    found = ends(
        table.game.position.after(table.shot_at("birch")), lambda _: None, is_done_shooting
    )
    assert_spreads(table.odds("birch"), table.state, found)


def test_a2_the_odds_of_an_assault_between_mixed_units_are_exact():
    game = "antares"
    profiles = {"ogre": profile(game, wounds=2, tough=True, attacks=2, assault_strike=2, command=5)}
    ash = mixed("Ash", ("ogre", (10, 20)), ("plain", (10, 22)))
    birch = mixed("Birch", ("plain", (16, 22)), ("ogre", (15, 20)), ("plain", (16.5, 20)))
    table = GroundTable(game, [ash], [birch], profiles=profiles)
    table.roll(1)
    table.pick("assault", "ash")
    (pick,) = table.question.legal()
    found = ends(table.game.position.after(pick), lambda _: None, is_done_shooting)
    assert_spreads(table.game.position.forecast(pick), table.state, found)
