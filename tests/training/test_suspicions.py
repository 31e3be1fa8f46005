"""The coach and the debrief say when they reckon with unknown enemies (F8)."""

from game.bots.strategy import strategy_of
from game.engine.position import Position
from game.engine.sides import Side
from game.training.coach import advise
from game.training.suspicions import remarks_on_unknown
from tests.game_driver import GameDriver, box, unit


def convoy(hidden=True):
    """Ash is to run, and its way off the table leads past the only wood."""
    red = [unit("Ash", "troopers", (10, 12))]
    blue = [unit("Gun", "gun_team", (30, 17), hidden=hidden, order="ambush")]
    table = GameDriver(
        "antares",
        red,
        blue,
        [box("woods", 28, 16, 34, 22)],
        size=(36, 24),
        red_side={"goals": [{"aim": "leave", "edge": "east"}]},
        rules={"sight_range": 14, "test_every_order": False},
    )
    table.pick("run", "ash")
    return table.game


def remarks(game, taken, better):
    seen = game.observe(Side.RED)
    world = Position.of(strategy_of(game.ruleset).in_the_open(game.state))
    return remarks_on_unknown(seen, [world], *map(seen.question.propose, (taken, better)))


def test_f8_a_move_that_risked_an_ambush_names_who_might_have_laid_it():
    assert remarks(convoy(), (20, 12), (12, 12)) == (
        "it risked an ambush: Gun, unseen, might have covered that path"
    )


def test_f8_any_other_judgement_says_that_it_rests_on_guesses():
    assert "guesses at where Gun" in remarks(convoy(), (11, 12), (12, 12))


def test_with_every_enemy_known_nothing_is_added():
    game = convoy(hidden=False)
    assert remarks(game, (20, 12), (12, 12)) == ""
    assert "unseen" not in advise(game.observe(Side.RED)).reason.text


def test_f8_the_coach_says_when_unknown_enemies_sway_it():
    assert advise(convoy().observe(Side.RED)).reason.text.endswith("for unseen enemies.")
