"""The log as a person reads it: one entry for each action, with the reactions that interrupted it.

It is made from an observed history, and so holds only what that side witnessed.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.events import Aside, Casualties, Event, Lapsed, ReactionFailed, Rolled
from game.engine.frames import Happening
from game.engine.history import History
from game.engine.narration import Role
from game.engine.sides import Side
from game.engine.state import State
from game.rules.narration import Narrator

_IN_ACTION = Role.OPENING, Role.DEED, Role.REACTION


class Reason(NamedTuple):
    """Why a bot, a script or a standing order gave an answer."""

    side: Side
    text: str


@dataclass(eq=False)
class Action:
    """What one unit did, on its own account or in reaction."""

    side: Side | None
    unit: str = ""
    has_opening: bool = False
    has_deed: bool = False
    is_over: bool = False


class Line(NamedTuple):
    event: Event
    role: Role
    action: Action
    name: str = ""
    """Its unit's."""
    reasons: tuple[Reason, ...] = ()


@dataclass(eq=False)
class LogEntry:
    role: Role
    """Of the event that began it."""
    turn: int
    actions: list[Action]
    """The first is the one that the others interrupted."""
    lines: list[Line] = field(default_factory=list)
    """In the order in which they happened."""

    @property
    def is_action(self) -> bool:
        return self.role in _IN_ACTION

    @property
    def reasons(self) -> list[Reason]:
        return [each for line in self.lines for each in line.reasons]


def log_items(history: History) -> Iterator[Happening | Reason]:
    """Each reason comes before what its answer led to."""
    for entry in history:
        if entry.reason and entry.side:
            yield Reason(entry.side, entry.reason)
        yield from entry.happenings


