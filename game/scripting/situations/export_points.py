"""A played game's answers in today's rules, and the points at which a stretch may begin or end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.answers import Answer, Faces
from game.engine.errors import InvalidInputError
from game.engine.history import Entry
from game.engine.interventions import Intervention
from game.engine.observation import Observation
from game.engine.position import Position, waiting
from game.engine.questions import Choice
from game.engine.records import to_data
from game.engine.state import State
from game.match.replay import position_of
from game.match.save_format.checks import MISFITS
from game.match.save_format.rebuilding import agree
from game.scripting.script.terms import matching
from game.scripting.script.writing import phrase


class Ruling(NamedTuple):
    """An answer to which today's rules give the result that the log records."""

    before: Position
    answer: Answer
    after: Position


class Moment(NamedTuple):
    """One answer or roll."""

    entry: int
    """Its place in the game's history."""
    state: State[Any]
    """As it stood before."""
    recorded: Entry
    ruling: Ruling | None

    @property
    def is_decision(self) -> bool:
        return not isinstance(self.recorded.answer, Faces | Intervention)


def moments_of(seen: Observation) -> list[Moment]:
    moments, position = [], None
    for number, (previous, entry) in enumerate(pairwise(seen.history), start=1):
        if entry.answer is None:  # A mark in the log, or a roll that was made in secret.
            position = None if entry.prompt else position
            continue
        ruling = _ruling(seen, position, number)
        if not (ruling or previous.is_partial):
            ruling = _ruling(seen, position_of(previous.state), number)
        moments.append(Moment(number, previous.state, entry, ruling))
        position = ruling.after if ruling else None
    return moments


def _ruling(seen: Observation, before: Position | None, number: int) -> Ruling | None:
    entry = seen.history[number]
    with suppress(*MISFITS):
        if before and entry.answer:
            answer = _disclosed(seen, before, number) or entry.answer
            if agree((after := before.after(answer)).happenings, entry.events):
                return Ruling(before, answer, after)
    return None


def _disclosed(seen: Observation, before: Position, number: int) -> Answer | None:
    """What later play has shown an announced answer to be, as an idle passes for a move (CZ5).

    Each possibility is played on until the others no longer fit, or make no difference.
    """
    if len(_possible_answers(seen, before, seen.history[number])) < 2:
        return None
    lines: list[tuple[Answer | None, Position]] = [(None, before)]
    for entry in (each for each in seen.history[number:] if each.answer):
        lines = [
            (first or answer, after)
            for first, position in lines
            for answer, after in _fitting(seen, position, entry)
        ]
        if all(position.state == lines[0][1].state for _, position in lines):
            break
    return lines[0][0] if lines else None


def _possible_answers(seen: Observation, position: Position, entry: Entry) -> list[Answer]:
    """The entry's own answer, and then any other that would have been announced as it."""
    options = position.question.options if isinstance(position.question, Choice) else ()
    alike = (each.pick for each in options if seen.ruleset.announced(each.pick) == entry.answer)
    return [*dict.fromkeys(filter(None, (entry.answer, *alike)))]


def _fitting(
    seen: Observation, position: Position, entry: Entry
) -> Iterator[tuple[Answer, Position]]:
    """The possible answers that lead to what a spectator saw."""
    for answer in _possible_answers(seen, position, entry):
        with suppress(*MISFITS):
            if (after := position.after(answer)).state.seen_by(None) == entry.state.seen_by(None):
                yield answer, after


def first_break(moments: Sequence[Moment], start: int) -> Moment | None:
    """The first moment after `start` that today's rules do not reach from the one before."""
    for last, moment in pairwise(each for each in moments if each.entry >= start):
        if not last.ruling:
            break
        if not (moment.ruling and moment.ruling.before is last.ruling.after):
            return moment
    return None


def departure(moments: Sequence[Moment], at: Moment) -> str:
    """Why a script cannot pass through a moment, and where one could begin again."""
    decisions = [each for each in moments if each.is_decision]
    number = sum(each.entry <= at.entry for each in decisions)
    what = f"decision {number}" if at.is_decision else f"the dice after decision {number}"
    later = (n for n, each in enumerate(decisions, 1) if n > number and each.ruling)
    resumed = next((f"a stretch can begin at decision {n}" for n in later), "")
    return (
        f"a script cannot play {what}, because the rules or the save have changed since; "
        f"{resumed or 'this save recorded too little to begin one later'}"
    )


def points(moments: Sequence[Moment]) -> Iterator[dict[str, Any]]:
    """Each decision, numbered from 1. One that no script could make is given as a comment."""
    decisions = (each for each in moments if each.is_decision)
    for number, (_, state, entry, ruling) in enumerate(decisions, start=1):
        yield {
            "decision": number,
            "turn": state.turn,
            "side": entry.side and entry.side.value,
            "asked": entry.prompt,
            "answer": phrase(ruling.before, ruling.answer) if ruling else _in_outline(state, entry),
            "paused_move": any(line.paths for line in waiting(state)),
        }


def _in_outline(state: State[Any], entry: Entry) -> str:
    """An answer's own words, which need no rules."""
    assert entry.answer
    data, names = to_data(entry.answer), {unit.id: unit.name for unit in state.units}
    actor = data.get("unit") or next((each.unit for each in entry.events if each.unit), "")
    is_own = any(unit.id == actor and unit.side is entry.side for unit in state.units)
    who = names[actor] if is_own else entry.side and entry.side.label
    deed = data.get("action") or data.get("reaction") or data["type"]
    return f"# {who}: {deed.replace('_', ' ')} {names.get(data.get('target', ''), '')}".strip()


def entries_of(moments: Sequence[Moment], point: str) -> range:
    """The history's entries for `12`, a decision and its dice; or for `turn 3`."""
    found = matching(r"(turn[ :-]?)?(\d{1,9})", point.strip())
    if not found:
        raise InvalidInputError("write a decision's number, such as 12, or a turn, such as turn3")
    number, decisions = int(found[2]), [each.entry for each in moments if each.is_decision]
    if not found[1]:
        if number not in range(1, len(decisions) + 1):
            raise InvalidInputError(f"the decisions run from 1 to {len(decisions)}; see --list")
        return range(*[*decisions, moments[-1].entry + 1][number - 1 : number + 1])
    entries = [each.entry for each in moments if each.state.turn == number]
    if not entries:
        first, last = (moments[n].state.turn for n in (0, -1))
        raise InvalidInputError(f"the turns played run from {first} to {last}")
    return range(entries[0], entries[-1] + 1)
