"""The coach, the debrief and drills know only what their side did (F8)."""

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pass, React
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.match import loading
from game.match.replay import Replay
from game.match.seats import consult
from game.scenarios.drill import Drill, Merit
from game.scenarios.loading import load_scenario
from game.scripting.script.parsing import answer_to, read_step
from game.training.coach import advise
from game.training.debrief import debrief
from game.training.drill_solutions import keep_as_solution, solve
from game.training.drills import grade, grade_of
from game.training.explanations import describe_answer
from tests.game_driver import GameDriver, box, column_of, unit

WOOD = [box("woods", 11, 4, 19, 10)]
RUN = "Ash: run", 'Ash: move 10" east'


def play(game, *lines):
    for line in lines:
        game.answer(answer_to(read_step(line), game.position))


def street(lurker_at):
    """Birch's Ambush covers Ash's run. Blue does not know where Red's Elm is hidden."""
    red = [
        unit("Ash", "troopers", *column_of(3, 10, 20)),
        unit("Elm", "troopers", lurker_at, hidden=True, order="down"),
    ]
    blue = [unit("Birch", "troopers", *column_of(3, 15, 6), order="ambush")]
    table = GameDriver("antares", red, blue, WOOD, rules={"test_every_order": False})
    play(table.game, *RUN)
    return table.game


def test_f8_the_coach_and_the_debrief_say_the_same_wherever_an_unknown_enemy_was():
    def said(lurker_at):
        game = street(lurker_at)
        advice = advise(game.observe(Side.BLUE))
        game.answer(Pass())
        game.intervene(Concede(Side.BLUE))
        return advice, debrief(Replay(game.reveal()), [Side.BLUE])

    advice, (mistake,) = said((40, 44))
    assert (advice, [mistake]) == said((3, 40))
    assert (mistake.taken.answer, type(mistake.better.answer)) == (Pass(), React)


def spotting_run():
    red, blue = (
        [unit("Ash", "troopers", (15, 22))],
        [unit("Birch", "troopers", (15, 9), hidden=True)],
    )
    table = GameDriver("antares", red, blue, WOOD, rules={"test_every_order": False})
    play(table.game, "draw red", "Ash: run", 'Ash: move 10" north')
    return table.game


def test_f5_the_coach_answers_a_contact():
    seen = spotting_run().observe(Side.RED)
    assert describe_answer(seen.position, advise(seen).answer) in ("Ash: Go on", "Ash: Halt")


def test_f5_halting_just_short_of_the_point_that_wins_is_a_mistake():
    red = [unit("Ash", "troopers", (15, 22))]
    blue = [unit("Birch", "troopers", (21, 12), hidden=True, order="down")]
    rules, objectives = {"test_every_order": False, "turns": 1}, [{"at": (15, 11)}]
    wood = [box("woods", 19, 10, 24, 14)]
    game = GameDriver("antares", red, blue, wood, rules=rules, objectives=objectives).game
    play(game, "Ash: run", 'Ash: move 10" north', "Ash: halt")
    (mistake,) = debrief(Replay(game.reveal()), [Side.RED])
    assert (mistake.taken.words, mistake.better.words) == ("Ash: Halt", "Ash: Go on")


@pytest.mark.parametrize(
    ("count", "of", "tally"),
    [("spotted", "enemy", 1), ("revealed", "enemy", 1), ("revealed", "player", 0)],
)
def test_a_merit_counts_the_hidden_units_that_were_found(count, of, tally):
    game, drill = spotting_run(), Drill("Find it", merits=(Merit("Found", count, of),))
    for seen in (game.reveal(), game.observe(Side.RED)):
        assert grade(drill, seen.state, [*seen.events()]).merits[0].tally == tally


def test_a_unit_that_gave_itself_away_was_not_spotted():
    red = [unit("Ash", "troopers", (10, 20))]
    blue = [unit("Birch", "troopers", (15, 9), hidden=True, order="ambush")]
    game = GameDriver("antares", red, blue, WOOD, rules={"test_every_order": False}).game
    play(game, *RUN, "Birch: ambush", "roll 10")
    merits = tuple(Merit(each, each, "enemy") for each in ("revealed", "spotted"))
    found = grade(Drill("Find it", merits=merits), game.state, [*game.events()])
    assert [each.tally for each in found.merits] == [1, 0]


DRILL = """
kind = "drill"
ruleset = "antares"
map.size = [48, 48]
rules = { fog = true, sight_range = 12, turns = 2 }
objectives = [{ at = [20, 24] }]
red = { edge = "west", units = [{ name = "Ash", profile = "troopers", at = [12, 24] }] }

[blue]
edge = "east"
units = [{ name = "Birch", profile = "troopers", models = 1, at = [28, 24] }]
doctrine = { rules = [{ do = "go down" }], reactions = [{ do = "pass" }] }

[drill]
goal = "Take the objective."
"""


def test_an_attempt_under_fog_can_be_kept_as_the_solution(tmp_path):
    (path := tmp_path / "drill.toml").write_text(DRILL)
    match = loading.new_match(load_scenario(path), 1)
    game = match.game
    while game.question:
        is_players = game.question.side is Side.RED
        game.answer(consult(BOTS["veteran"] if is_players else match.bot(Side.BLUE), game).answer)
    assert grade_of(match).is_won
    path.write_text(DRILL + (solution := keep_as_solution(match).read_text()))
    assert "Ash: go on" in solution or "Ash: halt" in solution
    assert solve(load_scenario(path)).game.state.units == game.state.units
