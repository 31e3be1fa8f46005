"""What must hold after every answer in a battle with night, fog or hidden units."""

import gc
from types import FunctionType, ModuleType

import shapely

from game import api
from game.engine.answers import Pick, React, Smoke
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.events import Fired, Moved, Revealed, SmokeLaid
from game.engine.observation import Observer
from game.engine.questions import Choice, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.geometry.plane import gap, part
from game.rules.plotting import Plotting
from tests.fog import oracle
from tests.fog.oracle import ROUNDING

_OVERLAP = 0.01


class Invariants:
    """Follows one game. Call it after each answer."""

    def __init__(self, game):
        self._checked, self._state = len(game.history), game.state
        self._began_hidden = {unit.id for unit in game.start.units if unit.hidden}
        self._armed = set()
        """Those whose players have given an answer that may be an attack."""

    def __call__(self, game):
        for entry in game.history[self._checked :]:
            self._check_entry(entry)
        self._checked = len(game.history)
        if game.question:
            self._check_knowledge(game)
            _assert_targets_are_known(game)

    def _hidden(self, state):
        return self._began_hidden.difference(state.revealed)

    def _check_entry(self, entry):
        before, state = self._state, entry.state
        self._note_attackers(entry.answer, before)
        assert set(before.revealed) <= set(state.revealed), "a revealed unit hid again (F3)"
        for event, then in entry.happenings:
            if isinstance(event, Moved):
                _assert_passes_no_enemy(event, then)
            if isinstance(event, Fired | SmokeLaid):
                assert event.unit not in self._hidden(then), f"{event.unit} attacked unrevealed"
        for unit in self._hidden(before) - self._hidden(state):
            assert self._may_be_revealed(unit, entry), f"{unit} was revealed for no cause (F3)"
            told = (each for each in entry.events if isinstance(each, Revealed))
            assert any(each.unit == unit for each in told), f"{unit} was revealed in silence"
        self._state = state

    def _note_attackers(self, answer, state):
        if isinstance(answer, React):
            self._armed.add(answer.unit)
        elif isinstance(answer, Smoke) or getattr(answer, "attacks", ()):
            self._armed.add(state.stack[0].unit)
        elif isinstance(answer, Pick) and answer.target:
            self._armed.add(getattr(state.stack[0], "unit", ""))

    def _may_be_revealed(self, unit_id, entry):
        has_moved = any(e.unit == unit_id and oracle.goes_anywhere(e) for e in entry.events)
        is_wrecked = len(entry.state.wrecks) > len(self._state.wrecks)

        def has_cause(state):
            unit = state.unit(unit_id)
            return (
                oracle.is_spotted(state, unit, ROUNDING)
                or (has_moved and oracle.is_seen(state, unit, slack=ROUNDING))
                or (oracle.is_scoring(state) and oracle.is_at_objective(state, unit))
            )

        states = [state for _, state in entry.happenings]
        return unit_id in self._armed or is_wrecked or any(map(has_cause, states))

    def _check_knowledge(self, game):
        """A side that has yet to be shown part of its own move is checked when it has been."""
        state, moves = game.state, [each for each in game.state.stack if hasattr(each, "fog")]
        behind = {state.unit(each.unit).side for each in moves if each.fog.shown_models}
        for side in {*Side} - behind if state.turn else ():
            seen = game.observe(side).state
            for unit in state.on_table(side.other):
                self._check_unit(state, unit, seen.unit(unit.id))
            for unit in (each for each in seen.on_table(side) if each.hidden):
                is_spotted = oracle.is_spotted(seen, unit, -ROUNDING)
                assert not is_spotted, f"{unit.id} shows as hidden beside a known enemy (F3)"
            for each in (each for each in seen.sightings if each.is_marked):
                bases = evolve(state.unit(each.unit), models=each.models).bases
                assert not oracle.sees_place(state, side, bases), f"{each.unit}'s marker outstays"

    def _check_unit(self, state, unit, as_seen):
        is_known = as_seen.whereabouts is not Whereabouts.UNKNOWN
        if unit.id in self._hidden(state):
            assert not is_known, f"{unit.id} is hidden, and known (F3)"
            assert not oracle.is_spotted(state, unit, -ROUNDING), f"{unit.id} went unspotted (F3)"
        elif is_known:
            is_seen = not state.rules.fog or oracle.is_seen(state, unit, slack=ROUNDING)
            assert is_seen, f"{unit.id} is known, and nobody sees it (F4)"
        else:
            assert state.rules.fog, f"{unit.id} is unknown with no fog"
            assert not oracle.is_seen(state, unit, slack=-ROUNDING), f"{unit.id} is seen (F4)"


def _assert_passes_no_enemy(move, state):
    """F5. A ship or a jump may pass over a base, and `assert_consistent` checks where it ends."""
    unit, top = state.unit(move.unit), state.stack[0]
    if state.board.mat == "space" or getattr(top, "aloft", None) is not None:
        return
    enemies = [(each.id, base) for each in state.on_table(unit.side.other) for base in each.bases]
    for path, base in zip(move.paths, unit.bases, strict=True):
        way = part(path, move.start, move.end)
        line = shapely.LineString([way[0], *way])
        for name, enemy in enemies:
            nearest = line.distance(shapely.Point(enemy.centre)) - base.radius - enemy.radius
            began = gap(base._replace(centre=way[0]), enemy)
            assert nearest > min(began, 0) - _OVERLAP, f"{unit.id} passed through {name} (F5)"


def _assert_targets_are_known(game):
    """F3. Delta Vector names a ship for the initiative, known or not."""
    question, targets = game.question, []
    if isinstance(question, Choice) and question.rule != "DV6":
        targets = [each.pick.target for each in question.options]
    elif isinstance(question, Window):
        targets = [question.unit, *(each.target for each in question.openings)]
    elif isinstance(question, Plotting):
        targets = question.targets
    seen = game.observe(question.side).state
    for each in filter(None, targets):
        assert seen.unit(each).whereabouts is not Whereabouts.UNKNOWN, f"{each} is a target (F3)"


def assert_truth_is_out_of_reach(game, side):
    """No reference leads from an observation to the game, its dice or a state with a secret."""
    seen = game.observe(side)
    for each in reachable((seen, api.View(seen))):
        assert not isinstance(each, Game | Observer | SeededDice)
        if isinstance(each, State):
            secrets = (unit for unit in each.on_table(side.other) if not each.is_known(unit))
            assert not any(secrets)
            assert each.has_fog or each.seen_by(side) == each


def reachable(root):
    """Every object that attributes, items and closures lead to, short of code's own globals."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | ModuleType | float | int | str):
            found[id(each)] = each
            is_function = isinstance(each, FunctionType)
            waiting += (
                (each.__closure__, each.__defaults__) if is_function else gc.get_referents(each)
            )
    return found.values()
