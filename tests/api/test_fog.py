"""What a program is told of a battle with fog (F10)."""

from dataclasses import astuple
from random import Random

import pytest

from game import api
from game.scenarios.bundled import bundled_of_kind

PROFILES = {
    "antares": "troopers",
    "code-zero": "fireteam",
    "warstrike": "troops",
    "delta-vector": "escort",
}
SCENARIO = """
ruleset = "{ruleset}"
first = "red"
rules = {{ {rules} }}
map.size = [48, 48]
map.terrain = [
  {{ kind = "{block}", points = [[8, 18], [22, 18], [22, 24], [8, 24]] }},
  {{ kind = "{block}", points = [[26, 18], [40, 18], [40, 24], [26, 24]] }},
]
red = {{ edge = "west", units = [{{ name = "Ash", profile = "{profile}", models = 1, at = [19, 26] }}] }}
blue = {{ edge = "east", units = [{{ name = "Birch", profile = "{profile}", models = 1, {birch} }}] }}
"""  # noqa: E501


@pytest.fixture
def street(tmp_path):
    def load(birch='at = [24, 10], order = "ambush"', rules="fog = true", ruleset="antares"):
        block = "asteroid" if ruleset == "delta-vector" else "building"
        keys = {"birch": birch, "rules": rules, "block": block, "profile": PROFILES[ruleset]}
        (tmp_path / "street.toml").write_text(SCENARIO.format(ruleset=ruleset, **keys))
        return api.load(tmp_path / "street.toml")

    return load


def run_across(game):
    game.answer("Ash: run")
    return game.answer('Ash: move 10" east')


def everything(view):
    names = [each for each in dir(view) if not each.startswith("_")]
    values = [value for name in names if not callable(value := getattr(view, name))]
    pairs = [view.sees(one.id, other.id) for one in view.units for other in view.units]
    return values, pairs, [astuple(each) for each in view.choices()]


@pytest.mark.parametrize("ruleset", PROFILES)
def test_f10_an_unknown_enemy_has_no_place_and_no_tokens(street, ruleset):
    game = street("at = [44, 44], hidden = true", "", ruleset)
    birch, own = (game.view_of(side).unit("Birch") for side in ("red", "blue"))
    assert (birch.status, birch.positions, birch.tokens) == ("unknown", (), {})
    assert (birch.centre, birch.last_seen, birch.members[0].at) == (None, None, None)
    assert not game.view_of("red").sees("Ash", "Birch")
    assert (own.status, own.hidden, own.centre) == ("on_table", True, (44, 44))
    assert game.view_of("blue").sees("Ash", "Birch")


@pytest.mark.parametrize("ruleset", PROFILES)
def test_f10_a_view_and_its_refusals_are_the_same_wherever_an_unknown_enemy_is(street, ruleset):
    lines = ["shoot Birch", "face Birch", "drift; fire beam at Birch", "move towards Birch", "x"]

    def refusal(view, line):
        try:
            return view.refusal(f"Ash: {line}")
        except api.InvalidInputError as error:
            return str(error)

    def told(at):
        game, found = street(f"at = {at}, hidden = true", "turns = 2", ruleset), []
        while not game.view.is_over:
            view = game.view
            if view.side == "red":
                found += [everything(view), game.log, *(refusal(view, each) for each in lines)]
            quiet = [each for each in view.choices() if each.kind == "pass"]
            game.answer((quiet or view.choices())[0] if view.side == "red" else still(view))
        return found

    def still(view):
        quiet = ("rally", "idle", "get_down", "end_round", "end_phase", "pass", "plot")
        fitting = (each for each in view.choices() if {each.action, each.kind} & {*quiet})
        return next(fitting, view.choices()[0])

    in_the_open, behind_a_block = told([44, 44]), told([30, 4])
    assert in_the_open == behind_a_block
    assert any("does not know where Birch is" in str(each) for each in in_the_open)


def test_f5_a_move_that_finds_an_enemy_offers_go_on_and_halt(street):
    game = street()
    run_across(game)
    assert [(each.text, each.action) for each in game.choices()] == [
        ("Ash: go on", "go_on"),
        ("Ash: halt", "halt"),
    ]
    assert game.view.unit("Birch").status == "on_table"


def test_f4_a_reaction_is_measured_from_where_the_mover_came_into_sight(street):
    game = street()
    run_across(game)
    game.answer("Ash: go on")
    ambush = game.choices()[0]
    assert ambush.stretches == (pytest.approx((0, 5.7), abs=0.05),)
    for choice in (ambush.after(2.9), ambush.towards(24, 30)):
        assert any("caught Ash" in line for line in game.copy().answer(choice))


def test_f10_an_enemy_that_went_out_of_sight_has_a_last_seen_point(street):
    game = street()
    run_across(game)
    game.answer("Ash: go on")
    game.answer("Blue: pass")
    ash = game.view_of("blue").unit("Ash")
    assert (ash.status, ash.positions, ash.last_seen_turn) == ("unknown", (), 1)
    assert ash.last_seen == pytest.approx((26.9, 26), abs=0.05)


def test_f10_each_log_holds_what_was_witnessed_until_the_game_is_over(street):
    game = street()
    assert run_across(game) == game.log[2:]
    order = "Ash got the order: Run"
    logs = game.view_of("red").log, game.view_of("blue").log, game.log
    assert [order in each for each in logs] == [True, False, False]
    while not game.view.is_over:
        game.answer(game.choices()[-1])
    assert order in game.log
    assert game.view_of("blue").log == game.log


def test_the_side_that_is_not_asked_has_no_choices(street):
    view = street().view_of("Blue")
    assert (view.viewer, view.side, view.prompt, view.choices()) == ("blue", "red", "", [])
    assert view.refusal("Ash: run") == "the other side must answer"
    with pytest.raises(api.InvalidInputError, match="'red' or 'blue'"):
        street().view_of("green")


def test_f8_a_python_bot_is_given_its_own_sides_view(street):
    class Watcher(api.Bot):
        def choose(self, view, random):
            assert view.viewer == view.side
            if view.turn == 1 and view.side == "red":
                assert view.unit("Birch").status == "unknown"
            return view.choices()[-1]

    game = street("at = [44, 44], hidden = true", "turns = 2")
    result = api.simulate(game, games=2, red=Watcher(), blue=Watcher(), jobs=1)
    assert (result["games"], result["errors"]) == (2, [])


@pytest.mark.parametrize("ruleset", PROFILES)
def test_f10_every_listed_choice_is_legal_and_a_save_keeps_both_views(ruleset, tmp_path):
    settings = {"rules.fog": True, "rules.sight_range": 18}
    game, random = api.load(bundled_of_kind("battle")[ruleset][0], settings=settings), Random(1)
    for _ in range(50):
        view, before = game.view, game.log
        assert [each for each in view.choices() if view.refusal(each)] == []
        choice = random.choice(view.choices())
        if choice.kind in ("move", "plot"):
            choice = choice.towards(view.size[0] / 2, view.size[1] / 2)
        assert before + game.answer(choice) == game.log
    game.save(tmp_path / "game.json")
    again = api.load(tmp_path / "game.json")
    for side in ("red", "blue"):
        assert everything(again.view_of(side)) == everything(game.view_of(side))
