"""A situation as it is being played, and what each line of its script is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Self

from game.engine.errors import InvalidInputError
from game.engine.events import Event
from game.engine.position import Position
from game.engine.records import as_data
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.scripting.script.parsing import read_step
from game.scripting.script.steps import Misspelt, Step
from game.scripting.script.terms import plain


@dataclass
class Scene:
    ruleset: Ruleset[Any, Any]
    position: Position
    events: list[Event] = field(default_factory=list)
    decided: int = 0
    """How many events came before the last decision."""
    read: int = 0
    """How many events `expect log` has gone past."""

    @property
    def state(self) -> State[Any]:
        return self.position.state

    def reach(self, position: Position) -> None:
        self.position = position
        self.events += [event for event, _ in position.happenings]


def step_in(text: str, start: Scene) -> Step:
    """A misspelt step is refused before the script is played, if the game cannot offer it."""
    step = read_step(text)
    if isinstance(step, Misspelt) and not _may_be_offered(step.text, start):
        raise InvalidInputError(step.advice)
    return step


def _may_be_offered(words: str, start: Scene) -> bool:
    """In our own games, only the reactions and weapons that a scenario names can be like a step."""
    if not type(start.ruleset).__module__.startswith("game.games."):
        return True
    lists = (each for each in as_data(start.state.rules).values() if isinstance(each, list))
    tables = [each for listed in lists for each in listed if isinstance(each, dict)]
    names = {plain(table.get(key, "")) for table in tables for key in ("name", "label")}
    return any(f"{plain(words)} ".startswith(f"{name} ") for name in names)


class UnmetError(Exception):
    """A line of the script did not hold. The message says what was so instead."""


class Statement(ABC):
    @classmethod
    @abstractmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        """The statement, unless these words are some other kind. Its names are checked now."""

    @abstractmethod
    def run(self, scene: Scene) -> None:
        """Raise `UnmetError` if it does not hold, or cannot be done."""
