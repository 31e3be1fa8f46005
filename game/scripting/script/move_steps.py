"""Steps that are taken on the table: moving, turning and deploying."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import dist, hypot
from typing import Self

from game.engine.answers import Move, Place
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.position import Position
from game.engine.table_questions import Deployment, Movement
from game.geometry.movement.formations import Formation
from game.geometry.plane import Path, Point, centroid, offset, shifted
from game.scripting.script.choice_steps import UnclearStepError
from game.scripting.script.facings import Turn
from game.scripting.script.knowledge import check_known
from game.scripting.script.steps import ScriptStep
from game.scripting.script.terms import (
    INCHES,
    NUMBER,
    POINT,
    POINTS,
    comma_list,
    format_points,
    matching,
    numbers,
    points,
    unit_named,
)

_MOVE = "(?:move|jump)"
_COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_BEARING = rf"{NUMBER}{INCHES} (?:(?:north|south)[ -]?(?:east|west)|north|south|east|west)"
LEG = rf"(?:{_BEARING}|(?:by )?{POINT})"
_FORMATION = rf"(?: in (?:a )?({'|'.join(Formation)}))?"
_FACING = r"(?:,? (?:(?:and|then) )?(?:facing|face) (?P<facing>.+))?"
_NEAR_ENOUGH = 1.0
"""How far from its goal a squad's middle may end, when it has to spread round something."""
_EXACT = 0.01  # The same for a single model, in inches.


def read_leg(text: str) -> Point:
    """
    >>> read_leg('5" north'), read_leg("by 3,4")
    ((0.0, -5.0), (3.0, 4.0))
    """
    ways = [way for name, way in _COMPASS.items() if name in text.lower()]
    if not ways:
        return points(text)[0]
    x, y = map(sum, zip(*ways, strict=True))
    return shifted((0.0, 0.0), (x, y), numbers(text)[0] / hypot(x, y))


def _turn(found: re.Match[str]) -> Turn:
    return Turn(found["facing"] or "")


def _turned(position: Position, paths: tuple[Path, ...], turn: Turn) -> Move:
    return Move(paths, turn.facings(position, [path[-1] for path in paths]))


@dataclass(frozen=True)
class MoveByStep(ScriptStep):
    """`move 4" east then 2" north`, or `move by 4,0`. Every model takes the same legs."""

    legs: tuple[Point, ...]
    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"{_MOVE} ({LEG}(?:,? then {LEG})*){_FACING}", text)
        if not found:
            return None
        return cls(tuple(map(read_leg, found[1].lower().split(" then "))), _turn(found))

    def answer(self, position: Position) -> Move:
        bases = self.expect_question(position, Movement, of_unit=True).manoeuvre.bases
        paths = (accumulate(self.legs, shifted, initial=base.centre) for base in bases)
        return _turned(position, tuple(map(tuple, paths)), self.turn)


@dataclass(frozen=True)
class MoveToStep(ScriptStep):
    """`move to 29,26 via 20,20 in line`; or `move towards 29,26`, as far as the unit can."""

    goal: Point
    via: tuple[Point, ...]
    formation: Formation
    must_arrive: bool
    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        route = rf"(to|towards?) ({POINT})(?: via ({POINTS}))?"
        if not (found := matching(rf"{_MOVE} {route}{_FORMATION}{_FACING}", text)):
            return None
        formation = Formation((found[4] or Formation.KEEP).lower())
        must_arrive = found[1].lower() == "to"
        return cls(points(found[2])[0], points(found[3]), formation, must_arrive, _turn(found))

    def answer(self, position: Position) -> Move:
        movement = self.expect_question(position, Movement, of_unit=True)
        if not self.must_arrive:
            return self._routed(position, movement)
        starts = [base.centre for base in movement.manoeuvre.bases]
        legs = [offset(centroid(starts), stop) for stop in (*self.via, self.goal)]
        paths = tuple((at, *(shifted(at, leg) for leg in legs)) for at in starts)
        straight = _turned(position, paths, self.turn)
        try:
            movement.check(straight)
        except IllegalAnswerError as error:
            fault = error
        else:
            if self.formation is Formation.KEEP:
                return straight
            fault = IllegalAnswerError(f"it cannot end there in {self.formation}", movement.rule)
        routed = self._routed(position, movement)
        leeway = _NEAR_ENOUGH if len(starts) > 1 else _EXACT
        is_too_far = dist(centroid(starts), self.goal) > movement.manoeuvre.furthest
        if is_too_far or dist(centroid([path[-1] for path in routed.paths]), self.goal) > leeway:
            raise fault
        return _turned(position, routed.paths, self.turn) if self.turn.words else routed

    def _routed(self, position: Position, movement: Movement) -> Move:
        """As near to the goal as it can get, and turned as far as it has room."""
        plan = partial(movement.propose, self.goal, self.formation, self.via)
        end = centroid([path[-1] for path in plan().paths]) if self.turn.is_at_a_mark else self.goal
        return plan(facing=self.turn.facing(position, end))


