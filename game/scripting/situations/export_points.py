"""The points at which an export may begin or end, each replayed under the current rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.answers import Answer, Faces, Unseen
from game.engine.errors import InvalidInputError
from game.engine.history import Entry
from game.engine.interventions import Intervention
from game.engine.observation import UNSEEN_ROLL, Observation
from game.engine.position import Position, waiting
from game.engine.questions import Choice
from game.engine.records import to_data
from game.engine.state import State
from game.engine.witnessing import witnessed
from game.match.replay import position_of
from game.match.save_format.checks import STATE_ERRORS
from game.match.save_format.rebuilding import agree
from game.scripting.script.terms import matching
from game.scripting.script.writing import write_step
from game.scripting.situations.export_knowledge import has_secret_steps


class ReplayedAnswer(NamedTuple):
    """An answer for which the current rules give the result that the log records."""

    before: Position
    answer: Answer
    after: Position


class ExportPoint(NamedTuple):
    """One answer or roll of a played game."""

    entry: int
    """Its index in the game's history."""
    state: State
    """As it stood before."""
    recorded: Entry
    replayed: ReplayedAnswer | None
    """None if the current rules give another result, or fog hides the answer."""

    @property
    def is_decision(self) -> bool:
        return not isinstance(self.recorded.answer, Faces | Intervention)


def points_of(seen: Observation) -> list[ExportPoint]:
    points, position, is_playable = [], None, not has_secret_steps(seen)
    for number, (previous, entry) in enumerate(pairwise(seen.history), start=1):
        if entry.answer in (None, UNSEEN_ROLL):
            position = None if entry.answer else position
            continue
        replayed = _replay(seen, position, number)
        if is_playable and not (replayed or previous.is_partial):
            replayed = _replay(seen, position_of(previous.state), number)
        points.append(ExportPoint(number, previous.state, entry, replayed))
        position = replayed.after if replayed else None
    return points


def _replay(seen: Observation, before: Position | None, number: int) -> ReplayedAnswer | None:
    entry = seen.history[number]
    with suppress(*STATE_ERRORS):
        if before and entry.answer:
            answer = _disclosed(seen, before, number) or entry.answer
            after = before.after(answer)
            # An observation lacks a message to the other side, and the truth does not.
            if agree(after.happenings, entry.events) or (
                not seen.state.has_fog
                and agree(witnessed(after.happenings, seen.side), entry.events)
            ):
                return ReplayedAnswer(before, answer, after)
    return None


def _disclosed(seen: Observation, before: Position, number: int) -> Answer | None:
    """What later play shows an announced answer to have been: a move may be an idle (CZ5).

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
        with suppress(*STATE_ERRORS):
            if (after := position.after(answer)).state.seen_by(None) == entry.state.seen_by(None):
                yield answer, after


def first_break(points: Sequence[ExportPoint], start: int) -> ExportPoint | None:
    """The first point after `start` that the current rules do not reach from the one before."""
    for last, point in pairwise(each for each in points if each.entry >= start):
        if not last.replayed:
            break
        if not (point.replayed and point.replayed.before is last.replayed.after):
            return point
    return None


def explain_break(points: Sequence[ExportPoint], at: ExportPoint) -> str:
    """Why a script cannot pass through a point, and where one could begin again."""
    decisions = [each for each in points if each.is_decision]
    number = sum(each.entry <= at.entry for each in decisions)
    what = f"decision {number}" if at.is_decision else f"the dice after decision {number}"
    later = (n for n, each in enumerate(decisions, 1) if n > number and each.replayed)
    resumed = next((f"a stretch can begin at decision {n}" for n in later), "")
    return (
        f"a script cannot play {what}, because the rules or the save have changed since; "
        f"{resumed or 'this save recorded too little to begin one later'}"
    )


def decision_rows(points: Sequence[ExportPoint]) -> Iterator[dict[str, Any]]:
    """Each decision, numbered from 1. One that no script could make is given as a comment."""
    decisions = (each for each in points if each.is_decision)
    for number, (_, state, entry, replayed) in enumerate(decisions, start=1):
        step = replayed and write_step(replayed.before, replayed.answer)
        yield {
            "decision": number,
            "turn": state.turn,
            "side": entry.side and entry.side.value,
            "asked": entry.prompt,
            "answer": step or _as_comment(state, entry),
            "paused_move": any(line.paths for line in waiting(state)),
        }


def _as_comment(state: State, entry: Entry) -> str:
    """An answer as a comment, worded from its record alone."""
    assert entry.answer
    if isinstance(entry.answer, Unseen):
        return f"# {next((each.text for each in entry.events if each.text), 'not witnessed')}"
    data, names = to_data(entry.answer), {unit.id: unit.name for unit in state.units}
    actor = data.get("unit") or next((each.unit for each in entry.events if each.unit), "")
    is_own = any(unit.id == actor and unit.side is entry.side for unit in state.units)
    who = names[actor] if is_own else entry.side and entry.side.label
    action = data.get("action") or data.get("reaction") or data["type"]
    return f"# {who}: {action.replace('_', ' ')} {names.get(data.get('target', ''), '')}".strip()


def entries_of(points: Sequence[ExportPoint], text: str) -> range:
    """The history's entries for `12`, a decision and its dice; or for `turn 3`."""
    found = matching(r"(turn[ :-]?)?(\d{1,9})", text.strip())
    if not found:
        raise InvalidInputError("write a decision's number, such as 12, or a turn, such as turn3")
    number, decisions = int(found[2]), [each.entry for each in points if each.is_decision]
    if not found[1]:
        if number not in range(1, len(decisions) + 1):
            raise InvalidInputError(f"the decisions run from 1 to {len(decisions)}; see --list")
        return range(*[*decisions, points[-1].entry + 1][number - 1 : number + 1])
    entries = [each.entry for each in points if each.state.turn == number]
    if not entries:
        first, last = (points[n].state.turn for n in (0, -1))
        raise InvalidInputError(f"the turns played run from {first} to {last}")
    return range(entries[0], entries[-1] + 1)
