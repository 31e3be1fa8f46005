"""A history as a save holds it: each answer with its events, and what each event changed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from game.engine.answers import Answer
from game.engine.changes import Change
from game.engine.events import Event
from game.engine.frames import Happening
from game.engine.history import Entry, History, shared_length
from game.engine.records import adapter, record
from game.engine.sides import Side
from game.engine.state import State
from game.match.save_format.checks import STATE_ERRORS, can_be_shown


@record
class StoredEntry:
    side: Side | None
    answer: Answer | None
    events: tuple[Event, ...]
    reason: str = ""
    prompt: str = ""
    changes: tuple[Change, ...] = ()
    """One for each event, and one more that leads to the next question. Format 1 has none."""
    is_partial: bool = False


class HistoryWriter:
    """Writes each entry only once, because a game is saved again after every decision."""

    def __init__(self) -> None:
        self._written: tuple[History, list[bytes]] = (), []

    def json(self, start: State, history: History) -> bytes:
        before, texts = self._written
        texts = texts[: shared_length(before, history)]
        for index in range(len(texts), len(history)):
            texts.append(_json(history[index - 1].state if index else start, history[index]))
        self._written = history, texts
        return b"[%b]" % b",".join(texts)


def _json(before: State, entry: Entry) -> bytes:
    states = (before, *(state for _, state in entry.happenings), entry.state)
    stored = StoredEntry(
        entry.side,
        entry.answer,
        tuple(entry.events),
        entry.reason,
        entry.prompt,
        tuple(Change.between(*pair) for pair in pairwise(states)),
        entry.is_partial,
    )
    return adapter(StoredEntry).dump_json(stored, exclude_defaults=True)


def recorded_entries(start: State, stored: Sequence[StoredEntry]) -> Iterator[Entry]:
    """The entries, for as long as their changes were recorded and make sense."""
    state = start
    with suppress(*STATE_ERRORS):
        for each in stored:
            if len(each.changes) != len(each.events) + 1:
                return
            states = []
            for change in each.changes:
                before, state = state, change.apply(state)
                if not can_be_shown(state, before):
                    return
                states.append(state)
            happenings = tuple(map(Happening, each.events, states))
            yield Entry(
                each.side, each.answer, happenings, state, each.prompt, each.reason, each.is_partial
            )
