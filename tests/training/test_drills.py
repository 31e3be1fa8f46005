from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.schema import Doctrine, Rule
from game.cli.file_checks import check_file
from game.engine.answers import Pass
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats.folders import SCENARIOS
from game.games import rulesets
from game.match import loading
from game.match.seats import consult
from game.rules.plotting import Plot, Plotting
from game.scenarios.loading import load_scenario
from game.scripting.script.parsing import answer_to, read_script, read_step
from game.training import drills
from game.training.drill_solutions import keep_as_solution, solve
from game.training.drills import DrillRecord, grade_of, most_stars
from tests.paths import TOP

DRILLS = drills.list_drills().scenarios
IDLE = DoctrineBot(doctrine=Doctrine(rules=(Rule("lie in wait"),), reactions=(Rule("pass"),)))
every_drill = pytest.mark.parametrize("scenario", DRILLS, ids=lambda each: each.name)


def idled(scenario, seed):
    """Stay put, let every chance to react go by, and drift."""
    match = loading.new_match(scenario, seed)
    game = match.game
    while question := game.question:
        is_players = question.side is scenario.drill.side
        answer = consult(IDLE if is_players else match.bot(question.side), game).answer
        game.answer(
            Plot(question.drift) if is_players and isinstance(question, Plotting) else answer
        )
    return match


def edited(tmp_path, old, new, name="cross-the-street"):
    text = (SCENARIOS / f"{name}.toml").read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
    return str(path)


def test_each_game_has_at_least_two_and_the_manual_lists_them():
    counts = Counter(each.ruleset.name for each in DRILLS)
    assert all(counts[name] >= 2 for name in rulesets())
    manual = (TOP / "docs" / "drills.md").read_text(encoding="utf-8")
    assert all(f"`{each.name}`" in manual for each in DRILLS)


@every_drill
def test_its_solution_wins_every_star_against_an_enemy_that_leaves_nothing_to_a_bot(scenario):
    match = solve(scenario)
    assert grade_of(match).stars == most_stars(scenario.drill) == 3
    assert not [entry.reason for entry in match.game.history if "leaves it to" in entry.reason]


@every_drill
def test_doing_nothing_does_not_win_it(scenario):
    assert [grade_of(idled(scenario, seed)).stars for seed in (1, 2, 3)] == [0, 0, 0]


def test_a_merit_that_is_missed_costs_a_star(tmp_path):
    scenario = load_scenario(edited(tmp_path, '"turns", at_most = 2', '"turns", at_most = 1'))
    grade = grade_of(solve(scenario))
    assert (grade.stars, [result.tally for result in grade.merits]) == (2, [0, 2])


def test_killing_more_is_no_substitute_for_the_goal():
    match = loading.open_match("hold-your-fire", 4, {})
    game, enemy = match.game, match.bot(Side.BLUE)
    lines = iter(read_script('Gunners: ambush after 6.5"', read_step))
    while game.question:
        if game.question.side is Side.RED and (line := next(lines, None)):
            game.answer(answer_to(line.parsed, game.position))
        else:
            game.answer(consult(IDLE if game.question.side is Side.RED else enemy, game)[0])
    assert grade_of(match).merits[0].tally > 0
    assert game.state.result.reason == "Red has not met the drill's goal"


def test_the_best_attempt_is_remembered():
    for stars in (0, 3, 1):
        drills.record_attempt("dead-ground", stars)
    assert drills.records() == {"dead-ground": DrillRecord(attempts=3, wins=2, stars=3)}


def test_the_records_of_the_first_release_are_kept_and_added_to(saves_folder):
    (saves_folder / "settings").mkdir(parents=True)
    old = '{"format": 1, "drills": {"dead-ground": {"attempts": 4, "wins": 1, "stars": 2}}}'
    (saves_folder / "settings" / "drills.json").write_text(old)
    drills.record_attempt("win-the-chain", 3)
    assert drills.records() == {
        "dead-ground": DrillRecord(4, 1, 2),
        "win-the-chain": DrillRecord(1, 1, 3),
    }


def test_attempts_that_end_at_once_are_all_remembered():
    with ThreadPoolExecutor(4) as windows:
        list(windows.map(drills.record_attempt, ["dead-ground"] * 20, [0, 1] * 10))
    assert drills.records() == {"dead-ground": DrillRecord(20, 10, 1)}


def test_records_that_cannot_be_read_are_set_aside(saves_folder):
    (saves_folder / "settings").mkdir(parents=True)
    (saves_folder / "settings" / "drills.json").write_text("{torn")
    assert drills.records() == {}
    assert drills.record_attempt("dead-ground", 2) == DrillRecord(1, 1, 2)
    assert (saves_folder / "settings" / "drills.unread").read_text() == "{torn"


def test_only_the_drill_as_it_is_set_counts():
    match = loading.open_match("win-the-chain", 1, {})
    assert (match.players.red, match.players.blue) == ("human", "scenario")
    assert drills.why_unrecorded(match) == ""
    eased = loading.open_match("win-the-chain", 1, {"units.envoy.wounds": 9})
    assert drills.why_unrecorded(eased) == "it is not the drill as it is listed"
    match.game.answer(consult(match.bot(Side.BLUE), match.game).answer)
    match.game.answer(Pass())
    match.game.answer(consult(match.bot(Side.BLUE), match.game).answer)
    match.game.practice = True
    match.game.undo(Side.RED)
    assert drills.why_unrecorded(match) == "the game was rewound"
    match.seat(Side.BLUE, "random")
    assert drills.why_unrecorded(match) == "the players were changed"


@pytest.mark.parametrize("name", ["dead-ground", "swamp-the-giant"])
def test_a_win_is_kept_as_a_solution_that_check_accepts(tmp_path, name):
    scenario = load_scenario(name)
    drill = scenario.drill
    kept = keep_as_solution(solve(scenario)).read_text()
    old = f"seed = {drill.seed}\nsolution = '''\n{drill.solution}'''\n"
    assert check_file(edited(tmp_path, old, kept, name)).description.endswith("wins 3 of 3 stars")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Courier: leave\n", "", "drill.solution: the solution stops too soon"),
        ("Drones: run", "Drones: fly", "the solution, line 2: Drones: fly: 'fly' is not offered"),
        ('count = "losses"', 'count = "loses"', "did you mean 'losses'"),
        ('"losses", at_most = 0', '"losses"', "needs at_least or at_most"),
        ('kind = "drill"', "", 'add kind = "drill"'),
        ('aim = "destroy"', 'aim = "survive"', "Blue has no unit 'courier'"),
        ('aim = "leave"', 'aim = "survive"', "is judged when the game ends, so it cannot end it"),
    ],
)
def test_check_names_what_is_wrong_with_a_drill(tmp_path, old, new, message):
    with pytest.raises(InvalidInputError, match=message):
        check_file(edited(tmp_path, old, new))
