"""A played game's answers in today's rules, and the points at which a stretch may begin or end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.answers import Answer, Faces
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.history import Entry, History
from game.engine.interventions import Intervention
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


def moments_of(game: Game, with_secrets: bool = False) -> list[Moment]:
    """Until the game is over they hold no secret, unless that is asked for (G17)."""
    is_open, history = with_secrets or bool(game.state.result), game.history
    moments, position = [], None
    for number, (previous, entry) in enumerate(pairwise(history), start=1):
        state = previous.state if is_open else previous.state.seen_by(None)
        if entry.answer is None:
            continue
        if not is_open and any(event.secret for event in entry.events):
            position = None
            continue
        later = None if is_open else history[number + 1 :]
        ruling = _ruling(position, entry, later)
        if not (ruling or previous.is_partial):
            ruling = _ruling(position_of(state), entry, later)
        moments.append(Moment(number, state, entry, ruling))
        position = ruling.after if ruling else None
    return moments


def _ruling(before: Position | None, entry: Entry, later: History | None) -> Ruling | None:
    """Given the `later` entries, a choice that they have not disclosed is kept secret."""
    with suppress(*MISFITS):
        if before and (answer := entry.answer):
            answer = answer if later is None else _as_announced(before, answer, (entry, *later))
            if agree((after := before.after(answer)).happenings, entry.events):
                return Ruling(before, answer, after)
    return None


def _as_announced(position: Position, answer: Answer, entries: History) -> Answer:
    """What the enemy still takes a choice for, as an idle passes for a move (CZ5)."""
    state = entries[0].state
    if not isinstance(position.question, Choice) or state.seen_by(None).units == state.units:
        return answer
    alike = (pick for pick in position.question.legal() if _looks_alike(position, pick, entries))
    return next(alike, answer)


def _looks_alike(position: Position, answer: Answer, entries: History) -> bool:
    """Whether a spectator would have seen the same to the end, had the first been this answer."""
    with suppress(*MISFITS):
        for entry in entries:
            given = answer if entry is entries[0] else entry.answer
            position = position.after(given) if given else position
            if position.state.seen_by(None) != entry.state.seen_by(None):
                return False
        return True
    return False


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
