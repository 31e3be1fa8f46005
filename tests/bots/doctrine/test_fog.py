"""Doctrines with hidden units and fog: what they ask, where they look, and how they hide (F8)."""

from math import dist

import pytest

from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.schema import Doctrine, Rule
from game.bots.doctrine.validation import doctrine_problems
from game.bots.ladder import BOTS
from game.bots.loading import load_bot
from game.engine.events import Fired, Reveal, Revealed, Sighted
from game.engine.sides import BySide, Side
from game.match.seats import consult
from game.rules.fog.contact import GO_ON, HALT
from game.rules.fog.spotting import has_concealment
from game.rules.measuring import distance_between
from tests.bots.doctrine.set_ups import (
    GAMES,
    STILL,
    cover,
    doing,
    events,
    field,
    played,
    reasons,
    squad,
    trail,
)

every_game = pytest.mark.parametrize("game", GAMES)
NIGHT = {"fog": True, "sight_range": 10}
WAITS = Doctrine(rules=(Rule("rally"),))


def contacts(game):
    return [entry.answer for entry in game.history if entry.answer in (GO_ON, HALT)]


@pytest.fixture(scope="module")
def passed_by():
    """Turn 2. Birch ran past Ash and into the dark, and Cedar and Elm lie hidden."""
    reds = [squad("antares", "Ash", (6, 24)), squad("antares", "Elm", (4, 4), hidden=True)]
    blues = [squad("antares", "Birch", (17, 24)), squad("antares", "Cedar", (44, 44), hidden=True)]
    blue = doing({"units": "Birch", "do": "run to 40,24"})
    set_up = field("antares", doing("rally"), blue, reds, blues, rules=NIGHT)
    game = set_up.begin(1)
    while not (game.state.turn == 2 and game.question.side is Side.RED):
        game.answer(consult(DoctrineBot(set_up.playbook), game).answer)
    return game


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("enemy known", False),
        ("no enemy known and enemy unknown and enemy hidden", True),
        ("Birch is known", False),
        ("Birch is not known and we do not know Cedar and Cedar is unknown", True),
        ("Cedar is hidden and Elm is hidden and Birch is not hidden", True),
        ("hidden", False),
        ("unseen and not exposed", True),
        ("enemy within 30", False),
        ("enemy last seen within 11", True),
        ("enemy last seen within 8", False),
        ("Birch was last seen within 4 of 19,24", True),
        ("Cedar was last seen within 99", False),
        ("within 14 of where Birch was last seen and within 14 of last sighting", True),
        ("within 99 of Birch", False),
        ("enemy seen this turn", False),
        ("enemy seen in the last 1 turns and Birch was seen in the last 2 turns", True),
        ("after an enemy is seen and after Birch is seen and after it is seen", True),
        ("after Cedar is seen", False),
        ("after Elm is seen", False),
        ("after an enemy is revealed", False),
    ],
)
def test_f8_a_condition_asks_what_the_side_knows(passed_by, when, holds):
    rules = Rule("improvise", units=("Elm",)), Rule("go down", (when,), name="Held", units=("Ash",))
    game, doctrine = passed_by.copy(), Doctrine(rules=(*rules, Rule("rally")))
    assert not [*doctrine_problems(doctrine)]
    asked = []
    while game.state.turn == 2:
        bot = DoctrineBot(doctrine=doctrine if game.question.side is Side.RED else WAITS)
        asked.append(advice := consult(bot, game))
        game.answer(advice.answer)
    assert any("(Held)" in each.reason and "rule 2" in each.reason for each in asked[:4]) == holds


@every_game
@pytest.mark.parametrize("order", ["search", "charge", "run to nearest enemy", "advance to Birch"])
def test_f8_a_unit_that_is_sent_after_an_unknown_enemy_finds_it(game, order):
    blues = [squad(game, "Birch", (26, 6))]
    ground = {"size": (30, 24), "rules": NIGHT, "turns": 8}
    end = played(
        field(game, doing(order), reds=[squad(game, "Ash", (4, 18))], blues=blues, **ground)
    )
    assert events(end, Sighted, "birch")


@every_game
def test_f8_a_search_goes_the_same_way_wherever_the_enemy_is(game):
    def first_move(at):
        blues = [squad(game, "Birch", at)]
        return trail(played(field(game, doing("search"), blues=blues, turns=1, rules=NIGHT)), "ash")

    assert first_move((44, 4))[0] == first_move((44, 44))[0]