class ActionLog:
    """It is given a game's `log_items` in order, and may be read at any point."""

    def __init__(self, narrator: Narrator, items: Iterable[Happening | Reason] = ()) -> None:
        self.entries: list[LogEntry] = []
        self.current: LogEntry | None = None
        """The entry to which more may be added. News can have come after it."""
        self.latest: Action | None = None
        """The action of the newest line that is more than a detail."""
        self.pending: list[Reason] = []
        """Those whose answers have led to nothing yet."""
        self._narrator = narrator
        self._acting: Action | None = None
        self._concerned: dict[str, Action] = {}
        """For each unit, the last action in the current entry that was by it or against it."""
        for item in items:
            self.add(item)

    def add(self, item: Happening | Reason) -> None:
        if isinstance(item, Reason):
            self.pending.append(item)
            return
        event, state = item
        role = self._narrator.role(event, state)
        if role is Role.HEADING or state.result:
            self._file_pending()
        if not event.text and role is not Role.DEED:
            return
        entry, action = self._place(event, role, state)
        reasons = [each for each in self.pending if event.text and each.side is event.side]
        self.pending = [each for each in self.pending if each not in reasons]
        name = state.unit(event.unit).name if event.unit else ""
        entry.lines.append(Line(event, role, action, name, _new(reasons, entry)))
        self.latest = self.latest if role is Role.DETAIL else action

    def divide(self, mark: Event, state: State) -> None:
        """Put a heading that is no event of the game."""
        entry, action = self._begin(mark, Role.HEADING, state)
        entry.lines.append(Line(mark, Role.HEADING, action))

    def _file_pending(self) -> None:
        """A reason for doing nothing, such as ending a round, gets a line of its own."""
        if entry := self.current or next(reversed(self.entries), None):
            for reason in _new(self.pending, entry):
                event = Aside(f"{reason.side.label} chose", side=reason.side)
                entry.lines.append(Line(event, Role.DETAIL, entry.actions[0], "", (reason,)))
            self.pending = []

    def _place(self, event: Event, role: Role, state: State) -> tuple[LogEntry, Action]:
        entry, last = self.current, next(reversed(self.entries), None)
        if role in (Role.DEPLOYMENT, Role.SIGHTING) and last and last.role is role:
            return last, last.actions[0]
        if role in (Role.NEWS, Role.SIGHTING):
            unit = state.unit(event.unit) if event.unit else None
            side = unit.side if unit and event.text.startswith(unit.name) else event.side
            self.entries.append(news := LogEntry(role, state.turn, [Action(side, event.unit)]))
            return news, news.actions[0]
        action = self._action_for(entry, event, role) if entry else None
        if not (entry and action):
            entry, action = self._begin(event, role, state)
        if role in _IN_ACTION:
            self._act(entry, action, event, role)
        elif isinstance(event, Rolled) and event.target and event.side is action.side:
            self._concerned[event.target] = action
        return entry, action

    def _action_for(self, entry: LogEntry, event: Event, role: Role) -> Action | None:
        """The action in the current entry that an event is part of, if any."""
        acting = self._acting or entry.actions[0]
        if role is Role.DETAIL:
            return acting
        if not entry.is_action:
            return acting if role is entry.role is Role.PRELUDE and event.unit else None
        match role:
            case Role.REACTION if _is_interrupted(entry, event):
                entry.actions.append(Action(event.side, event.unit))
                return entry.actions[-1]
            case Role.OPENING:  # A unit that has stolen the initiative goes on to activate.
                is_new = not (acting.has_opening or acting.has_deed) and _is_by(acting, event)
                return acting if is_new else None
            case Role.DEED:
                return _own_action(entry, event) or _unmasked(entry, event)
            case Role.RESULT:
                return self._cause(entry, event) or (None if entry.actions[0].unit else acting)
        return None

    def _cause(self, entry: LogEntry, event: Event) -> Action | None:
        if isinstance(event, Lapsed | ReactionFailed) and (own := _own_action(entry, event)):
            return own
        concerned = self._concerned.get(event.unit)
        if isinstance(event, Casualties) and event.target and not _is_of(concerned, event.target):
            # It was under a blast, or struck back in a melee.
            culprits = (each for each in reversed(entry.actions) if _is_of(each, event.target))
            concerned = self._concerned[event.unit] = next(culprits, concerned or entry.actions[0])
        return concerned

    def _begin(self, event: Event, role: Role, state: State) -> tuple[LogEntry, Action]:
        role, entry = Role.DEED if role is Role.RESULT else role, self.current
        is_awaited = entry and entry.role is Role.PRELUDE and role in _IN_ACTION
        if entry and is_awaited and (entry.actions[0].unit or entry.actions[0].side is event.side):
            self.entries.remove(entry)
            entry.role, action = role, entry.actions[0]
        else:
            entry = LogEntry(role, state.turn, [action := Action(None)])
        action.side = state.unit(event.unit).side if event.unit else event.side
        action.unit = event.unit
        self.entries.append(entry)
        self.current, self._acting = entry, action
        self._concerned = {event.unit: action} if event.unit else {}
        return entry, action

    def _act(self, entry: LogEntry, action: Action, event: Event, role: Role) -> None:
        for later in entry.actions[entry.actions.index(action) + 1 :]:
            later.is_over |= role is Role.DEED and (later.has_deed or later.has_opening)
        action.has_opening |= role is Role.OPENING
        action.has_deed |= role is Role.DEED
        self._acting = action
        if unit := event.target if role is Role.DEED and event.target else event.unit:
            self._concerned[unit] = action


def _is_of(action: Action | None, unit: str) -> bool:
    return action is not None and action.unit == unit


def _is_by(action: Action, event: Event) -> bool:
    """An unknown unit is told from others only by its side."""
    return action.unit == event.unit and bool(event.unit or action.side is event.side)


def _own_action(entry: LogEntry, event: Event) -> Action | None:
    return next((a for a in reversed(entry.actions) if _is_by(a, event) and not a.is_over), None)


def _unmasked(entry: LogEntry, deed: Event) -> Action | None:
    """An unknown unit that began an action has shown itself."""
    for action in reversed(entry.actions):
        if not (action.unit or action.has_deed or action.is_over) and action.side is deed.side:
            action.unit = deed.unit
            return action
    return None


def _is_interrupted(entry: LogEntry, reaction: Event) -> bool:
    """Fire in a phase of its own interrupts nothing, and is an action like any other."""
    is_against_it = any(each.unit == reaction.target for each in entry.actions)
    return entry.role is not Role.REACTION and (is_against_it or not reaction.target)


def _new(reasons: Iterable[Reason], entry: LogEntry) -> tuple[Reason, ...]:
    """A script gives its rule with each answer of an action, and may add a remark after it."""
    given = entry.reasons
    found: list[Reason] = []
    for side, text in reasons:
        for earlier in (each.text for each in (*given, *found) if each.side is side):
            text = "" if text == earlier else text.removeprefix(f"{earlier}; ")
        found += [Reason(side, text)] * bool(text)
    return tuple(found)
