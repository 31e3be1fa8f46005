"""Events that keep setting one another off (M2), found by following a chain as a game would."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import Any

from game.engine.mission import ScriptedEvent
from game.engine.spelling import as_name, is_same_name
from game.geometry.board import Board
from game.rules.conditions.context import pieces_named
from game.rules.conditions.grammar import EVENT, PIECE
from game.rules.missions.effects import ChangePiece
from game.rules.missions.events import MOST_IN_A_CHAIN
from game.rules.missions.terrain import changed_board
from game.rules.missions.when import Condition
from game.scenarios.mission_warnings.clashes import clash_in
from game.scenarios.mission_warnings.forms import (
    AFTER_CHANGE,
    PIECE_IS,
    conditions_of,
    holds_in_turn,
    piece_is,
)
from game.scenarios.mission_warnings.prospects import Prospects

_Moment = tuple[str, Any]
"""The name of an event that has just happened, or of a piece with the change just made to it."""


def loops(prospects: Prospects) -> Iterator[list[ScriptedEvent]]:
    """One with a chance is left out, since its loop ends when the roll fails."""
    mission, seen = prospects.state.mission, set[ScriptedEvent]()
    possible = [each for each in mission.events if as_name(each.name) in prospects.happened]
    certain = [each for each in possible if each.repeats and each.chance == 1]
    tasks = (each for each in mission.tasks if as_name(each.name) in prospects.done)
    firsts = (*possible, *(ScriptedEvent("", (), each.do) for each in tasks))
    for first in firsts if certain else ():
        if (loop := _Chain(prospects, certain).from_event(first)) and seen.isdisjoint(loop):
            seen.update(loop)
            yield loop


class _Chain:
    """A condition that no event changes is taken to hold, unless an earlier one rules it out."""

    def __init__(self, prospects: Prospects, events: Sequence[ScriptedEvent]) -> None:
        self._prospects, self._board = prospects, prospects.state.board
        self._conditions = {each: conditions_of(each) for each in events}
        self._assumed: list[Condition] = []

    def from_event(self, first: ScriptedEvent) -> list[ScriptedEvent]:
        """The events that go round and round, if any do."""
        due, times = deque([first]), Counter[ScriptedEvent]()
        self._assume(conditions_of(first))
        while due:
            times[event := due.popleft()] += 1
            if times[event] > MOST_IN_A_CHAIN:
                return [each for each in self._conditions if times[each] > MOST_IN_A_CHAIN / 2]
            due += self._set_off((event.name, None), self._board)
            for effect in self._prospects.effects([event]):
                if isinstance(effect, ChangePiece):
                    before = self._board
                    self._board = changed_board(before, effect.piece, effect.change)
                    if self._board is not before:
                        due += self._set_off((effect.piece, effect.change), before)
        return []

    def _set_off(self, moment: _Moment, before: Board) -> Iterator[ScriptedEvent]:
        for event, conditions in self._conditions.items():
            triggers = [p for p, wanted in conditions if wanted and p.form.startswith("after ")]
            if triggers:
                is_fresh = any(
                    _is_moment(each.form, each.fill(EVENT) or each.fill(PIECE), moment)
                    for each in triggers
                )
            else:
                is_fresh = not _pieces_allow(conditions, before)
            if is_fresh and _pieces_allow(conditions, self._board) and self._assume(conditions):
                yield event

    def _assume(self, conditions: Sequence[Condition]) -> bool:
        fixed = (each for each in conditions if each[0].form not in PIECE_IS)
        together, last = list(dict.fromkeys((*self._assumed, *fixed))), self._prospects.last_turn
        turns = range(1, last + 1)
        has_a_turn = any(all(holds_in_turn(c, turn, [last]) for c in together) for turn in turns)
        if is_possible := has_a_turn and not clash_in(together):
            self._assumed = together
        return is_possible


def _is_moment(form: str, name: str, moment: _Moment) -> bool:
    return is_same_name(name, moment[0]) and AFTER_CHANGE.get(form) is moment[1]


def _pieces_allow(conditions: Sequence[Condition], board: Board) -> bool:
    def holds(form: str, name: str) -> bool:
        return piece_is(form, [board.terrain[each] for each in pieces_named(board, name)])

    asked = ((phrase, wanted) for phrase, wanted in conditions if phrase.form in PIECE_IS)
    return all(holds(phrase.form, phrase.fill(PIECE)) == wanted for phrase, wanted in asked)
