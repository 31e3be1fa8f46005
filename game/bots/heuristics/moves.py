"""Planning the move to a chosen place: its facing, and its spacing against blasts (A6, A8)."""

from collections.abc import Sequence
from itertools import islice
from math import dist
from typing import Any

from game.bots.candidate import Candidate
from game.bots.fog.guesses import named
from game.bots.heuristics.crossfire import Crossfire
from game.bots.heuristics.destinations import has_arrived, middle_of, scoring_places
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.positioning import TYPICAL_MOVE
from game.bots.missions.assignments import assignments
from game.bots.missions.duty import Role
from game.bots.missions.journeys import room_at
from game.engine.answers import Move
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.footprints import angle_between, bearing
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base, Point, gap, heading, shifted
from game.rules.cover import is_in_cover
from game.rules.fields_of_fire import fields_of_fire
from game.rules.placing import after

_OTHER_FACING = 40  # Degrees by which a second facing must differ, to be worth a search.
_SECOND_BEST = 1e-3
_TOO_WIDE = 8  # Inches. No spacing helps against a blast that is wider.
_WELL_SPREAD = 1.4  # Models under a blast, on average.
_OPENING_OUT = 2  # Inches of its move that a squad gives up, if it is not spread so well.
_WORTH_COVER = 2  # A squad leaves cover to open out only if a blast catches this many times fewer.


def blast_threat(state: State, unit: Unit, at: Point) -> tuple[Unit, float] | None:
    """The enemy with the widest blast that could soon reach a squad at a place, and its width."""
    if len(unit.models) < 2:
        return None
    threats = (
        (enemy, ready.weapon.blast)
        for enemy in state.units
        if enemy.side is not unit.side and enemy.models and enemy.arrives <= state.turn + 1
        for ready in enemy.loaded_weapons
        if 0 < ready.weapon.blast <= _TOO_WIDE
        and (not enemy.on_table or dist(enemy.centre, at) <= ready.reach + TYPICAL_MOVE)
    )
    return max(threats, key=lambda threat: threat[1], default=None)


def spreading_out(enemy: Unit) -> str:
    """What a reason adds."""
    return f", spread out against the blast of {enemy.name}"


def caught_by(unit: Unit, blast: float) -> float:
    """How many of its models a blast on one of them touches, on average."""
    pairs = ((one, other) for one in unit.bases for other in unit.bases)
    return sum(gap(one, other) + one.radius <= blast / 2 for one, other in pairs) / len(unit.bases)


def moves_to(
    firepower: Firepower[Any],
    question: Movement,
    at: Point | None,
    worth: float,
    reason: str,
    watchers: Sequence[Unit] = (),
) -> list[Candidate]:
    """The best way to go to a place, or with no place to stay, and then any others worth trying."""
    state, unit = firepower.state, firepower.state.unit(question.unit)
    end, crossfire = at or middle_of(unit), Crossfire(firepower, unit)
    if at and (arrival := _arrival(state, unit, question, at)):
        return [Candidate(arrival, worth, reason)]
    facings = crossfire.facings(end) if unit.facing_matters else []
    best = next(iter(facings), None)

    def plan(facing: float | None) -> tuple[Move, str]:
        if facing is None:
            return question.propose(at, Formation.BLOCK) if at else question.stay(), ""
        faced = min(crossfire.enemies, key=lambda e: angle_between(facing, bearing(end, e.centre)))
        words = f", facing {named(state, faced)}"
        if at:
            return question.propose(at, Formation.BLOCK, facing=facing), words
        return question.turned(question.stay(), facing), words

    close, remarks = plan(best)
    found = [(close, remarks)]
    if threat := blast_threat(state, unit, end):
        enemy, blast = threat
        spread = _in_open_order(question, unit, at or unit.centre, best, blast)
        if caught_by(after(unit, spread), blast) < caught_by(after(unit, close), blast):
            rank = 0 if _is_worth_opening(state, unit, close, spread, blast, watchers) else 1
            found.insert(rank, (spread, remarks + spreading_out(enemy)))
    others = (each for each in facings if angle_between(each, facings[0]) > _OTHER_FACING)
    found += map(plan, islice(others, 1))
    return [
        Candidate(move, worth - rank * _SECOND_BEST, reason + words)
        for rank, (move, words) in enumerate(found)
    ]


def _arrival(state: State, unit: Unit, question: Movement, at: Point) -> Move | None:
    """If a place is the end of a unit's assignment, a move that truly gets there, turned or not."""
    duty, table = assignments(state, unit.side).get(unit.id), state.table
    if not (duty and duty.is_exact and duty.target.is_met(table, Base(at, unit.radius))):
        return None
    if duty.role is not Role.RUN and any(duty.target.is_met(table, e) for e in unit.circles):
        return None
    beyond = shifted(at, heading(at, duty.target.nearest(at, table.size)), unit.radius)
    shapes = Formation.BLOCK, Formation.COLUMN
    ends = [at, beyond, *(room_at(state, unit, duty.target) if duty.task else ())]
    for move in (question.propose(end, shape) for shape in shapes for end in ends):
        if any(duty.target.is_met(table, each) for each in after(unit, move).circles):
            return move
    return None


def _in_open_order(
    question: Movement, unit: Unit, at: Point, facing: float | None, blast: float
) -> Move:
    """At full stretch the front rank cannot get ahead of the rest, so it may have to stop short."""
    short = shifted(at, heading(at, unit.centre), min(_OPENING_OUT, dist(at, unit.centre)))
    move = question.propose(at, Formation.OPEN, facing=facing)
    if short == at or caught_by(after(unit, move), blast) <= _WELL_SPREAD:
        return move
    moves = move, question.propose(short, Formation.OPEN, facing=facing)
    return min(moves, key=lambda each: caught_by(after(unit, each), blast))


def _is_worth_opening(
    state: State, unit: Unit, close: Move, spread: Move, blast: float, watchers: Sequence[Unit]
) -> bool:
    """A wider squad may stick out of cover, show itself to an ambush or miss its objective."""
    closed, opened = after(unit, close), after(unit, spread)
    for place in scoring_places(state, unit.side):
        held = (has_arrived(state.table, each.circles, place) for each in (closed, opened))
        if next(held) and not next(held):
            return False
    loses_cover = is_in_cover(state, closed) and not is_in_cover(state, opened)
    if loses_cover and caught_by(closed, blast) < _WORTH_COVER * caught_by(opened, blast):
        return False

    def shooters(move: Move) -> int:
        goes = any(len(path) > 1 for path in move.paths)
        return sum(map(bool, fields_of_fire(state, watchers, unit, move.paths))) if goes else 0

    return not watchers or shooters(spread) <= shooters(close)
