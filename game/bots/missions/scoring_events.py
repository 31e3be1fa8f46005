"""Events that score, read as goals: what a side must bring about to have their points (M1, M2)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim, Goal, ScriptedEvent
from game.engine.mission_events import PieceChange
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.spelling import is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Edge
from game.rules.conditions.context import Context, is_named
from game.rules.conditions.grammar import Phrase
from game.rules.conditions.location import NEAR, Location
from game.rules.conditions.phrases import read_conditions
from game.rules.conditions.places import locate
from game.rules.missions.briefing import victory_conditions
from game.rules.missions.effects import ChangePiece, EndGame, Score, effects_of, side_meant

_NEAR_A_SHAPE = 0.5  # Inches within which a line, such as an edge or a door, is given a width.


class ScoringEvent(NamedTuple):
    event: ScriptedEvent
    gains: dict[Side, float]
    """What it adds to each side's lead, if a unit of that side sets it off."""
    ends_game: bool

    def most(self, side: Side) -> float:
        return max(self.gains[side], 0)


class Condition(NamedTuple):
    """One that a side can bring about."""

    goal: Goal
    units: list[Unit]
    reach: float = 0.0


class _Reader(NamedTuple):
    """It reads a condition for one side. `it` are the units that the event allows to be "it"."""

    state: State
    side: Side
    it: list[Unit]

    def units(self, side: Side, name: str) -> list[Unit]:
        return [e for e in self.state.units if e.side is side and is_named(self.state, e, name)]

    def destroy(self, name: str, count: float = 1) -> Iterator[Condition]:
        units = self.units(self.side.other, name)
        yield Condition(Goal(Aim.DESTROY, count=round(count) or len(units)), units)

    def keep(self, name: str) -> Iterator[Condition]:
        yield Condition(Goal(Aim.SURVIVE, count=1), self.units(self.side, name))

    def leave(self, name: str, count: float = 1) -> Iterator[Condition]:
        """A unit can leave only by an edge that a goal names (G16)."""
        units, goals = self.units(self.side, name), self.state.mission.forces[self.side].goals
        edges: list[Edge] = [g.edge for g in goals if g.edge and any(map(g.names, units))]
        for edge in edges[:1]:
            yield Condition(Goal(Aim.LEAVE, edge=edge, count=round(count) or len(units)), units)

    def reach(self, name: str, inches: float, words: str) -> Iterator[Condition]:
        units = self.units(self.side, name) if name else self.it
        if not (place := self._locate(units, words)):
            return
        if place.shape is None:
            yield Condition(Goal(Aim.REACH, at=place.at, count=1), units, inches)
        else:
            near = place.shape.convex_hull.buffer(max(inches, _NEAR_A_SHAPE), quad_segs=2)
            zone = tuple((x, y) for x, y in near.exterior.coords)
            yield Condition(Goal(Aim.REACH, zone=zone, count=1), units)

    def hold(self, name: str, words: str) -> Iterator[Condition]:
        units = self.units(self.side, name) if name else self.it
        if place := self._locate(units, words):
            goal = Goal(Aim.HOLD, at=place.at, count=1)
            yield Condition(goal, units, self.state.rules.objective_range)

    def do(self, name: str) -> Iterator[Condition]:
        for task in self.state.mission.tasks:
            if is_same_name(task.name, name) and not self.state.progress.done_by(task.name):
                own = [each for each in self.state.units if each.side is self.side]
                yield Condition(Goal(Aim.TASK, task=task.name, count=1), own)

    def change(self, piece: str, change: PieceChange) -> Iterator[Condition]:
        for task in self.state.mission.tasks:
            changes = (e for e in effects_of(self.state, task.do) if isinstance(e, ChangePiece))
            if any(each.change is change and is_same_name(each.piece, piece) for each in changes):
                yield from self.do(task.name)

    def _locate(self, units: list[Unit], words: str) -> Location | None:
        unit = next((each for each in units if each.models), None)
        return locate(Context(self.state, unit), words) if unit else None


