"""An entry of the log in a few words: who did what to whom, and what came of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from game.engine.dice import successes
from game.engine.events import Casualties, Destroyed, Event, Fired, Lapsed, Moved, Reacted, Rolled
from game.engine.narration import Role
from game.engine.sides import Side
from game.reports.action_log import Action, Line, LogEntry
from game.rules.narration import reaction_label
from game.rules.wording import count, listed

_UNSEEN = "An unseen unit"
_VERBS = "shot at ", "moved ", "jumped "  # Each is said once for two deeds in a row.
_AFTERTHOUGHT = re.compile(r"(?:, (?!and )|: )(?![^(]*\)).*")
_MOST_NAMES = 4


class Summary(NamedTuple):
    """Of one action. Its `subject` and `words` make a sentence."""

    action: Action
    subject: str
    words: str
    outcome: str = ""
    reaction: str = ""
    """Its name, if the action is one."""
    is_costly: bool = False
    """Somebody lost wounds by it."""
    units: tuple[str, ...] = ()
    """Whoever did it, and whom it was done to."""
    rule: str = ""

    @property
    def side(self) -> Side | None:
        return self.action.side

    @property
    def headline(self) -> str:
        label = f"({self.reaction})" if self.reaction else ""
        return " ".join(filter(None, (self.subject, label, self.words)))


def summaries(entry: LogEntry) -> list[Summary]:
    """Of the entry's action, and then of each reaction to it."""
    if entry.role in (Role.DEPLOYMENT, Role.SIGHTING):
        return [_roll_call(entry)]
    return [
        _summary(action, lines)
        for action in entry.actions
        if (lines := [each for each in entry.lines if each.action is action])
    ]


def brief(text: str, name: str) -> str:
    """What a sentence says of a unit, without the unit's name or the running totals.

    >>> brief("Ash took 1 pin, making 3", "Ash"), brief("Ash lost 2 models (Gun, Scout)", "Ash")
    ('took 1 pin', 'lost 2 models (Gun, Scout)')
    """
    return _AFTERTHOUGHT.sub("", text.removeprefix(f"{name} "))


def _roll_call(entry: LogEntry) -> Summary:
    lines = [each for each in entry.lines if each.role is entry.role]
    names = {each.event.unit: each.name for each in lines}
    action, units, rule = entry.actions[0], tuple(names), lines[0].event.rule
    if not lines[1:]:
        return Summary(action, *_parted(lines[0]), units=units, rule=rule)
    whom = count(len(names), "unit") if len(names) > _MOST_NAMES else listed([*names.values()])
    verb = "Deployed:" if entry.role is Role.DEPLOYMENT else "Sighted:"
    is_one_side = len({each.event.side for each in lines}) == 1
    return Summary(action if is_one_side else Action(None), verb, whom, units=units, rule=rule)


def _summary(action: Action, lines: Sequence[Line]) -> Summary:
    reaction = next((each for each in lines if each.role is Role.REACTION), None)
    deeds = [each for each in lines if each.role is Role.DEED and each.event.text]
    chief = reaction or next((each for each in lines if each.role is Role.OPENING), None)
    chief = chief or next(iter(deeds), None) or _headline_of(lines)
    results = [each for each in lines if each.role is Role.RESULT and each is not chief]
    (subject, words), label = _parted(chief), ""
    if isinstance(chief.event, Reacted):
        label, words = reaction_label(chief.event), ""
        if label[:1].islower():  # It is told as a deed: "stole the initiative from Ash".
            label, words = chief.event.reaction.replace("_", " ").capitalize(), label
    if deeds:
        subject, words = _deeds(deeds)
    happened = [each.event for each in lines]
    targets = [each.event.target for each in deeds if each.event.target]
    outcome = [*_outcome(action, results)]
    if not any(each.event.unit in targets for each in results):
        outcome[:0] = filter(None, [_harmless(action, happened)])
    units = action.unit, chief.event.target, *targets, *(each.event.unit for each in results)
    return Summary(
        action,
        subject,
        words,
        ". ".join(outcome),
        label,
        any(isinstance(each, Casualties | Destroyed) for each in happened),
        tuple(filter(None, dict.fromkeys(units))),
        (reaction or next(iter(deeds), chief)).event.rule,
    )


def _deeds(deeds: Sequence[Line]) -> tuple[str, str]:
    """Their subject, and all that it did."""
    said: list[str] = []
    subject = deeds[-1].name or _parted(deeds[-1])[0]
    for line in deeds:
        name, words = _parted(line)
        if not name:  # Of an enemy's move, only so much may be known (F4).
            words = "moved" if isinstance(line.event, Moved) else f"({words})"
        said.append(words.partition(", as a ")[0])
    return subject, _joined(said)


def _joined(phrases: Sequence[str]) -> str:
    """
    >>> _joined(["shot at Ash", "shot at Birch"]), _joined(["jumped", "jumped", "fell"])
    ('shot at Ash and Birch', 'jumped twice and fell')
    """
    parts, before = [], ""
    for phrase, run in groupby(phrases):
        times = len([*run])
        shared = next((v for v in _VERBS if phrase.startswith(v) and before.startswith(v)), "")
        words, before = phrase.removeprefix(shared), phrase
        parts.append(words + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return ", ".join(parts) if any(", and " in each for each in parts) else listed(parts)


def _headline_of(lines: Sequence[Line]) -> Line:
    """Of an entry in which nothing has been done. A prelude is told by how far it has got."""
    if lines[0].role is Role.PRELUDE:
        return next(each for each in reversed(lines) if each.event.text)
    return lines[0]


def _parted(line: Line) -> tuple[str, str]:
    """The unit's name, if the line begins with it, and the rest."""
    text, name = line.event.text or f"{line.name} set off", line.name or _UNSEEN
    return (name, text[len(name) + 1 :]) if text.startswith(f"{name} ") else ("", text)


def _outcome(action: Action, results: Sequence[Line]) -> Iterator[str]:
    """A sentence for each unit. The one whose action it is goes unnamed, unless it was hurt."""
    by_unit: dict[tuple[str, str], list[str]] = {}
    gone = {each.event.unit for each in results if isinstance(each.event, Destroyed)}
    for line in results:
        if isinstance(line.event, Lapsed) and line.event.unit in gone:
            continue
        name, words = _parted(line)
        is_whole = not name or isinstance(line.event, Destroyed)
        said = by_unit.setdefault((line.event.unit, name) if name else ("", words), [])
        said.append(words if is_whole else brief(words, name))
    for (unit, name), said in by_unit.items():
        words = _joined(said)
        is_implied = not unit or (unit == action.unit and len(by_unit) == 1)
        yield words[0].upper() + words[1:] if is_implied else f"{name} {words}"


def _harmless(action: Action, happened: Sequence[Event]) -> str:
    """What the last roll of a shot came to, if it left nothing to go on with."""
    shots = [index for index, event in enumerate(happened) if isinstance(event, Fired)]
    rolls = [e for e in happened[shots[-1] :] if isinstance(e, Rolled)] if shots else []
    if not rolls or len((last := rolls[-1]).checks) != len(last.faces):
        return ""
    passed = successes(last.checks, last.faces)
    if last.side is not action.side:
        return "Every hit stopped" * (passed == len(last.faces))
    is_first = all(each.side is not action.side for each in rolls[:-1])
    return "" if passed else "Missed" if is_first else "No wounds"
