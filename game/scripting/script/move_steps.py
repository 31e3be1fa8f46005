"""Steps that are taken on the table: moving, deploying and plotting a ship's course."""

import re
from dataclasses import dataclass
from itertools import accumulate
from math import dist, hypot
from typing import NamedTuple, Self

from game.engine.answers import Move, Place
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.position import Position
from game.engine.spelling import folded
from game.engine.table_questions import Deployment, Movement
from game.geometry.movement.formations import Formation
from game.geometry.plane import Path, Point, centroid, length, offset, shifted
from game.rules.plotting import PlannedAttack, Plot, Plotting
from game.scripting.script.choice_steps import AmbiguousStepError
from game.scripting.script.steps import ScriptStep
from game.scripting.script.terms import (
    ALONG,
    INCHES,
    NUMBER,
    POINT,
    POINTS,
    MovePoint,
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
_LEG = rf"(?:{_BEARING}|(?:by )?{POINT})"
_FORMATION = rf"(?: in (?:a )?({'|'.join(Formation)}))?"
_NEAR_ENOUGH = 1.0
"""How far from its goal a squad's middle may end, when it has to spread round something."""
_EXACT = 0.01  # The same for a single model, in inches.


def _leg(text: str) -> Point:
    """
    >>> _leg('5" north'), _leg("by 3,4")
    ((0.0, -5.0), (3.0, 4.0))
    """
    ways = [way for name, way in _COMPASS.items() if name in text.lower()]
    if not ways:
        return points(text)[0]
    x, y = map(sum, zip(*ways, strict=True))
    return shifted((0.0, 0.0), (x, y), numbers(text)[0] / hypot(x, y))


@dataclass(frozen=True)
class MoveByStep(ScriptStep):
    """`move 4" east then 2" north`, or `move by 4,0`. Every model takes the same legs."""

    legs: tuple[Point, ...]

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"{_MOVE} ({_LEG}(?:,? then {_LEG})*)", text)
        return cls(tuple(map(_leg, found[1].lower().split(" then ")))) if found else None

    def answer(self, position: Position) -> Move:
        bases = self.expect_question(position, Movement, of_unit=True).manoeuvre.bases
        paths = (accumulate(self.legs, shifted, initial=base.centre) for base in bases)
        return Move(tuple(map(tuple, paths)))


@dataclass(frozen=True)
class MoveToStep(ScriptStep):
    """`move to 29,26 via 20,20 in line`; or `move towards 29,26`, as far as the unit can."""

    goal: Point
    via: tuple[Point, ...]
    formation: Formation
    must_arrive: bool

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"{_MOVE} (to|towards?) ({POINT})(?: via ({POINTS}))?{_FORMATION}", text)
        if not found:
            return None
        formation = Formation((found[4] or Formation.KEEP).lower())
        return cls(points(found[2])[0], points(found[3]), formation, found[1].lower() == "to")

    def answer(self, position: Position) -> Move:
        movement = self.expect_question(position, Movement, of_unit=True)
        if not self.must_arrive:
            return movement.propose(self.goal, self.formation, self.via)
        starts = [base.centre for base in movement.manoeuvre.bases]
        legs = [offset(centroid(starts), stop) for stop in (*self.via, self.goal)]
        straight = Move(tuple((at, *(shifted(at, leg) for leg in legs)) for at in starts))
        try:
            movement.check(straight)
        except IllegalAnswerError as error:
            fault = error
        else:
            if self.formation is Formation.KEEP:
                return straight
            fault = IllegalAnswerError(f"it cannot end there in {self.formation}", movement.rule)
        routed = movement.propose(self.goal, self.formation, self.via)
        leeway = _NEAR_ENOUGH if len(starts) > 1 else _EXACT
        is_too_far = dist(centroid(starts), self.goal) > movement.manoeuvre.allowance
        if is_too_far or dist(centroid([path[-1] for path in routed.paths]), self.goal) > leeway:
            raise fault
        return routed


@dataclass(frozen=True)
class MoveAlongStep(ScriptStep):
    """`move along 1,1 5,1; 1,3 5,3`: each model's whole path."""

    paths: tuple[Path, ...]

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(rf"{_MOVE} along ({POINTS}(?: ?; ?{POINTS})*)", text):
            return cls(tuple(map(points, found[1].split(";"))))
        if matching(rf"{_MOVE} .*", text):
            forms = "'move 4\" east', 'move to 20,10', 'move towards 20,10' or 'move by 4,0'"
            raise InvalidInputError(f"write a move as {forms}")
        return None

    def answer(self, position: Position) -> Move:
        self.expect_question(position, Movement, of_unit=True)
        return Move(self.paths)


