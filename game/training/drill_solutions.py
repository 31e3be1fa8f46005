"""A drill's solution: the player's answers as a script, played against the drill's own enemy."""

from collections.abc import Iterator
from pathlib import Path

from game.bots.bot import HUMAN
from game.bots.loading import SCENARIO
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.sides import BySide
from game.formats.documents import Document
from game.formats.folders import saves_folder
from game.formats.problems import Problem, file_error
from game.formats.text import slug
from game.formats.writing import write_new
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import Scenario
from game.scripting.script.parsing import ScriptLine, answers_to, read_script, read_step
from game.scripting.script.steps import ScriptStep, describe_question
from game.scripting.script.writing import write_step
from game.training.drills import drill_of, grade_of, most_stars

_WHERE = ("drill", "solution")
_SOURCE = "the solution"  # What an error calls the script.


def solve(scenario: Scenario) -> Match:
    """The whole game. A comment above a line is given in the log as the reason for it."""
    drill = drill_of(scenario)
    match = Match.begin(scenario, BySide(SCENARIO, SCENARIO).having(drill.side, HUMAN), drill.seed)
    game = match.game
    for line, reason in _lines_with_reasons(drill.solution):
        _let_enemy_play(match)
        try:
            for answer in answers_to(line.parsed, game.position):
                game.answer(answer, reason)
        except (IllegalAnswerError, InvalidInputError) as error:
            raise file_error(_SOURCE, f"{line.text}: {error}", line.number) from None
    _let_enemy_play(match)
    if game.question:
        raise InvalidInputError(f"{_SOURCE} stops too soon: {describe_question(game.question)}")
    if not grade_of(match).is_won:
        raise InvalidInputError(f"{_SOURCE} does not win with the dice of seed {drill.seed}")
    return match


def check_solution(scenario: Scenario, path: Path) -> str:
    """The words that `snapfire check` adds for a drill. A solution that does not win is refused."""
    if not (drill := scenario.drill):
        return ""
    if not drill.solution.strip():
        return ", a drill with no solution"
    try:
        stars = grade_of(solve(scenario)).stars
    except InvalidInputError as error:
        causes = str(error).splitlines()
        raise Document.read(path).error(Problem(_WHERE, each) for each in causes) from None
    return f", a drill whose solution wins {stars} of {most_stars(drill)} stars"


def keep_as_solution(match: Match) -> Path:
    """Write an attempt's seed and answers to a file, as lines for a [drill] table."""
    game, side = match.game, drill_of(match).side
    again, lines = Game.begin(game.ruleset, game.start, game.bot_seed), []
    for entry in game.history:
        if entry.answer and entry.is_decision:
            if entry.side is side:
                lines.append(write_step(again.position, entry.answer))
            again.answer(entry.answer)
    text = "\n".join((f"seed = {game.bot_seed}", "solution = '''", *lines, "'''", ""))
    path = saves_folder() / "solutions" / f"{slug(game.start.mission.name)[:50] or 'drill'}.txt"
    return write_new(path, text.encode())


def _lines_with_reasons(script: str) -> Iterator[tuple[ScriptLine[ScriptStep], str]]:
    texts, last = [text.strip() for text in script.split("\n")], 0
    for line in read_script(script, read_step, _SOURCE):
        above, last = texts[last : line.number - 1], line.number
        yield line, " ".join(text.lstrip("# ") for text in above if text)


def _let_enemy_play(match: Match) -> None:
    game, enemy = match.game, drill_of(match).side.other
    while game.question and game.question.side is enemy:
        advice = consult(match.bot(enemy), game)
        game.answer(advice.answer, advice.reason)
