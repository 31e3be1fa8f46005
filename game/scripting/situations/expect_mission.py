"""Expectations of a mission: its events, messages, tasks, pieces and goals (M1-M5)."""

import re
from collections.abc import Iterable, Iterator

from game.engine.errors import InvalidInputError, suggest
from game.engine.mission import Goal
from game.engine.mission_events import EventHappened, Message
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.geometry.board import Kind, Piece
from game.rules.goals import GoalState, describe_goal, goal_status
from game.rules.missions.tasks import actions_left, done_by
from game.rules.wording import count
from game.scripting.script.terms import comma_list, format_name
from game.scripting.situations.context import ScriptContext, Statement, StatementError

_SIDE = "(red|blue)"
_THERE, _GONE = "there", "gone"
_PIECE_STATES = {"closed": "shut", "absent": _GONE, "removed": _GONE, "placed": _THERE}
"""Other words for them."""


def _named(kind: str, words: str, names: Iterable[str]) -> str:
    """The name that some words mean. They may begin with the kind, as in `task Blow the bridge`."""
    known = {as_name(each): each for each in names if each}
    bare = as_name(re.sub(rf"^{kind} ", "", words, flags=re.IGNORECASE))
    if found := known.get(bare) or known.get(as_name(words)):
        return found
    hint = suggest(bare, known.values()) if known else "the set-up has none"
    raise InvalidInputError(f"there is no {kind} {bare!r}; {hint}")


def _piece_state(piece: Piece) -> str:
    return _GONE if piece.absent else piece.state.value if piece.kind is Kind.DOOR else _THERE


class ExpectHappened(Statement):
    """`expect Mines has happened`, `has not happened` or `has happened 2 times`."""

    pattern = r"expect (.+?) (?:has |have )?(not )?happened(?: (\d{1,6}) times?)?"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.event = _named("event", found[1], (each.name for each in start.state.mission.events))
        self.is_wanted, self.times = not found[2], int(found[3]) if found[3] else None

    def run(self, ctx: ScriptContext) -> None:
        logged = (each.name for each in ctx.events if isinstance(each, EventHappened))
        times, ever = [*logged].count(self.event), ctx.state.progress.has_happened(self.event)
        if (ever if self.times is None else times == self.times) == self.is_wanted:
            return
        actual = f"it has happened {count(times, 'time')}"
        raise StatementError("it happened before the script" if ever and not times else actual)


class ExpectMessage(Statement):
    """`expect message "A mine"`, or `expect no message`."""

    pattern = r"""expect (no )?messages?(?::? ["“'](.+)["”'])?"""

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.words, self.is_wanted = (found[2] or "").casefold(), not found[1]

    def run(self, ctx: ScriptContext) -> None:
        said = [" ".join(each.words.split()) for each in ctx.events if isinstance(each, Message)]
        if any(self.words in each.casefold() for each in said) != self.is_wanted:
            raise StatementError(f"the messages are: {comma_list(map(repr, said))}")


class ExpectTaskDone(Statement):
    """`expect Blow the bridge is done`, `is done by Blue` or `is not done`."""

    pattern = rf"expect (.+?) is (not )?done(?: by {_SIDE})?"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.task = _named("task", found[1], (each.name for each in start.state.mission.tasks))
        self.is_wanted, self.side = not found[2], Side(found[3].lower()) if found[3] else None

    def run(self, ctx: ScriptContext) -> None:
        doer = ctx.state.progress.done_by(self.task)
        if (doer is not None and self.side in (None, doer)) != self.is_wanted:
            raise StatementError(f"it was done by {doer.label}" if doer else "it is not done")


class ExpectWorkLeft(Statement):
    """`expect Blow the bridge needs 1 action`: of the side that has done more, or `from Blue`."""

    pattern = rf"expect (.+?) needs (\d{{1,6}}) (?:more )?actions?(?: from {_SIDE})?"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.task = _named("task", found[1], (each.name for each in start.state.mission.tasks))
        self.actions = int(found[2])
        self.sides = (Side(found[3].lower()),) if found[3] else tuple(Side)

    def run(self, ctx: ScriptContext) -> None:
        task = ctx.state.mission.task(self.task)
        left = min(actions_left(ctx.state, task, side) for side in self.sides)
        if left != self.actions:
            raise StatementError(f"it needs {count(left, 'action')}")


