"""Reading a script, and finding the answer that each of its steps gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from game.engine.answers import Answer
from game.engine.errors import InvalidInputError
from game.engine.position import Position
from game.scripting.script.choice_steps import Choose
from game.scripting.script.move_steps import Deploy, MoveAlong, MoveBy, MoveTo, Steer
from game.scripting.script.steps import Dice, Draw, Misspelt, Step

T = TypeVar("T")

_KINDS: tuple[type[Step], ...] = (Dice, Draw, MoveBy, MoveTo, MoveAlong, Deploy, Steer, Choose)
_COMMENT = re.compile(r"^#.*| #(?: .*|$)")
_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    step: Step


def read_step(text: str) -> Step:
    """
    >>> read_step("Ash: roll 2, 7")
    Dice(who='Ash', faces=(2, 7), for_all=False)
    """
    who, _, words = (part.strip() for part in " ".join(text.split()).rpartition(":"))
    try:
        step = next(filter(None, (kind.read(words) for kind in _KINDS)), None)
    except InvalidInputError as error:
        step = Misspelt(str(error))
    if step is None:
        raise InvalidInputError("say what is done, as in 'Ash: run'")
    return replace(step, who=who, text=words)


def uncommented(line: str) -> str:
    return _COMMENT.sub("", " ".join(line.split()))


def read_lines(
    text: str, source: str, first_line: int, read: Callable[[int, str], T]
) -> tuple[T, ...]:
    """Read each line that is not blank or a comment, and report all the bad ones at once."""
    found, problems = [], []
    for number, line in enumerate(text.split("\n"), start=first_line):
        if words := uncommented(line):
            try:
                found.append(read(number, words))
            except InvalidInputError as error:
                problems.append(f"{source}, line {number}: {words[:60]}: {error}")
    if problems:
        raise InvalidInputError("\n".join(problems[:_MOST_PROBLEMS]))
    return tuple(found)


def read_script(text: str, source: str = "the script", first_line: int = 1) -> tuple[Line, ...]:
    return read_lines(text, source, first_line, lambda n, words: Line(n, words, read_step(words)))


def meant(step: Step, position: Position) -> Step:
    """What the game offers goes by its own name, even one such as `draw`, `move` or `fire at 5`."""
    if (whole := Choose(step.text, who=step.who)).fitting(position):
        return whole
    timed = None if isinstance(step, Choose) else Choose.read(step.text)
    return timed if timed and (timed := replace(timed, who=step.who)).fitting(position) else step


def answer_to(step: Step, position: Position) -> Answer:
    """The legal answer that a step gives here, or else an `IllegalAnswerError`."""
    answer = meant(step, position).answer(position)
    assert position.question, "no step has an answer once the game is over"
    position.question.check(answer)
    return answer
