"""Reading a script, and finding the answer that each of its steps gives."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from game.engine.answers import Answer
from game.engine.errors import InvalidInputError
from game.engine.position import Position
from game.scripting.script.choice_steps import ChoiceStep
from game.scripting.script.move_steps import TABLE_STEPS
from game.scripting.script.plot_steps import PlotStep
from game.scripting.script.steps import DrawStep, MisspeltStep, RollStep, ScriptStep
from game.scripting.script.weapon_steps import ArmedStep, SmokeStep

T = TypeVar("T")

_KINDS: tuple[type[ScriptStep], ...] = (
    *(RollStep, DrawStep, *TABLE_STEPS, PlotStep),
    *(SmokeStep, ArmedStep, ChoiceStep),
)
"""In the order in which they are tried. Any words at all can be a choice."""
_COMMENT = re.compile(r"^#.*| #(?: .*|$)")
_MOST_PROBLEMS = 20


class ScriptLine(NamedTuple, Generic[T]):
    number: int
    text: str
    parsed: T


def read_step(text: str) -> ScriptStep:
    """
    >>> read_step("Ash: roll 2, 7")
    RollStep(who='Ash', faces=(2, 7), for_all=False)
    """
    who, _, words = (part.strip() for part in " ".join(text.split()).rpartition(":"))
    try:
        step = next(filter(None, (kind.read(words) for kind in _KINDS)), None)
    except InvalidInputError as error:
        step = MisspeltStep(str(error))
    if step is None:
        raise InvalidInputError("say what is done, as in 'Ash: run'")
    return replace(step, who=who, text=words)


def strip_comment(line: str) -> str:
    return _COMMENT.sub("", " ".join(line.split()))


def read_script(
    text: str, read: Callable[[str], T], source: str = "the script", first_line: int = 1
) -> tuple[ScriptLine[T], ...]:
    """Read each line that is not blank or a comment, and report all the bad ones at once."""
    found, problems = [], []
    for number, line in enumerate(text.split("\n"), start=first_line):
        if words := strip_comment(line):
            try:
                found.append(ScriptLine(number, words, read(words)))
            except InvalidInputError as error:
                problems.append(f"{source}, line {number}: {words[:60]}: {error}")
    if problems:
        raise InvalidInputError("\n".join(problems[:_MOST_PROBLEMS]))
    return tuple(found)


def disambiguate(step: ScriptStep, position: Position) -> ScriptStep:
    """An offered choice wins over a step with the same words, such as `draw` or `fire at 5`."""
    if (whole := ChoiceStep(step.text, who=step.who)).matches(position):
        return whole
    timed = None if isinstance(step, ChoiceStep) else ChoiceStep.read(step.text)
    if timed and (timed := replace(timed, who=step.who)).matches(position):
        return timed
    armed = ArmedStep(who=step.who, text=step.text)
    return armed if armed.is_offered(position) else step


def answers_to(step: ScriptStep, position: Position) -> list[Answer]:
    """The legal answers that a step gives here in turn, or else an `IllegalAnswerError`."""
    answers = list(disambiguate(step, position).answers(position))
    for answer in answers[:-1]:
        position = position.after(answer)
    position.check(answers[-1])
    return answers


def answer_to(step: ScriptStep, position: Position) -> Answer:
    """The first of them."""
    return answers_to(step, position)[0]
