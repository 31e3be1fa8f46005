"""Reading a line of a situation as a statement, and the statements that play the game."""

import re

from game.engine.answers import Faces
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.rules.measuring import sees
from game.scripting.script.parsing import answers_to
from game.scripting.script.steps import OutOfTurnError
from game.scripting.script.terms import matching, unit_named, unit_or_side
from game.scripting.situations import (
    expect_events,
    expect_fields,
    expect_knowledge,
    expect_mission,
    expect_questions,
)
from game.scripting.situations.context import (
    ScriptContext,
    Statement,
    StatementError,
    read_checked_step,
)


class TakeStep(Statement):
    """Any step. A line that begins with `expect` or `set` is one only if it has a colon."""

    pattern = r"(?!(?:expect|set)\b[^:]*$).+"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.step = read_checked_step(found[0], start)
        if self.step.who:
            unit_or_side(start.state, self.step.who)

    def run(self, ctx: ScriptContext) -> None:
        try:
            answers = answers_to(self.step, ctx.position)
        except OutOfTurnError as error:
            raise StatementError(f"it is unused, as {error}") from None
        except IllegalAnswerError as error:
            raise StatementError(f"it is refused: {error}") from None
        for answer in answers:
            if not isinstance(answer, Faces):
                ctx.events_before_decision = len(ctx.events)
            ctx.advance_to(ctx.position.after(answer))


class Concession(Statement):
    pattern = r"(red|blue) ?: ?concede"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.side = Side(found[1].lower())

    def run(self, ctx: ScriptContext) -> None:
        ctx.advance_to(ctx.position.after(Concede(self.side)))


class ExpectSight(Statement):
    """`expect Ash sees Birch`, or `expect Ash does not see Birch`."""

    pattern = r"expect (.+?) (do(?:es)? not )?sees? (.+)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.unit, self.other = (unit_named(start.state, name).id for name in (found[1], found[3]))
        self.is_wanted = not found[2]

    def run(self, ctx: ScriptContext) -> None:
        one, two = ctx.state.unit(self.unit), ctx.state.unit(self.other)
        if (one.on_table and two.on_table and sees(ctx.state, one, two)) != self.is_wanted:
            raise StatementError(f"they {'do not ' * self.is_wanted}see each other")


_KINDS: tuple[type[Statement], ...] = (
    expect_events.ExpectLog,
    *expect_mission.STATEMENTS,
    expect_events.ExpectEvent,
    *expect_questions.STATEMENTS,
    expect_fields.ExpectField,
    *expect_knowledge.STATEMENTS,
    *(ExpectSight, expect_fields.SetField, Concession, TakeStep),
)
"""A line is of the first kind whose pattern it matches."""


def read_statement(text: str, start: ScriptContext) -> Statement:
    for kind in _KINDS:
        if found := matching(kind.pattern, text):
            return kind(found, start)
    if text.lower().startswith("set"):
        raise InvalidInputError("write it as 'set Ash pins = 2'")
    raise InvalidInputError(
        "is no known expectation; write it like 'expect Ash pins = 1', 'expect Blue is asked to "
        "react', 'expect Birch may not ambush', 'expect Red knows Birch', 'expect 3 dice', "
        "'expect Mines has happened', 'expect message \"...\"' or 'expect log ...'"
    )
