"""Telling a script's lines apart, and the ones that play the game."""

from dataclasses import dataclass
from typing import Self

from game.engine.answers import Faces
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.rules.shooting import sees
from game.scripting.script.parsing import answer_to
from game.scripting.script.steps import OutOfTurnError, Step
from game.scripting.script.terms import matching, unit_named, unit_or_side
from game.scripting.situations.context import Scene, Statement, UnmetError, step_in
from game.scripting.situations.expect_events import Happened, Logged
from game.scripting.situations.expect_fields import Assign, Compare
from game.scripting.situations.expect_questions import (
    Asked,
    DiceAsked,
    May,
    MayOnly,
    MayReact,
    Reactors,
)


@dataclass(frozen=True)
class Play(Statement):
    step: Step

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if matching(r"(?:expect|set)\b[^:]*", text):
            return None
        step = step_in(text, start)
        if step.who:
            unit_or_side(start.state, step.who)
        return cls(step)

    def run(self, scene: Scene) -> None:
        try:
            answer = answer_to(self.step, scene.position)
        except OutOfTurnError as error:
            raise UnmetError(f"it is unused, as {error}") from None
        except IllegalAnswerError as error:
            raise UnmetError(f"it is refused: {error}") from None
        if not isinstance(answer, Faces):
            scene.decided = len(scene.events)
        scene.reach(scene.position.after(answer))


@dataclass(frozen=True)
class Concession(Statement):
    side: Side

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        found = matching(r"(red|blue) ?: ?concede", text)
        return cls(Side(found[1].lower())) if found else None

    def run(self, scene: Scene) -> None:
        scene.reach(scene.position.after(Concede(self.side)))


@dataclass(frozen=True)
class Sight(Statement):
    """`expect Ash sees Birch`, or `expect Ash does not see Birch`."""

    unit: str
    other: str
    is_wanted: bool

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r"expect (.+?) (do(?:es)? not )?sees? (.+)", text)):
            return None
        unit, other = (unit_named(start.state, name).id for name in (found[1], found[3]))
        return cls(unit, other, not found[2])

    def run(self, scene: Scene) -> None:
        one, two = scene.state.unit(self.unit), scene.state.unit(self.other)
        if (one.on_table and two.on_table and sees(scene.state, one, two)) != self.is_wanted:
            raise UnmetError(f"they {'do not ' * self.is_wanted}see each other")


_KINDS: tuple[type[Statement], ...] = (
    *(Logged, Happened, DiceAsked, Asked, Reactors, MayReact, MayOnly, May, Compare, Sight),
    *(Assign, Concession, Play),
)


def read_statement(text: str, start: Scene) -> Statement:
    for kind in _KINDS:
        if statement := kind.read(text, start):
            return statement
    if text.lower().startswith("set"):
        raise InvalidInputError("write it as 'set Ash pins = 2'")
    raise InvalidInputError(
        "is no known expectation; write it like 'expect Ash pins = 1', 'expect Blue is asked to "
        "react', 'expect Birch may not ambush', 'expect 3 dice' or 'expect log ...'"
    )
