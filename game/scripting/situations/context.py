"""The base class of a situation's statements, and the context in which they run."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.events import Event
from game.engine.position import Position
from game.engine.records import as_data
from game.engine.ruleset import Ruleset
from game.engine.spelling import folded
from game.engine.state import State
from game.scripting.script.parsing import read_step
from game.scripting.script.steps import MisspeltStep, ScriptStep


@dataclass
class ScriptContext:
    """The position that a script has reached, and all the events so far."""

    ruleset: Ruleset
    position: Position
    events: list[Event] = field(default_factory=list)
    events_before_decision: int = 0
    log_cursor: int = 0
    """How many events `expect log` has gone past."""

    @property
    def state(self) -> State:
        return self.position.state

    def advance_to(self, position: Position) -> None:
        self.position = position
        self.events += [event for event, _ in position.happenings]


def read_checked_step(text: str, start: ScriptContext) -> ScriptStep:
    """Read a step, and refuse a misspelt one now unless the game may offer it by that name."""
    step = read_step(text)
    if isinstance(step, MisspeltStep) and not _may_be_offered(step.text, start):
        raise InvalidInputError(step.hint)
    return step


def _may_be_offered(words: str, start: ScriptContext) -> bool:
    """In the bundled games, only a scenario's own reactions and weapons can look like a step."""
    if not type(start.ruleset).__module__.startswith("game.games."):
        return True
    lists = (each for each in as_data(start.state.rules).values() if isinstance(each, list))
    tables = [each for listed in lists for each in listed if isinstance(each, dict)]
    names = {folded(table.get(key, "")) for table in tables for key in ("name", "label")}
    return any(f"{folded(words)} ".startswith(f"{name} ") for name in names)


class StatementError(SnapfireError):
    """A line of the script did not hold. The message gives the actual result."""


class Statement(ABC):
    """A line of a situation's script."""

    pattern: ClassVar[str]
    """The regular expression that a line of this kind matches."""

    @abstractmethod
    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        """Read a matching line. Its names are checked now, before the script is played."""

    @abstractmethod
    def run(self, ctx: ScriptContext) -> None:
        """Raise `StatementError` if it does not hold, or cannot be done."""
