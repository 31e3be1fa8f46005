"""Expectations of what has happened: the log's lines, and events with their fields."""

import re
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from game.engine.errors import InvalidInputError, suggest
from game.engine.events import Event, Rolled
from game.engine.mission_events import EventHappened
from game.engine.records import as_key, to_data
from game.engine.spelling import folded, is_same_name
from game.rules.wording import count
from game.scripting.script.terms import comma_list, matching, unit_named
from game.scripting.situations.context import ScriptContext, Statement, StatementError
from game.scripting.situations.values import SIGNS, compare, format_value, read_value


def log_line(event: Event) -> str:
    return f"{event.text} ({event.rule})" if event.rule else event.text


def log_of(events: Iterable[Event]) -> list[str]:
    """The log's lines, with the faces of each roll."""
    return [log_line(event) + _faces(event) for event in events if event.text]


def _faces(event: Event) -> str:
    return f" [{' '.join(map(str, event.faces))}]" if isinstance(event, Rolled) else ""


class ExpectLog(Statement):
    """`expect log Ash was caught`, each after the last one found; or `expect no log ...`."""

    pattern = r"expect (no )?log:? (.+)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        quoted = matching(r'["“](.+)["”]', found[2])
        self.words, self.is_wanted = (quoted[1] if quoted else found[2]).lower(), not found[1]

    def run(self, ctx: ScriptContext) -> None:
        found = [n for n, each in enumerate(ctx.events) if self.words in log_line(each).lower()]
        later = [n for n in found if n >= ctx.log_cursor]
        if not self.is_wanted:
            if found:
                raise StatementError(f"the log has: {log_line(ctx.events[found[0]])}")
        elif later:
            ctx.log_cursor = later[0] + 1
        elif found:
            raise StatementError("the log has it, but not after the line that was last expected")
        else:
            raise StatementError("the log has no such line")


class ExpectEvent(Statement):
    """`expect event reacted with unit = Birch and reaction = ambush`; `no event`; `2 events`."""

    pattern = r"expect (?:(no|\d{1,6}) )?events? ([\w. -]+?)(?: with (.+))?"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        tag, own = as_key(found[2]), [each.name for each in start.state.mission.events]
        self.name = ""
        """That of one of the scenario's events, which may stand for the kind (M1)."""
        if tag not in Event.members:
            self.name = next((each for each in own if is_same_name(each, found[2])), "")
            if not self.name:
                hint = suggest(tag, [*Event.members, *own])
                raise InvalidInputError(f"there is no event {tag!r}; {hint}")
        self.tag = tag = EventHappened.tag if self.name else tag
        self.times = (0 if found[1].lower() == "no" else int(found[1])) if found[1] else None
        terms = re.split(rf" and (?=\w+ ?(?:{SIGNS}))", found[3]) if found[3] else []
        self.terms = [_term(each, Event.members[tag], start) for each in terms]

    def run(self, ctx: ScriptContext) -> None:
        events = [to_data(each) for each in ctx.events if each.tag == self.tag]
        events = [each for each in events if not self.name or each["name"] == self.name]
        fitting = sum(
            all(compare(each[key], sign, text, ctx.state) for key, sign, text in self.terms)
            for each in events
        )
        if fitting == self.times or (fitting and self.times is None):
            return
        actual = count(fitting, "such event")
        if events and self.terms:
            seen = (format_value({key: each[key] for key, _, _ in self.terms}) for each in events)
            actual += f"; the {self.tag} events have {comma_list(seen)}"
        raise StatementError(actual)


def _term(text: str, kind: Any, start: ScriptContext) -> tuple[str, str, str]:
    if not (found := matching(rf"(\w+) ?({SIGNS}) ?(.+)", text)):
        raise InvalidInputError(f"write {text!r} as FIELD = VALUE, as in 'unit = Ash'")
    key, known = as_key(found[1]), [each.name for each in fields(kind)]
    if key not in known:
        raise InvalidInputError(f"this event has no field {key!r}; {suggest(key, known)}")
    if key in ("unit", "target") and read_value(found[3]) is not None:
        unit_named(start.state, found[3])
    reactions = start.ruleset.reactions(start.state)
    if key == "reaction" and as_key(found[3]) not in reactions:
        raise InvalidInputError(f"there is no such reaction; {suggest(found[3], reactions)}")
    abilities = {each.name for unit in start.state.units for each in unit.abilities}
    if key == "ability" and folded(found[3]) not in map(folded, abilities):
        raise InvalidInputError(f"no unit has that ability; {suggest(found[3], abilities)}")
    return key, found[2], found[3]
