"""Tutorials: scenarios whose steps each ask for one answer, and script the enemy and the dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from annotated_types import Gt, MinLen

from game.bots.bot import HUMAN
from game.bots.loading import SCENARIO
from game.engine.answers import Answer
from game.engine.controller import Game
from game.engine.errors import InvalidInputError, SnapfireError, suggest
from game.engine.frames import Happening
from game.engine.questions import Roll
from game.engine.records import as_key, record
from game.engine.sides import BySide, Side
from game.engine.table_questions import Deployment
from game.formats.documents import Document
from game.formats.problems import Problem
from game.match import saves
from game.match.match import Match
from game.rules.display import display_of
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import Scenario, scenario_from
from game.scripting.script.parsing import answer_to, answers_to, read_step, strip_comment
from game.scripting.script.terms import find_unit
from game.scripting.situations.context import ScriptContext
from game.scripting.situations.statements import TakeStep, read_statement
from game.training import manual

PLAYER_SIDE = Side.RED


@record
class TutorialStep:
    """One card. With no `answer` it is only read."""

    title: Annotated[str, MinLen(1)]
    text: str
    do: str = ""
    answer: str = ""
    leeway: Annotated[float, Gt(0)] = 1.5
    """How many inches from `answer` a move, a plot or a reaction may be."""
    wrong: str = ""
    """What to say to any other answer."""
    then: str = ""
    show: tuple[str, ...] = ()
    """Units, and gauges of the top bar, to point at."""
    rules: tuple[str, ...] = ()

    def wanted(self, game: Game) -> Answer | None:
        return answer_to(read_step(self.answer), game.position) if self.answer else None

    def play(self, game: Game, answer: Answer | None = None) -> list[Happening]:
        """Give the player's answer, or else the step's own, and play what follows it."""
        answer = answer or self.wanted(game)
        happenings = game.answer(answer) if answer else []
        ctx = ScriptContext(game.ruleset, game.position, list(game.events()))
        for line in filter(None, map(strip_comment, self.then.splitlines())):
            try:
                happenings += _play_line(line, game, ctx)
            except SnapfireError as error:
                raise InvalidInputError(f"{line}: {error}") from None
        return happenings


def _play_line(line: str, game: Game, ctx: ScriptContext) -> list[Happening]:
    statement = read_statement(line, ctx)
    if isinstance(statement, TakeStep):
        answers = answers_to(statement.step, game.position)
        happenings = [each for answer in answers for each in game.answer(answer)]
        ctx.advance_to(game.position)
        return happenings
    if not line.lower().startswith("expect "):
        raise InvalidInputError("a tutorial has only answers, dice and expectations")
    statement.run(ctx)
    return []


class Tutorial(NamedTuple):
    scenario: Scenario
    steps: tuple[TutorialStep, ...]

    @property
    def subject(self) -> str:
        """What it teaches. Hiding is alike in every game, so it is a subject of its own."""
        return "Fog of War" if self.scenario.state.has_fog else self.scenario.ruleset.title

    def begin(self) -> Game:
        return self.scenario.begin(seed=1, rolls_dice=False)

    def match(self) -> "TutorialMatch":
        players = BySide(SCENARIO, SCENARIO).having(PLAYER_SIDE, HUMAN)
        return TutorialMatch(self.begin(), players, playbook=self.scenario.playbook, tutorial=self)


@dataclass(kw_only=True)
class TutorialMatch(Match):
    tutorial: Tutorial

    def played_on(self, players: BySide[str]) -> Match:
        """An ordinary match from where the tutorial stands, with dice of its own."""
        game = Game.from_observation(self.game.reveal())
        game.roll()
        return Match(game, players, playbook=self.playbook)


@cache
def bundled_tutorials() -> tuple[Tutorial, ...]:
    """Each game's, and then fog of war. They are not played through, which would be slow."""
    found = bundled_of_kind("tutorial").values()
    tutorials = (_read(Document.read(path)) for paths in found for path in paths)
    return tuple(sorted(tutorials, key=lambda each: each.scenario.state.has_fog))


def is_tutorial(path: Path) -> bool:
    return (
        not saves.is_save(path) and as_key(str(Document.read(path).data.get("kind"))) == "tutorial"
    )


def _read(document: Document) -> Tutorial:
    scenario = scenario_from(document, {})
    if not (entries := document.data.get("steps")):
        raise document.error([Problem(("kind",), "a tutorial needs its [[steps]]")])
    return Tutorial(scenario, document.as_record(tuple[TutorialStep, ...], entries, ("steps",)))


def load_tutorial(path: Path) -> Tutorial:
    """It is played through once, so that no player meets a step that cannot be taken."""
    document = Document.read(path)
    tutorial = _read(document)
    game = tutorial.begin()
    for index, step in enumerate(tutorial.steps):
        document.refuse(
            Problem(("steps", index, key), why) for key, why in _step_problems(step, game)
        )
        with document.errors_at("steps", index, "then"):
            step.play(game)
    return tutorial


def _step_problems(step: TutorialStep, game: Game) -> Iterator[tuple[str, str]]:
    gauges = [as_key(each.label) for each in display_of(game.ruleset).gauges(game.state)]
    for name in step.show:
        if not find_unit(game.state, name) and as_key(name) not in gauges:
            hint = suggest(name, [*(unit.id for unit in game.state.units), *gauges])
            yield "show", f"there is no unit or gauge {name!r}; {hint}"
    for rule in step.rules:
        if not manual.rule_text(rule):
            yield "rules", f"there is no rule {rule!r}"
    if bool(step.do) != bool(step.answer):
        yield "do" if step.do else "answer", "'do' and 'answer' go together; give both"
    try:
        step.wanted(game)
    except SnapfireError as error:
        yield "answer", str(error)
        return
    asked = game.question if step.answer else None
    if asked and (asked.side is not PLAYER_SIDE or isinstance(asked, Roll | Deployment)):
        cause = f"must be a choice, move, plot or reaction of {PLAYER_SIDE.label}'s; use 'then'"
        yield "answer", cause
