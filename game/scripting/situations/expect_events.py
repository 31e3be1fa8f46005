"""Expectations of what has happened: the log's lines, and events with their fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

from game.engine.errors import InvalidInputError, suggest
from game.engine.events import Event, Rolled
from game.engine.records import as_key, to_data
from game.rules.wording import count
from game.scripting.script.terms import listed, matching, unit_named
from game.scripting.situations.context import Scene, Statement, UnmetError
from game.scripting.situations.values import SIGNS, holds, shown, value_of


def log_line(event: Event) -> str:
    return f"{event.text} ({event.rule})" if event.rule else event.text


def log_of(events: Iterable[Event]) -> list[str]:
    """For a reader, so each roll has its faces."""
    return [log_line(event) + _faces(event) for event in events if event.text]


def _faces(event: Event) -> str:
    return f" [{' '.join(map(str, event.faces))}]" if isinstance(event, Rolled) else ""


@dataclass(frozen=True)
class Logged(Statement):
    """`expect log Ash was caught`, each after the last one found; or `expect no log ...`."""

    words: str
    is_wanted: bool

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        if not (found := matching(r"expect (no )?log:? (.+)", text)):
            return None
        quoted = matching(r'["“](.+)["”]', found[2])
        return cls((quoted[1] if quoted else found[2]).lower(), not found[1])

    def run(self, scene: Scene) -> None:
        found = [n for n, each in enumerate(scene.events) if self.words in log_line(each).lower()]
        later = [n for n in found if n >= scene.read]
        if not self.is_wanted:
            if found:
                raise UnmetError(f"the log has: {log_line(scene.events[found[0]])}")
        elif later:
            scene.read = later[0] + 1
        elif found:
            raise UnmetError("the log has it, but not after the line that was last expected")
        else:
            raise UnmetError("the log has no such line")


@dataclass(frozen=True)
class Happened(Statement):
    """`expect event reacted with unit = Birch and reaction = ambush`; `no event`; `2 events`."""

    tag: str
    times: int | None
    terms: list[tuple[str, str, str]]

    @classmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        found = matching(r"expect (?:(no|\d{1,6}) )?events? ([\w. -]+?)(?: with (.+))?", text)
        if not found:
            return None
        if (tag := as_key(found[2])) not in Event.members:
            raise InvalidInputError(f"there is no event {tag!r}; {suggest(tag, Event.members)}")
        times = (0 if found[1].lower() == "no" else int(found[1])) if found[1] else None
        terms = re.split(rf" and (?=\w+ ?(?:{SIGNS}))", found[3]) if found[3] else []
        return cls(tag, times, [_term(each, Event.members[tag], start) for each in terms])

    def run(self, scene: Scene) -> None:
        events = [to_data(each) for each in scene.events if each.tag == self.tag]
        fitting = sum(
            all(holds(each[key], sign, text, scene.state) for key, sign, text in self.terms)
            for each in events
        )
        if fitting == self.times or (fitting and self.times is None):
            return
        actual = count(fitting, "such event")
        if events and self.terms:
            seen = (shown({key: each[key] for key, _, _ in self.terms}) for each in events)
            actual += f"; the {self.tag} events have {listed(seen)}"
        raise UnmetError(actual)


def _term(text: str, kind: Any, start: Scene) -> tuple[str, str, str]:
    if not (found := matching(rf"(\w+) ?({SIGNS}) ?(.+)", text)):
        raise InvalidInputError(f"write {text!r} as FIELD = VALUE, as in 'unit = Ash'")
    key, known = as_key(found[1]), [each.name for each in fields(kind)]
    if key not in known:
        raise InvalidInputError(f"this event has no field {key!r}; {suggest(key, known)}")
    if key in ("unit", "target") and value_of(found[3]) is not None:
        unit_named(start.state, found[3])
    reactions = start.ruleset.reactions(start.state)
    if key == "reaction" and as_key(found[3]) not in reactions:
        raise InvalidInputError(f"there is no such reaction; {suggest(found[3], reactions)}")
    return key, found[2], found[3]
