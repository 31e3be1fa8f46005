"""M8: `chance` and `one of`, and the record of which rules were followed."""

import tomllib
from collections import Counter
from itertools import pairwise

import pytest

from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.files import read_doctrine
from game.engine.errors import InvalidInputError
from game.engine.events import Reacted
from game.engine.sides import Side
from game.match import loading, saves
from game.match.seats import consult
from tests.bots.doctrine.set_ups import GAMES, doing, events, field, played, squad, trail

every_game = pytest.mark.parametrize("game", GAMES)
EITHER_WAY = "one of: advance to 6,2, advance to 6,46"


def followed(set_up, seed=1):
    """Red's rules, each with the unit that followed it and the turn."""
    game, found = set_up.begin(seed), set()
    while game.question:
        chosen = consult(DoctrineBot(set_up.playbook), game)
        orders = (each for each in chosen.followed if each.rule.section == "rules")
        ours = (each for each in orders if each.rule.side is Side.RED)
        found |= {(each.rule, each.unit, game.state.turn) for each in ours}
        game.answer(chosen.answer)
    return found


def ways(game, unit="ash"):
    """Whether each of its moves went north."""
    ys = [game.start.unit(unit).models[0].at[1], *(y for _, y in trail(game, unit))]
    return {b < a for a, b in pairwise(ys) if abs(b - a) > 1}


@every_game
@pytest.mark.parametrize(
    "rules", [[EITHER_WAY], [{"chance": 0.5, "do": "advance to 6,2"}, "advance to 6,46"]]
)
def test_m8_games_differ_by_seed_and_no_unit_turns_back(game, rules):
    set_up = field(game, doing(*rules), turns=2)
    assert {frozenset(ways(played(set_up, seed))) for seed in range(1, 7)} == {
        frozenset([True]),
        frozenset([False]),
    }


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0), (0.5, 35, 65), (1, 100, 100)])
def test_m8_an_order_on_the_spot_is_drawn_each_turn(chance, least, most):
    set_up = field("warstrike", doing({"chance": chance, "do": "go down"}), turns=20)
    games = [followed(set_up, seed) for seed in range(5)]
    counts = [Counter(rule.number for rule, _, _ in each) for each in games]
    assert least <= sum(each[1] for each in counts) <= most
    assert all(each[1] + each[2] == 20 for each in counts)  # Never both in one turn.


def test_m8_on_the_spot_one_that_cannot_be_carried_out_gives_way_to_another():
    set_up = field("antares", doing("one of: shoot, go down"), turns=6)
    assert {rule.number for rule, _, _ in followed(set_up)} == {1}


def test_m8_a_reaction_has_its_chance():
    doctrine = doing(reactions=[{"do": "shoot", "chance": 0.5}, {"do": "pass"}])
    reds = [squad("antares", "Ash", (6, 24), order="ambush")]
    blues = [squad("antares", "Birch", (24, 24))]
    set_up = field("antares", doctrine, doing("run to 14,24"), reds, blues, turns=1)
    assert 5 <= sum(bool(events(played(set_up, n), Reacted, "ash")) for n in range(20)) <= 15


def test_m8_a_draw_survives_a_save_and_a_rewind():
    set_up = field("antares", doing(EITHER_WAY), turns=3)
    for seed in range(1, 5):
        match = loading.new_match(set_up, seed=seed)
        match.game.practice, bot = True, DoctrineBot(set_up.playbook)
        while match.game.state.turn < 2:
            match.game.answer(consult(bot, match.game).answer)
        match.game.undo(Side.RED)
        game = saves.loads(saves.dumps(match)).game
        while game.question:
            game.answer(consult(bot, game).answer)
        assert ways(game) == ways(played(set_up, seed))


def test_m8_the_log_does_not_tell_what_else_might_have_been_drawn():
    game = played(field("antares", doing(EITHER_WAY, name="Plan"), turns=1))
    (reason,) = {each.reason for each in game.history if each.reason.startswith("Plan")}
    assert reason in ("Plan, rule 1: advance to 6,2", "Plan, rule 1: advance to 6,46")


@pytest.mark.parametrize(
    "do",
    [
        '"one of: run to 22, 15, run to the barn"',
        '"One of run to 22, 15 or run to the barn"',
        '"one of: run to 22, 15; or run to the barn"',
        "'''one of:\nrun to 22, 15\nrun to the barn\n'''",
        '''"one of ['run to 22, 15', 'run to the barn']"''',
        '"run to one of 22, 15 or the barn"',
        '{ one_of = ["run to 22, 15", "run to the barn"] }',
        '{ "one of" = ["run to 22, 15", "run to the barn"] }',
        '["run to 22, 15", "run to the barn"]',
        '["one of", "run to 22, 15", "run to the barn"]',
    ],
)
def test_m8_one_of_may_be_written_as_people_guess(do):
    data = tomllib.loads(f'places = [{{ name = "barn", at = [9, 9] }}]\nrules = [{{ do = {do} }}]')
    (rule,) = field("antares", data).playbook.sides.red.shared.rules
    assert alternatives(rule.do) == ("run to 22, 15", "run to the barn")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('do = "one of: shoot, hlod"', "line 2, rules.1..do: 'hlod' is not an order; .* 'hold'"),
        ("do = []", "line 2, rules.1..do: lists no order"),
        ('do = ["hold", 3]', "each of its orders must be text"),
        ('do = { any = ["hold"] }', "must be one order, or several as in"),
        ('do = "hold"\nchance = 50', "line 3, rules.1..chance: must be less than or equal to 1"),
    ],
)
def test_m8_a_mistake_gets_its_line(tmp_path, rule, message):
    (path := tmp_path / "plan.toml").write_text(f"[[rules]]\n{rule}\n")
    with pytest.raises(InvalidInputError, match=message):
        read_doctrine(path).check(None)


@every_game
def test_m9_an_answer_names_the_rule_behind_it_even_one_that_says_improvise(game):
    ash = squad(game, "Ash", (6, 24), doctrine={"rules": [{"when": "turn 2", "do": "improvise"}]})
    set_up = field(game, doing({"name": "Go", "do": "advance to 6,2"}), reds=[ash], turns=2)
    own, go, wait, _ = DoctrineBot(set_up.playbook).rules(Side.RED)
    assert (own.owner, own.text, go.name, wait.number) == ("ash", "when turn 2, improvise", "Go", 2)
    assert followed(set_up) == {(go, "ash", 1), (own, "ash", 2)}
