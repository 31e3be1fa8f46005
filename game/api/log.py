"""The log as plain data (M11)."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.engine.events import Event, Moved, Rolled, TurnBegan
from game.engine.records import to_data
from game.geometry.plane import part

_INTERNAL = {"secret", "if_unknown", "checks", "rollers", "pieces"}
_INTERNAL |= {"models", "start", "end", "is_withheld", "withheld_from", "is_partly_seen"}


def event_rows(events: Iterable[Event], turn: int) -> Iterator[dict[str, Any]]:
    """`turn` is the one in which the log begins."""
    for event in events:
        turn = event.turn if isinstance(event, TurnBegan) else turn
        row = {"type": event.tag, "turn": turn} | to_data(event)
        if isinstance(event, Moved):
            walked = (part(path, event.start, event.end) for path in event.paths)
            row["paths"] = [[list(point) for point in path] for path in walked]
        elif isinstance(event, Rolled):
            row["needed"] = [each.target for each in event.checks]
        yield {key: value for key, value in row.items() if key not in _INTERNAL}