@every_game
@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ({}, GO_ON),
        ({"contacts": [{"do": "halt"}]}, HALT),
        ({"contacts": [{"when": "enemy is a vehicle", "do": "halt"}]}, GO_ON),
        ({"contacts": [{"when": "enemy within 12", "do": "halt"}, {"do": "go on"}]}, HALT),
    ],
)
def test_f5_a_doctrine_says_whether_to_go_on(game, keys, answer):
    blues = [squad(game, "Birch", (20, 24))]
    end = played(field(game, doing("run to 16,28", **keys), blues=blues, turns=2, rules=NIGHT))
    assert contacts(end)[0] == answer


@every_game
def test_f5_a_unit_halts_when_what_it_has_found_changes_its_order(game):
    doctrine = doing({"when": "enemy known", "do": "hold"}, "run to 16,28")
    end = played(field(game, doctrine, blues=[squad(game, "Birch", (20, 24))], rules=NIGHT))
    assert contacts(end)[0] == HALT


@every_game
def test_f8_the_hidden_ambusher_keeps_still_and_holds_its_fire_until_the_enemy_is_close(game):
    reds, blues = [squad(game, "Ash", (11, 24), hidden=True)], [squad(game, "Birch", (32, 24))]
    ground = {"terrain": [cover(game, 6, 18, 14, 30)], "objectives": [{"at": (22, 24)}], "turns": 6}
    near = 18 if game == "delta-vector" else 20  # A ship reacts only within its Control Zone.
    walks_up = doing({"when": "from turn 2", "do": f"advance to {near},24"})
    end = played(field(game, "ambusher", walks_up, reds, blues, **ground))
    shown = (each for entry in end.history for each in entry.happenings)
    reveal, state = next(each for each in shown if isinstance(each.event, Revealed))
    assert reveal.how is Reveal.ATTACK
    assert dist(state.unit("ash").centre, end.start.unit("ash").centre) < 0.1
    assert distance_between(state.unit("ash"), state.unit("birch")) <= 12.01
    assert events(end, Fired, "ash")


@every_game
def test_f8_the_hidden_ambusher_deploys_in_concealment(game):
    reds, woods = [squad(game, "Ash", None, hidden=True)], [cover(game, 1, 30, 8, 38)]
    set_up = field(game, "ambusher", reds=reds, terrain=woods)
    play = set_up.begin(1)
    play.answer(consult(DoctrineBot(set_up.playbook), play).answer)
    assert has_concealment(play.state, play.state.unit("ash"))


def test_a_unit_may_deploy_at_any_of_several_places():
    places = [{"name": "the copse", "at": (4, 6)}]
    doctrine = doing("deploy at one of the copse, 4,24 or 4, 42", places=places)
    set_up = field("antares", doctrine, reds=[squad("antares", "Ash", None)], turns=1)
    found = (played(set_up, seed).state.unit("ash").centre for seed in range(12))
    assert {round(y / 6) * 6 for _, y in found} == {6, 24, 42}


def test_f8_an_alarm_is_raised_by_a_shot_from_an_unseen_unit():
    mortar = {"name": "Mortar", "ranges": [20, 40, 60], "blast": 2, "indirect": True}
    blues = [
        squad("antares", "Birch", (44, 24), stats={"weapon": mortar}),
        squad("antares", "Cedar", (14, 24)),
    ]
    red = doing({"when": "after an enemy shoots", "do": "run to 6,6", "name": "Alarm"})
    blue = doing({"units": "Birch", "do": "shoot"}, otherwise="veteran")
    end = played(field("antares", red, blue, blues=blues, turns=2, rules=NIGHT))
    assert events(end, Fired, "birch")
    assert not events(end, Sighted, "birch")
    assert any("Alarm" in each for each in reasons(end))


@every_game
@pytest.mark.parametrize("name", ["ambusher", "defender", "patrol", "rusher"])
def test_f8_a_doctrine_plays_under_fog_whatever_the_enemy_does(game, name):
    def force(one, other):
        return [squad(game, one, None, stats={}, hidden=True), squad(game, other, None, stats={})]

    sides = {"reds": force("Ash", "Elm"), "blues": force("Birch", "Cedar")}
    ground = {"size": (30, 24), "terrain": [cover(game, 12, 4, 18, 10)], "rules": NIGHT}
    play = field(game, STILL, turns=3, objectives=[{"at": (15, 14)}], **sides, **ground).begin(2)
    bots = BySide(load_bot(name), BOTS["random"])
    while play.question:
        play.answer(consult(bots[play.question.side], play).answer)
    assert trail(play, "elm")


def test_a_contact_that_is_neither_go_on_nor_halt_is_a_problem():
    (problem,) = doctrine_problems(Doctrine(contacts=(Rule("hlat"),)))
    assert (problem.where, "did you mean 'halt'" in problem.cause) == (("contacts", 0, "do"), True)