@dataclass(frozen=True)
class DeployStep(ScriptStep):
    """`Ash: deploy at 5,5 in line`, `deploy near 5,5`, or `deploy at` a point for each model."""

    places: tuple[Point, ...]
    formation: Formation
    must_be_there: bool

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(rf"deploy (?:at ({POINTS})|near ({POINT})){_FORMATION}", text):
            formation = Formation((found[3] or Formation.BLOCK).lower())
            return cls(points(found[1] or found[2]), formation, bool(found[1]))
        if matching(r"deploy(?: .*)?", text):
            raise InvalidInputError("write 'Ash: deploy at 5,20' or 'Ash: deploy near 5,20'")
        return None

    def answer(self, position: Position) -> Place:
        deployment, actor = self.expect_question(position, Deployment), self.actor(position)
        if not actor and len(deployment.units) > 1:
            raise AmbiguousStepError(f"say which unit deploys: {comma_list(deployment.units)}")
        unit = actor or position.state.unit(deployment.units[0])
        exact, at = Place(unit.id, self.places), self.places[0]
        is_model_by_model = self.must_be_there and (len(self.places) > 1 or len(unit.models) == 1)
        if is_model_by_model or unit.id not in deployment.units:
            return exact
        place = deployment.propose(unit.id, at, self.formation)
        if not self.must_be_there:
            place = place or deployment.first_fit(unit.id, at)
        elif place and dist(centroid(place.positions), at) > _NEAR_ENOUGH:
            place = None
        if place is None:
            reason = f"{unit.name} has no room in its zone at {format_points(at)}"
            raise IllegalAnswerError(reason, deployment.rule)
        return place


class _Shot(NamedTuple):
    weapon: str
    target: str
    after: MovePoint | None


@dataclass(frozen=True)
class PlotStep(ScriptStep):
    """`drift`, `thrust 2" east`, `steer to 20,10`; then `; fire beam at Hawk after 3"`."""

    verb: str
    point: Point
    shots: tuple[_Shot, ...]

    @classmethod
    def read(cls, text: str) -> Self | None:
        if not matching(r"(?:drift|thrust|steer)\b.*", text):
            return None
        first, *rest = re.split(" ?; ?", text)
        course = matching(rf"(drift)|(thrust) ({_LEG})|steer (to|towards) ({POINT})", first)
        if not course:
            forms = "'drift', 'thrust 2\" east', 'steer to 20,10' or 'steer towards 20,10'"
            raise InvalidInputError(f"write a course as {forms}, with a ';' before each attack")
        shots = []
        for each in rest:
            if not (shot := matching(rf"fire (.+?) at (.+?)(?: (?:after|at) ({ALONG}))?", each)):
                raise InvalidInputError("write an attack as 'fire beam at Hawk after 3\"'")
            shots.append(_Shot(shot[1], shot[2], MovePoint.read(shot[3])))
        verb = (course[1] or course[2] or course[4]).lower()
        return cls(verb, _leg(course[3] or course[5] or "0,0"), tuple(shots))

    def answer(self, position: Position) -> Plot:
        plotting = self.expect_question(position, Plotting, of_unit=True)  # type: ignore[type-abstract]
        ends = {"to": self.point, "towards": plotting.within_thrust(self.point)}
        end = ends.get(self.verb, shifted(plotting.drift, self.point))
        plotting.check(Plot(end))
        inches, attacks = length(plotting.course(end).path), list[PlannedAttack]()
        for shot in self.shots:
            weapon = _weapon(plotting, shot.weapon, {each.weapon for each in attacks})
            target = unit_named(position.state, shot.target).id
            arc = plotting.arc(end, weapon, target) if target in plotting.targets else ()
            earliest = arc[0][0] if arc else 0.0
            at = shot.after.fraction(inches, arc) if shot.after else earliest
            attacks.append(PlannedAttack(weapon, target, at))
        return Plot(end, tuple(attacks))


TABLE_STEPS = MoveByStep, MoveToStep, MoveAlongStep, DeployStep, PlotStep


def weapon_names(plotting: Plotting) -> list[str]:
    """Each weapon's label, less any note in brackets; or its number, if that would be misread."""
    labels = (folded(mount.label.partition("(")[0]) for mount in plotting.weapons)
    return [
        f"weapon {number}" if matching(r"|weapon \d+|.* at(?: .*)?", label) else label
        for number, label in enumerate(labels, 1)
    ]


def _weapon(plotting: Plotting, name: str, used: set[int]) -> int:
    """Of weapons with the same name, the first that can still fire."""
    names = weapon_names(plotting)
    fits = [n for n, each in enumerate(names) if folded(name) in (each, f"weapon {n + 1}")]
    if not fits:
        reason = f"{plotting.unit} has no {name!r} to fire; its weapons are: {comma_list(names)}"
        raise IllegalAnswerError(reason, plotting.rule)
    return min(fits, key=lambda n: n in used or bool(plotting.weapons[n].refusal))
