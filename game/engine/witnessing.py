"""Which events a side witnesses, and how much of each (G17, F4, F6)."""

from collections.abc import Iterable
from typing import Any

from game.engine.dice import Check
from game.engine.events import Event, LostSight, Moved, Revealed, Rolled
from game.engine.frames import Happening
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import part


def witnessed(happenings: Iterable[Happening], side: Side | None) -> list[Happening]:
    """The events that a side, or a spectator, saw, each with the state as it knew it."""
    return [
        Happening(seen, state.seen_by(side))
        for event, state in happenings
        if (seen := _as_witnessed(event, state, side))
    ]


def without_lenders(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    """A roll shows its modifiers, but not whose abilities they are."""
    return tuple(evolve(each, abilities=()) if each.abilities else each for each in checks)


def _as_witnessed(event: Event, state: State, side: Side | None) -> Event | None:
    if event.secret and not (side and event.side is side):
        return None
    if not state.has_fog:
        return event
    if isinstance(event, Moved):
        return _own_move(event) if event.side is side else _enemy_move(event, state, side)
    if not (state.knows(side, event.unit) or isinstance(event, LostSight)):
        if event.if_unknown is None:
            return None
        event = event.anonymous()
    if isinstance(event, Rolled):
        event = evolve(event, checks=without_lenders(event.checks))
    # That the enemy witnessed it too would tell a side which of its units are known.
    if isinstance(event, Revealed):
        event = evolve(event, side=state.unit(event.unit).side)
    target = event.target if state.knows(side, event.target) else ""
    return evolve(event, target=target, secret=False, if_unknown=None)


def _own_move(event: Moved) -> Moved | None:
    """In one piece, since the points at which an unknown enemy saw it are secret."""
    start = event.start if event.withheld_from is None else event.withheld_from
    if event.is_withheld or (start == event.end and not (event.text or event.facings)):
        return None
    return evolve(event, start=start, withheld_from=None, is_partly_seen=False)


def _enemy_move(event: Moved, state: State, side: Side | None) -> Moved | None:
    """Only the stretch that was seen. Its words would give the length of the whole move."""
    text, is_still = event.text, event.start == event.end and not event.facings
    if not state.knows(side, event.unit) or (is_still and not text):
        return None
    if text and event.is_partly_seen:
        text = f"{side.label} saw {state.unit(event.unit).name} move" if side else ""
    paths = tuple(part(path, event.start, event.end) for path in event.paths)
    about: dict[str, Any] = {"side": event.side, "unit": event.unit, "facings": event.facings}
    rule = event.rule if text else ""  # It would say whether the move is to pause further on.
    return Moved(text, rule, models=event.models, paths=paths, **about)
