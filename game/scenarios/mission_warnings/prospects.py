"""All that may have happened in a battle by some turn, taken together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from math import inf

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.errors import InvalidInputError
from game.engine.mission import TASK_RANGE, ScriptedEvent, Task
from game.engine.mission_events import PieceChange
from game.engine.names import names_in_state
from game.engine.options import Rules
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Board, DoorState, Kind, Piece
from game.rules.conditions.context import PRONOUNS, is_named, pieces_named
from game.rules.missions.effects import BringOn, ChangePiece, Effect, Hit, SetRule, effects_of
from game.rules.missions.rule_changes import with_rule
from game.rules.missions.tasks import workers
from game.rules.zones import zone_of
from game.scenarios.fixed_places import place_shape
from game.scenarios.maps import outline_fault
from game.scenarios.mission_warnings.reach import Reach, Start

_FORMING_UP = 4.0  # Inches round a place within which a unit that is brought on there may stand.


class Prospects:
    def __init__(self, ruleset: Ruleset, state: State) -> None:
        self.ruleset, self.state = ruleset, state
        self.happened: set[str] = set()
        self.done: set[str] = set()
        """Both hold names as `as_name` gives them."""
        self.changes = defaultdict[str, set[PieceChange]](set)
        self.has_hazards = False
        self.rules: list[Rules] = [state.rules]
        self.starts: dict[str, list[Start]] = {unit.id: [] for unit in state.units}
        self.reach = Reach(ruleset, state, self.starts, self.rules)
        self.turn = 0
        self.named, self.workers = cache(self._units_named), cache(partial(workers, state))
        self.place = cache(partial(place_shape, state))
        self._names = {as_name(each): each for each in names_in_state(state)}

    @property
    def last_turn(self) -> int:
        return max(self.last_turns)

    @property
    def last_turns(self) -> list[int]:
        """Each in which the game may end."""
        turns = {each.turns for each in self.rules}
        return [*turns, max(turns) + any(each.extra_turn_chance for each in self.rules)]

    def as_written(self, name: str) -> str:
        """A phrase has its names in lower case."""
        return self._names.get(as_name(name), name)

    def effects(self, *scripts: Iterable[ScriptedEvent | Task]) -> Iterator[Effect]:
        """Those that can be read."""
        for each in (text for script in chain(*scripts) for text in script.do):
            with suppress(InvalidInputError):
                yield from effects_of(self.state, [each])

    def can_finish(self, units: Sequence[Unit], task: Task, by_turn: float = inf) -> bool:
        """Whether some of these units, of one side, can spend all the actions that it takes."""
        spent, at = defaultdict[object, float](float), shapely.Point(task.at)
        for unit in units:
            if (turns := self.reach.turns_to_spare(unit, at, TASK_RANGE, by_turn)) >= 0:
                # In the turn that it comes, one action at least goes on moving.
                spent[unit.side] += (turns + 1) * self.ruleset.most_actions(self.state, unit) - 1
                if spent[unit.side] >= task.actions:
                    return True
        return False

    def with_board(self, board: Board) -> Reach:
        return Reach(self.ruleset, evolve(self.state, board=board), self.starts, self.rules)

    def begin_turn(self) -> None:
        self.turn += 1
        for unit in self.state.units:
            if unit.on_table and self.turn == 1:
                self._start(unit, shapely.MultiPoint([each.at for each in unit.models]))
            elif max(unit.arrives, 1) == self.turn:
                self._bring_on(unit)

    def carry_out(self, events: Sequence[ScriptedEvent], tasks: Sequence[Task]) -> None:
        self.happened.update(as_name(each.name) for each in events)
        self.done.update(as_name(each.name) for each in tasks)
        rules = len(self.rules)
        for effect in self.effects(events, tasks):
            self._apply(effect)
        if (board := self._most_open_board()) != self.reach.state.board or self.rules[rules:]:
            self.reach = self.with_board(board)

    def _units_named(self, words: str) -> list[Unit]:
        units, is_pronoun = self.state.units, as_name(words) in PRONOUNS
        return [each for each in units if is_pronoun or is_named(self.state, each, words)]

    def _bring_on(self, unit: Unit, place: str = "") -> None:
        if place:
            at, table = self.place(place), shapely.box(0, 0, *self.state.board.size)
            self._start(unit, table if at is None else at.buffer(_FORMING_UP))
        elif not outline_fault(zone := zone_of(self.state, unit)):
            self._start(unit, shapely.Polygon(zone))

    def _start(self, unit: Unit, area: BaseGeometry) -> None:
        self.starts[unit.id].append(Start(area, self.turn))

    def _apply(self, effect: Effect) -> None:
        match effect:
            case BringOn(words, place):
                for unit in self.named(words):
                    if unit.arrives and not unit.on_table:
                        self._bring_on(unit, place)
            case ChangePiece(change, piece):
                self.changes[as_name(piece)].add(change)
            case SetRule(key, value):
                with suppress(InvalidInputError):
                    self.rules.append(with_rule(self.state.rules, key, value))
            case Hit():
                self.has_hazards = True

    def _most_open_board(self) -> Board:
        board = self.state.board
        for name, changes in self.changes.items():
            for index in pieces_named(board, name):
                piece = board.terrain[index]
                if _is_a_secret_way(piece, changes):
                    board = board.with_pieces([index], absent=False, state=DoorState.OPEN)
                    continue
                is_a_way = piece.kind is Kind.BRIDGE or (piece.climbable and piece.absent)
                if (PieceChange.PLACE if is_a_way else PieceChange.REMOVE) in changes:
                    board = board.with_pieces([index], absent=not is_a_way)
                if PieceChange.OPEN in changes:
                    board = board.with_pieces([index], state=DoorState.OPEN)
                elif PieceChange.SHUT in changes and piece.state is DoorState.LOCKED:
                    board = board.with_pieces([index], state=DoorState.SHUT)
        return board


def _is_a_secret_way(piece: Piece, changes: set[PieceChange]) -> bool:
    """Such a door is taken as open, since in a gap it bars nobody until it is placed."""
    if not (piece.kind is Kind.DOOR and piece.absent and PieceChange.PLACE in changes):
        return False
    unlocking = {PieceChange.OPEN, PieceChange.SHUT, PieceChange.REMOVE}
    return piece.state is not DoorState.LOCKED or bool(changes & unlocking)