class ExpectGoal(Statement):
    """`expect goal Get through is scored`, or `expect Red goal 1 is not failed`."""

    pattern = rf"expect (?:{_SIDE}(?:['\u2019]s)? )?goal (.+?) is (not )?({'|'.join(GoalState)})"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.side, self.goal = _goal(start.state, found[1], found[2])
        self.is_wanted, self.standing = not found[3], GoalState(found[4].lower())

    def run(self, ctx: ScriptContext) -> None:
        standing, tally, needed, _ = goal_status(ctx.state, self.side, self.goal)
        fits = {standing, GoalState.MET} if standing is GoalState.SCORED else {standing}
        if (self.standing in fits) != self.is_wanted:
            raise StatementError(f"it is {standing}, with {tally} of {needed}")


def _goal(state: State, owner: str | None, words: str) -> tuple[Side, Goal]:
    """By its name, or by its number in its side's list."""
    sides = (Side(owner.lower()),) if owner else Side
    goals = [(side, goal) for side in sides for goal in state.mission.forces[side].goals]
    if owner and re.fullmatch(r"[0-9]{1,4}", words) and 1 <= int(words) <= len(goals):
        return goals[int(words) - 1]
    name = _named("goal", words, (describe_goal(state, goal) for _, goal in goals))
    found = [each for each in goals if as_name(describe_goal(state, each[1])) == as_name(name)]
    if found[1:]:
        raise InvalidInputError(
            f"several goals are called {name!r}; write 'Red goal 1' or the like"
        )
    return found[0]


class ExpectPiece(Statement):
    """`expect the bridge is gone`, or `there`; for a door, also `open`, `shut` or `locked`."""

    pattern = (
        rf"expect (.+?) is (not )?(open|shut|locked|{_GONE}|{_THERE}|{'|'.join(_PIECE_STATES)})"
    )

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.name = _named("piece", found[1], (each.name for each in start.state.board.terrain))
        self.is_wanted, word = not found[2], found[3].lower()
        self.wanted = _PIECE_STATES.get(word, word)

    def run(self, ctx: ScriptContext) -> None:
        states = _states_of(ctx.state, self.name)
        is_so = _GONE not in states if self.wanted == _THERE else self.wanted in states
        if is_so != self.is_wanted:
            raise StatementError(f"it is {' and '.join(states)}")


def _states_of(state: State, name: str) -> list[str]:
    pieces = (each for each in state.board.terrain if as_name(each.name) == as_name(name))
    return list(dict.fromkeys(map(_piece_state, pieces)))


STATEMENTS = ExpectHappened, ExpectMessage, ExpectTaskDone, ExpectWorkLeft, ExpectGoal, ExpectPiece


def changes_in_mission(before: State, after: State) -> Iterator[str]:
    """For an export: an expectation for each event, task, piece and goal that has moved on."""
    for event in after.mission.events:
        if after.progress.has_happened(event.name) > before.progress.has_happened(event.name):
            yield f"expect event {format_name(event.name)} has happened"
    yield from _changes_in_tasks(before, after)
    pieces = zip(before.board.terrain, after.board.terrain, strict=True)
    for name, word in {(now.name, _piece_state(now)): 0 for was, now in pieces if was != now}:
        yield f"expect piece {format_name(name)} is {word}"
    for side in Side:
        for number, goal in enumerate(after.mission.forces[side].goals, start=1):
            was, now = (goal_status(each, side, goal).state for each in (before, after))
            if was is not now:
                yield f"expect {side.label} goal {number} is {now}"


def _changes_in_tasks(before: State, after: State) -> Iterator[str]:
    for task in after.mission.tasks:
        name = f"task {format_name(task.name)}"
        for side in Side:
            left = actions_left(after, task, side)
            if done_by(after, task) is side and not done_by(before, task):
                yield f"expect {name} is done by {side.label}"
            elif left and left != actions_left(before, task, side):
                yield f"expect {name} needs {count(left, 'action')} from {side.label}"