_Reading = Callable[..., Iterator[Condition]]
READINGS: dict[str, _Reading] = {
    "after UNIT is destroyed": _Reader.destroy,
    "UNIT is destroyed": _Reader.destroy,
    "after all of UNIT are destroyed": partial(_Reader.destroy, count=0),
    "after N of UNIT are destroyed": lambda reader, count, name: reader.destroy(name, count),
    "UNIT is on the table": _Reader.keep,
    "after UNIT leaves": _Reader.leave,
    "UNIT has left": _Reader.leave,
    "after all of UNIT leave": partial(_Reader.leave, count=0),
    "after N of UNIT leave": lambda reader, count, name: reader.leave(name, count),
    "after UNIT comes within N of PLACE": _Reader.reach,
    "UNIT is within N of PLACE": _Reader.reach,
    "after UNIT reaches PLACE": lambda reader, name, place: reader.reach(name, NEAR, place),
    "UNIT is at PLACE": lambda reader, name, place: reader.reach(name, NEAR, place),
    "within N of PLACE": lambda reader, inches, place: reader.reach("", inches, place),
    "at PLACE": lambda reader, place: reader.reach("", NEAR, place),
    "SIDE holds PLACE": _Reader.hold,
    "we hold PLACE": lambda reader, place: reader.hold("", place),
    "after TASK is done": _Reader.do,
    "TASK is done": _Reader.do,
    "PIECE is gone": partial(_Reader.change, change=PieceChange.REMOVE),
    "PIECE is open": partial(_Reader.change, change=PieceChange.OPEN),
    "PIECE is shut": partial(_Reader.change, change=PieceChange.SHUT),
    "PIECE is locked": partial(_Reader.change, change=PieceChange.LOCK),
    **{f"after PIECE is {e.participle}": partial(_Reader.change, change=e) for e in PieceChange},
}


@identity_cache
def scoring_events(state: State) -> list[ScoringEvent]:
    found = []
    for event in victory_conditions(state):
        gains = {side: event.chance * lead_from(state, side, event.do) for side in Side}
        found.append(ScoringEvent(event, gains, EndGame() in effects_of(state, event.do)))
    return found


def lead_from(state: State, side: Side, do: tuple[str, ...]) -> float:
    """What some effects add to the lead of the side whose unit sets them off."""
    scores = (each for each in effects_of(state, do) if isinstance(each, Score))
    signs = {side: 1, side.other: -1, None: 0}
    return sum(each.points * signs[side_meant(state, each.side, side)] for each in scores)


def scoring_conditions(state: State, side: Side) -> Iterator[Condition]:
    """Those that would bring it points or keep them from the enemy, each with its share of them."""
    happened = {each.event for each in state.progress.happened}
    for event, gains, ends_game in scoring_events(state) if state.mission.events else ():
        phrases = [each for text in event.when for each in read_conditions(text)]
        if (event.name in happened and not event.repeats) or _is_too_late(state, phrases):
            continue
        reader = _Reader(state, side, _may_be_it(state, side, phrases))
        helpful = (phrase for phrase, holds in phrases if gains[side] * (1 if holds else -1) > 0)
        found = [each for phrase in helpful for each in _read(reader, phrase) if each.units]
        for goal, units, reach in found:
            points = abs(gains[side]) / len(found)
            goal = evolve(goal, points=points, name=event.name, ends_game=ends_game)
            yield Condition(goal, units, reach)


def _read(reader: _Reader, phrase: Phrase[bool]) -> Iterator[Condition]:
    if reading := READINGS.get(phrase.form):
        yield from phrase._replace(function=reading)(reader)  # type: ignore[arg-type, misc]


def _words_of(form: str, phrases: list[tuple[Phrase[bool], bool]]) -> list[str]:
    """What fills the blank of each condition of that form which must hold."""
    return [each.slots[0][1] for each, holds in phrases if holds and each.form == form]


def _is_too_late(state: State, phrases: list[tuple[Phrase[bool], bool]]) -> bool:
    is_past = any(state.turn > float(each) for each in _words_of("turn N", phrases))
    return is_past or any(state.turn >= float(e) for e in _words_of("before turn N", phrases))


def _may_be_it(state: State, side: Side, phrases: list[tuple[Phrase[bool], bool]]) -> list[Unit]:
    names, own = _words_of("it is UNIT", phrases), (e for e in state.units if e.side is side)
    return [unit for unit in own if all(is_named(state, unit, each) for each in names)]