@dataclass(frozen=True)
class MoveTowardsUnitStep(ScriptStep):
    """`move towards Birch`: as far as it can go towards that unit's middle."""

    name: str
    formation: Formation
    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"{_MOVE} towards? ((?:@|[^\W\d]).*?){_FORMATION}{_FACING}", text)
        if not found:
            return None
        return cls(found[1], Formation((found[2] or Formation.KEEP).lower()), _turn(found))

    def answer(self, position: Position) -> Move:
        self.expect_question(position, Movement, of_unit=True)
        other = unit_named(position.state, self.name)
        check_known(position, other, "move towards")
        if not other.on_table:
            raise IllegalAnswerError(f"{other.name} is not on the table")
        return MoveToStep(other.centre, (), self.formation, False, self.turn).answer(position)


@dataclass(frozen=True)
class MoveAlongStep(ScriptStep):
    """`move along 1,1 5,1; 1,3 5,3`: each model's whole path."""

    paths: tuple[Path, ...]
    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(rf"{_MOVE} along ({POINTS}(?: ?; ?{POINTS})*){_FACING}", text):
            return cls(tuple(map(points, found[1].split(";"))), _turn(found))
        if matching(rf"{_MOVE} .*", text):
            forms = "'move 4\" east', 'move to 20,10', 'move towards 20,10' or 'move by 4,0'"
            raise InvalidInputError(f"write a move as {forms}, and then any 'facing 90'")
        return None

    def answer(self, position: Position) -> Move:
        self.expect_question(position, Movement, of_unit=True)
        return _turned(position, self.paths, self.turn)


@dataclass(frozen=True)
class TurnStep(ScriptStep):
    """`face 90`, `turn to face Birch` or `stay facing west`: a move of no distance."""

    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(r"(?:(?:turn to )?face|(?:stay|turn),? facing|turn(?: to)?) (.+)", text)
        return cls(Turn(found[1])) if found else None

    def answer(self, position: Position) -> Move:
        movement = self.expect_question(position, Movement, of_unit=True)
        return _turned(position, movement.stay().paths, self.turn)


@dataclass(frozen=True)
class DeployStep(ScriptStep):
    """`Ash: deploy at 5,5 in line`, `deploy near 5,5`, or `deploy at` a point for each model."""

    places: tuple[Point, ...]
    formation: Formation
    must_be_there: bool
    turn: Turn

    @classmethod
    def read(cls, text: str) -> Self | None:
        where = rf"(?:at ({POINTS})|near ({POINT}))"
        if found := matching(rf"deploy {where}{_FORMATION}{_FACING}", text):
            formation = Formation((found[3] or Formation.BLOCK).lower())
            return cls(points(found[1] or found[2]), formation, bool(found[1]), _turn(found))
        if matching(r"deploy(?: .*)?", text):
            raise InvalidInputError("write 'Ash: deploy at 5,20' or 'Ash: deploy near 5,20'")
        return None

    def answer(self, position: Position) -> Place:
        deployment, actor = self.expect_question(position, Deployment), self.actor(position)
        if not actor and len(deployment.units) > 1:
            raise UnclearStepError(f"say which unit deploys: {comma_list(deployment.units)}")
        unit = actor or position.state.unit(deployment.units[0])
        at = self.places[0]
        is_model_by_model = self.must_be_there and (len(self.places) > 1 or len(unit.models) == 1)
        if is_model_by_model or unit.id not in deployment.units:
            return Place(unit.id, self.places, self.turn.facings(position, self.places))
        facing = self.turn.facing(position, at)
        if self.turn.is_at_a_mark and (rough := deployment.propose(unit.id, at, self.formation)):
            facing = self.turn.facing(position, centroid(rough.positions))
        place = deployment.propose(unit.id, at, self.formation, facing)
        if not self.must_be_there:
            place = place or deployment.first_fit(unit.id, at, facing)
            place = place or deployment.first_fit(unit.id, at)
        elif place and dist(centroid(place.positions), at) > _NEAR_ENOUGH:
            place = None
        if place is None:
            reason = f"{unit.name} has no room in its zone at {format_points(at)}"
            raise IllegalAnswerError(reason, deployment.rule)
        return place


TABLE_STEPS = MoveByStep, MoveToStep, MoveTowardsUnitStep, MoveAlongStep, TurnStep, DeployStep
